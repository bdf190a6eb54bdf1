/* Drawing a study: its position, the engine's opinion, the graph, the moves and the comment. */
#pragma once

#include "client/study/study.h"
#include "client/ui/scene.h"

/* Fills in the rest of a scene that has its keys and its input, and draws it. */
void study_scene_draw(struct scene *scene, struct board_layout *layout, const struct study *study,
                      bool shows_line);
