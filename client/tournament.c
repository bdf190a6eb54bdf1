#include "client/tournament.h"

#include "client/base/loop.h"
#include "client/frontend.h"
#include "client/session/online.h"

static const char HELP[] =
    "usage: inarow tournament HOST[:PORT] [T [room=WORD]] [OPTION...]\n"
    "\n"
    "Lists a server's tournaments, and lets you make one. With a number, it shows that one's\n"
    "standings, pairings and boards. Once you have joined, each game starts by itself.\n"
    "\n"
    "  --join           enter tournament T at once\n" NAME_HELP TRUST_HELP DISPLAY_HELP;

static bool take_option(void *joins, int option, const char *value, struct problem *problem)
{
    (void)option, (void)value, (void)problem;
    *(bool *)joins = true;
    return true;
}

int tournament_main(int argc, char **argv)
{
    static const struct option options[] = {{"join", no_argument, NULL, OPTION_OWN},
                                            NAME_OPTION,
                                            TRUST_OPTIONS,
                                            DISPLAY_OPTIONS,
                                            HELP_OPTION,
                                            {0}};
    static const struct syntax syntax = {
        "tournament", HELP, options, take_option, .takes_host = true, .optional_words = 2};
    struct arguments arguments;
    struct problem problem;
    bool joins = false;
    int64_t tournament = 0;
    int status;
    if (!arguments_parse(&syntax, argc, argv, &joins, &arguments, &status))
        return status;
    if (arguments.word_count > 0 &&
        !arguments_read_number(&arguments, "tournament", &tournament, &problem))
        return report_usage(syntax.command, problem.text);
    if (joins && !tournament)
        return report_usage(syntax.command, "name the tournament to join, by its number");

    struct event_base *base = loop_new();
    struct session *session =
        online_open(base, &arguments.target, &(struct online_options){.name = arguments.name});
    if (joins)
        session_join(session, tournament, arguments.request.asked.room);
    else
        session_follow(session, tournament, arguments.request.asked.room);
    status = frontend_run_lobby(session, &arguments.display, LOBBY_AT_TOURNAMENTS);
    event_base_free(base);
    return status;
}
