/* Connect Four and Pente. */
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "common/rules/notation.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/positions.h"
#include "tests/unit/common/table.h"

SUITE(relatives);

enum { DEEPEST = 8, SEEN_SLOTS = 1 << 20 };

struct census {
    uint64_t seen[SEEN_SLOTS];
    int positions[DEEPEST + 1];
    int won[DEEPEST + 1];
};

/* Each column is its stones as bits, under a leading 1. */
static bool is_new(struct census *census, const struct board *board)
{
    uint64_t key = 0;
    for (int col = 0; col < board->width; col++) {
        uint64_t column = 1;
        for (int row = 0; board_stone(board, cell_at(col, row)) != SIDE_NONE; row++)
            column = 2 * column + board_stone(board, cell_at(col, row));
        key = key << 7 | column;
    }
    size_t slot = key * UINT64_C(0x9e3779b97f4a7c15) >> 44;
    while (census->seen[slot] && census->seen[slot] != key)
        slot = (slot + 1) % SEEN_SLOTS;
    bool was_empty = !census->seen[slot];
    census->seen[slot] = key;
    return was_empty;
}

static void count_from(struct census *census, const struct game *game)
{
    for (int col = 0; game->move_count < DEEPEST && col < game->board.width; col++) {
        struct game next = *game;
        if (game_play(&next, cell_at(col, ROW_LOWEST_FREE)) != MOVE_OK ||
            !is_new(census, &next.board))
            continue;
        census->positions[next.move_count]++;
        census->won[next.move_count] += next.result != RESULT_OPEN;
        count_from(census, &next);
    }
}

/* The counts are John Tromp's: OEIS A212693. */
Test(relatives, connect_four_has_the_known_number_of_positions)
{
    static const int known[] = {0, 7, 49, 238, 1120, 4263, 16422, 54859, 184275};
    struct census *census = keep(xcalloc(1, sizeof *census));
    struct game game;
    game_start(&game, variant_default(rule_find("connect4")));
    count_from(census, &game);
    for (int stones = 1; stones <= DEEPEST; stones++)
        expect_number(census->positions[stones], known[stones]);
    CHECK(census->won[6] == 0 && census->won[7] == 728 && census->won[8] == 1892);
}

Test(relatives, connect_four_is_played_by_column_or_landing_cell)
{
    table_play("connect4 size=4x3 k=3",
               "ann turn -> turn 1 1 forbidden=a2,a3,b2,b3,c2,c3,d2,d3;"
               "ann b -> moved 1 1 o b1 next=x; ann b 1 -> ; ann c 1 -> err stale ...;"
               "bob b3 -> err forbidden gravity: ...lands on b2...;"
               "bob b1 -> err forbidden gravity: ...; bob e -> err off-board ...;"
               "bob b2; ann 2 -> moved 1 3 o b3 next=x; bob B -> err occupied Column b is full...;"
               "bob a; ann c; bob a; ann d -> ...over 1 o line score=1-0-0 line=b1,c1,d1;");
}

static void expect_pente_games(FILE *file, int least_rows)
{
    static const char *const results[] = {"open", "first", "second", "draw"};
    int rows = 0;
    for (char *row[6]; read_row(file, row, 6); rows++) {
        struct game game;
        game_start_opening(&game, variant_default(rule_find("pente")), opening_find("pro"));
        play_cells(&game, row[1]);
        struct text captures = {0};
        for (int move = 0; move < game.move_count; move++) {
            struct cell_list cells;
            game_captured(&game, move, &cells);
            for (int i = 0; i < cells.count; i++)
                text_addf(&captures, "%s%s",
                          i ? "," : format("%s%d:", captures.length ? " " : "", move + 1),
                          cell_name(cells.cells[i]).text);
        }
        expect_same_text(format("%s %d-%d %s", captures.length ? (char *)keep(captures.bytes) : "-",
                                game.pairs[SIDE_O], game.pairs[SIDE_X], results[game.result]),
                         format("%s %s %s", row[2], row[3], row[4]), "%s", row[1]);
        expect_number(board_stone_count(&game.board),
                      game.move_count - 2 * (game.pairs[SIDE_O] + game.pairs[SIDE_X]));
    }
    fclose(file);
    CHECK(rows >= least_rows);
}

Test(relatives, pente_goes_as_the_public_referees_say)
{
    expect_pente_games(open_sample("pente-games.tsv"), 40);
}

Test(relatives, pente_goes_as_the_public_referees_say_in_the_whole_set)
{
    expect_pente_games(open_outside_data("vectors/pente-games.tsv"), 460);
}

Test(relatives, pente_tells_of_captures_and_undo_brings_them_back)
{
    table_play("pente",
               "ann a1 -> err forbidden opening: the first stone goes on the centre, j10.;"
               "ann j10 -> moved 1 1 o j10 next=x pairs=0-0; bob k10; ann a1; bob l10;"
               "ann m10 -> moved 1 5 o m10 next=x captured=k10,l10 pairs=1-0;"
               "bob k10; ann state -> ... pairs=1-0 captured=5:k10,5:l10 ...;"
               "ann undo; bob undo -> undone 1 4 next=o pairs=0-0; ann l10 -> err occupied ...;");
}

Test(relatives, five_pairs_win_at_pente)
{
    struct table *table = table_play("pente", "ann j10;");
    for (int row = 1; row <= 9; row += 2) {
        const char *const turns[] = {"bob b", "ann a", "bob c", "ann d"};
        for (size_t i = 0; i < COUNT_OF(turns); i++)
            table_do(table, format("%s%d", turns[i], row));
    }
    expect_text(table_do(table, "ann state"),
                "... pairs=5-0 ... result=o reason=captures moves=...");
}
