#!/bin/sh
# Answers ERROR to all that is optional.
. "${0%/*}/engine.sh"
on_other() { say ERROR what; }
on_restart() { on_other; }
serve
