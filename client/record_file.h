/* What the subcommands that read a game record share: its options, and loading it. */
#pragma once

#include "client/saved/record_reading.h"

/* Rows for a getopt_long() table, lines for --help, and the values that the rows return. */
enum {
    RECORD_OPTION_RULE = 0x200,
    RECORD_OPTION_SIZE,
    RECORD_OPTION_K,
    RECORD_OPTION_GAME,
    RECORD_OPTION_CHARSET
};

/* clang-format off */
#define RECORD_FILE_OPTIONS                                                                        \
    {"game", required_argument, NULL, RECORD_OPTION_GAME},                                         \
    {"charset", required_argument, NULL, RECORD_OPTION_CHARSET},                                   \
    {"rule", required_argument, NULL, RECORD_OPTION_RULE},                                         \
    {"size", required_argument, NULL, RECORD_OPTION_SIZE},                                         \
    {"k", required_argument, NULL, RECORD_OPTION_K}
/* clang-format on */

#define RECORD_FILE_HELP                                                                           \
    "  --game N         that game of a collection, counting from 1\n"                              \
    "  --charset NAME   such as gbk, big5, sjis or cp1251, if the file names none\n"               \
    "  --rule RULE      the rule, if the file names none\n"                                        \
    "  --size N, WxH    the board, if the file gives none\n"                                       \
    "  --k N            how many in a row win, for tictactoe, gomoku and connect4\n"

/* Takes the value of one of those options. A problem is the user's wrong usage. */
bool record_file_option(int option, const char *value, struct record_hints *hints,
                        struct problem *problem);

/* Below, "-" is standard input. Notes and the reason for a failure go to standard error. */

/* For the main line, only the tree's record is filled in, and there is nothing to free. */
enum record_extent { MAIN_LINE, WHOLE_TREE };

bool record_file_load_tree(const char *path, struct record_hints hints, enum record_extent extent,
                           struct game_tree *tree);

/* The same in two steps. */
bool record_file_open(struct game_file *file, const char *path, struct record_hints hints,
                      enum game_file_use use);
bool record_file_read(const char *path, const struct game_file *file, enum record_extent extent,
                      struct game_tree *tree);

/* One line about the file. */
PRINTF_LIKE(2, 3) void record_file_tell(const char *path, const char *format, ...);
