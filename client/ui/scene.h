/* The screen that shows a game: players on top, the board, a panel if there is room, and words. */
#pragma once

#include "client/model/model.h"
#include "client/ui/board_view.h"
#include "client/ui/cell_labels.h"
#include "client/ui/move_list.h"
#include "client/ui/widgets.h"
#include "common/words/describe.h"

struct player_card {
    const char *name;
    char remark[32]; /* "you", a rating, "away" */
    struct clock_face clock;
    bool is_to_act;
    bool is_short_of_time;
};

/* A screen's own part of the panel. It draws at either end of the area, and shrinks that. */
struct scene_panel {
    void (*draw)(const void *context, struct area *area); /* may be NULL */
    const void *context;
};

struct scene {
    const struct game *game;
    struct board_marks marks;
    const struct cell_labels *labels; /* may be NULL */
    struct cell focus;                /* kept in sight */

    struct player_card cards[2]; /* by side */
    char score[64];
    struct text terms;
    const char *guide; /* to the opening, over the list of moves; may be NULL */

    const struct game *whole_game;      /* for the list of moves, which may go on past `game` */
    const struct move_mark *move_marks; /* one for each of those; may be NULL */
    struct scene_panel panel;
    const struct model *model; /* for its notes; may be NULL */

    struct text status;
    enum ink status_ink;
    const struct note *notice; /* may be NULL */
    const char *prompt;        /* with the editor, in place of the keys */
    bool prompt_is_short;      /* and so stands in the middle */
    const struct editor *editor;
    struct key_bar keys;
};

/* Draws it and frees its texts. The layout is kept by the caller, for scrolling and for clicks. */
void scene_draw(struct scene *scene, struct board_layout *layout);

/* Draws what is being typed, on this row. */
void scene_draw_prompt(const struct scene *scene, int y, int width);

struct style note_style(const struct note *note);

/* The latest note from number `first` on that a board doesn't show by itself, or NULL. */
const struct note *latest_notice(const struct model *model, int64_t first);
