#include "client/replay.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/base/loop.h"
#include "client/frontend.h"
#include "client/plain/plain_study.h"
#include "client/record_file.h"
#include "client/study/describe.h"
#include "client/ui/study_screen.h"
#include "client/ui/terminal.h"
#include "common/rules/notation.h"
#include "common/wire/picture.h"
#include "common/words/describe.h"

#define ANALYSE_HELP                                                                               \
    "  --analyse        show the engine's choice, and mark mistakes and missed wins\n"

static const char REPLAY_HELP[] =
    "usage: inarow replay FILE [OPTION...]\n"
    "\n"
    "Steps through a game record: SGF, Piskvork's .psq or a list of moves; - is standard\n"
    "input. In plain lines it prints the moves, the last position and the result.\n"
    "\n" ANALYSE_HELP RECORD_FILE_HELP DISPLAY_HELP;

static const char STUDY_HELP[] =
    "usage: inarow study [FILE | RULE] [OPTION...]\n"
    "\n"
    "Tries moves, sets up positions and asks the engine, in a game record or on an empty\n"
    "board (gomoku's, unless a rule is named). In plain lines it reads commands; help lists\n"
    "them.\n"
    "\n" RULES_HELP "\n" ANALYSE_HELP RECORD_FILE_HELP DISPLAY_HELP;

struct replay_options {
    bool analyses;
    struct record_hints hints;
};

static bool take_option(void *context, int option, const char *value, struct problem *problem)
{
    struct replay_options *asked = context;
    asked->analyses = asked->analyses || option == OPTION_OWN;
    return option == OPTION_OWN || record_file_option(option, value, &asked->hints, problem);
}

static void write_move(struct text *out, const struct game *game, int index,
                       const struct review *review)
{
    struct move_review move;
    bool is_judged = review && review_move(review, index, &move);
    text_addf(out, "%d. %s plays %s.", index + 1, side_name(game_stone(game, index)),
              cell_name(game_move(game, index)).text);
    if (is_judged && move_is_marked(move)) {
        text_add_char(out, ' ');
        describe_verdict(out, review, index);
    } else if (is_judged && move.verdict != VERDICT_BEST) {
        text_addf(out, " The engine plays %s.",
                  cell_name(analysis_best(review_position(review, index))).text);
    }
    text_add_char(out, '\n');
}

static void print_game(struct event_base *base, const struct record *record, bool analyses,
                       bool in_words)
{
    const struct game *game = &record->game;
    struct live_review *live = live_review_new(base, (struct search_budget){.ms = REVIEW_MS});
    if (analyses) {
        live_review_follow(live, game, NULL);
        live_review_wait(live);
    }

    struct text out = {0};
    describe_terms(&out, &(struct terms){.variant = game->variant, .opening = &OPENINGS[0]});
    text_addf(&out, ": %s against %s%s%s.\n", record_player(record, SIDE_O),
              record_player(record, SIDE_X), record->date[0] ? ", " : "", record->date);
    for (int i = 0; i < game->move_count; i++)
        write_move(&out, game, i, live_review_get(live));
    if (in_words)
        describe_stones(&out, game);
    else
        picture_write(&out, game, "");
    describe_record_result(&out, record);
    puts(out.bytes);
    text_free(&out);
    live_review_free(live);
}

/* When the record came through a pipe, the keys come from the terminal that shows it. */
static void take_keyboard(void)
{
    int fd = isatty(STDOUT_FILENO) ? open("/dev/tty", O_RDWR | O_CLOEXEC) : -1;
    if (fd >= 0) {
        dup2(fd, STDIN_FILENO);
        close(fd);
    }
}

static bool start_empty(struct record_hints hints, struct record *record, struct problem *problem)
{
    struct asked_terms asked = {.rule = hints.rule ? hints.rule : rule_find("gomoku"),
                                .width = (uint8_t)hints.width,
                                .height = (uint8_t)hints.height,
                                .k = (uint8_t)hints.k};
    struct terms terms;
    struct refusal refusal;
    if (!terms_settle(&asked, &terms, &refusal))
        return problem_set(problem, "%s", refusal.why.text);
    *record = (struct record){0};
    game_start_opening(&record->game, terms.variant, terms.opening);
    return true;
}

static int run(const struct syntax *syntax, int argc, char **argv, bool is_study)
{
    struct replay_options asked = {0};
    struct arguments arguments;
    struct record record;
    struct problem problem;
    int status;
    if (!arguments_parse(syntax, argc, argv, &asked, &arguments, &status))
        return status;
    const char *path = arguments.word_count > 0 ? arguments.words[0] : NULL;
    if (is_study && path && rule_find(path) && access(path, F_OK) != 0) {
        asked.hints.rule = rule_find(path);
        path = NULL;
    }
    if (!path && !start_empty(asked.hints, &record, &problem))
        return report_usage(syntax->command, problem.text);
    if (path && !record_file_load(path, asked.hints, &record))
        return EXIT_FAILURE;
    if (path && strcmp(path, "-") == 0)
        take_keyboard();

    struct event_base *base = loop_new();
    struct game_tree tree;
    tree_from_record(&tree, &record);
    if (!frontend_is_plain(&arguments.display)) {
        terminal_open(base, &arguments.display);
        study_screen_run(base, &tree, &(struct study_options){.analyses = asked.analyses});
        terminal_close();
    } else if (is_study) {
        plain_study_run(base, &tree, asked.analyses, arguments.display.words);
    } else {
        print_game(base, &tree.record, asked.analyses, arguments.display.words);
    }
    tree_free(&tree);
    event_base_free(base);
    return finish_output();
}

static const struct option OPTIONS[] = {{"analyse", no_argument, NULL, OPTION_OWN},
                                        {"analyze", no_argument, NULL, OPTION_OWN},
                                        RECORD_FILE_OPTIONS,
                                        DISPLAY_OPTIONS,
                                        HELP_OPTION,
                                        {0}};

int replay_main(int argc, char **argv)
{
    static const struct syntax syntax = {
        "replay",    REPLAY_HELP,      OPTIONS,
        take_option, .other_words = 1, .other_words_wanted = "a file, or - for standard input"};
    return run(&syntax, argc, argv, false);
}

int study_main(int argc, char **argv)
{
    static const struct syntax syntax = {"study", STUDY_HELP, OPTIONS, take_option,
                                         .optional_words = 1};
    return run(&syntax, argc, argv, true);
}
