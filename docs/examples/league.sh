#!/bin/sh
# usage: sh league.sh [FOLDER]
# Four bots play a double round robin on a throwaway server, and its table is printed.
# FOLDER holds the programs, if PATH doesn't. It needs python3.
set -eu
[ $# = 0 ] || PATH=$(CDPATH='' cd "$1" && pwd):$PATH
examples=$(dirname "$0")

scratch=$(mktemp -d)
server=
bots=
finish() {
    # shellcheck disable=SC2086 # a list of process ids
    kill $bots $server 2>/dev/null || true
    wait
    rm -r "$scratch"
}
trap finish EXIT
trap 'exit 1' HUP INT PIPE TERM
export XDG_CONFIG_HOME="$scratch" XDG_DATA_HOME="$scratch" XDG_STATE_HOME="$scratch"

mkfifo "$scratch/banner"
inarowd --listen 127.0.0.1 --port 0 --log-level warning >"$scratch/banner" &
server=$!
exec 3<"$scratch/banner"
read -r _ _ address <&3
read -r _ pin <&3

send() {
    printf '%s\n' "$@" | inarow pipe "$address" --pin "$pin" --strict
}

# seat NAME COMMAND...: the command talks to the server on its standard input and output.
seat() {
    name=$1
    shift
    mkfifo "$scratch/$name"
    # shellcheck disable=SC2094 # the pipe closes the loop
    "$@" "$name" "$league" <"$scratch/$name" |
        inarow pipe "$address" --pin "$pin" >"$scratch/$name" &
    bots="$bots $!"
}

league=$(send 'register teacher a-throwaway-password' \
    'tournament League system=roundrobin cycles=2 gomoku size=7 k=4 permove=30 pause=0' |
    sed -n 's/^ok tournament tournament=//p')

seat first-free sh "$examples/league-bot.sh"
seat greedy python3 "$examples/league_bot.py"
seat greedy-too python3 "$examples/league_bot.py"
inarow bot "$address" --pin "$pin" --tournament "$league" --level 2 >/dev/null &
bots="$bots $!"

tries=0
until send "tournaments $league" | grep ' players=4 ' >/dev/null; do
    [ $((tries += 1)) -lt 300 ] || { echo 'league.sh: a bot did not join' >&2 && exit 1; }
    sleep 0.1
done

# After `follow`, inarow pipe stays until the tournament is over.
send 'login teacher a-throwaway-password' "follow $league" "begin $league" | grep '^round'
send "export $league csv" | sed -n "s/^record $league //p" |
    awk -F, '{ printf "%4s  %-12s %6s %6s %6s\n", $1, $3, $4, $6, $7 }'
