# shellcheck shell=sh
# What check.sh and package.sh share. $scratch is theirs to set.
: "${scratch:?}"

fail() {
    echo "install: $*" >&2
    exit 1
}

quietly() {
    "$@" >"$scratch/output" 2>&1 || { cat "$scratch/output" >&2 && fail "failed: $*"; }
}

# Plays the demo with nothing but what was installed under the prefix $1.
check_prefix() {
    for file in bin/inarow bin/inarowd bin/pbrain-inarow share/doc/inarow/protocol.md \
        share/man/man6/inarow.6 share/man/man6/pbrain-inarow.6 share/man/man8/inarowd.8 \
        share/bash-completion/completions/inarow share/bash-completion/completions/inarowd; do
        [ -s "$1/$file" ] || [ -s "$1/$file.gz" ] || fail "$1/$file is missing"
    done
    quietly env -C / timeout 120 sh "$1/share/doc/inarow/docs/examples/demo.sh" "$1/bin"
    grep -q '^over 1 o line ' "$scratch/output" || fail "ann did not win: $(cat "$scratch/output")"
    echo ABOUT | "$1/bin/pbrain-inarow" | grep -q 'name=' || fail "the engine does not answer"
}
