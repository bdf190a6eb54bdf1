/* A shell line in a pseudo-terminal, with libvterm as the screen that a person would see. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "common/base/macros.h"

#define UP "\033OA"
#define DOWN "\033OB"
#define RIGHT "\033OC"
#define LEFT "\033OD"

struct pty;

struct spot {
    int row, col;
};

/* The environment is that of process_start(), with a UTF-8 xterm-256color and the user `ann`. */
PRINTF_LIKE(3, 4) struct pty *pty_start(int cols, int rows, const char *command, ...);

void pty_type(struct pty *pty, const char *keys);
void pty_click(struct pty *pty, struct spot spot);
void pty_resize(struct pty *pty, int cols, int rows);
void pty_signal(struct pty *pty, int signal_number);
void pty_hang_up(struct pty *pty);

/* Waits until the screen holds the pattern (see text_matches()), and returns the screen. */
const char *pty_await(struct pty *pty, const char *pattern);
void pty_await_gone(struct pty *pty, const char *pattern);

/* Types, and then waits. */
const char *pty_step(struct pty *pty, const char *keys, const char *pattern);

/* Waits for the text, and says where it starts. */
struct spot pty_find(struct pty *pty, const char *text);

/* A place on the screen as it was last waited for. Colours are of the 256, or -1 for the usual. */
struct paint {
    uint32_t character;
    int ink, paper;
};

struct paint pty_paint(const struct pty *pty, struct spot spot);

void pty_expect_exit(struct pty *pty, int status);

/* Echo and line editing are on, the cursor shows, and the mouse and the main screen are back. */
bool pty_is_restored(struct pty *pty);

/* Every byte that the program has written so far. */
const char *pty_output(struct pty *pty);
