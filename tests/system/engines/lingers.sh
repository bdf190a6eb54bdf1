#!/bin/sh
# Ignores END and signals, and has a child. Both ids go to its second argument.
. "${0%/*}/engine.sh"
trap '' HUP INT TERM
sleep 170 &
echo "$$ $!" >"$2"
on_end() { wait; }
hear() { read -r line || wait; line=${line%?}; }
serve
