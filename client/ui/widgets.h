/* The small parts that the screens share: a row of keys, a line of input, and boxes on top. */
#pragma once

#include "client/ui/canvas.h"
#include "client/ui/terminal.h"
#include "common/base/text.h"

struct key_hint {
    char name[16];
    const char *action;
    int key; /* what a click on it presses */
};

struct key_bar {
    int count;
    struct key_hint hints[20]; /* the most useful first; the last is shown whatever the room */
};

/* With a NULL name, the key is a character and is its own name. */
void key_bar_add(struct key_bar *bar, int key, const char *name, const char *action);
void key_bar_draw(const struct key_bar *bar, int y, struct area within);

struct editor {
    char text[501];
    bool is_secret;
};

/* Takes a character, Backspace or Ctrl-U. False for any other key. */
bool editor_press(struct editor *editor, struct press press);
void editor_draw(const struct editor *editor, struct area line, bool has_focus);

/*
 * A screen, which lives on while a box lies over it. Each function returns the time until it has
 * more to do, or NEVER.
 */
struct backdrop {
    int64_t (*draw)(void *context); /* only draws */
    void *context;
    int64_t (*update)(void *context); /* optional: sends, stores and rings whatever is due */
};

/* Updates it, draws it, and returns the sooner time. */
int64_t backdrop_refresh(struct backdrop backdrop);

/* Clears a framed box in the middle of the screen, and returns its inside. */
struct area box_draw(const char *title, int height, int width);

/* Shows text until a key is pressed. The arrows scroll it if it is long. */
void dialog_tell(struct backdrop backdrop, const char *title, const char *text);

/* `yes` names what y does. A second Ctrl-C is a yes too, if `interrupt_agrees`. */
bool dialog_ask(struct backdrop backdrop, const char *title, const char *text, const char *yes,
                bool interrupt_agrees);

/* Returns the key that is pressed, if it is one of `keys` or one that means exit. */
int dialog_pick(struct backdrop backdrop, const char *title, const char *text,
                const struct key_bar *keys);

/* Moves a selection among `count` rows. False if the key isn't one that does. */
bool selection_press(int *selected, int count, struct press press);
