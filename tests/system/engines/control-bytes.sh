#!/bin/sh
# Writes terminal controls and broken UTF-8, as PentaZen does.
. "${0%/*}/engine.sh"
on_move() {
    printf 'MESSAGE \033[2J\007\000\233\377 depth 3\nERROR \033]0;title\007\n'
    printf '\033[31mred\n' >&2
    move
}
serve
