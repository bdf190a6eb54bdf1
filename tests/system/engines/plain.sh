#!/bin/sh
# Has no quirk.
. "${0%/*}/engine.sh"
serve
