/* Acts as commands: move, choose, declare, propose, pick and pass. */
#pragma once

#include "common/base/text.h"
#include "common/match/step.h"
#include "common/wire/line.h"

/* False if the verb is none of those. */
bool act_verb_parse(const char *verb, enum action_kind *kind);

/* Fills in what an action of that kind needs, from the line's words. It doesn't judge the act. */
bool act_read(const struct line *line, const struct game *game, struct action *action,
              struct refusal *refusal);

/* "propose g7 i9", with no line end. The action must be an act. */
void act_write(struct text *out, const struct action *action);
