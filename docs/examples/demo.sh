#!/bin/sh
# usage: sh demo.sh [FOLDER]
# Two scripts play tic-tac-toe on a throwaway server. FOLDER holds the programs, if PATH doesn't.
set -eu
[ $# = 0 ] || PATH=$(CDPATH='' cd "$1" && pwd):$PATH

scratch=$(mktemp -d)
server=
finish() {
    [ -z "$server" ] || kill "$server" 2>/dev/null || true
    wait
    rm -r "$scratch"
}
trap finish EXIT
trap 'exit 1' HUP INT PIPE TERM

# The client remembers the servers that it meets, and this one isn't worth it.
export XDG_CONFIG_HOME="$scratch" XDG_DATA_HOME="$scratch" XDG_STATE_HOME="$scratch"

# The server's first two lines say where it is and how to know it.
mkfifo "$scratch/banner"
inarowd --listen 127.0.0.1 --port 0 --log-level warning >"$scratch/banner" &
server=$!
exec 3<"$scratch/banner"
read -r _ _ address <&3
read -r _ pin <&3

play() {
    printf '%s\n' "$@" | inarow pipe "$address" --pin "$pin" --strict
}

echo "# A server is listening on $address. ann will play a1 b2 c3, and bob a2 a3."
echo "# This is what bob reads:"
play 'name ann' 'play tictactoe room=demo side=o' 'queue a1 b2 c3 timeout=60' >"$scratch/ann" &
ann=$!
play 'name bob' 'play room=demo' 'queue a2 a3 timeout=60'
wait "$ann"
