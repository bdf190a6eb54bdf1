#include "client/replay.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/base/loop.h"
#include "client/frontend.h"
#include "client/model/game_index.h"
#include "client/plain/plain_study.h"
#include "client/record_file.h"
#include "client/study/describe.h"
#include "client/ui/collection_screen.h"
#include "client/ui/terminal.h"
#include "common/rules/notation.h"
#include "common/wire/picture.h"
#include "common/words/describe.h"

#define ANALYSE_HELP                                                                               \
    "  --analyse        show the engine's choice, and mark mistakes and missed wins\n"

static const char REPLAY_HELP[] =
    "usage: inarow replay FILE [OPTION...]\n"
    "\n"
    "Steps through a game record in any format that convert reads, or lists the games of a\n"
    "collection; - is standard input. In plain lines it prints the moves, the last position\n"
    "and the result.\n"
    "\n" ANALYSE_HELP RECORD_FILE_HELP DISPLAY_HELP;

static const char STUDY_HELP[] =
    "usage: inarow study [FILE | RULE [TERM=VALUE...]] [OPTION...]\n"
    "\n"
    "Tries moves, sets up positions and asks the engine, in a game record or on an empty\n"
    "board (gomoku's, unless a rule is named). The terms that count are size=, k=, opening=\n"
    "and fouls=. In plain lines it reads commands; help lists them.\n"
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

static void write_last_move(struct text *out, const struct game *game, const struct review *review)
{
    int index = game->move_count - 1;
    struct move_review move;
    bool is_judged = review && review_move(review, index, &move);
    text_addf(out, "%d. %s plays %s", index + 1, side_name(game_stone(game, index)),
              cell_name(game_move(game, index)).text);
    describe_captures(out, game);
    text_add_char(out, '.');
    if (is_judged && move_is_marked(move)) {
        text_add_char(out, ' ');
        describe_verdict(out, review, index);
    } else if (is_judged && move.verdict != VERDICT_BEST) {
        text_addf(out, " The engine plays %s.",
                  cell_name(analysis_best(review_position(review, index))).text);
    }
    text_add_char(out, '\n');
}

/* A swap that was declined needs no line, and a proposal only one, when it is whole. */
static bool last_act_needs_line(const struct game *game, enum act_kind kind)
{
    if (kind == ACT_CHOICE && game->opening->is_championship)
        return game->progress.just_swapped;
    return kind != ACT_PROPOSAL || game_turn(game).may_pick;
}

static void write_acts(struct text *out, const struct game *game, const struct review *review)
{
    struct game so_far = *game;
    game_rewind_acts(&so_far, 0);
    for (int i = 0; i < game->act_count; i++) {
        struct act act = game_act_at(game, i);
        enum side side = game_next_stone(&so_far);
        game_act(&so_far, act);
        if (act.kind == ACT_STONE) {
            write_last_move(out, &so_far, review);
        } else if (last_act_needs_line(&so_far, (enum act_kind)act.kind)) {
            describe_last_act(out, &so_far, side);
            text_add_char(out, '\n');
        }
    }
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
    describe_terms(&out, &(struct terms){.variant = game->variant, .opening = game->opening});
    text_addf(&out, ": %s against %s%s%s.\n", record_player(record, SIDE_O),
              record_player(record, SIDE_X), record->date[0] ? ", " : "", record->date);
    write_acts(&out, game, live_review_get(live));
    if (in_words)
        describe_stones(&out, game);
    else
        picture_write(&out, game, "");
    describe_record_result(&out, record);
    puts(out.bytes);
    text_free(&out);
    live_review_free(live);
}

static void print_list(const struct game_file *file)
{
    struct game_cursor cursor;
    struct collection *games = game_cursor_start(&cursor, file);
    puts("\nThe file's games, for --game N:");
    for (int number = 1; collection_has_next(games) && !ferror(stdout); number++) {
        struct game_index one = {0};
        game_index_add(&one, games);
        printf("Game %d", number);
        const char *before = ": ";
        for (enum index_column column = COLUMN_BLACK; column < COLUMN_COUNT; column++) {
            const char *text = game_index_column(&one, 0, column);
            if (!*text)
                continue;
            printf("%s%s%s", before, text,
                   column == COLUMN_MOVES ? strcmp(text, "1") == 0 ? " move" : " moves" : "");
            before = column == COLUMN_BLACK && *game_index_column(&one, 0, COLUMN_WHITE)
                         ? " against "
                         : ", ";
        }
        puts(".");
        game_index_free(&one);
    }
    collection_free(games);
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

static bool start_empty(const struct arguments *arguments, struct record_hints hints,
                        struct record *record, struct problem *problem)
{
    struct game_request request = {.asked = {.rule = hints.rule,
                                             .width = (uint8_t)hints.width,
                                             .height = (uint8_t)hints.height,
                                             .k = (uint8_t)hints.k}};
    struct terms terms;
    struct refusal refusal;
    for (int i = 0; i < arguments->word_count; i++)
        if (!game_request_add(&request, arguments->words[i], problem))
            return false;
    request.asked.rule = request.asked.rule ? request.asked.rule : rule_find("gomoku");
    if (!terms_settle(&request.asked, &terms, &refusal))
        return problem_set(problem, "%s", refusal.why.text);
    *record = (struct record){0};
    game_start_opening(&record->game, terms.variant, terms.opening);
    return true;
}

/* A NULL tree stands for the list of the file's games. */
static void show(struct event_base *base, const struct game_file *file, struct game_tree *tree,
                 bool analyses, const struct display_options *display)
{
    const struct study_options options = {.analyses = analyses};
    if (tree && frontend_is_plain(display)) {
        plain_study_run(base, tree, analyses, display->words);
        return;
    }
    terminal_open(base, display);
    if (tree)
        study_screen_run(base, tree, &options);
    else
        collection_screen_run(base, file, &options);
    terminal_close();
}

static bool show_file(struct event_base *base, const char *path, const struct replay_options *asked,
                      const struct display_options *display, bool is_study)
{
    struct game_file file;
    struct game_tree tree = {0};
    if (!record_file_open(&file, path, asked->hints, READ_AGAIN))
        return false;
    if (strcmp(path, "-") == 0)
        take_keyboard();
    bool is_list = !asked->hints.game && game_file_has_several(&file);
    bool is_read = true;
    if (frontend_is_plain(display) && !is_study) {
        is_read = record_file_read(path, &file, MAIN_LINE, &tree);
        if (is_read)
            print_game(base, &tree.record, asked->analyses, display->words);
        if (is_list)
            print_list(&file);
    } else if (is_list && !frontend_is_plain(display)) {
        show(base, &file, NULL, asked->analyses, display);
    } else {
        is_read = record_file_read(path, &file, WHOLE_TREE, &tree);
        if (is_read)
            show(base, &file, &tree, asked->analyses, display);
    }
    tree_free(&tree);
    game_file_close(&file);
    return is_read;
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
    if (is_study && path && (rule_find(path) || strchr(path, '=')) && access(path, F_OK) != 0)
        path = NULL;
    if (path && arguments.word_count > 1)
        return report_usage(syntax->command, "name one file, or a rule and its terms");
    if (!path && !start_empty(&arguments, asked.hints, &record, &problem))
        return report_usage(syntax->command, problem.text);

    struct event_base *base = loop_new();
    bool is_shown = !path || show_file(base, path, &asked, &arguments.display, is_study);
    if (!path) {
        struct game_tree tree;
        tree_from_record(&tree, &record);
        show(base, NULL, &tree, asked.analyses, &arguments.display);
        tree_free(&tree);
    }
    event_base_free(base);
    status = finish_output();
    return is_shown ? status : EXIT_FAILURE;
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
                                         .optional_words = INT_MAX};
    return run(&syntax, argc, argv, true);
}
