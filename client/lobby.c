#include "client/lobby.h"

#include "client/base/loop.h"
#include "client/frontend.h"
#include "client/session/online.h"
#include "client/ui/lobby_screen.h"
#include "client/ui/terminal.h"

static const char HELP[] =
    "usage: inarow lobby HOST[:PORT] [OPTION...]\n"
    "\n"
    "Shows a server's offers, games, players and leaderboard, and lets you sign in. In plain\n"
    "lines, type seeks, games, who, top, play or login.\n"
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
    if (frontend_is_plain(&arguments.display)) {
        status = frontend_run(session, &arguments.display, &(struct game_screen_options){0});
    } else {
        if (online_await(session)) {
            terminal_open(base, &arguments.display);
            lobby_screen_run(session, target_name(&arguments.target).text);
            terminal_close();
        }
        status = frontend_finish(session);
    }
    event_base_free(base);
    return status;
}
