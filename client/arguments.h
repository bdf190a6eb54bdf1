/* What the subcommands' command lines have in common. */
#pragma once

#include <getopt.h>

#include "client/base/report.h"
#include "client/base/target.h"
#include "client/model/request.h"
#include "client/ui/display_options.h"

/* Values for getopt_long() rows. A subcommand's own options take letters, or OPTION_OWN and up. */
enum {
    OPTION_PIN = 0x100,
    OPTION_CA,
    OPTION_NAME,
    OPTION_PLAIN,
    OPTION_WORDS,
    OPTION_ASCII,
    OPTION_NO_BELL,
    OPTION_NO_MOTION,
    OPTION_OWN
};

/* clang-format off */
#define HELP_OPTION {"help", no_argument, NULL, 'h'}
#define NAME_OPTION {"name", required_argument, NULL, OPTION_NAME}
#define TRUST_OPTIONS                                                                              \
    {"pin", required_argument, NULL, OPTION_PIN},                                                  \
    {"ca", required_argument, NULL, OPTION_CA}
#define DISPLAY_OPTIONS                                                                            \
    {"plain", no_argument, NULL, OPTION_PLAIN},                                                    \
    {"words", no_argument, NULL, OPTION_WORDS},                                                    \
    {"ascii", no_argument, NULL, OPTION_ASCII},                                                    \
    {"no-bell", no_argument, NULL, OPTION_NO_BELL},                                                \
    {"no-motion", no_argument, NULL, OPTION_NO_MOTION}
/* clang-format on */

#define NAME_HELP "  --name NAME      play under this name, not your login name\n"

#define TRUST_HELP                                                                                 \
    "  --pin PIN        trust only the key with this pin, as the server printed it\n"              \
    "  --ca FILE        trust only certificates that FILE vouches for\n"

#define DISPLAY_HELP                                                                               \
    "  --plain          lines in, lines out; the default when not on a terminal\n"                 \
    "  --words          the same in words alone, with the board on request\n"                      \
    "  --ascii          draw with ASCII characters only\n"                                         \
    "  --no-bell        never ring the terminal's bell\n"                                          \
    "  --no-motion      put discs in place at once, with no fall\n"

/* In a help text, these stand for the names in the tables of rules and of openings. */
#define RULE_NAMES "\1"
#define OPENING_NAMES "\2"

#define RULES_HELP "Rules: " RULE_NAMES "\n"

#define BOARD_TERMS_HELP                                                                           \
    "  size=N, size=WxH another board, from 3 to 26 each way\n"                                    \
    "  k=N              how many in a row win (tictactoe, gomoku and connect4)\n"                  \
    "  side=o, side=x   the side that you want; o moves first\n"                                   \
    "  clock=MIN+SEC    minutes for the game, and seconds added for each move\n"                   \
    "  permove=SEC      a limit on each move\n"                                                    \
    "  opening=NAME     " OPENING_NAMES "\n"                                                       \
    "  fouls=lose       in renju, a foul isn't marked or refused, and loses\n"

#define GAME_TERMS_HELP                                                                            \
    BOARD_TERMS_HELP "  bot=1 ... bot=5  play the computer; half steps too, as in bot=2.5\n"

#define MEETING_TERMS_HELP                                                                         \
    "  room=WORD        meet only someone who names the same room\n"                               \
    "  vs=NAME          take that player's offer, or challenge them\n"                             \
    "  rated=yes        needs two accounts and a clock\n"

struct arguments {
    struct target target;
    struct game_request request;
    bool has_terms;
    char name[NAME_SIZE]; /* empty unless --name was given */
    struct display_options display;
    int word_count; /* what was not an option, and hasn't been taken yet */
    char **words;
};

struct syntax {
    const char *command;
    const char *help;
    const struct option *options;

    /* For the subcommand's own options, if it has any. */
    bool (*take_option)(void *context, int option, const char *value, struct problem *problem);

    bool takes_host;    /* the first word is HOST[:PORT] */
    bool takes_terms;   /* the remaining words are a rule and terms */
    int other_words;    /* or else there are this many, */
    int optional_words; /* and up to this many more */
    const char *other_words_wanted;
    bool takes_days; /* among its terms */
    bool is_local;   /* so the caller checks the terms, which need not suit a server */
};

/* Reads the words NUMBER [room=WORD], the room into the request. `noun` is what it numbers. */
bool arguments_read_number(struct arguments *arguments, const char *noun, int64_t *number,
                           struct problem *problem);

/*
 * argv[0] is the subcommand. Returns false if there is nothing more to do, having printed the help
 * or what was wrong, and set the exit status.
 */
bool arguments_parse(const struct syntax *syntax, int argc, char **argv, void *context,
                     struct arguments *arguments, int *status);
