/* What the model of a running or finished game looks like. */
#pragma once

#include "client/ui/scene.h"

/*
 * Fills in the players, the score and the status. Returns the time until any of them changes by
 * itself, or NEVER.
 */
int64_t game_scene_fill(struct scene *scene, const struct model *model, int64_t now_ms);

bool is_short_of_time(const struct match *match, enum seat seat, int64_t now_ms);

/* "Connection lost. Reconnecting in 3 s." Returns the time until it changes. */
int64_t describe_outage(struct text *out, const struct model *model, int64_t now_ms);
