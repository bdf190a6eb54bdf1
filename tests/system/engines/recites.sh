#!/bin/sh
# Plays its arguments, legal or not.
. "${0%/*}/engine.sh"
script="$* "
on_move() { say "${script%% *}" && script=${script#* }; }
serve
