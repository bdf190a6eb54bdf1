#!/bin/sh
# Answers UNKNOWN to all that is optional.
. "${0%/*}/engine.sh"
on_restart() { on_other; }
serve
