#!/bin/sh
# Holds each move until the file that is its second argument exists, and takes it away.
. "${0%/*}/engine.sh"
gate=$2
on_move() {
    until [ -e "$gate" ]; do sleep 0.02; done
    rm "$gate" && move
}
serve
