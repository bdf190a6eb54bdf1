/* The terminal in full-screen mode: taking it over, giving it back, and waiting for a key. */
#pragma once

#include <event2/event.h>
#include <stdbool.h>
#include <stdint.h>

#include "client/ui/display_options.h"
#include "common/match/match.h"

/* Keys that are no character. A character is its Unicode code point. */
enum {
    PRESS_NONE = 0, /* something else happened, so draw again */
    PRESS_TAB = '\t',
    PRESS_ENTER = '\n',
    PRESS_ESCAPE = 27,
    PRESS_INTERRUPT = 'C' - '@',
    PRESS_ERASE_LINE = 'U' - '@',
    PRESS_BACKSPACE = 0x110000,
    PRESS_UP,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_HOME,
    PRESS_END,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_BACK_TAB,
    PRESS_CLICK, /* on nothing that canvas_hotspot() named */
    PRESS_ROW,   /* and up: free for the rows of a list */
};

struct press {
    int key;
    bool by_mouse;
    int y, x;
};

/* Whether standard input and output are a terminal that can do it. */
bool terminal_is_usable(void);

void terminal_open(struct event_base *base, const struct display_options *options);
void terminal_close(void);

/* After a hang-up, the end of input or a signal to end, every screen should return at once. */
bool terminal_is_gone(void);

/* Shows what was drawn, and runs the loop until a key, another event or the time-out (or NEVER). */
struct press terminal_wait(int64_t timeout_ms);

/* Whether things may move on the screen: not with --no-motion, nor without colour. */
bool terminal_has_motion(void);

void terminal_ring(void);
bool terminal_bell_is_on(void);
void terminal_toggle_bell(void);

/* Escape, Ctrl-C and Ctrl-D all mean "get me out of here". */
static inline bool press_is_exit(struct press press)
{
    return press.key == PRESS_ESCAPE || press.key == PRESS_INTERRUPT;
}

static inline int key_lower_case(int key)
{
    return key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
}

static inline bool press_is_character(struct press press)
{
    return press.key >= ' ' && press.key < PRESS_BACKSPACE && press.key != 0x7f;
}
