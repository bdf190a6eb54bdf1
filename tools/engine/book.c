/*
 * Writes common/engine/connect4/book_lines.c: a move for each position that is slow to solve, and
 * that can arise when one side, either one, plays by the book. A line ends at the first easy one.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/version.h"
#include "common/engine/connect4/lookahead.h"
#include "common/engine/connect4/solver.h"
#include "tools/engine/tool.h"

static const char USAGE[] =
    "usage: book [--nodes N] > book_lines.c\n"
    "A position is easy if the solver, from an empty table, needs no more nodes than that.";

enum {
    CELLS = 42,
    MOST_SEEN = 100000,
    SMALL_TABLE_BYTES = 13 << 20,
    LARGE_TABLE_BYTES = 1 << 30,
    GUESS_NODES = 20000
};

struct writer {
    struct transposition_table small_table, large_table;
    struct windows windows;
    int64_t easy_nodes;
    char columns[CELLS];
    int count;
    uint64_t seen[MOST_SEEN];
};

/* True the first time for a position or its mirror image. */
static bool is_new(struct writer *writer, const struct game *game)
{
    struct grid grid;
    struct bitboard board;
    bitboard_set(&board, &grid, game);
    uint64_t mirrored = bitboard_code(bitboard_mirror(&grid, board));
    for (int i = 0; i < writer->count; i++)
        if (writer->seen[i] == bitboard_code(board) || writer->seen[i] == mirrored)
            return false;
    if (writer->count == MOST_SEEN)
        tool_exit(EXIT_FAILURE, "The book would lead to over %d positions.", MOST_SEEN);
    writer->seen[writer->count++] = bitboard_code(board);
    return true;
}

static bool can_win_at_once(const struct game *game)
{
    for (int col = 0; col < game->board.width; col++) {
        struct game next = *game;
        if (game_play(&next, cell_at(col, ROW_LOWEST_FREE)) == MOVE_OK &&
            next.result != RESULT_OPEN)
            return true;
    }
    return false;
}

/* False if the position is too easy to need a line. */
static bool solve(struct writer *writer, const struct game *game, struct solution *solution)
{
    struct engine_request request = {.game = game, .is_analysis = true};
    struct search_limit limit = {.request = &request};
    struct search_params params = {
        .game = game, .table = &writer->small_table, .limit = &limit, .max_depth = MAX_PLY};
    if (can_win_at_once(game))
        return false;
    transposition_clear(params.table);
    search_limit_allow(&limit, GUESS_NODES);
    struct engine_decision guess = lookahead_run(&writer->windows, &params, 0);
    const struct solver_goal goal = {.guess = guess.cell};
    search_limit_allow(&limit, writer->easy_nodes);
    if (guess.forced_plies != 0 || !solver_run(&params, goal, solution) || solution->is_known)
        return false;

    params.table = &writer->large_table;
    search_limit_allow(&limit, INT64_MAX);
    return solver_run(&params, goal, solution);
}

static void write_answer(struct writer *writer, const struct game *game);

static void write_answers_to_all(struct writer *writer, const struct game *game)
{
    for (int col = 0; col < game->board.width; col++) {
        struct game next = *game;
        writer->columns[game->move_count] = (char)('a' + col);
        if (game_play(&next, cell_at(col, ROW_LOWEST_FREE)) == MOVE_OK)
            write_answer(writer, &next);
    }
}

static void write_answer(struct writer *writer, const struct game *game)
{
    struct solution solution;
    if (game->result != RESULT_OPEN || !is_new(writer, game) || !solve(writer, game, &solution))
        return;
    writer->columns[game->move_count] = (char)('a' + solution.cell.col);
    printf("    \"%.*s%c\",\n", game->move_count + 1, writer->columns,
           solution.value > 0   ? '+'
           : solution.value < 0 ? '-'
                                : '=');
    fflush(stdout);
    struct game next = *game;
    game_play(&next, solution.cell);
    write_answers_to_all(writer, &next);
}

int main(int argc, char **argv)
{
    struct writer *writer = xcalloc(1, sizeof *writer);
    writer->easy_nodes = 1500000;
    const struct tool_option options[] = {{"nodes", &writer->easy_nodes, NULL}};
    if (tool_options(argc, argv, USAGE, options, COUNT_OF(options)) != argc)
        tool_exit(EXIT_USAGE, "%s", USAGE);
    transposition_init(&writer->small_table, SMALL_TABLE_BYTES);
    transposition_init(&writer->large_table, LARGE_TABLE_BYTES);

    struct game game;
    game_start(&game, tool_variant("connect4", 0));
    printf("/* Written by build/engine/book --nodes %d. */\n"
           "#include \"common/engine/connect4/book.h\"\n\n"
           "/* clang-format off */\n"
           "const char *const BOOK_LINES[] = {\n",
           (int)writer->easy_nodes);
    write_answer(writer, &game);
    write_answers_to_all(writer, &game);
    puts("};\nconst size_t BOOK_LINE_COUNT = sizeof BOOK_LINES / sizeof *BOOK_LINES;");
    transposition_free(&writer->small_table);
    transposition_free(&writer->large_table);
    free(writer);
    return EXIT_SUCCESS;
}
