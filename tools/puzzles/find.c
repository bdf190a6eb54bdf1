/*
 * Finds puzzles in games between the engine's middle levels, and writes them as C. It counts nodes
 * and not time, so one engine and one seed always give the same set.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/study/puzzle.h"
#include "tools/engine/tool.h"

static const char USAGE[] = "usage: find-puzzles [--seed N] RULE=COUNT...\n";

enum {
    FEWEST_MOVES = 2,
    MOST_MOVES = 8,
    MOST_STONES = 48, /* a fuller board is a test of eyesight */
    MOST_ANSWERS = 3,
    MOST_UNPROVED = 4,
    CLEARLY_NO_WIN = 150,
    MOST_GAMES_PER_PUZZLE = 200,

    /* Far below the judge's, so that it will surely see each answer. */
    NODES = PUZZLE_NODES / 25,
    OPENING_NODES = 2000,
    OPENING_MARGIN = 150,
};

struct found {
    char *text;
    int moves;
    int64_t nodes; /* that the proof took: the order among those of one length */
};

struct finder {
    struct engine *player;
    struct engine *analyst;
    struct random random;
    int wanted[MOST_MOVES + 1]; /* of the rule in hand, by length */
    int count;
    struct found *found;
};

static struct analysis analyse(struct finder *finder, const struct game *game)
{
    return analyse_position(finder->analyst, game, &(struct analysis_limits){.max_nodes = NODES});
}

/*
 * The moves that the quickest answer takes, or 0 if the position makes a poor puzzle. In a good
 * one there is a choice, few first moves win, and none of the others looks as if it might.
 */
static int rate(struct finder *finder, const struct game *game)
{
    int answers = 0;
    int unproved = 0;
    int playable = 0;
    int quickest = BOARD_MAX_CELLS;
    for (int i = 0; i < game->board.width * game->board.height; i++) {
        struct cell cell = cell_at(i % game->board.width, i / game->board.width);
        struct game next = *game;
        if (game_play(&next, cell) != MOVE_OK)
            continue;
        struct analysis after = {0};
        if (next.result == RESULT_OPEN)
            after = analyse(finder, &next);
        struct analysis played = analysis_of_move(game, cell, &after);
        playable += played.forced_plies != -2;
        if (played.forced_plies > 0) {
            answers++;
            quickest = (int)min64(quickest, analysis_moves_to_win(&played, game));
        } else if (!analysis_is_proved(&played)) {
            unproved += played.score > CLEARLY_NO_WIN ? MOST_UNPROVED + 1 : 1;
        }
        if (answers > MOST_ANSWERS || unproved > MOST_UNPROVED)
            return 0;
    }
    return answers > 0 && playable > answers ? quickest : 0;
}

static bool is_wanted(const struct finder *finder, int moves)
{
    return moves <= MOST_MOVES && finder->wanted[moves] > 0;
}

static bool take_if_puzzle(struct finder *finder, const struct game *game)
{
    struct puzzle puzzle;
    puzzle_set_up(&puzzle, game);
    engine_forget(finder->analyst);
    struct analysis analysis = analyse(finder, &puzzle.game);
    if (analysis.forced_plies <= 0 || !is_wanted(finder, analysis_moves_to_win(&analysis, game)))
        return false;
    puzzle.moves = rate(finder, &puzzle.game);
    if (!is_wanted(finder, puzzle.moves))
        return false;

    struct text text = {0};
    puzzle_write(&text, &puzzle);
    finder->wanted[puzzle.moves]--;
    finder->found = xrealloc(finder->found, (size_t)(finder->count + 1) * sizeof *finder->found);
    finder->found[finder->count++] = (struct found){text.bytes, puzzle.moves, analysis.nodes};
    return true;
}

/* At most one from a game, as its later positions would give the earlier ones away. */
static bool search_game(struct finder *finder, struct variant variant)
{
    struct game game;
    balanced_opening(&game, variant, finder->player, OPENING_NODES, OPENING_MARGIN,
                     &finder->random);
    while (game.result == RESULT_OPEN && game.move_count <= MOST_STONES) {
        struct engine_request request = {.game = &game,
                                         .level = 3 + random_below(&finder->random, 2),
                                         .seed = random_next(&finder->random)};
        struct engine_decision decision = engine_decide(finder->player, &request);
        if (decision.forced_plies > 0 && take_if_puzzle(finder, &game))
            return true;
        game_play(&game, decision.cell);
    }
    return false;
}

static void find_puzzles(struct finder *finder, char *order)
{
    char *count_word = strchr(order, '=');
    int64_t count;
    if (!count_word || !number_parse(count_word + 1, 1, 10000, &count))
        tool_exit(2, "%s", USAGE);
    *count_word = '\0';
    struct variant variant = tool_variant(order, 0);
    for (int i = 0; i < count; i++)
        finder->wanted[FEWEST_MOVES + i % (MOST_MOVES - FEWEST_MOVES + 1)]++;
    for (int64_t games = count * MOST_GAMES_PER_PUZZLE; count > 0; games--) {
        if (games == 0)
            tool_exit(1, "too few puzzles turn up in %s", order);
        count -= search_game(finder, variant);
    }
}

static int compare_difficulty(const void *left, const void *right)
{
    const struct found *a = left;
    const struct found *b = right;
    if (a->moves != b->moves)
        return a->moves - b->moves;
    return a->nodes != b->nodes ? (a->nodes > b->nodes ? 1 : -1) : strcmp(a->text, b->text);
}

int main(int argc, char **argv)
{
    int64_t seed = 1;
    const struct tool_option options[] = {{"seed", .number = &seed}};
    int first = tool_options(argc, argv, USAGE, options, COUNT_OF(options));
    struct finder finder = {engine_new(1), engine_new(1), .random = {(uint64_t)seed}};
    for (int i = first; i < argc; i++)
        find_puzzles(&finder, argv[i]);
    if (finder.count == 0)
        tool_exit(2, "%s", USAGE);
    qsort(finder.found, (size_t)finder.count, sizeof *finder.found, compare_difficulty);

    puts("/* Written by `make puzzle-set`. */\n#include \"common/study/puzzle_set.h\"\n\n"
         "/* clang-format off */\nconst char *const PUZZLE_SET[] = {");
    for (int i = 0; i < finder.count; i++) {
        printf("    \"%s\",\n", finder.found[i].text);
        free(finder.found[i].text);
    }
    printf("};\n/* clang-format on */\n\nconst int PUZZLE_SET_COUNT = %d;\n", finder.count);
    free(finder.found);
    engine_free(finder.player);
    engine_free(finder.analyst);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
