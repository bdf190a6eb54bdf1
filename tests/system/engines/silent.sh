#!/bin/sh
# Ignores ABOUT, RESTART, SWAP2BOARD and the rule.
. "${0%/*}/engine.sh"
on_other() { :; }
on_restart() { :; }
serve
