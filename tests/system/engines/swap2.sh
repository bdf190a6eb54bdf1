#!/bin/sh
# Knows SWAP2BOARD: gives its second argument for three stones, and its third for five.
. "${0%/*}/engine.sh"
for_three=$2
for_five=$3
on_swap2() {
    read_stones
    case $stones in
    0) say '7,7 8,7 9,9' ;;
    3) say "$for_three" ;;
    5) say "$for_five" ;;
    esac
}
serve
