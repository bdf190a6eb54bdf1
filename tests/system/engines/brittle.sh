#!/bin/sh
# Dies of all that is optional.
. "${0%/*}/engine.sh"
on_other() { exit 1; }
on_restart() { on_other; }
serve
