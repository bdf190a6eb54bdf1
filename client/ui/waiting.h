/* The screen before a game: what was asked for, who else is waiting, and how a friend can join. */
#pragma once

#include "client/session/hosting_invitation.h"
#include "client/ui/scene.h"

/* Uses the scene's keys, prompt and notice. Returns when it next changes by itself, or NEVER. */
int64_t waiting_draw(const struct scene *scene, const struct model *model,
                     const struct hosting_invitation *invitation);
