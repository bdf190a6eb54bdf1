/*
 * Renju's offered fifth stones. White keeps the worst that black offers, so a position in which n
 * must be offered is worth as much as its nth best fifth.
 */
#pragma once

#include "common/engine/shortlist.h"

/* `next` is the turn that follows the stone. */
struct engine_decision fifths_place_fourth(const struct opening_search *opening, struct turn next);

struct engine_decision fifths_declare(const struct opening_search *opening);

/* Or, if the turn allows it and that is better, swaps or plays one fifth. */
struct engine_decision fifths_propose(const struct opening_search *opening, struct turn turn);

struct engine_decision fifths_pick(const struct opening_search *opening);
