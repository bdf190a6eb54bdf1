#include "client/watch.h"

#include <string.h>

#include "client/base/loop.h"
#include "client/frontend.h"
#include "client/session/online.h"
#include "common/base/number.h"
#include "common/wire/unicode.h"

static const char HELP[] = "usage: inarow watch HOST[:PORT] GAME [room=WORD] [OPTION...]\n"
                           "\n"
                           "Follows the game with that number; 'inarow lobby' lists them. A game "
                           "in a room\nneeds the room's word.\n"
                           "\n" TRUST_HELP DISPLAY_HELP;

static bool read_words(struct arguments *arguments, int64_t *game, struct problem *problem)
{
    const char *number = arguments->words[0] + (arguments->words[0][0] == '#');
    if (!number_parse(number, 1, INT64_MAX, game))
        return problem_set(problem, "\"%s\" is no game number", excerpt(number).text);
    if (arguments->word_count == 1)
        return true;
    if (strncasecmp(arguments->words[1], "room=", strlen("room=")) != 0)
        return problem_set(problem, "only room=WORD can follow the game's number");
    return game_request_add(&arguments->request, arguments->words[1], problem);
}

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
    if (!read_words(&arguments, &game, &problem))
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
