#!/bin/sh
# Says OK to START, and ERROR in place of its first move, as AlphaGomoku can.
. "${0%/*}/engine.sh"
on_move() { say 'ERROR no network for this size'; }
serve
