/* The game screen's state, and the keys that are commands there. For game_screen.c only. */
#pragma once

#include "client/ui/board_layout.h"
#include "client/ui/fall.h"
#include "client/ui/game_screen.h"
#include "client/ui/widgets.h"

enum typing { TYPING_NOTHING, TYPING_CELL, TYPING_CHAT, TYPING_COMMAND };

struct game_screen {
    struct session *session;
    const struct model *model;
    const struct game_screen_options *options;
    struct backdrop backdrop;
    bool is_done;
    struct board_layout layout;
    struct cell cursor;
    struct fall fall;
    enum typing typing;
    struct editor editor;

    /* How far the screen has followed the model's counts. */
    int64_t game_count, turn_count, bell_count;
    int64_t notes_read;
    bool had_hint;
    bool warned_of_time;
    bool listed_offers; /* which digits take */
    int64_t digits_play_from_ms;
    int64_t standings_ms; /* when the result of a tournament's game gives way to them, or NEVER */
};

/* Whether the key is a letter that starts a cell. Its other meaning then needs Enter. */
bool game_key_is_column(const struct model *model, int key);

/* Whether that letter and Enter drop a disc. Its other meaning then needs a capital too. */
bool game_key_is_move(const struct model *model, int key);

/* Does what the key means just now. False if it means nothing. */
bool game_key_run(struct game_screen *screen, int key);

/* Runs a command in words. */
void game_command_run(struct game_screen *screen, const char *command);

void game_keys_list(struct key_bar *keys, const struct model *model);
