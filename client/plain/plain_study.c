#include "client/plain/plain_study.h"

#include <stdio.h>
#include <unistd.h>

#include "client/plain/plain.h"
#include "client/plain/prompt.h"
#include "client/study/commands.h"
#include "client/study/describe.h"
#include "client/study/play_on.h"
#include "common/rules/notation.h"

enum { BEST_MOVE_MS = 1000 };

struct plain_study {
    struct study study;
    bool in_words;
    bool was_warned; /* of quitting */
};

static void say_place(const struct study *study)
{
    struct text text = {0};
    struct move_review move;
    int index = study->game.move_count - 1;
    describe_node(&text, study);
    prompt_say(&text);
    if (study_verdict(study, index, &move))
        describe_verdict(&text, study_review(study), index);
    prompt_say(&text);
    text_add(&text, study->node->comment ? study->node->comment : "");
    prompt_say(&text);
    if (study_branch(study) == study->node)
        describe_branch(&text, study);
    prompt_say(&text);
}

static void keep_analysis(void *context, const struct analysis *analysis)
{
    *(struct analysis *)context = *analysis;
}

static bool analyse(struct study *study, int64_t ms, struct analysis *analysis)
{
    if (study->game.result != RESULT_OPEN) {
        puts("The game is over here.");
        return false;
    }
    struct study_runner *runner = study_runner_new(study->base, analysis);
    study_runner_analyse(runner, &study->game, (struct search_budget){.ms = ms ? ms : 1},
                         keep_analysis);
    study_runner_wait(runner);
    study_runner_free(runner);
    return true;
}

static void say_analysis(struct study *study, int64_t ms)
{
    struct analysis analysis;
    struct text text = {0};
    if (!analyse(study, ms, &analysis))
        return;
    describe_opinion(&text, &analysis, &study->game);
    text_add(&text, " The line: ");
    describe_line(&text, &analysis.line);
    text_add_char(&text, '.');
    prompt_say(&text);
}

static void finish_review(struct study *study)
{
    study_switch_engine(study, ENGINE_REVIEWS);
    live_review_wait(study->engine);
}

static void say_review(struct study *study)
{
    const struct game *game = &study->main_line;
    int count = 0;
    finish_review(study);
    for (int i = 0; i < game->move_count; i++) {
        struct text verdict = {0};
        describe_verdict(&verdict, study_review(study), i);
        if (verdict.length > 0)
            printf("%d. %s %s. %s\n", i + 1, side_name(game_stone(game, i)),
                   cell_name(game_move(game, i)).text, verdict.bytes);
        count += verdict.length > 0;
        text_free(&verdict);
    }
    if (count == 0)
        puts("The engine has found no mistake.");
}

static void play_on(struct plain_study *plain, const struct game_request *request)
{
    struct session *session = play_on_open(&plain->study, request);
    if (!session)
        return;
    plain_run(session, &(struct plain_options){.in_words = plain->in_words});
    play_on_close(&plain->study, session);
    puts("Back in the study.");
}

/* Returns false to quit. */
static bool run_command(struct plain_study *plain, char *line)
{
    struct study *study = &plain->study;
    struct study_request request = study_command_run(study, line);
    struct analysis analysis;
    struct text help = {0};
    bool must_warn = study->is_changed && isatty(STDIN_FILENO) && !plain->was_warned;
    plain->was_warned = request.kind == REQUEST_QUIT;
    switch (request.kind) {
    case REQUEST_NOTHING:
        break;
    case REQUEST_BOARD:
        prompt_show_position(&study->game, plain->in_words);
        break;
    case REQUEST_ANALYSIS:
        say_analysis(study, request.ms);
        break;
    case REQUEST_REVIEW:
        say_review(study);
        break;
    case REQUEST_MISTAKE:
        finish_review(study);
        study_go_to_next_mistake(study, false);
        break;
    case REQUEST_BEST:
        if (analyse(study, BEST_MOVE_MS, &analysis))
            study_act(study,
                      (struct action){.kind = ACTION_MOVE, .cell = analysis_best(&analysis)});
        break;
    case REQUEST_PLAY_ON:
        play_on(plain, &request.play);
        break;
    case REQUEST_HELP:
        study_commands_write_help(&help);
        prompt_say(&help);
        break;
    case REQUEST_QUIT:
        if (must_warn)
            puts("Your changes aren't saved. Type save, or quit again.");
        return must_warn;
    }
    return true;
}

void plain_study_run(struct event_base *base, struct game_tree *tree, bool reviews, bool in_words)
{
    struct plain_study plain = {.in_words = in_words};
    struct study *study = &plain.study;
    char buffer[COMMAND_MAX_BYTES];
    char *line;
    study_open(study, base, tree);
    if (reviews)
        say_review(study);
    if (isatty(STDIN_FILENO))
        puts("Type next or back to step, or a cell to try it. Type help for the other commands.");
    for (int64_t told = -1;; prompt_say_notice(&study->notice)) {
        if (told != study->visit_count && !in_words)
            prompt_show_position(&study->game, false);
        if (told != study->visit_count)
            say_place(study);
        told = study->visit_count;
        if (!(line = prompt_read(buffer)) || !run_command(&plain, line))
            break;
    }
    if (!line && isatty(STDIN_FILENO))
        study_rescue(study);
    study_close(study);
}
