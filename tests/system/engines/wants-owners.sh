#!/bin/sh
# Like Rapfi: drops each stone of SWAP2BOARD that has no owner, and answers for what is left.
. "${0%/*}/engine.sh"
on_swap2() {
    stones=0
    while hear && [ "$line" != DONE ]; do
        case $line in
        *,*,[12]) stones=$((stones + 1)) ;;
        *) say 'ERROR Color is not a valid value' ;;
        esac
    done
    if [ $stones = 0 ]; then say '7,7 8,7 9,9'; else say SWAP; fi
}
serve
