#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/engine/pente/field.h"
#include "common/engine/root.h"
#include "common/rules/notation.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/positions.h"
#include "tests/unit/common/thinking.h"

SUITE(engine_pente, .init = start_engine, .fini = stop_engine);

/* With o to move. */
static struct game set_up(const char *o, const char *x, int o_pairs, int x_pairs)
{
    struct board board = {.width = 19, .height = 19};
    struct game game;
    place_stones(&board, o, SIDE_O);
    place_stones(&board, x, SIDE_X);
    game_start_from(&game, variant_default(rule_find("pente")), &board, SIDE_O);
    game_start_with_pairs(&game, (const uint8_t[]){(uint8_t)o_pairs, (uint8_t)x_pairs});
    return game;
}

static void expect_same_as_rules(const struct field *field, const struct game *game)
{
    for (enum side side = SIDE_O; side <= SIDE_X; side++) {
        bool can_win = false;
        for (int i = 0; i < game->board.width * game->board.height; i++) {
            struct cell cell = cell_at(i % game->board.width, i / game->board.width);
            const struct field_cell *seen = &field->cells[field_index(cell)];
            bool is_free = board_is_free(&game->board, cell);
            bool wins = is_free && stone_wins(game, cell, side);
            if (seen->is_free != is_free || field_wins_at(field, field_index(cell), side) != wins ||
                seen->prospects[side].captures !=
                    (is_free ? pairs_captured_at(game, cell, side) : 0))
                fail("%s after %s", cell_name(cell).text, moves_text(game));
            can_win |= wins;
        }
        CHECK(field_can_win(field, side) == can_win && field->pairs[side] == game->pairs[side]);
    }
}

Test(engine_pente, its_board_follows_the_rules_through_captures_and_back)
{
    struct field *field = xcalloc(1, sizeof *field);
    struct random random = {1};
    int pairs = 0;
    for (int i = 0; i < 40; i++) {
        struct game game;
        game_start(&game, variant_sized("pente", i ? 5 + i % 5 : BOARD_MAX, 5 + i % 3));
        field_set(field, &game);
        while (game.result == RESULT_OPEN) {
            expect_same_as_rules(field, &game);
            play_randomly(&game, game.move_count + 1, &random);
            int index = field_index(game_move(&game, game.move_count - 1));
            uint64_t key = field_key(field);
            int worth = field->totals[SIDE_O].worth;
            struct field_move move = field_play(field, index);
            field_undo(field, &move);
            CHECK(field_key(field) == key && field->totals[SIDE_O].worth == worth);
            pairs += field_play(field, index).pair_count;
        }
    }
    CHECK(pairs > 50, "%d", pairs);
    free(field);
}

Test(engine_pente, knows_what_captures_do)
{
    static const struct {
        const char *what, *o, *x, *answers;
        int o_pairs, x_pairs, least_level, forced_plies;
    } cases[] = {
        {"takes the fifth pair", "c3", "d3 e3 k10 l10 m10 n10", "f3", 4, 0, 1, 1},
        {"takes two pairs at once", "c3 f6", "d3 e3 f4 f5", "f3", 3, 0, 1, 1},
        {"saves the fifth pair", "d3 e3 k10 l10 m10", "c3", "f3", 0, 4, 1, 0},
        {"breaks an open four", "l12", "k10 l10 m10 n10 l11", "l9", 0, 0, 3, 0},
        {"attacks two pairs at once", "a19", "d3 e3 f4 f5", "f3", 4, 0, 4, 3},
        {"makes an open four", "k10 l10 m10", "a1 a19", "j10 n10", 0, 0, 4, 3},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct game game = set_up(cases[i].o, cases[i].x, cases[i].o_pairs, cases[i].x_pairs);
        for (int level = cases[i].least_level; level <= 5; level++) {
            struct engine_decision decision = decide(&game, level, 1, 20000);
            CHECK(
                strstr(cases[i].answers, cell_name(decision.cell).text) &&
                    (cases[i].forced_plies == 0 || decision.forced_plies == cases[i].forced_plies),
                "level %d %s: %s, forced in %d", level, cases[i].what,
                cell_name(decision.cell).text, decision.forced_plies);
        }
    }
}

/* Whether `side` wins within this many plies, whatever the other does. */
static bool wins_within(const struct game *game, enum side side, int plies)
{
    if (game->result != RESULT_OPEN || plies == 0)
        return result_winner(game->result) == side;
    bool attacks = game_next_stone(game) == side;
    for (int pass = 0; pass < (plies > 1 ? 2 : 1); pass++) {
        for (int i = 0; i < game->board.width * game->board.height; i++) {
            struct cell cell = cell_at(i % game->board.width, i / game->board.width);
            if (!board_is_free(&game->board, cell))
                continue;
            if (pass == 0 && stone_wins(game, cell, game_next_stone(game)))
                return attacks;
            if (pass == 0)
                continue;
            struct game next = *game;
            game_play(&next, cell);
            if (wins_within(&next, side, plies - 1) == attacks)
                return attacks;
        }
    }
    return !attacks;
}

Test(engine_pente, its_short_proofs_hold_against_every_defence)
{
    struct random random = {2};
    int proofs = 0;
    for (int i = 0; i < 200; i++) {
        struct game game;
        game_start(&game, variant_sized("pente", 6, 6));
        play_randomly(&game, 20 + i % 10, &random);
        if (game.result != RESULT_OPEN)
            continue;
        struct engine_request request = {
            .game = &game, .level = 5, .max_nodes = 2000, .is_analysis = true};
        int plies = engine_decide(engine, &request).forced_plies;
        enum side winner = plies > 0 ? game_next_stone(&game) : side_other(game_next_stone(&game));
        if (abs(plies) < 2 || abs(plies) > 5)
            continue;
        CHECK(wins_within(&game, winner, abs(plies)), "%d after %s", plies, moves_text(&game));
        proofs++;
    }
    CHECK(proofs >= 5, "%d", proofs);
}

Test(engine_pente, each_level_beats_the_one_below)
{
    struct game game;
    game_start(&game, variant_sized("pente", 13, 13));
    for (int level = 2; level <= 4; level++) {
        int percent = score_against(&game, level, level - 1, level < 4 ? 20 : 6, 0);
        CHECK(percent >= 60, "level %d scores %d%%", level, percent);
    }
    game_start(&game, variant_default(rule_find("pente")));
    CHECK(score_against(&game, 5, 2, 6, 5000) == 100);
}
