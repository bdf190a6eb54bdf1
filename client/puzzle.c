#include "client/puzzle.h"

#include <stdio.h>
#include <stdlib.h>

#include "client/base/loop.h"
#include "client/frontend.h"
#include "client/plain/plain_puzzles.h"
#include "client/study/missed_wins.h"
#include "client/ui/puzzle_list_screen.h"
#include "client/ui/terminal.h"
#include "common/base/number.h"

static const char HELP[] =
    "usage: inarow puzzle [N] [OPTION...]\n"
    "\n"
    "Win by force, while the computer defends: puzzle N, or those that are still unsolved,\n"
    "the easiest first. Any move that keeps the forced win is right.\n"
    "\n"
    "  --own            the wins that you missed in your own games\n"
    "  --list           print the puzzles, and how far you have come\n" DISPLAY_HELP;

enum { OPTION_OWN_GAMES = OPTION_OWN, OPTION_LIST };

struct puzzle_options {
    bool is_own;
    bool lists;
};

static bool take_option(void *context, int option, const char *value, struct problem *problem)
{
    (void)value, (void)problem;
    struct puzzle_options *asked = context;
    *(option == OPTION_LIST ? &asked->lists : &asked->is_own) = true;
    return true;
}

static void search_history(struct event_base *base)
{
    struct missed_wins search;
    missed_wins_start(&search, base);
    if (search.games.count > 1)
        fprintf(stderr, "inarow: searching %d games for missed wins\n", search.games.count);
    while (missed_wins_update(&search) > 0)
        event_base_loop(base, EVLOOP_ONCE);
    if (search.problem.text[0])
        fprintf(stderr, "inarow: warning: %s\n", search.problem.text);
    missed_wins_stop(&search);
}

/* A number of 0 is none. */
static int run(struct event_base *base, struct puzzle_options asked, int number,
               const struct display_options *display)
{
    struct puzzle_list list;
    struct problem problem;
    bool is_plain = asked.lists || frontend_is_plain(display);
    if (asked.is_own && is_plain)
        search_history(base);
    if (!puzzle_list_read(&list, asked.is_own, &problem) && is_plain)
        fprintf(stderr, "inarow: warning: %s\n", problem.text);
    int count = list.count;

    if (number > count) {
        problem_set(&problem, "there is no puzzle %d; there are %d", number, count);
    } else if (asked.lists) {
        plain_puzzles_print(&list);
    } else if (is_plain && count == 0) {
        puts(NO_OWN_PUZZLES);
    } else if (is_plain) {
        plain_puzzles_run(base, &list, number ? number - 1 : puzzle_list_next(&list, 0),
                          display->words);
    } else {
        terminal_open(base, display);
        puzzle_list_screen_run(base, asked.is_own, number);
        terminal_close();
    }
    puzzle_list_free(&list);
    return number > count ? report_failure(problem.text) : finish_output();
}

int puzzle_main(int argc, char **argv)
{
    static const struct option options[] = {{"own", no_argument, NULL, OPTION_OWN_GAMES},
                                            {"list", no_argument, NULL, OPTION_LIST},
                                            DISPLAY_OPTIONS,
                                            HELP_OPTION,
                                            {0}};
    static const struct syntax syntax = {"puzzle", HELP, options, take_option, .optional_words = 1};
    struct puzzle_options asked = {0};
    struct arguments arguments;
    int64_t number = 0;
    int status;
    if (!arguments_parse(&syntax, argc, argv, &asked, &arguments, &status))
        return status;
    if (arguments.word_count > 0 && !number_parse(arguments.words[0], 1, INT32_MAX, &number))
        return report_usage(syntax.command, "a puzzle's number is a whole number from 1");
    struct event_base *base = loop_new();
    status = run(base, asked, (int)number, &arguments.display);
    event_base_free(base);
    return status;
}
