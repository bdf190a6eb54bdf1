#!/bin/sh
# Puts banners and debugging before every answer.
. "${0%/*}/engine.sh"
say() { printf 'MESSAGE OK 1,1\nDEBUG 9,9\n\nLoading...\n%s\n' "$*"; }
serve
