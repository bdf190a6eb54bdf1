/* Legal acts at random, for tests that play whole games under any rule and opening. */
#pragma once

#include "common/base/random.h"
#include "common/match/step.h"

/* Any kind that is allowed, for whoever must act. The game must not be over. */
struct action random_act(const struct game *game, struct random *random);

/* The same as a command, such as "propose g7 i9". */
const char *random_act_text(const struct game *game, struct random *random);
