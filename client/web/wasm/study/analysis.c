/* analysis.wasm, for a worker: the engine's view of a position, reviews, puzzles, and an opponent.
 */
#include <inttypes.h>

#include "client/web/wasm/study/game_text.h"
#include "client/web/wasm/study/page.h"
#include "common/base/monotonic.h"
#include "common/engine/task.h"
#include "common/match/local.h"
#include "common/rules/notation.h"
#include "common/study/puzzle.h"

/* A phone has little to spare, and may run two of these. */
enum { MEMORY_BYTES = 24 * 1024 * 1024 };

static struct review *review;
static struct game reviewed;

/* Play leaves findings behind that are no proofs, so it has an engine of its own. */
static struct engine *analyst(void)
{
    static struct engine *engine;
    if (!engine)
        engine = engine_new(MEMORY_BYTES);
    return engine;
}

static void write_analysis(struct text *out, const struct analysis *analysis,
                           const struct game *game)
{
    enum side next = game_next_stone(game);
    text_addf(out, " score=%d depth=%d", next == SIDE_O ? analysis->score : -analysis->score,
              analysis->depth);
    if (analysis->forced_plies)
        text_addf(out, " winner=%s within=%d",
                  side_name(analysis->forced_plies > 0 ? next : side_other(next)),
                  analysis_moves_to_win(analysis, game));
    else if (analysis->is_drawn)
        text_add(out, " winner=none");
    add_cells_field(out, "line", analysis->line.cells, analysis->line.count);
    text_add(out, " sides=");
    for (int i = 0; i < analysis->line.count; i++)
        text_add(out, side_name(rule_stone(game->variant.rule, game_ply(game) + i)));
}

struct search {
    const struct game *game;
    int64_t began_ms;
};

static int64_t elapsed_ms(void *context)
{
    return monotonic_ms() - ((const struct search *)context)->began_ms;
}

static void write_analysis_line(struct text *out, const struct analysis *analysis,
                                const struct game *game)
{
    double chance = analysis_chance(analysis);
    text_addf(out, "analysis chance=%d",
              (int)(1000 * (game_next_stone(game) == SIDE_O ? chance : 1 - chance)));
    write_analysis(out, analysis, game);
    text_add_char(out, '\n');
}

static void report_depth(void *context, const struct analysis *so_far)
{
    struct text line = {0};
    write_analysis_line(&line, so_far, ((const struct search *)context)->game);
    page_report(line.bytes);
    text_free(&line);
}

/* With no limit it reports each depth, until the result is proved or the page ends the worker. */
static struct analysis think(const struct game *game, int64_t ms)
{
    struct analysis_limits limits = {
        .max_ms = ms ? ms : ENGINE_NO_LIMIT,
        .elapsed_ms = elapsed_ms,
        .on_depth = ms ? NULL : report_depth,
        .context = &(struct search){game, monotonic_ms()},
    };
    return analyse_position(analyst(), game, &limits);
}

static bool read_open_game(const struct request *request, struct game *game)
{
    return game_read(request->line, game, request->refusal) &&
           (game->result == RESULT_OPEN ||
            refuse(request->refusal, ERROR_GAME_OVER, "The game is over."));
}

static bool command_analyse(const struct request *request)
{
    struct game game;
    if (!read_open_game(request, &game))
        return false;
    if (has_legal_stone(&game)) {
        struct analysis analysis = think(&game, field_number(request->line, "ms"));
        write_analysis_line(request->out, &analysis, &game);
    }
    return true;
}

static bool command_reply(const struct request *request)
{
    static struct engine_task task = {.memory_bytes = MEMORY_BYTES};
    struct game game;
    enum level level;
    const char *level_word = line_field(request->line, "level");
    if (!read_open_game(request, &game))
        return false;
    if (!level_word || !level_parse(level_word, &level))
        return refuse(request->refusal, ERROR_USAGE, "There is no such level.");
    uint64_t seed = (uint64_t)field_number(request->line, "seed");
    engine_task_prepare_game(&task, &game,
                             (struct search_options){level, seed, LOCAL_THINKING_MS, 1});
    engine_task_run(&task);
    int known = game.act_count;
    engine_decision_play(&task.decision, &game);
    text_add(request->out, "reply");
    acts_write(request->out, &game, known);
    text_add_char(request->out, '\n');
    return true;
}

static void write_puzzle(struct text *out, const struct puzzle *puzzle)
{
    struct text text = {0};
    puzzle_write(&text, puzzle);
    text_addf(out, " id=%s", puzzle_id(puzzle).text);
    add_text_field(out, "puzzle", text.bytes);
    text_free(&text);
}

/* The verdict on the move with this index. */
static void write_verdict(struct text *out, int index)
{
    struct move_review move;
    struct puzzle puzzle;
    if (!review_move(review, index, &move))
        return;
    text_addf(out, " verdict=%s%s%s", verdict_name(move.verdict),
              move.misses_win ? " missed=yes" : "",
              review_losing_move(review) == index ? " lost=yes" : "");
    if (puzzle_from_review(review, index, &puzzle))
        write_puzzle(out, &puzzle);
}

/* A line for each position, with the verdict on the move that led to it. */
static void write_review(struct text *out)
{
    for (int moves = 0; moves <= reviewed.move_count; moves++) {
        const struct analysis *analysis = review_position(review, moves);
        double chance;
        text_addf(out, "point acts=%d", moves ? game_act_of_move(&reviewed, moves - 1) + 1 : 0);
        if (moves)
            text_addf(out, " side=%s", side_name(game_stone(&reviewed, moves - 1)));
        if (review_chance(review, moves, &chance))
            text_addf(out, " chance=%d", (int)(1000 * chance));
        if (analysis) {
            struct game game = review_game_at(review, moves);
            write_analysis(out, analysis, &game);
        }
        write_verdict(out, moves - 1);
        text_add_char(out, '\n');
    }
    text_addf(out, "review progress=%d\n", review_progress(review));
}

/* With a game it starts a review, and without one it goes on: one search of about `ms` a call. */
static bool command_review(const struct request *request)
{
    if (line_field(request->line, "rule")) {
        struct game game;
        if (!game_read(request->line, &game, request->refusal))
            return false;
        struct review *fresh = review_new(&game);
        if (review)
            review_inherit(fresh, review);
        review_free(review);
        review = fresh;
        reviewed = game;
    }
    if (!review)
        return refuse(request->refusal, ERROR_NO_GAME, "There is no review.");
    struct review_job job;
    if (review_next_job(review, &job)) {
        struct analysis analysis = think(&job.game, job.effort * field_number(request->line, "ms"));
        review_store(review, &job, &analysis);
    }
    write_review(request->out);
    return true;
}

static bool command_puzzles(const struct request *request)
{
    for (int i = 0; i < puzzle_set_count(); i++) {
        struct puzzle puzzle;
        puzzle_set_get(i, &puzzle);
        text_add(request->out, "item");
        write_puzzle(request->out, &puzzle);
        text_add_char(request->out, '\n');
    }
    return true;
}

/* Judges the last act of the game, which must be the solver's stone. */
static bool command_judge(const struct request *request)
{
    static const char *const outcomes[] = {
        [PUZZLE_SOLVED] = "solved",
        [PUZZLE_RIGHT] = "right",
        [PUZZLE_REFUTED] = "refuted",
        [PUZZLE_UNPROVED] = "unproved",
    };
    struct game game;
    if (!game_read(request->line, &game, request->refusal))
        return false;
    if (game.move_count == 0)
        return refuse(request->refusal, ERROR_USAGE, "There is no move to judge.");
    struct cell cell = game_move(&game, game.move_count - 1);
    game_rewind(&game, game.move_count - 1);
    struct puzzle_judgement judgement =
        puzzle_judge(analyst(), &game, cell, &(struct analysis_limits){.max_nodes = PUZZLE_NODES});
    text_addf(request->out, "judgement outcome=%s left=%d", outcomes[judgement.outcome],
              judgement.moves_left);
    add_cells_field(request->out, "defence", judgement.defence.cells, judgement.defence.count);
    text_add_char(request->out, '\n');
    return true;
}

static bool command_solve(const struct request *request)
{
    struct game game;
    if (!read_open_game(request, &game))
        return false;
    struct analysis analysis =
        analyse_position(analyst(), &game, &(struct analysis_limits){.max_nodes = PUZZLE_NODES});
    write_analysis_line(request->out, &analysis, &game);
    return true;
}

bool exchange_answer(const struct line *line, int64_t now_ms, struct text *out,
                     struct refusal *refusal)
{
    (void)now_ms;
    static const struct command commands[] = {
        {"analyse", command_analyse}, {"reply", command_reply}, {"review", command_review},
        {"puzzles", command_puzzles}, {"judge", command_judge}, {"solve", command_solve},
    };
    return command_run(commands, COUNT_OF(commands), &(struct request){line, out, refusal});
}
