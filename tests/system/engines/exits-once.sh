#!/bin/sh
# Exits at its first move, unless the file that is its second argument exists.
. "${0%/*}/engine.sh"
marker=$2
on_move() {
    [ -e "$marker" ] || { : >"$marker" && say 'ERROR no book' && exit 3; }
    move
}
serve
