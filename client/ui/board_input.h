/* Naming a cell: by a click, by typing it, or with a cursor. */
#pragma once

#include "client/ui/scene.h"

struct board_input {
    struct board_layout layout;
    bool has_cursor; /* without one, the arrows and Enter are left to the screen */
    struct cell cursor;
    const char *prompt; /* NULL unless something is being typed */
    struct editor editor;
};

enum input_result {
    INPUT_OTHER, /* the key is the screen's */
    INPUT_TAKEN,
    INPUT_CELL, /* the cursor is on it */
    INPUT_TEXT, /* the editor has it, until the next key */
};

enum input_result board_input_press(struct board_input *input, const struct game *game,
                                    struct press press);

/* Takes a line of text, under this prompt. */
void board_input_ask(struct board_input *input, const char *prompt, const char *text);

/* Gives the scene its cursor, focus and prompt. Where stones fall, so does the cursor. */
void board_input_show(struct board_input *input, const struct game *game, struct scene *scene);

/* What the cursor means as a move: its cell, or where stones fall its column. */
struct cell board_input_move(const struct board_input *input, const struct game *game);

/* A letter that names a column begins a cell, so as a command it is offered as a capital. */
int board_input_key(const struct game *game, int key);

/* Where an arrow, Home, End or a page key takes a cursor. */
struct cell cursor_after(struct cell cursor, const struct board *board, int key);
