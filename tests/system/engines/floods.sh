#!/bin/sh
# Never moves, and never stops talking.
. "${0%/*}/engine.sh"
on_move() { while :; do printf 'DEBUG %0900d\n' 0 && sleep 0.01; done; }
serve
