#include "client/lobby.h"

#include "client/base/loop.h"
#include "client/frontend.h"
#include "client/session/online.h"

static const char HELP[] =
    "usage: inarow lobby HOST[:PORT] [OPTION...]\n"
    "\n"
    "Shows a server's offers, games, players, leaderboard and tournaments, and lets you sign\n"
    "in. It opens on your slow games, if you have any. In plain lines, type help.\n"
    "\n" NAME_HELP TRUST_HELP DISPLAY_HELP;

int lobby_main(int argc, char **argv)
{
    static const struct option options[] = {
        NAME_OPTION, TRUST_OPTIONS, DISPLAY_OPTIONS, HELP_OPTION, {0}};
    static const struct syntax syntax = {"lobby", HELP, options, .takes_host = true};
    struct arguments arguments;
    int status;
    if (!arguments_parse(&syntax, argc, argv, NULL, &arguments, &status))
        return status;

    struct event_base *base = loop_new();
    struct session *session =
        online_open(base, &arguments.target, &(struct online_options){.name = arguments.name});
    status = frontend_run_lobby(session, &arguments.display, LOBBY_AS_USUAL);
    event_base_free(base);
    return status;
}
