/* Numbered stones and letters on the free cells of a board that has been drawn. */
#pragma once

#include "client/ui/board_layout.h"
#include "common/engine/engine.h"

struct cell_label {
    struct cell cell;
    enum side side; /* of the stone that it stands on; SIDE_NONE for a bare letter */
    char text[3];
};

struct cell_labels {
    int count;
    struct cell_label items[ENGINE_MAX_LINE];
};

/* Numbers the first `count` stones of a line that starts at the game's position. */
void cell_labels_number(struct cell_labels *labels, const struct game *game,
                        const struct engine_line *line, int count);

/* Leaves out those that their cell is too narrow for. The cursor may be NULL. */
void cell_labels_draw(const struct cell_labels *labels, const struct board_layout *layout,
                      const struct game *game, const struct cell *cursor);
