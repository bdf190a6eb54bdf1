# bash completion for inarow, inarowd and pbrain-inarow.
# Commands and flags are read from the program's own --help, so they are never out of date.

_inarow_rules='tictactoe gomoku standard renju caro connect6 connect4 pente'

_inarow_offer() {
    local word
    for word; do
        [[ $word == "$cur"* ]] && COMPREPLY+=("$word")
    done
    return 0
}

# shellcheck disable=SC2046 # one word for each
_inarow_offer_flags() {
    _inarow_offer $({ echo --help && "$@" --help; } 2>/dev/null |
        grep -oE -- '--[a-z][a-z-]*' | sort -u)
}

# shellcheck disable=SC2046
_inarow_offer_commands() {
    _inarow_offer $("$@" --help 2>/dev/null | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
}

# Fails if the word before the cursor is no flag that takes a value.
# shellcheck disable=SC2086
_inarow_offer_value() {
    case $prev in
    --ca | --cert | --key) _filedir ;;
    --charset) _inarow_offer gbk big5 sjis euc-kr cp1250 cp1251 cp1252 utf-8 ;;
    --data | --save) _filedir -d ;;
    --engine) compopt -o filenames && mapfile -t COMPREPLY < <(compgen -c -- "$cur") ;;
    --grace) _inarow_offer unlimited ;;
    --level) _inarow_offer {1..4}{,.5} 5 ;;
    --log-level) _inarow_offer error warning info debug ;;
    --rule) _inarow_offer $_inarow_rules ;;
    --sync) _inarow_offer full normal ;;
    --to | --format) _inarow_offer moves sgf psq ;;
    *) "$@" --help 2>/dev/null | grep -qE -- "(^|[ [])$prev [A-Z]" && [[ $prev == --* ]] ;;
    esac
}

# Sets `plain` to the words before the cursor that are neither flags nor their values.
_inarow_find_plain_words() {
    local help i
    help=$("$@" --help 2>/dev/null)
    plain=()
    for ((i = 2; i < cword; i++)); do
        if [[ ${words[i]} != -* ]]; then
            plain+=("${words[i]}")
        elif [[ $help == *"${words[i]} "[[:upper:]]* ]]; then
            ((i++))
        fi
    done
}

# shellcheck disable=SC2046
_inarow_offer_hosts() {
    local known=${XDG_CONFIG_HOME:-$HOME/.config}/inarow/known_hosts
    _inarow_offer $(awk '$1 ~ /^[^#].*:[0-9]+$/ { print $1 }' "$known" 2>/dev/null) localhost
    __ltrim_colon_completions "$cur"
}

# shellcheck disable=SC2046,SC2086
_inarow_offer_terms() {
    if [[ $cur != *=* ]]; then
        _inarow_offer $_inarow_rules \
            $("$@" --help 2>/dev/null | sed -n 's/^  \([a-z]*=\).*/\1/p' | sort -u)
        [[ ${COMPREPLY-} != *= ]] || compopt -o nospace
        return
    fi
    _inarow_offer side={o,x} opening={pro,longpro,swap,swap2,taraguchi10,soosyrv8} fouls=lose \
        bot={{1..4}{,.5},5,auto} handicap={1..4} rated=yes days={1,3,7,14}
    [[ $COMP_WORDBREAKS != *=* ]] || COMPREPLY=("${COMPREPLY[@]#*=}")
}

_inarow() {
    local cur prev words cword plain
    _init_completion -n =: || return
    local program=${words[0]/#\~/$HOME} command=${words[1]}

    if ((cword == 1)) || [[ $command == help ]]; then
        _inarow_offer_commands "$program"
        [[ $cur != -* ]] || { _inarow_offer --version && _inarow_offer_flags "$program" menu; }
        return 0
    fi
    _inarow_offer_value "$program" "$command" && return
    if [[ $cur == -* ]]; then
        _inarow_offer_flags "$program" "$command"
        return
    fi
    _inarow_find_plain_words "$program" "$command"
    case $command:${#plain[@]} in
    play:0 | bot:0 | lobby:0 | pipe:0 | watch:0 | turns:0 | tournament:0) _inarow_offer_hosts ;;
    play:* | bot:* | host:* | local:*) _inarow_offer_terms "$program" "$command" ;;
    convert:0 | replay:0 | study:0 | analyse:0) _filedir ;;
    esac
}

_inarowd() {
    local cur prev words cword plain
    _init_completion -n : || return
    local asked=("${words[0]/#\~/$HOME}")
    [[ ${words[1]} == admin && $cword -gt 1 ]] && asked+=(admin)

    _inarow_offer_value "${asked[@]}" && return
    if ((${#asked[@]} == 1)) || [[ $cur == -* ]]; then
        _inarow_offer_flags "${asked[@]}"
        [[ $cword != 1 || $1 != *inarowd ]] || _inarow_offer admin
        return
    fi
    _inarow_find_plain_words "${asked[@]}"
    case ${plain[*]} in
    '') _inarow_offer_commands "${asked[@]}" ;;
    backup) _filedir ;;
    esac
}

complete -F _inarow inarow
complete -F _inarowd inarowd pbrain-inarow
