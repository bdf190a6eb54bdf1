/* What the subcommands that read a game record share: its options, and loading it. */
#pragma once

#include "common/record/record.h"

/* Rows for a getopt_long() table, lines for --help, and the values that the rows return. */
enum { RECORD_OPTION_RULE = 0x200, RECORD_OPTION_SIZE, RECORD_OPTION_K };

/* clang-format off */
#define RECORD_FILE_OPTIONS                                                                        \
    {"rule", required_argument, NULL, RECORD_OPTION_RULE},                                         \
    {"size", required_argument, NULL, RECORD_OPTION_SIZE},                                         \
    {"k", required_argument, NULL, RECORD_OPTION_K}
/* clang-format on */

#define RECORD_FILE_HELP                                                                           \
    "  --rule RULE      the rule, if the file names none\n"                                        \
    "  --size N, WxH    the board, if the file gives none\n"                                       \
    "  --k N            how many in a row win, for tictactoe and gomoku\n"

/* Takes the value of one of those options. A problem is the user's wrong usage. */
bool record_file_option(int option, const char *value, struct record_hints *hints,
                        struct problem *problem);

/* Reads `path`, or standard input for "-". Notes and the reason for failure go to stderr. */
bool record_file_load(const char *path, struct record_hints hints, struct record *record);
