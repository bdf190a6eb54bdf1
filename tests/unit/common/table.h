/*
 * A match between ann and bob, played by short commands, with a replica that hears only its lines.
 */
#pragma once

#include "common/match/step.h"

struct table {
    struct match match;
    struct match replica;
    int64_t now_ms;
    enum next_game next_game; /* of the latest command */
};

/* The words of `play`, which must be valid one by one. */
struct asked_terms asked_from(const char *words);

/* Ann has the first seat. */
struct table *table_open(const char *terms);

/*
 * A command is `+MS`, which lets time pass; `stall`, `unstall` or `reboot`; or a name and then
 * `CELL [N]`, any other act, an offer, `decline`, `cancel`, `resign`, `claim`, `gone [SILENT_MS]`
 * (with a minute's grace), `back`, `lag MS`, `turn` or `state`.
 *
 * Returns the lines that ann would read, joined by " | ", or the `err` line. Fails if an error
 * changed the match, or if the replica or a fresh reader of `state` now disagrees with it.
 */
const char *table_do(struct table *table, const char *command);

/*
 * Opens a table and runs a script, in which each command ends in `;`. `COMMAND -> PATTERN;` must
 * have that outcome; any other command must not be refused.
 */
struct table *table_play(const char *terms, const char *script);
