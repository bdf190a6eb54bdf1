#!/bin/sh
# Suggests each move, and plays it only when told to.
. "${0%/*}/engine.sh"
on_move() {
    choose && say "SUGGEST $point"
    hear && [ "$line" = "PLAY $point" ] && say "$point"
}
serve
