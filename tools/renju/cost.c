/*
 * Hill-climbs towards the cell whose false threes nest worst. Long chains of them come from
 * repeating patterns, so each round climbs among wallpapers first, and then frees every stone.
 * Any board without a five is allowed, which is more than two players could reach.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/base/number.h"
#include "common/base/random.h"
#include "common/base/version.h"
#include "common/rules/renju.h"

enum { TILE_WIDTH = 12, TILE_HEIGHT = 6, WALLPAPERS = 4, STEPS_PER_TILE_CELL = 20, STEPS = 30000 };

struct candidate {
    struct board board;
    struct cell cell;
    int64_t cost;
};

struct tile {
    int width;
    int height;
    int shift; /* of each row of tiles against the one below */
    struct board stones;
};

static enum side random_stone(struct random *random)
{
    int roll = random_below(random, 20);
    return roll < 6 ? SIDE_O : roll < 7 ? SIDE_X : SIDE_NONE;
}

static bool is_in_five(const struct board *board, struct cell cell)
{
    for (int i = 0; i < DIRECTION_COUNT && board_stone(board, cell) == SIDE_O; i++)
        if (board_run(board, cell, DIRECTIONS[i], SIDE_O).length >= 5)
            return true;
    return false;
}

/* The dearest cell of the tile in the middle; a cost of 0 if the wallpaper holds a five. */
static struct candidate paper(const struct tile *tile, int size)
{
    struct candidate best = {.board = {.width = (uint8_t)size, .height = (uint8_t)size}};
    for (int i = 0; i < size * size; i++) {
        int col = i % size;
        int row = i / size;
        struct cell source =
            cell_at((col + row / tile->height * tile->shift) % tile->width, row % tile->height);
        board_set(&best.board, cell_at(col, row), board_stone(&tile->stones, source));
    }
    for (int i = 0; i < tile->width * tile->height; i++) {
        struct cell cell = cell_at((size - tile->width) / 2 + i % tile->width,
                                   (size - tile->height) / 2 + i / tile->width);
        if (is_in_five(&best.board, cell))
            return (struct candidate){.board = best.board};
        int64_t cost = board_is_free(&best.board, cell) ? renju_cost(&best.board, cell) : 0;
        if (cost > best.cost) {
            best.cell = cell;
            best.cost = cost;
        }
    }
    return best;
}

static void climb_wallpapers(struct random *random, int size, struct candidate *best)
{
    struct tile tile = {.stones = {.width = TILE_WIDTH, .height = TILE_HEIGHT}};
    tile.width = 2 + random_below(random, TILE_WIDTH - 1);
    tile.height = 1 + random_below(random, TILE_HEIGHT);
    tile.shift = random_below(random, tile.width);
    int64_t cost = 1;
    for (int step = 0; step < STEPS_PER_TILE_CELL * tile.width * tile.height; step++) {
        struct tile next = tile;
        for (int changes = random_below(random, 3); changes >= 0; changes--) {
            int index = random_below(random, tile.width * tile.height);
            board_set(&next.stones, cell_at(index % tile.width, index / tile.width),
                      random_stone(random));
        }
        struct candidate candidate = paper(&next, size);
        if (candidate.cost * 100 < cost * 85)
            continue;
        tile = next;
        cost = candidate.cost;
        if (cost > best->cost)
            *best = candidate;
    }
}

static void climb_freely(struct random *random, struct candidate *best)
{
    int size = best->board.width;
    for (int step = 0; step < STEPS; step++) {
        struct candidate next = *best;
        bool is_allowed = true;
        for (int changes = random_below(random, 3); changes >= 0; changes--) {
            int index = random_below(random, size * size);
            struct cell cell = cell_at(index % size, index / size);
            board_set(&next.board, cell, random_stone(random));
            is_allowed &= !is_in_five(&next.board, cell);
        }
        if (!is_allowed || !board_is_free(&next.board, next.cell))
            continue;
        next.cost = renju_cost(&next.board, next.cell);
        if (next.cost >= best->cost)
            *best = next;
    }
}

static void report(const struct candidate *worst)
{
    int size = worst->board.width;
    int64_t total = 0;
    clock_t start = clock();
    for (int i = 0; i < size * size; i++)
        if (board_is_free(&worst->board, cell_at(i % size, i / size)))
            total += renju_cost(&worst->board, cell_at(i % size, i / size));
    double ms = (double)(clock() - start) * 1000 / CLOCKS_PER_SEC;
    for (int row = size - 1; row >= 0; row--, putchar('\n'))
        for (struct cell cell = cell_at(0, row); cell.col < size; cell.col++)
            putchar(cell_equal(cell, worst->cell) ? '?' : "ox."[board_stone(&worst->board, cell)]);
    printf("%dx%d: %" PRId64 " judgements for the worst cell, %" PRId64 " for all, in %.1f ms\n",
           size, size, worst->cost, total, ms);
}

int main(int argc, char **argv)
{
    int64_t size;
    int64_t rounds;
    if (argc != 3 || !number_parse(argv[1], TILE_WIDTH, BOARD_MAX, &size) ||
        !number_parse(argv[2], 1, INT32_MAX, &rounds)) {
        fprintf(stderr, "usage: %s SIZE ROUNDS (a size from %d to %d)\n", argv[0], TILE_WIDTH,
                BOARD_MAX);
        return EXIT_USAGE;
    }
    struct random random = {1};
    struct candidate worst = {0};
    for (int round = 0; round < rounds; round++) {
        struct candidate best = {.board = {.width = (uint8_t)size, .height = (uint8_t)size}};
        for (int i = 0; i < WALLPAPERS; i++)
            climb_wallpapers(&random, (int)size, &best);
        climb_freely(&random, &best);
        if (best.cost > worst.cost)
            worst = best;
    }
    report(&worst);
    return EXIT_SUCCESS;
}
