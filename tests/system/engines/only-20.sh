#!/bin/sh
# Plays on 20x20 alone.
. "${0%/*}/engine.sh"
on_start() { if [ "$line" = 'START 20' ]; then say OK; else say 'ERROR only 20'; fi; }
serve
