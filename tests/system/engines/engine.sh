# shellcheck shell=sh
# A Gomocup engine that fills its own row from the left, for the scripts beside it to spoil.
# Each sources this, redefines a function or two, and calls `serve`. The row is its argument.

row=${1:-0}
taken=' '
return_key=$(printf '\r')

say() { printf '%s\r\n' "$*"; }

hear() {
    read -r line || exit
    case $line in
    *"$return_key") line=${line%?} ;;
    *) exit 99 ;;
    esac
}

read_stones() {
    taken=' '
    stones=0
    while hear && [ "$line" != DONE ]; do
        taken="$taken${line%,*} "
        stones=$((stones + 1))
    done
}

choose() {
    column=0
    while [ "${taken#* "$column,$row" }" != "$taken" ]; do column=$((column + 1)); done
    point=$column,$row
    taken="$taken$point "
}

move() { choose && say "$point"; }
hang() { while :; do hear; done; }

on_start() { say OK; }
on_restart() { taken=' ' && say OK; }
on_info() { :; }
on_move() { move; }
on_end() { exit; }
on_other() { say UNKNOWN; }
on_swap2() { on_other; }
next_line() { hear; }

serve() {
    while next_line; do
        case $line in
        'START '* | 'RECTSTART '*) on_start ;;
        RESTART) on_restart ;;
        'INFO '*) on_info ;;
        BEGIN) on_move ;;
        'TURN '*) taken="$taken${line#* } " && on_move ;;
        BOARD) read_stones && on_move ;;
        SWAP2BOARD) on_swap2 ;;
        END) on_end ;;
        *) on_other ;;
        esac
    done
}
