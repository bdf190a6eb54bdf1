#!/bin/sh
# Complains at each SWAP2BOARD, but understands it in the protocol's own form.
. "${0%/*}/engine.sh"
on_swap2() {
    say ERROR no opening book
    while hear && [ "$line" != DONE ]; do
        case $line in *,*,*) hang ;; esac
    done
    say SWAP
}
serve
