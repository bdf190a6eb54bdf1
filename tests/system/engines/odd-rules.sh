#!/bin/sh
# Numbers the rules as Rapfi does: it complains of 8, and plays freestyle.
. "${0%/*}/engine.sh"
on_info() { case $line in 'INFO rule '*) rule=${line##* } ;; esac }
on_move() {
    [ "$rule" != 8 ] || say 'ERROR unknown rule 8'
    move
}
serve
