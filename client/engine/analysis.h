/* The engine's opinion of every position of a game, worked out in the background. */
#pragma once

#include "client/engine/runner.h"
#include "common/base/text.h"

struct analysis;

/* Borrows the game. */
struct analysis *analysis_start(struct event_base *base, const struct game *game);
void analysis_free(struct analysis *analysis);

/* Looks at the position after this many moves next. */
void analysis_focus(struct analysis *analysis, int move_count);

/* From 0 to 100. */
int analysis_progress(const struct analysis *analysis);

/* What the engine would play after this many moves; NULL if it doesn't know yet, or can't. */
const struct engine_decision *analysis_choice(const struct analysis *analysis, int move_count);

/* Whether the move with this index passed up a win at once, or left the engine no forced win. */
bool analysis_missed_win(const struct analysis *analysis, int index);

/* "Missed a forced win: h8 wins in 3 moves." */
void analysis_describe_miss(struct text *out, const struct analysis *analysis, int index);
