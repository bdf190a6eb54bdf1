#!/bin/sh
# Loses the first word after each move, complains, and plays on, as Rapfi can.
. "${0%/*}/engine.sh"
next_line() {
    hear
    if [ -n "$has_moved" ]; then
        has_moved=
        say "ERROR Unknown command: ${line#* }"
        hear
    fi
}
on_move() { move && has_moved=yes; }
serve
