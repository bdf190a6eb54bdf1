/* pbrain-inarow: the built-in engine, for Piskvork and other Gomocup managers. */
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/pbrain/brain.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/base/version.h"

static const char HELP[] =
    "usage: pbrain-inarow [--level N] [--threads N] [--seed N]\n"
    "\n"
    "Plays five in a row by the Gomocup protocol, on standard input and output.\n"
    "\n"
    "  --level N   from 1, for a child, to 5, the default, in half steps such as 2.5\n"
    "  --threads N for level 5, unless INFO thread_num says otherwise (default 1)\n"
    "  --seed N    repeat the same play (level 5 also needs INFO max_node)\n"
    "  --help      show this help\n"
    "  --version   show the version\n"
    "\n"
    "Commands: START, RECTSTART, RESTART, BEGIN, TURN, BOARD, SWAP2BOARD, PLAY,\n"
    "TAKEBACK, ABOUT, END, and INFO with rule, timeout_turn, timeout_match,\n"
    "time_left, max_memory, max_node or thread_num. A point is X,Y from 0,0 at the\n"
    "top left.\n"
    "\n"
    "  printf 'START 15\\nINFO timeout_turn 200\\nTURN 7,7\\n' | pbrain-inarow\n";

_Static_assert(ENGINE_MAX_THREADS == 16, "as the error says");

static int refuse(const char *reason)
{
    if (reason)
        fprintf(stderr, "pbrain-inarow: %s\n", reason);
    fputs("Try 'pbrain-inarow --help'.\n", stderr);
    return EXIT_USAGE;
}

static int serve(enum level level, int threads, uint64_t seed)
{
    struct brain brain;
    struct input input = {0};
    char line[INPUT_LONGEST_LINE];
    bool can_answer = true;
    signal(SIGPIPE, SIG_IGN);
    brain_init(&brain, level, seed);
    brain.threads = threads;
    brain.input = &input;
    while (can_answer && !brain.has_ended && input_read_line(&input, line)) {
        brain_read_line(&brain, line);
        can_answer = fflush(stdout) == 0 && !ferror(stdout);
    }
    if (!can_answer)
        perror("pbrain-inarow: cannot answer");
    brain_free(&brain);
    return can_answer ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    static const struct option options[] = {
        {"level", required_argument, NULL, 'l'}, {"threads", required_argument, NULL, 't'},
        {"seed", required_argument, NULL, 's'},  {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},     {0},
    };
    enum level level = ENGINE_MAX_LEVEL;
    int64_t threads = 1;
    int64_t seed = monotonic_us() ^ (int64_t)getpid() << 32;
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        switch (option) {
        case 'l':
            if (!level_parse(optarg, &level))
                return refuse("--level must be " LEVEL_RANGE);
            break;
        case 't':
            if (!number_parse(optarg, 1, ENGINE_MAX_THREADS, &threads))
                return refuse("--threads must be from 1 to 16");
            break;
        case 's':
            if (!number_parse(optarg, 0, INT64_MAX, &seed))
                return refuse("--seed must be a whole number");
            break;
        case 'h':
            fputs(HELP, stdout);
            return EXIT_SUCCESS;
        case 'V':
            puts("pbrain-inarow " INAROW_VERSION);
            return EXIT_SUCCESS;
        default:
            return refuse(NULL);
        }
    }
    if (optind < argc)
        return refuse("commands go on standard input, not in arguments");
    return serve(level, (int)threads, (uint64_t)seed);
}
