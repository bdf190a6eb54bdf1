/*
 * A game as fields, in which it passes between the page and the study's modules:
 *
 *     rule=renju size=15x15 k=5 opening=swap2 acts=h8,h9,j10,choose:x,i9
 *     rule=gomoku size=15x15 k=5 next=x o=h8,h9 x=g7 acts=h10
 *
 * The second starts from stones that were set up, as a puzzle does.
 */
#pragma once

#include "client/web/wasm/study/command.h"
#include "common/match/terms.h"
#include "common/rules/game.h"

/* A cell, or "choose:o", "declare:3", "propose:h8" or "pass". */
struct act_name {
    char text[sizeof "choose:more"];
};

struct act_name act_name(struct act act);

/* Reads the next name of a list, and moves past it and its comma. */
bool act_scan(const char **cursor, struct act *act);

void game_terms_write(struct text *out, const struct game *game);
bool game_terms_read(const struct line *line, struct asked_terms *asked, struct refusal *refusal);

/* " acts=...", from that index of the log on. */
void acts_write(struct text *out, const struct game *game, int first);

void game_write(struct text *out, const struct game *game);
bool game_read(const struct line *line, struct game *game, struct refusal *refusal);
