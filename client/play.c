#include "client/play.h"

#include "client/base/loop.h"
#include "client/frontend.h"
#include "client/session/online.h"

static const char HELP[] =
    "usage: inarow play HOST[:PORT] [RULE] [TERM=VALUE...] [OPTION...]\n"
    "\n"
    "Plays a game on a server, or returns to the one that you left unfinished there.\n"
    "\n" RULES_HELP "\n" GAME_TERMS_HELP MEETING_TERMS_HELP
    "  days=N           a slow game, with N days for each move; needs two accounts\n"
    "\n" NAME_HELP TRUST_HELP DISPLAY_HELP;

int play_main(int argc, char **argv)
{
    static const struct option options[] = {
        NAME_OPTION, TRUST_OPTIONS, DISPLAY_OPTIONS, HELP_OPTION, {0}};
    static const struct syntax syntax = {
        "play", HELP, options, .takes_host = true, .takes_terms = true, .takes_days = true};
    struct arguments arguments;
    int status;
    if (!arguments_parse(&syntax, argc, argv, NULL, &arguments, &status))
        return status;

    struct event_base *base = loop_new();
    struct session *session = online_open(
        base, &arguments.target,
        &(struct online_options){
            .name = arguments.name, .room = arguments.request.asked.room, .ends_if_refused = true});
    session_seek(session, &arguments.request);
    if (arguments.request.asked.time.is_slow)
        status = frontend_run_lobby(session, &arguments.display, LOBBY_AT_SLOW_GAMES);
    else
        status = frontend_run(session, &arguments.display, &(struct game_screen_options){0});
    event_base_free(base);
    return status;
}
