#include <stdlib.h>
#include <string.h>

#include "common/base/macros.h"
#include "common/engine/connect4/book.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/positions.h"
#include "tests/unit/common/thinking.h"

SUITE(engine_connect4, .init = start_engine, .fini = stop_engine);

enum { WON = 100 };

/* `first` is the character that stands for the left column. */
static struct game after_columns(const char *columns, size_t count, char first)
{
    struct game game;
    game_start(&game, variant_default(rule_find("connect4")));
    for (size_t i = 0; i < count; i++)
        CHECK(game_play(&game, cell_at(columns[i] - first, ROW_LOWEST_FREE)) == MOVE_OK, "%s",
              columns);
    return game;
}

static struct game after(const char *columns)
{
    return after_columns(columns, strlen(columns), 'a');
}

static int sign(long value)
{
    return (value > 0) - (value < 0);
}

static int value_of(struct game *game, enum side mover, int ply, int alpha, int beta);

static int value_after(struct game *game, struct cell cell, enum side mover, int ply, int alpha,
                       int beta)
{
    if (game_wins_at(game, cell, mover))
        return WON - ply - 1;
    board_set(&game->board, cell, mover);
    int value = -value_of(game, side_other(mover), ply + 1, -beta, -alpha);
    board_set(&game->board, cell, SIDE_NONE);
    return value;
}

/* Plain alpha-beta on the rules' own board: WON less the plies to the winning stone, or 0. */
static int value_of(struct game *game, enum side mover, int ply, int alpha, int beta)
{
    int best = -WON;
    for (int col = 0; col < game->board.width && best < beta; col++) {
        struct cell cell = game_landing(game, cell_at(col, ROW_LOWEST_FREE));
        if (board_is_free(&game->board, cell))
            best = max_int(best, value_after(game, cell, mover, ply, max_int(alpha, best), beta));
    }
    return best == -WON ? 0 : best;
}

/* Plays at random, but wins with no stone. False if it had to. */
static bool fill_quietly(struct game *game, int free_count, struct random *random)
{
    int stones = game->board.width * game->board.height - free_count;
    for (int tries = 0; tries < 5 * stones && game->move_count < stones; tries++) {
        int col = random_below(random, game->board.width);
        struct cell cell = game_landing(game, cell_at(col, ROW_LOWEST_FREE));
        struct cell above = cell_at(col, cell.row + 1);
        if (!game_wins_at(game, cell, game_next_stone(game)) &&
            (!board_is_free(&game->board, above) || random_below(random, 4) == 0 ||
             !game_wins_at(game, above, side_other(game_next_stone(game)))))
            game_play(game, cell);
    }
    return game->move_count == stones;
}

Test(engine_connect4, agrees_with_a_plain_search_on_any_board)
{
    static const uint8_t boards[][3] = {{4, 4, 4}, {5, 4, 4}, {5, 5, 4}, {4, 7, 4},
                                        {7, 3, 4}, {6, 5, 4}, {7, 6, 4}, {3, 7, 4},
                                        {4, 4, 3}, {6, 5, 5}, {17, 3, 4}};
    struct random random = {3};
    int outcomes[3] = {0};
    for (int i = 0; i < 600; i++) {
        const uint8_t *board = boards[(size_t)i % COUNT_OF(boards)];
        struct game game;
        game_start(&game,
                   (struct variant){rule_find("connect4"), board[0], board[1], board[2], false});
        if (!fill_quietly(&game, 1 + random_below(&random, board[0] > 7 ? 7 : 12), &random))
            continue;
        enum side mover = game_next_stone(&game);
        int value = value_of(&game, mover, 0, -WON, WON);
        struct engine_request request = {.game = &game, .level = 5, .is_analysis = true};
        struct engine_decision decision = engine_decide(engine, &request);
        CHECK(game_check(&game, decision.cell) == MOVE_OK);
        int reached = value_after(&game, decision.cell, mover, 0, -WON, WON);
        CHECK(sign(reached) == sign(value) && sign(decision.forced_plies) == sign(value) &&
                  decision.is_drawn == (value == 0) &&
                  (value == 0 || abs(decision.forced_plies) >= WON - abs(value)),
              "%dx%d, k=%d, after %s: worth %d, but %d was reached and %d announced", board[0],
              board[1], board[2], moves_text(&game), value, reached, decision.forced_plies);
        outcomes[1 + sign(value)]++;
    }
    CHECK(outcomes[0] >= 20 && outcomes[1] >= 20 && outcomes[2] >= 20);
}

Test(engine_connect4, keeps_the_outcome_of_solved_positions)
{
    FILE *file = open_outside_data("vectors/connect4-positions.tsv");
    int rows = 0;
    for (char *row[3]; read_row(file, row, 3); rows++) {
        struct game game = after_columns(row[0], strlen(row[0]), '1');
        const char *reached = row[2];
        for (int col = decide(&game, 5, 1, 1000000).cell.col; col > 0; col--)
            reached = strchr(reached, ' ') + 1;
        CHECK(sign(strtol(reached, NULL, 10)) == sign(strtol(row[1], NULL, 10)), "%s", row[0]);
    }
    fclose(file);
    CHECK(rows >= 800);
}

Test(engine_connect4, the_book_knows_the_published_values_of_the_first_move)
{
    static const int for_second_player[] = {1, 1, 0, -1, 0, 1, 1};
    struct game game = after("");
    struct engine_decision first = decide(&game, 5, 1, 1000);
    CHECK(first.cell.col == 3 && first.forced_plies == 41);
    for (int col = 0; col < 7; col++) {
        game = after((char[]){(char)('a' + col), '\0'});
        CHECK(sign(decide(&game, 5, 1, 1000).forced_plies) == for_second_player[col], "%d", col);
    }
}

Test(engine_connect4, each_line_of_the_book_is_found_mirrored_and_never_gets_worse)
{
    for (size_t i = 0; i < BOOK_LINE_COUNT; i++) {
        const char *line = BOOK_LINES[i];
        size_t stones = strlen(line) - 2;
        char mirrored[64];
        for (size_t j = 0; j <= stones; j++)
            mirrored[j] = (char)('a' + 'g' - line[j]);
        struct game game = after_columns(line, stones, 'a');
        struct game mirror = after_columns(mirrored, stones, 'a');
        struct game earlier = after_columns(line, stones < 2 ? stones : stones - 2, 'a');
        struct solution found, in_mirror, before;
        CHECK(book_find(&game, &found) && book_find(&mirror, &in_mirror) &&
                  book_find(&earlier, &before),
              "%s", line);
        bool is_symmetric =
            memcmp(game.board.stones, mirror.board.stones, sizeof game.board.stones) == 0;
        CHECK(found.cell.col == line[stones] - 'a' && game_check(&game, found.cell) == MOVE_OK &&
                  (is_symmetric || in_mirror.cell.col == mirrored[stones] - 'a') &&
                  found.value >= before.value,
              "%s", line);
    }
}

Test(engine_connect4, every_level_wins_and_blocks_and_from_the_second_looks_above)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        for (int level = 1; level <= 5; level++) {
            struct game wins = after("ababab"), blocks = after("abgbgb");
            CHECK(decide(&wins, level, seed, 2000).cell.col == 0);
            CHECK(decide(&blocks, level, seed, 2000).cell.col == 1);
            /* x has a2, b2 and c2, so o must not play d1. */
            struct game trap = after("abcagbgc");
            CHECK(level == 1 || decide(&trap, level, seed, 2000).cell.col != 3);
        }
    }
}

Test(engine_connect4, each_level_beats_the_one_below)
{
    struct game game = after("");
    for (int level = 2; level <= 4; level++) {
        int percent = score_against(&game, level, level - 1, 40, 0);
        CHECK(percent >= 60, "level %d scores %d%%", level, percent);
    }
    game_start(&game, variant_sized("connect4", 9, 7));
    CHECK(score_against(&game, 5, 3, 4, 5000) >= 75);
}

Test(engine_connect4, plays_on_the_largest_board_and_among_stones_in_the_air)
{
    struct game game;
    for (int level = 1; level <= 5; level++) {
        game_start(&game, variant_sized("connect4", BOARD_MAX, BOARD_MAX));
        CHECK(game_play(&game, decide(&game, level, 1, 2000).cell) == MOVE_OK);
    }
    struct board board = {.width = 5, .height = 4};
    place_stones(&board, "a3 c2", SIDE_O);
    place_stones(&board, "c4 e2", SIDE_X);
    game_start_from(&game, variant_sized("connect4", 5, 4), &board, SIDE_O);
    play_out(game, &OPENINGS[0], (int[]){5, 4}, 1, 20000);
}
