#!/bin/sh
# Takes 180 ms longer than it is told to.
. "${0%/*}/engine.sh"
on_info() { case $line in *timeout_turn*) late=$((${line##* } + 180)) ;; esac }
on_move() { sleep "${late}e-3" && move; }
serve
