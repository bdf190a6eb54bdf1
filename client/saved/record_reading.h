/* Reading a file of game records that the player names. */
#pragma once

#include <sys/types.h>

#include "common/record/collection.h"

/* To be read again, a pipe is first copied to a temporary file. */
enum game_file_use { READ_ONCE, READ_AGAIN };

struct game_file {
    int fd;
    off_t start; /* or -1 for a pipe */
    struct record_hints hints;
};

/* One pass through the file. It must outlast its collection. */
struct game_cursor {
    int fd;
    off_t offset;
};

/* A NULL path is standard input. */
bool game_file_open(struct game_file *file, const char *path, struct record_hints hints,
                    enum game_file_use use, struct problem *problem);
void game_file_close(struct game_file *file);

/* The file's games from the first, for the caller to free. */
struct collection *game_cursor_start(struct game_cursor *cursor, const struct game_file *file);

/* These need READ_AGAIN. Games count from 1, and 0 is the first too. */
bool game_file_has_several(const struct game_file *file);
bool game_file_read(const struct game_file *file, int number, struct game_tree *tree,
                    struct problem *problem);
