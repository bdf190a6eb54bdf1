#include "client/study/attempt.h"

#include "client/study/describe.h"
#include "common/rules/notation.h"
#include "common/wire/unicode.h"
#include "common/words/describe.h"

void attempt_open(struct attempt *attempt, struct event_base *base, struct puzzle_entry *entry)
{
    *attempt = (struct attempt){.entry = entry, .runner = study_runner_new(base, attempt)};
    attempt_restart(attempt);
}

void attempt_close(struct attempt *attempt)
{
    study_runner_free(attempt->runner);
}

void attempt_take_back(struct attempt *attempt)
{
    if (attempt->state == ATTEMPT_SOLVED)
        return;
    study_runner_cancel(attempt->runner);
    game_rewind(&attempt->game, attempt->right_moves);
    attempt->state = ATTEMPT_SOLVING;
    attempt->notice.text[0] = '\0';
}

void attempt_restart(struct attempt *attempt)
{
    attempt->state = ATTEMPT_SOLVING;
    attempt->game = attempt->entry->puzzle.game;
    attempt->moves_left = attempt->entry->puzzle.moves;
    attempt->right_moves = attempt->answer.count = 0;
    attempt_take_back(attempt);
}

/* Stores the progress, and makes the text the notice. Frees the text. */
static void conclude(struct attempt *attempt, enum note_kind kind, struct text *text)
{
    enum puzzle_progress progress = attempt->state != ATTEMPT_SOLVED ? PROGRESS_TRIED
                                    : attempt->has_had_help          ? PROGRESS_HELPED
                                                                     : PROGRESS_SOLVED;
    struct problem problem;
    if (!puzzle_progress_store(attempt->entry, progress, &problem))
        text_addf(text, " Warning: %s", problem.text);
    attempt->notice.kind = kind;
    copy_safely(attempt->notice.text, sizeof attempt->notice.text, text_string(text));
    text_free(text);
}

static void on_judgement(void *context, const struct puzzle_judgement *judgement)
{
    struct attempt *attempt = context;
    struct game *game = &attempt->game;
    struct cell_name move = cell_name(game_move(game, game->move_count - 1));
    enum side defender = side_other(game_stone(game, 0));
    struct text text = {0};
    for (int i = 0; i < judgement->defence.count; i++)
        game_play(game, judgement->defence.cells[i]);

    if (judgement->outcome == PUZZLE_SOLVED) {
        attempt->state = ATTEMPT_SOLVED;
        text_add(&text, attempt->has_had_help ? "Solved, with help." : "Solved.");
        conclude(attempt, NOTE_RESULT, &text);
        return;
    }
    bool is_right = judgement->outcome == PUZZLE_RIGHT;
    text_addf(&text,
              is_right                               ? "%s is right."
              : judgement->outcome == PUZZLE_REFUTED ? "%s gives the win away."
                                                     : "After %s the engine finds no forced win.",
              move.text);
    if (judgement->defence.count > 0) {
        text_addf(&text, " %s answers ", side_name(defender));
        describe_line(&text, &judgement->defence);
        text_add_char(&text, '.');
    }
    attempt->state = is_right ? ATTEMPT_SOLVING : ATTEMPT_WRONG;
    attempt->has_had_help = attempt->has_had_help || !is_right;
    if (is_right) {
        attempt->right_moves = game->move_count;
        attempt->moves_left = judgement->moves_left;
    }
    conclude(attempt, is_right ? NOTE_NEWS : NOTE_ERROR, &text);
}

void attempt_move(struct attempt *attempt, struct cell cell)
{
    struct refusal refusal;
    if (attempt->state == ATTEMPT_WAITING || attempt->state == ATTEMPT_SOLVED)
        return;
    attempt_take_back(attempt);
    struct game before = attempt->game;
    if (!game_take_action(&attempt->game, (struct action){.kind = ACTION_MOVE, .cell = cell},
                          &refusal)) {
        attempt->notice.kind = NOTE_ERROR;
        copy_safely(attempt->notice.text, sizeof attempt->notice.text, refusal.why.text);
        return;
    }
    attempt->state = ATTEMPT_WAITING;
    attempt->answer.count = 0;
    study_runner_judge(attempt->runner, &before, game_landing(&before, cell), on_judgement);
}

static void on_answer(void *context, const struct analysis *analysis)
{
    struct attempt *attempt = context;
    struct text text = {0};
    attempt->state = ATTEMPT_SOLVING;
    attempt->has_had_help = true;
    attempt->answer = analysis->line;
    if (!attempt->wants_whole_answer)
        attempt->answer.count = 1;
    text_add(&text, analysis->forced_plies <= 0   ? "The engine finds no win here, and plays "
                    : attempt->wants_whole_answer ? "One way to win: "
                                                  : "Hint: ");
    describe_line(&text, &attempt->answer);
    text_add_char(&text, '.');
    conclude(attempt, NOTE_NEWS, &text);
}

void attempt_ask(struct attempt *attempt, bool wants_whole_answer)
{
    if (attempt->state == ATTEMPT_WAITING || attempt->state == ATTEMPT_SOLVED)
        return;
    attempt_take_back(attempt);
    attempt->state = ATTEMPT_WAITING;
    attempt->wants_whole_answer = wants_whole_answer;
    study_runner_analyse(attempt->runner, &attempt->game,
                         (struct search_budget){.nodes = PUZZLE_NODES}, on_answer);
}

void describe_task(struct text *out, const struct attempt *attempt)
{
    text_addf(out, "%s to play and win", side_name(game_stone(&attempt->game, 0)));
    if (attempt->moves_left == 1)
        text_add(out, " at once.");
    else
        text_addf(out, " by force. %d moves will do.", attempt->moves_left);
}

void describe_puzzle(struct text *out, const struct puzzle *puzzle)
{
    const struct game *game = &puzzle->game;
    describe_terms(out, &(struct terms){.variant = game->variant, .opening = game->opening});
    text_addf(out, ", %s wins in %d", side_name(game_next_stone(game)), puzzle->moves);
}
