#include "client/analyse.h"

#include <stdio.h>
#include <stdlib.h>

#include "client/arguments.h"
#include "client/base/loop.h"
#include "client/engine/live_review.h"
#include "client/record_file.h"
#include "common/base/number.h"
#include "common/rules/notation.h"
#include "common/study/set_up.h"

static const char HELP[] =
    "usage: inarow analyse FILE [OPTION...]\n"
    "\n"
    "Prints the engine's opinion of each position of a game record that has a move to\n"
    "play; - is standard input. N counts the stones played, and the score and a forced\n"
    "result, which is proved, are for the side to move:\n"
    "\n"
    "  position N best=CELL score=N [forced=PLIES] line=CELL,...\n"
    "      [played=CELL verdict=best|good|mistake|blunder] [missed=yes] [lost=yes]\n"
    "      [drawn=yes] depth=N\n"
    "\n"
    "  --ms N           the time for each position (200); before it blames a move, it\n"
    "                   takes five times as long\n"
    "  --threads N      for five in a row (half the processors, up to 4)\n"
    "  --last           the last of those positions alone\n" RECORD_FILE_HELP;

enum { OPTION_MS = OPTION_OWN, OPTION_THREADS, OPTION_LAST };

enum { MOST_MS = 24 * 60 * 60 * 1000 };

struct analyse_options {
    int64_t ms;
    int64_t threads;
    bool is_last_only;
    struct record_hints hints;
};

static bool take_option(void *context, int option, const char *value, struct problem *problem)
{
    struct analyse_options *asked = context;
    asked->is_last_only = asked->is_last_only || option == OPTION_LAST;
    if (option == OPTION_THREADS)
        return number_parse(value, 1, ENGINE_MAX_THREADS, &asked->threads) ||
               problem_set(problem, "--threads takes a whole number from 1 to %d",
                           ENGINE_MAX_THREADS);
    if (option == OPTION_MS)
        return number_parse(value, 1, MOST_MS, &asked->ms) ||
               problem_set(problem, "--ms takes a whole number from 1 to %d", MOST_MS);
    return option == OPTION_LAST || record_file_option(option, value, &asked->hints, problem);
}

static void print_position(const struct review *review, const struct game *game, int position)
{
    const struct analysis *analysis = review_position(review, position);
    struct move_review move;
    printf("position %d best=%s score=%d", board_stone_count(&game->start.board) + position,
           cell_name(analysis_best(analysis)).text, analysis->score);
    if (analysis->forced_plies != 0)
        printf(" forced=%d", analysis->forced_plies);
    for (int i = 0; i < analysis->line.count; i++)
        printf("%s%s", i == 0 ? " line=" : ",", cell_name(analysis->line.cells[i]).text);
    if (review_move(review, position, &move))
        printf(" played=%s verdict=%s%s%s", cell_name(game_move(game, position)).text,
               verdict_name(move.verdict), move.misses_win ? " missed=yes" : "",
               position == review_losing_move(review) ? " lost=yes" : "");
    printf("%s depth=%d\n", analysis->is_drawn ? " drawn=yes" : "", analysis->depth);
}

struct review_run {
    struct review *review;
    struct review_job job;
};

static void on_analysis(void *context, const struct analysis *analysis)
{
    struct review_run *run = context;
    review_store(run->review, &run->job, analysis);
}

static void analyse_game(const struct game *game, const struct analyse_options *asked)
{
    struct event_base *base = loop_new();
    struct review_run run = {.review = review_new(game)};
    struct study_runner *runner = study_runner_new(base, &run);
    int count = review_position_count(run.review);
    int first = asked->is_last_only ? (int)max64(0, count - 1) : 0;
    while (review_next_job(run.review, &run.job) && run.job.position >= first) {
        struct search_budget budget = {.ms = asked->ms * run.job.effort,
                                       .threads = (int)asked->threads};
        study_runner_analyse(runner, &run.job.game, budget, on_analysis);
        study_runner_wait(runner);
    }
    for (int position = first; position < count; position++)
        print_position(run.review, game, position);
    study_runner_free(runner);
    review_free(run.review);
    event_base_free(base);
}

static bool can_start(const struct game *game, const char *path)
{
    struct game start = *game;
    struct problem problem;
    game_rewind_acts(&start, 0);
    if (set_up_check(&start, &problem))
        return true;
    record_file_tell(path, "the position that is set up can't be played from: %s", problem.text);
    return false;
}

int analyse_main(int argc, char **argv)
{
    static const struct option options[] = {{"ms", required_argument, NULL, OPTION_MS},
                                            {"threads", required_argument, NULL, OPTION_THREADS},
                                            {"last", no_argument, NULL, OPTION_LAST},
                                            RECORD_FILE_OPTIONS,
                                            HELP_OPTION,
                                            {0}};
    static const struct syntax syntax = {
        "analyse",        HELP,
        options,          take_option,
        .other_words = 1, .other_words_wanted = "a file, or - for standard input"};
    struct analyse_options asked = {.ms = REVIEW_MS};
    struct arguments arguments;
    struct game_tree tree = {0};
    int status;
    if (!arguments_parse(&syntax, argc, argv, &asked, &arguments, &status))
        return status;
    /* Only a tree keeps a set-up position from becoming moves, which nobody played. */
    if (!record_file_load_tree(arguments.words[0], asked.hints, WHOLE_TREE, &tree))
        return EXIT_FAILURE;
    struct game game = tree.record.game;
    tree_free(&tree);
    if (!can_start(&game, arguments.words[0]))
        return EXIT_FAILURE;
    analyse_game(&game, &asked);
    return finish_output();
}
