#include "client/local.h"

#include "client/base/loop.h"
#include "client/frontend.h"
#include "client/session/offline.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"

static const char HELP[] =
    "usage: inarow local [RULE] [TERM=VALUE...] [OPTION...]\n"
    "\n"
    "Plays with no server: two people at this keyboard, or you against the computer.\n"
    "\n" RULES_HELP "\n" GAME_TERMS_HELP "  vs=NAME          the second player's name\n"
    "\n"
    "  --name NAME      the first player's name\n"
    "  --seed N         make the computer's play repeatable, at levels 1 to 4\n" DISPLAY_HELP;

static bool take_seed(void *context, int option, const char *value, struct problem *problem)
{
    (void)option;
    return number_parse(value, 0, INT64_MAX, context) ||
           problem_set(problem, "--seed takes a whole number");
}

int local_main(int argc, char **argv)
{
    static const struct option options[] = {{"seed", required_argument, NULL, OPTION_OWN},
                                            NAME_OPTION,
                                            DISPLAY_OPTIONS,
                                            HELP_OPTION,
                                            {0}};
    static const struct syntax syntax = {"local", HELP, options, take_seed, .takes_terms = true};
    struct arguments arguments;
    struct problem problem;
    int64_t seed = monotonic_us();
    int status;
    if (!arguments_parse(&syntax, argc, argv, &seed, &arguments, &status))
        return status;
    if (!offline_check(&arguments.request, arguments.name, &problem))
        return report_usage(syntax.command, problem.text);

    struct event_base *base = loop_new();
    struct session *session =
        offline_open(base, &arguments.request, arguments.name, (uint64_t)seed);
    status = frontend_run(session, &arguments.display, &(struct game_screen_options){0});
    event_base_free(base);
    return status;
}
