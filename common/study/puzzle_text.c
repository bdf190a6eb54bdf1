/* A puzzle as a line of text, which is how the built-in ones and the player's own are kept. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/rules/notation.h"
#include "common/study/puzzle.h"
#include "common/study/puzzle_set.h"
#include "common/study/set_up.h"
#include "common/wire/terms_text.h"

static void write_position(struct text *out, const struct game *game)
{
    const struct variant variant = game->variant;
    text_addf(out, "rule=%s size=%dx%d k=%d next=%s", variant.rule->name, variant.width,
              variant.height, variant.k, side_name(game_next_stone(game)));
    if (rule_has_captures(variant.rule))
        text_addf(out, " pairs=%d-%d", game->pairs[SIDE_O], game->pairs[SIDE_X]);
    for (enum side side = SIDE_O; side <= SIDE_X; side++) {
        struct cell_list stones;
        board_list_stones(&game->board, side, &stones);
        text_addf(out, " %s=", side_name(side));
        for (int i = 0; i < stones.count; i++)
            text_addf(out, "%s%s", i ? "," : "", cell_name(stones.cells[i]).text);
    }
}

void puzzle_write(struct text *out, const struct puzzle *puzzle)
{
    write_position(out, &puzzle->game);
    text_addf(out, " moves=%d", puzzle->moves);
}

/* FNV-1a */
struct puzzle_id puzzle_id(const struct puzzle *puzzle)
{
    struct text position = {0};
    write_position(&position, &puzzle->game);
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < position.length; i++)
        hash = (hash ^ (unsigned char)position.bytes[i]) * 0x100000001b3U;
    text_free(&position);
    struct puzzle_id id;
    snprintf(id.text, sizeof id.text, "%016" PRIx64, hash);
    return id;
}

static bool read_stones(const struct line *line, enum side side, struct board *board)
{
    const char *cursor = line_field(line, side_name(side));
    struct cell cell;
    while (cursor && *cursor) {
        if (!cell_scan(&cursor, &cell) || !board_is_free(board, cell))
            return false;
        board_set(board, cell, side);
        cursor += *cursor == ',';
    }
    return cursor != NULL;
}

static bool read_pairs(const struct line *line, struct game *game)
{
    const char *cursor = line_field(line, "pairs");
    int64_t of_o;
    int64_t of_x;
    if (!cursor || !number_scan(&cursor, PAIRS_TO_WIN - 1, &of_o) || *cursor != '-' ||
        !number_parse(cursor + 1, 0, PAIRS_TO_WIN - 1, &of_x))
        return false;
    game_start_with_pairs(game, (uint8_t[]){(uint8_t)of_o, (uint8_t)of_x});
    return true;
}

static bool read_puzzle(const struct line *line, struct puzzle *puzzle)
{
    const char *next = line_field(line, "next");
    const char *moves = line_field(line, "moves");
    struct terms terms;
    enum side solver;
    int64_t count;
    if (!terms_read(line, &terms) || !next || !side_parse(next, &solver) || solver == SIDE_NONE ||
        !moves || !number_parse(moves, 1, BOARD_MAX_CELLS, &count))
        return false;
    struct board board = {.width = terms.variant.width, .height = terms.variant.height};
    if (!read_stones(line, SIDE_O, &board) || !read_stones(line, SIDE_X, &board))
        return false;
    game_start_from(&puzzle->game, terms.variant, &board, solver);
    puzzle->moves = (int)count;
    return (!rule_has_captures(terms.variant.rule) || read_pairs(line, &puzzle->game)) &&
           set_up_check(&puzzle->game, &(struct problem){0});
}

bool puzzle_parse(const char *text, struct puzzle *puzzle)
{
    char *copy = xstrdup(text);
    char *cursor = copy;
    struct line line;
    line_begin(&line, "puzzle");
    for (char *word; (word = line_cut_word(&cursor));)
        line_add(&line, word);
    bool is_valid = read_puzzle(&line, puzzle);
    free(copy);
    return is_valid;
}

int puzzle_set_count(void)
{
    return PUZZLE_SET_COUNT;
}

void puzzle_set_get(int index, struct puzzle *puzzle)
{
    if (!puzzle_parse(PUZZLE_SET[index], puzzle))
        abort();
}
