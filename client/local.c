#include "client/local.h"

#include <unistd.h>

#include "client/base/loop.h"
#include "client/frontend.h"
#include "client/saved/unfinished.h"
#include "client/session/offline.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"

static const char HELP[] =
    "usage: inarow local [RULE] [TERM=VALUE...] [OPTION...]\n"
    "\n"
    "Plays with no server: two people at this keyboard, or you against the computer.\n"
    "\n" RULES_HELP "\n" GAME_TERMS_HELP
    "  bot=auto         half a level up after each of your wins, and down after a loss\n"
    "  think=SEC        the most that the computer thinks for a move (default 2)\n"
    "  handicap=N       o starts with N stones on the board, up to 4\n"
    "  vs=NAME          the second player's name\n"
    "\n"
    "  --continue       return to the game that was last left unfinished\n"
    "  --name NAME      the first player's name\n"
    "  --seed N         make the computer's play repeatable, below level 5\n" DISPLAY_HELP;

enum { OPTION_SEED = OPTION_OWN, OPTION_CONTINUE };

struct local_options {
    int64_t seed;
    bool continues;
};

static bool take_option(void *context, int option, const char *value, struct problem *problem)
{
    struct local_options *options = context;
    options->continues = options->continues || option == OPTION_CONTINUE;
    return option == OPTION_CONTINUE || number_parse(value, 0, INT64_MAX, &options->seed) ||
           problem_set(problem, "--seed takes a whole number");
}

/* Whoever runs the same command again after a crash hears where their game is. */
static struct session *start_game(struct event_base *base, const struct arguments *arguments,
                                  uint64_t seed)
{
    bool has_other = isatty(STDIN_FILENO) && unfinished_newest(&(struct problem){0});
    struct session *session = offline_open(base, &arguments->request, arguments->name, seed);
    if (has_other)
        session_note(session, NOTE_NEWS,
                     "An earlier game is unfinished; --continue returns to it.");
    return session;
}

static struct session *continue_game(struct event_base *base, uint64_t seed,
                                     struct problem *problem)
{
    struct problem damage = {0};
    int64_t number = unfinished_newest(&damage);
    problem_set(problem, "%s",
                damage.text[0] ? damage.text : "there is no unfinished game to continue");
    struct session *session = number ? offline_continue(base, number, seed, problem) : NULL;
    if (session && damage.text[0])
        session_note(session, NOTE_ERROR, damage.text);
    return session;
}

int local_main(int argc, char **argv)
{
    static const struct option options[] = {{"seed", required_argument, NULL, OPTION_SEED},
                                            {"continue", no_argument, NULL, OPTION_CONTINUE},
                                            NAME_OPTION,
                                            DISPLAY_OPTIONS,
                                            HELP_OPTION,
                                            {0}};
    static const struct syntax syntax = {
        "local", HELP, options, take_option, .is_local = true, .takes_terms = true};
    struct arguments arguments;
    struct problem problem;
    struct local_options asked = {.seed = monotonic_us()};
    int status;
    if (!arguments_parse(&syntax, argc, argv, &asked, &arguments, &status))
        return status;
    if (asked.continues && (arguments.has_terms || arguments.name[0]))
        return report_usage(syntax.command, "--continue takes its terms and names from the game");
    if (!offline_check(&arguments.request, arguments.name, &problem))
        return report_usage(syntax.command, problem.text);

    struct event_base *base = loop_new();
    uint64_t seed = (uint64_t)asked.seed;
    struct session *session =
        asked.continues ? continue_game(base, seed, &problem) : start_game(base, &arguments, seed);
    status = session ? frontend_run(session, &arguments.display, &(struct game_screen_options){0})
                     : report_failure(problem.text);
    event_base_free(base);
    return status;
}
