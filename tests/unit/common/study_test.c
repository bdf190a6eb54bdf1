#include <string.h>

#include "common/rules/notation.h"
#include "common/study/puzzle.h"
#include "tests/support/acts.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/positions.h"

enum { NODES = 4000 };

static struct engine *engine;

static void start_engine(void)
{
    engine = engine_new(1);
}

static void stop_engine(void)
{
    engine_free(engine);
}

SUITE(study, .init = start_engine, .fini = stop_engine);

static struct game game_after(const char *rule, const char *moves)
{
    struct game game;
    game_start(&game, variant_default(rule_find(rule)));
    play_cells(&game, moves);
    return game;
}

static void free_review(void *review)
{
    review_free(review);
}

static struct review *review_with(const struct game *game, int64_t nodes)
{
    struct review *review = review_new(game);
    at_test_end(free_review, review);
    for (struct review_job job; review_next_job(review, &job);) {
        struct analysis analysis = analyse_position(
            engine, &job.game, &(struct analysis_limits){.max_nodes = nodes * job.effort});
        review_store(review, &job, &analysis);
    }
    expect_number(review_progress(review), 100);
    return review;
}

static struct move_review verdict_at(const struct review *review, int index)
{
    struct move_review move;
    CHECK(review_move(review, index, &move), "move %d has no verdict", index + 1);
    return move;
}

static void count_depth(void *context, const struct analysis *so_far)
{
    int *depth = context;
    expect_number(so_far->depth, ++*depth);
    CHECK(so_far->line.count > 0);
}

static bool is_deep_enough(void *context)
{
    return *(int *)context >= 6;
}

Test(study, reports_each_depth_until_it_is_stopped)
{
    struct game game = game_after("gomoku", "h8 i9 h10 h9");
    int depth = 0;
    struct analysis_limits limits = {
        .on_depth = count_depth, .should_stop = is_deep_enough, .context = &depth};
    struct analysis analysis = analyse_position(engine, &game, &limits);
    expect_number(analysis.depth, depth);
    CHECK(depth >= 6 && analysis.line.count >= 3 && !analysis_is_proved(&analysis));
    for (int i = 0; i < analysis.line.count; i++)
        CHECK(game_play(&game, analysis.line.cells[i]) == MOVE_OK);
}

/* The value for the side to move, by minimax: 1, 0 or -1. */
static int value_of(const struct game *game)
{
    if (game->result != RESULT_OPEN)
        return game->result == RESULT_DRAW ? 0 : -1;
    int best = -1;
    for (int i = 0; i < 9 && best < 1; i++) {
        struct game next = *game;
        int value = game_play(&next, cell_at(i % 3, i / 3)) == MOVE_OK ? -value_of(&next) : -1;
        best = value > best ? value : best;
    }
    return best;
}

Test(study, at_tictactoe_a_blunder_is_exactly_a_move_that_changes_the_outcome)
{
    struct random random = {1};
    for (int games = 0; games < 25; games++) {
        struct game game = game_after("tictactoe", "");
        play_randomly(&game, 9, &random);
        struct review *review = review_with(&game, 100000);
        for (int i = 1; i < game.move_count; i++) {
            struct game before = review_game_at(review, i);
            struct game after = review_game_at(review, i + 1);
            int kept = -value_of(&after);
            struct move_review move = verdict_at(review, i);
            CHECK((move.verdict == VERDICT_BLUNDER) == (kept < value_of(&before)) &&
                      move.verdict != VERDICT_MISTAKE &&
                      move.loses == (kept < 0 && kept < value_of(&before)),
                  "move %d of %s is %s", i + 1, moves_text(&game), verdict_name(move.verdict));
        }
    }
}

Test(study, finds_the_move_that_lost_and_the_better_one)
{
    struct game game = game_after("gomoku", "h8 g8 i9 i7 j10 a1 k11 l12 g7");
    struct review *review = review_with(&game, NODES);
    double chance;
    expect_number(review_losing_move(review), 5);
    expect_number(verdict_at(review, 5).verdict, VERDICT_BLUNDER);
    CHECK(strstr("g7 k11", cell_name(analysis_best(review_position(review, 5))).text));
    CHECK(verdict_at(review, 7).verdict <= VERDICT_GOOD, "a lost position has no mistakes");
    CHECK(review_chance(review, 6, &chance) && chance == 1);
    CHECK(review_chance(review, 5, &chance) && chance > 0 && chance < 1);
}

/* The verdict on x's answer, from x's score before it, and o's score or forced win after it. */
static enum verdict verdict_by_scores(int before, int after, int forced_plies)
{
    struct game game = game_after("gomoku", "h8 a1");
    struct review *review = review_new(&game);
    struct analysis analysis = {.line = {1, {cell_called("g7")}}, .score = after};
    if (forced_plies)
        analysis_set_forced(&analysis, forced_plies);
    review_improve(review, 2, &analysis);
    review_store(review, &(struct review_job){.position = 1, .effort = 2},
                 &(struct analysis){.line = analysis.line, .score = before});
    enum verdict verdict = verdict_at(review, 1).verdict;
    review_free(review);
    return verdict;
}

Test(study, the_side_that_is_behind_can_make_a_mistake_too)
{
    expect_number(verdict_by_scores(-300, 1100, 0), VERDICT_MISTAKE);
    expect_number(verdict_by_scores(-300, 500, 0), VERDICT_GOOD);
    expect_number(verdict_by_scores(-900, 2000, 0), VERDICT_GOOD);
}

Test(study, a_slow_loss_is_no_blunder_where_the_game_looked_lost_already)
{
    expect_number(verdict_by_scores(-900, 0, 25), VERDICT_MISTAKE);
    expect_number(verdict_by_scores(-900, 0, 3), VERDICT_BLUNDER);
    expect_number(verdict_by_scores(-300, 0, 25), VERDICT_BLUNDER);
}

Test(study, a_win_that_is_only_not_found_again_makes_no_blunder)
{
    struct game game = game_after("gomoku", "h8 g8 i8 g9 j8 h9 k8 a1 b1 l8");
    struct review *review = review_with(&game, NODES);
    struct move_review move = verdict_at(review, 8);
    CHECK(move.misses_win && move.verdict == VERDICT_MISTAKE);

    struct puzzle puzzle;
    CHECK(!puzzle_from_review(review, 9, &puzzle) && puzzle_from_review(review, 8, &puzzle));
    expect_number(puzzle.moves, 1);
    CHECK(game_play(&puzzle.game, cell_called("l8")) == MOVE_OK && puzzle.game.result == RESULT_O);
}

Test(study, blames_no_move_after_the_one_that_was_proved_to_win)
{
    struct game game = game_after("gomoku", "h8 a1 i8");
    struct review *review = review_new(&game);
    at_test_end(free_review, review);
    static const struct {
        const char *best;
        int forced_plies;
    } findings[] = {{"h8", 21}, {"h9", 0}, {"i8", 9}, {"j8", -8}};
    for (struct review_job job; review_next_job(review, &job);) {
        struct analysis analysis = {.line = {1, {cell_called(findings[job.position].best)}}};
        if (findings[job.position].forced_plies)
            analysis_set_forced(&analysis, findings[job.position].forced_plies);
        review_store(review, &job, &analysis);
    }
    expect_number(review_position(review, 1)->forced_plies, -20);
    expect_number(verdict_at(review, 1).verdict, VERDICT_GOOD);
}

Test(study, reviews_every_rule_and_opening)
{
    struct random random = {1};
    for (const struct rule *rule = RULES; rule < RULES + RULE_COUNT; rule++) {
        for (const struct opening *opening = OPENINGS; opening < OPENINGS + OPENING_COUNT;
             opening++) {
            struct match match;
            if (!opening_suits(opening, variant_default(rule)))
                continue;
            match_start(&match,
                        &(struct terms){.variant = variant_default(rule), .opening = opening}, 0);
            while (match.game.move_count < 9 && !match_is_over(&match)) {
                struct action action = random_act(&match.game, &random);
                CHECK(match_step(&match, &action, 0, &(struct step){0}, &(struct refusal){0}));
            }
            struct review *review = review_with(&match.game, 100);
            for (int i = 0; i < match.game.move_count; i++) {
                struct game before = review_game_at(review, i);
                CHECK(game_check(&before, analysis_best(review_position(review, i))) == MOVE_OK,
                      "%s, %s, after %s", rule->name, opening->name, moves_text(&before));
                CHECK(!is_in_opening(&before) || !move_is_marked(verdict_at(review, i)));
            }
        }
    }
}

static struct puzzle_judgement judge(const struct game *game, struct cell cell, int64_t nodes)
{
    return puzzle_judge(engine, game, cell, &(struct analysis_limits){.max_nodes = nodes});
}

Test(study, any_move_that_keeps_the_win_is_right)
{
    struct puzzle puzzle;
    CHECK(puzzle_parse(
        "rule=gomoku size=15x15 k=5 next=o o=h8,i8,j8,a2,a3,a4 x=a1,c12,d12,e12 moves=2", &puzzle));
    const struct game *game = &puzzle.game;
    expect_number(judge(game, cell_called("g8"), NODES).outcome, PUZZLE_RIGHT);
    expect_number(judge(game, cell_called("k8"), NODES).moves_left, 1);

    struct puzzle_judgement detour = judge(game, cell_called("a5"), NODES);
    CHECK(detour.outcome == PUZZLE_RIGHT && detour.moves_left == 2);
    expect_same_text(cells_text(detour.defence.cells, detour.defence.count), "a6");
    expect_number(judge(game, cell_called("o1"), NODES).outcome, PUZZLE_REFUTED);
}

Test(study, the_defender_takes_a_whole_turn)
{
    struct puzzle puzzle;
    CHECK(puzzle_parse("rule=connect6 size=19x19 k=6 next=o o=j10 x=a1,c1 moves=9", &puzzle));
    expect_number(judge(&puzzle.game, cell_called("j11"), 300).defence.count, 0);
    play_cells(&puzzle.game, "j11");
    struct puzzle_judgement judgement = judge(&puzzle.game, cell_called("s19"), 300);
    CHECK(judgement.outcome == PUZZLE_UNPROVED && judgement.defence.count == 2);
}

Test(study, each_built_in_puzzle_is_solved_by_following_the_hints)
{
    struct analysis_limits limits = {.max_nodes = PUZZLE_NODES};
    int longest = 0;
    CHECK(puzzle_set_count() >= 100);
    for (int i = 0; i < puzzle_set_count(); i++) {
        struct puzzle puzzle;
        puzzle_set_get(i, &puzzle);
        CHECK(puzzle.moves >= longest);
        longest = puzzle.moves;
        for (struct game *game = &puzzle.game; game->result == RESULT_OPEN;) {
            struct analysis hint = analyse_position(engine, game, &limits);
            struct puzzle_judgement judgement =
                puzzle_judge(engine, game, analysis_best(&hint), &limits);
            CHECK(judgement.outcome <= PUZZLE_RIGHT, "puzzle %d after %s", i + 1, moves_text(game));
            game_play(game, analysis_best(&hint));
            for (int j = 0; j < judgement.defence.count; j++)
                CHECK(game_play(game, judgement.defence.cells[j]) == MOVE_OK);
        }
    }
}

Test(study, a_puzzle_keeps_its_text_its_pairs_and_its_id)
{
    static const char line[] = "rule=pente size=19x19 k=5 next=o pairs=4-1 o=j10 x=k10,l10 moves=1";
    struct puzzle puzzle;
    struct text text = {0};
    CHECK(puzzle_parse(line, &puzzle));
    puzzle_write(&text, &puzzle);
    expect_same_text(keep(text.bytes), line);
    expect_same_text(puzzle_id(&puzzle).text, "731aa40c9bd0e283");
    play_cells(&puzzle.game, "a1");
    game_rewind(&puzzle.game, 0);
    expect_number(judge(&puzzle.game, cell_called("m10"), NODES).outcome, PUZZLE_SOLVED);
}

Test(study, refuses_a_puzzle_that_cannot_be_played)
{
    static const char *const lines[] = {
        "",
        "rule=gomoku size=15x15 k=5 next=o o=h8 moves=1",
        "rule=gomoku size=15x15 k=5 next=o o=h8 x=h8 moves=1",
        "rule=gomoku size=15x15 k=5 next=none o=h8 x=h9 moves=1",
        "rule=gomoku size=15x15 k=5 next=o o=z8 x=h9 moves=1",
        "rule=tictactoe size=3x3 k=3 next=x o=a1,a2,a3 x= moves=1",
        "rule=tictactoe size=3x3 k=3 next=x o=a1,a3,b1,c2,b3 x=a2,b2,c1,c3 moves=1",
        "rule=connect4 size=7x6 k=4 next=x o=a2 x= moves=1",
        "rule=pente size=19x19 k=5 next=o pairs=5-0 o=j10 x=k10 moves=1",
    };
    struct puzzle puzzle;
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        CHECK(!puzzle_parse(lines[i], &puzzle), "%s", lines[i]);
}
