#!/bin/sh
# Dies at its third move.
. "${0%/*}/engine.sh"
on_move() {
    [ $((moves += 1)) -lt 3 ] || { echo 'out of stack' >&2 && kill -s KILL $$; }
    move
}
serve
