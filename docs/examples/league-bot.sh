#!/bin/sh
# usage: sh league-bot.sh NAME TOURNAMENT
# Enters a tournament, and always takes the first free cell. Its input and output are the server's.
printf '%s\n' 'view line' "name $1" "join $2"
while read -r event game third rest; do
    case $event in
    board) rows=$rest ;;
    turn)
        echo "$rows" | awk -F/ -v game="$game" '{
            for (row = 1; !index($row, "."); row++);
            printf "move %c%d game=%d\n", 96 + index($row, "."), NF + 1 - row, game
        }'
        ;;
    err) echo "$event $game $third $rest" >&2 ;;
    finished | dropped) echo quit ;;
    esac
done
