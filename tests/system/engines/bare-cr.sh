#!/bin/sh
# Ends its lines with CR alone, and writes one that is far too long.
. "${0%/*}/engine.sh"
say() { printf 'MESSAGE %020000d 9,9\r\r%s\r' 0 "$*"; }
serve
