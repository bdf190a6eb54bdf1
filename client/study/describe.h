/* A study in English, for both front ends. */
#pragma once

#include "client/study/study.h"

/* ", capturing h8 and h9", of the last move. Nothing if it took none. */
void describe_captures(struct text *out, const struct game *game);

/* "12. x h8.", "x passes." and the like. `side` is whose stone came next, before the act. */
void describe_last_act(struct text *out, const struct game *game, enum side side);

/* "12. x h8.", with the result if the game ends there. */
void describe_node(struct text *out, const struct study *study);

/* "h8", "pass" and the like: how a list of variations names it. */
void describe_variation(struct text *out, const struct tree_node *node);

/* "Variations: [h8] i9 j7", of the nearest branch. Nothing if there is none. */
void describe_branch(struct text *out, const struct study *study);

/* "A blunder: x now wins by force. g7 was better." Nothing for a move that isn't marked. */
void describe_verdict(struct text *out, const struct review *review, int index);

/* "??", "?" or "", to follow a move's name. */
const char *verdict_mark(struct move_review move);

/* "o wins within 3 moves", "x leads by 120 (65%)", "level" */
void describe_outlook(struct text *out, const struct analysis *analysis, const struct game *game);

/* "The engine plays h8: o leads by 120 (65%), depth 14." */
void describe_opinion(struct text *out, const struct analysis *analysis, const struct game *game);

/* "h8 i9 j7" */
void describe_line(struct text *out, const struct engine_line *line);
