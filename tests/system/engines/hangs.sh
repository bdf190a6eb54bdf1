#!/bin/sh
# Never moves.
. "${0%/*}/engine.sh"
on_move() { hang; }
serve
