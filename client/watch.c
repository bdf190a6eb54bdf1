#include "client/watch.h"

#include "client/base/loop.h"
#include "client/frontend.h"
#include "client/session/online.h"

static const char HELP[] = "usage: inarow watch HOST[:PORT] GAME [room=WORD] [OPTION...]\n"
                           "\n"
                           "Follows the game with that number; 'inarow lobby' lists them. A game "
                           "in a room\nneeds the room's word.\n"
                           "\n" TRUST_HELP DISPLAY_HELP;

int watch_main(int argc, char **argv)
{
    static const struct option options[] = {TRUST_OPTIONS, DISPLAY_OPTIONS, HELP_OPTION, {0}};
    static const struct syntax syntax = {"watch",
                                         HELP,
                                         options,
                                         .takes_host = true,
                                         .other_words = 1,
                                         .optional_words = 1,
                                         .other_words_wanted = "the game, by its number"};
    struct arguments arguments;
    struct problem problem;
    int64_t game;
    int status;
    if (!arguments_parse(&syntax, argc, argv, NULL, &arguments, &status))
        return status;
    if (!arguments_read_number(&arguments, "game", &game, &problem))
        return report_usage(syntax.command, problem.text);

    struct event_base *base = loop_new();
    struct session *session =
        online_open(base, &arguments.target,
                    &(struct online_options){.only_watches = true, .ends_if_refused = true});
    session_watch(session, game, arguments.request.asked.room);
    status = frontend_run(session, &arguments.display, &(struct game_screen_options){0});
    event_base_free(base);
    return status;
}
