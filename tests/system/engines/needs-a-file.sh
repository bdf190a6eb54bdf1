#!/bin/sh
# Loads a file from the working folder, expecting that to be its own.
. "${0%/*}/engine.sh"
on_start() { if [ -r engine.sh ]; then say OK; else say ERROR no weights; fi; }
serve
