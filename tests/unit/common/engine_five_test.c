/* The five-in-a-row engine's tables and shortcuts, held against the rules on random positions. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/macros.h"
#include "common/engine/five/kernels/kernels.h"
#include "common/engine/five/ordering.h"
#include "common/rules/notation.h"
#include "common/rules/renju.h"
#include "common/wire/gomocup.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tools/engine/model.h"

SUITE(engine_five);

enum { GAMES_PER_RULE = 12 };

static struct pattern_library library;
static struct position position;
static struct network network;

static struct search_limit no_limit = {.next_poll = INT64_MAX};

static enum danger danger(void)
{
    return tactics_danger(&position, tactics_pressure(&position), &no_limit);
}

static bool is_legal_win(const struct game *game, struct cell cell, enum side side)
{
    return board_is_free(&game->board, cell) && game_wins_at(game, cell, side);
}

/* Calls `check` at each position of some crowded games, in which nobody completes a five. */
static void for_random_positions(const char *(*check)(const struct game *game))
{
    const struct rule *rules[] = {rule_find("gomoku"), rule_find("standard"), rule_find("renju"),
                                  rule_find("caro"), &EXACT_CARO};
    struct random random = {3};
    for (size_t i = 0; i < GAMES_PER_RULE * COUNT_OF(rules); i++) {
        struct game game;
        int width = 7 + random_below(&random, 5);
        int height = 7 + random_below(&random, 5);
        game_start(&game, (struct variant){rules[i % COUNT_OF(rules)], (uint8_t)width,
                                           (uint8_t)height, 5, false});
        position_set(&position, &library, &game);
        network_attach(&network, &position, kernels_by_speed(0));
        for (int tries = 0; tries < 70; tries++) {
            int col = random_below(&random, width);
            struct cell cell = cell_at(col, random_below(&random, height));
            if (is_legal_win(&game, cell, position.mover) || game_play(&game, cell) != MOVE_OK)
                continue;
            position_play(&position, position_index(&position, cell));
            const char *fault = game.result == RESULT_OPEN ? check(&game) : NULL;
            if (fault)
                fail("game %zu, stone %d: %s", i, game.move_count, fault);
        }
    }
}

static const char *check_fives_and_fouls(const struct game *game)
{
    for (int index = position.first_index; index < position.end_index; index++) {
        struct cell cell = position_cell(&position, index);
        for (enum side side = SIDE_O; side <= SIDE_X; side++)
            if ((position.cells[index].threats[side] == THREAT_FIVE) !=
                is_legal_win(game, cell, side))
                return "a five";
        if (rule_has_fouls(game->variant.rule) && board_is_free(&game->board, cell) &&
            position_is_foul(&position, SIDE_O, index) !=
                (renju_foul(&game->board, cell) != FOUL_NONE))
            return "a foul";
    }
    return NULL;
}

Test(engine_five, agrees_with_the_rules_on_fives_and_fouls)
{
    for_random_positions(check_fives_and_fouls);
}

static const char *check_against_a_fresh_start(const struct game *game)
{
    static struct position fresh;
    static struct network fresh_network;
    struct index_list moves;
    position_list_active(&position, &moves);
    if (moves.count > 0) {
        position_play(&position, moves.indexes[moves.count / 2]);
        if (game->move_count % 2 == 0)
            network_evaluate(&network, danger());
        network_undo(&network);
        position_undo(&position);
    }

    position_set(&fresh, &library, game);
    network_attach(&fresh_network, &fresh, kernels_by_speed(0));
    for (int index = position.first_index; index < position.end_index; index++)
        if (memcmp(&position.cells[index], &fresh.cells[index],
                   offsetof(struct cell_state, is_free)) != 0)
            return "a cell";
    const struct ply_state *kept = position_now(&position);
    const struct ply_state *made = position_now(&fresh);
    if (kept->key != made->key || memcmp(kept->fours, made->fours, sizeof kept->fours) != 0)
        return "the now";
    bool is_asked = game->move_count % 3 == 0;
    return is_asked && network_evaluate(&network, danger()) !=
                           network_evaluate(&fresh_network, danger())
               ? "the score"
               : NULL;
}

Test(engine_five, updates_come_to_the_same_as_a_fresh_start)
{
    for_random_positions(check_against_a_fresh_start);
}

static const char *check_other_kernels(const struct game *game)
{
    static struct position fresh;
    static struct network other;
    struct index_list moves;
    int expected[BOARD_MAX_CELLS];
    int priorities[BOARD_MAX_CELLS];
    position_list_active(&position, &moves);
    network.kernels->rate_moves(&network, danger(), &moves, expected);
    position_set(&fresh, &library, game);
    for (int rank = 0; kernels_by_speed(rank); rank++) {
        network_attach(&other, &fresh, kernels_by_speed(rank));
        other.kernels->rate_moves(&other, danger(), &moves, priorities);
        if (network_evaluate(&other, danger()) != network_evaluate(&network, danger()) ||
            memcmp(priorities, expected, (size_t)moves.count * sizeof *expected) != 0)
            return other.kernels->name;
    }
    return NULL;
}

Test(engine_five, every_width_of_vector_gives_the_same_numbers)
{
    for_random_positions(check_other_kernels);
}

static struct model *model;

/* As logarithms of odds. */
static struct errors {
    double sum, worst, spread;
    int count;
} of_scores, of_priorities;

static void compare(struct errors *errors, double exact, double rounded)
{
    errors->sum += fabs(exact - rounded);
    errors->worst = fmax(errors->worst, fabs(exact - rounded));
    errors->spread += fabs(exact);
    errors->count++;
}

static const char *check_against_floats(const struct game *game)
{
    struct index_list moves;
    int priorities[BOARD_MAX_CELLS];
    /* The network never sees the others, and its answers there mean nothing. */
    if (tactics_pressure(&position) == PRESSURE_FOUR || tactics_plain_win(&position) > 0)
        return NULL;
    position_list_active(&position, &moves);
    struct index_list path = {0};
    if (danger() == DANGER_FOURS)
        tactics_list_enemy_path(&position, &no_limit, &path);
    network_rate_moves(&network, danger(), &path, &moves, priorities);
    struct example example = example_make(&position, game, &moves);
    const struct prediction *exact = model_predict(model, &example);
    free(example.cells);
    if (fabsf(exact->log_odds) < 10)
        compare(&of_scores, exact->log_odds,
                (double)network_evaluate(&network, danger()) / SCORE_PER_LOG_ODDS);
    for (int i = 0; i < moves.count; i++)
        compare(&of_priorities, exact->priorities[i], (double)priorities[i] / SIGNAL_ONE);
    return NULL;
}

static void expect_close(struct errors errors, double mean, double worst)
{
    CHECK(errors.count > 500 && errors.spread / errors.count > 0.5, "%d, %f", errors.count,
          errors.spread / errors.count);
    CHECK(errors.sum / errors.count < mean && errors.worst < worst, "mean %f, worst %f",
          errors.sum / errors.count, errors.worst);
}

Test(engine_five, integers_agree_with_the_trainers_floats)
{
    model = keep(model_new(&WEIGHTS, &(struct random){1}));
    for_random_positions(check_against_floats);
    expect_close(of_scores, 0.02, 0.15);
    expect_close(of_priorities, 0.04, 0.5);
}

static int pressed_positions;

static const char *check_defences(const struct game *game)
{
    enum pressure pressure = tactics_pressure(&position);
    if (pressure == PRESSURE_NONE || tactics_plain_win(&position) == 1)
        return NULL;
    pressed_positions++;
    struct index_list moves;
    bool is_listed[INDEX_COUNT] = {0};
    tactics_list_moves(&position, pressure, &moves);
    for (int i = 0; i < moves.count; i++)
        is_listed[moves.indexes[i]] = true;
    for (int index = position.first_index; index < position.end_index; index++) {
        if (is_listed[index] || game_check(game, position_cell(&position, index)) != MOVE_OK)
            continue;
        position_play(&position, index);
        int plies = tactics_plain_win(&position);
        position_undo(&position);
        if (plies == 0 || plies > (pressure == PRESSURE_FOUR ? 1 : 3))
            return "a defence was left out";
    }
    return NULL;
}

Test(engine_five, every_move_left_out_under_pressure_loses)
{
    for_random_positions(check_defences);
    CHECK(pressed_positions > 200, "%d", pressed_positions);
}

static int unrated_moves;

/* A loss is announced once all batches have lost, so none may leave a move out. */
static const char *check_batches(const struct game *game)
{
    static const struct experience experience;
    enum pressure pressure = tactics_pressure(&position);
    if (pressure == PRESSURE_FOUR)
        return NULL;
    struct ordering ordering;
    ordering_start(&ordering, &position, pressure, danger(),
                   (struct ordering_advice){&network, &experience, &no_limit});
    int times[INDEX_COUNT] = {0};
    for (enum batch batch = BATCH_LIKELY; batch <= BATCH_UNRATED; batch++) {
        struct ranking ranking;
        ordering_rank(&ordering, &position, batch, 10 * game->move_count, &ranking);
        unrated_moves += batch == BATCH_UNRATED ? ranking.count : 0;
        while (ranking.count > 0)
            times[ranking_take(&ranking).move]++;
    }
    struct index_list moves;
    tactics_list_moves(&position, pressure, &moves);
    for (int index = 0; index < INDEX_COUNT; index++)
        if (times[index] != index_list_has(&moves, index))
            return "a move was left out, or ranked twice";
    return NULL;
}

Test(engine_five, the_batches_hold_each_move_once)
{
    for_random_positions(check_batches);
    CHECK(unrated_moves > 1000, "%d", unrated_moves);
}

static void set_up(const char *moves)
{
    struct game game;
    struct cell cell;
    game_start(&game, variant_default(rule_find("gomoku")));
    for (; cell_scan(&moves, &cell); moves += strspn(moves, " "))
        expect_number(game_play(&game, cell), MOVE_OK);
    position_set(&position, &library, &game);
}

static int index_of(const char *name)
{
    struct cell cell;
    CHECK(cell_scan(&name, &cell), "%s", name);
    return position_index(&position, cell);
}

/* No cell forks yet. But after a four at f3, a stone at f7 makes two; and the other way round. */
Test(engine_five, sees_the_enemys_run_of_fours_and_where_it_goes)
{
    set_up("c3 b3 d3 f2 e3 k7 f4 o15 f6 f8 h7 a15 i7 o1 j7");
    expect_number(danger(), DANGER_FOURS);
    struct index_list path;
    tactics_list_enemy_path(&position, &no_limit, &path);
    CHECK(index_list_has(&path, index_of("f3")) && index_list_has(&path, index_of("f7")) &&
              !index_list_has(&path, index_of("h8")),
          "%d cells", path.count);

    set_up("c3 b3 d3 f2 e3 k9 f4 o15 f6 f8 h9 a15 i9 o1 j9");
    expect_number(danger(), DANGER_NONE);
}

Test(engine_five, corrects_estimates_only_after_the_move_that_was_misjudged)
{
    static struct experience experience;
    set_up("h8");
    int misjudged = index_of("h9");
    position_play(&position, misjudged);
    for (int i = 0; i < 100; i++)
        experience_note_error(&experience, &position, 4 * PLY, -200);
    int other = index_of("i9");
    int correction = experience_correction(&experience, SIDE_O, misjudged, other);
    CHECK(correction < -20 && correction > -200, "%d", correction);
    expect_number(experience_correction(&experience, SIDE_O, other, other), 0);
    expect_number(experience_correction(&experience, SIDE_X, misjudged, other), 0);
}
