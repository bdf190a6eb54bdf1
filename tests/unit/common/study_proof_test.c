/* Checks what analysis calls proved against the rules alone, by trying every defence. */
#include <stdlib.h>

#include "common/rules/notation.h"
#include "common/study/analysis.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/positions.h"

enum { NODES = 3000, USUAL_CLAIMS = 40 };

static struct engine *engine;

static void start_engine(void)
{
    engine = engine_new(1);
}

static void stop_engine(void)
{
    engine_free(engine);
}

SUITE(study_proof, .init = start_engine, .fini = stop_engine);

static void list_moves(const struct game *game, struct cell_list *moves)
{
    moves->count = 0;
    for (int col = 0; col < game->board.width; col++)
        for (int row = 0; row < game->board.height; row++)
            if (game_check(game, cell_at(col, row)) == MOVE_OK)
                moves->cells[moves->count++] = cell_at(col, row);
}

static bool wins_within(const struct game *game, enum side winner, int plies);

static bool wins_after(const struct game *game, struct cell cell, enum side winner, int plies)
{
    struct game next = *game;
    return game_play(&next, cell) == MOVE_OK && wins_within(&next, winner, plies - 1);
}

/* The engine only says which move to try first, which saves time and can't change the answer. */
static bool wins_within(const struct game *game, enum side winner, int plies)
{
    if (game->result != RESULT_OPEN || plies == 0)
        return game->result == result_win_for(winner);
    struct cell_list moves;
    list_moves(game, &moves);
    bool attacks = game_next_stone(game) == winner;
    for (int i = 0; attacks && i < moves.count; i++)
        if (game_wins_at(game, moves.cells[i], winner) &&
            wins_after(game, moves.cells[i], winner, 1))
            return true;
    if (attacks && plies > 1) {
        struct engine_request request = {
            .game = game, .level = ENGINE_MAX_LEVEL, .max_nodes = NODES, .is_analysis = true};
        if (wins_after(game, engine_decide(engine, &request).cell, winner, plies))
            return true;
    }
    for (int i = 0; i < moves.count; i++)
        if (wins_after(game, moves.cells[i], winner, plies) == attacks)
            return attacks;
    return !attacks;
}

static void check_claim(const struct game *game, const struct analysis *analysis)
{
    enum side mover = game_next_stone(game);
    int plies = abs(analysis->forced_plies);
    enum side winner = analysis->forced_plies > 0 ? mover : side_other(mover);
    CHECK(winner == mover ? wins_after(game, analysis_best(analysis), winner, plies)
                          : wins_within(game, winner, plies),
          "%s %dx%d: forced=%d best=%s after %s", game->variant.rule->name, game->board.width,
          game->board.height, analysis->forced_plies, cell_name(analysis_best(analysis)).text,
          moves_text(game));

    struct game end = *game;
    for (int i = 0; i < analysis->line.count; i++)
        CHECK(game_play(&end, analysis->line.cells[i]) == MOVE_OK);
    CHECK(end.result == result_win_for(winner), "the line stops short after %s", moves_text(game));
}

/* Random play makes crowded boards, full of counter-fours, overlines and fouls. */
static void check_claims(struct variant variant, int fewest_stones, int most_plies)
{
    const char *asked = getenv("STUDY_CLAIMS");
    long wanted = asked ? strtol(asked, NULL, 10) : USUAL_CLAIMS;
    int spread = variant.width * variant.height - fewest_stones;
    struct random random = {(uint64_t)fewest_stones};
    for (long checked = 0; checked < wanted;) {
        struct game game;
        game_start(&game, variant);
        play_randomly(&game, fewest_stones + random_below(&random, spread), &random);
        if (game.result != RESULT_OPEN)
            continue;
        struct analysis analysis =
            analyse_position(engine, &game, &(struct analysis_limits){.max_nodes = NODES});
        int plies = abs(analysis.forced_plies);
        if (plies > 0 && plies <= most_plies)
            check_claim(&game, &analysis);
        checked += plies > 4 && plies <= most_plies;
    }
}

static struct variant variant_with_k(const char *rule, int width, int height, int k)
{
    struct variant variant = variant_sized(rule, width, height);
    variant.k = (uint8_t)k;
    return variant;
}

Test(study_proof, gomoku)
{
    check_claims(variant_sized("gomoku", 7, 7), 20, 9);
}

Test(study_proof, exactly_five)
{
    check_claims(variant_sized("standard", 8, 7), 26, 9);
}

Test(study_proof, renju)
{
    check_claims(variant_sized("renju", 8, 8), 32, 9);
}

Test(study_proof, caro)
{
    check_claims(variant_sized("caro", 8, 7), 26, 9);
}

Test(study_proof, four_in_a_row)
{
    check_claims(variant_with_k("tictactoe", 5, 5, 4), 8, 9);
}

Test(study_proof, connect6)
{
    check_claims(variant_sized("connect6", 7, 7), 28, 6);
}

Test(study_proof, connect4)
{
    check_claims(variant_sized("connect4", 7, 6), 24, 9);
}

Test(study_proof, pente)
{
    check_claims(variant_sized("pente", 7, 7), 26, 7);
}

Test(study_proof, a_proved_draw_has_no_win_for_either_side)
{
    struct random random = {1};
    for (int draws = 0; draws < USUAL_CLAIMS;) {
        struct game game;
        game_start(&game, variant_with_k("tictactoe", 4, 3 + draws % 2, 3 + draws % 2));
        int empty = 1 + random_below(&random, 7);
        play_randomly(&game, game.board.width * game.board.height - empty, &random);
        if (game.result != RESULT_OPEN ||
            !analyse_position(engine, &game, &(struct analysis_limits){0}).is_drawn)
            continue;
        CHECK(!wins_within(&game, SIDE_O, empty) && !wins_within(&game, SIDE_X, empty), "after %s",
              moves_text(&game));
        draws++;
    }
}
