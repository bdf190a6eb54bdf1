#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/analyse.h"
#include "client/arguments.h"
#include "client/bot.h"
#include "client/convert.h"
#include "client/host.h"
#include "client/lobby.h"
#include "client/local.h"
#include "client/menu.h"
#include "client/pipe.h"
#include "client/play.h"
#include "client/puzzle.h"
#include "client/replay.h"
#include "client/score.h"
#include "client/tournament.h"
#include "client/turns.h"
#include "client/watch.h"
#include "common/base/macros.h"
#include "common/base/version.h"
#include "common/platform/process.h"
#include "common/wire/unicode.h"

static const struct subcommand {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *usage;
    const char *summary;
} SUBCOMMANDS[] = {
    {"play", play_main, "HOST[:PORT] [RULE] [TERM...]", "play on a server"},
    {"host", host_main, "[RULE] [TERM...]", "start a server, and invite a friend"},
    {"local", local_main, "[RULE] [TERM...]", "two players here, or bot=1 to 5"},
    {"lobby", lobby_main, "HOST[:PORT]", "offers, games, ratings and sign-in"},
    {"watch", watch_main, "HOST[:PORT] GAME", "follow a game"},
    {"turns", turns_main, "HOST[:PORT]", "print the games that wait for you"},
    {"tournament", tournament_main, "HOST[:PORT] [T]", "make, join or follow a tournament"},
    {"replay", replay_main, "FILE", "step through a game record"},
    {"study", study_main, "[FILE | RULE]", "try moves, with the engine's opinion"},
    {"puzzle", puzzle_main, "[N]", "win by force"},
    {"score", score_main, "", "print the score of local games"},
    {"menu", menu_main, "", "all of this, with no flags to know"},
    {"pipe", pipe_main, "HOST[:PORT]", "talk to a server from a script"},
    {"bot", bot_main, "HOST[:PORT] [RULE] [TERM...]", "seat an engine as a player"},
    {"convert", convert_main, "FILE --to FORMAT", "write a game record in another format"},
    {"analyse", analyse_main, "FILE", "judge each move, for a script"},
};

static int print_help(void)
{
    puts("usage: inarow [COMMAND] [ARGUMENT...]\n"
         "\n"
         "Tic-tac-toe, gomoku and their relatives. With no command, it opens a menu.\n");
    for (size_t i = 0; i < COUNT_OF(SUBCOMMANDS); i++)
        printf("  %-11s%-29s%s\n", SUBCOMMANDS[i].name, SUBCOMMANDS[i].usage,
               SUBCOMMANDS[i].summary);
    puts("\n'inarow COMMAND --help' tells more, and 'inarow --version' prints the version.");
    return finish_output();
}

static const struct subcommand *find_subcommand(const char *name)
{
    name = strcmp(name, "analyze") == 0 ? "analyse" : name;
    for (size_t i = 0; i < COUNT_OF(SUBCOMMANDS); i++)
        if (strcmp(name, SUBCOMMANDS[i].name) == 0)
            return &SUBCOMMANDS[i];
    return NULL;
}

/* A socket must never take the place of a closed standard stream, and be printed to. */
static void fill_standard_streams(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && errno == EBADF && open("/dev/null", O_RDONLY) < 0)
            exit(EXIT_FAILURE);
}

int main(int argc, char **argv)
{
    process_remember_command(argv[0]);
    fill_standard_streams();
    signal(SIGPIPE, SIG_IGN);

    if (argc < 2)
        return menu_main(1, (char *[]){"menu", NULL});
    const char *first = argv[1];
    const struct subcommand *subcommand = find_subcommand(first);
    if (subcommand)
        return subcommand->run(argc - 1, argv + 1);
    if (strcmp(first, "help") == 0 && argc > 2 && (subcommand = find_subcommand(argv[2])))
        return subcommand->run(2, (char *[]){argv[2], "--help", NULL});
    if (strcmp(first, "help") == 0 || strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0)
        return print_help();
    if (strcmp(first, "--version") == 0) {
        puts("inarow " INAROW_VERSION);
        return finish_output();
    }
    if (first[0] == '-')
        return menu_main(argc, argv);
    fprintf(stderr, "inarow: there is no command \"%s\"\nTry 'inarow --help'.\n",
            excerpt(first).text);
    return EXIT_USAGE;
}
