#include "common/study/set_up.h"

#include <string.h>

#include "common/base/number.h"
#include "common/engine/engine.h"
#include "common/rules/notation.h"

bool game_continues(const struct game *earlier, const struct game *later)
{
    const struct start_position *a = &earlier->start;
    const struct start_position *b = &later->start;
    return earlier->variant.rule == later->variant.rule && earlier->opening == later->opening &&
           a->ply == b->ply && memcmp(a->pairs, b->pairs, sizeof a->pairs) == 0 &&
           memcmp(a->board.stones, b->board.stones, sizeof a->board.stones) == 0 &&
           game_leads_to(earlier, later);
}

bool set_up_check(const struct game *game, struct problem *problem)
{
    for (enum side side = SIDE_O; side <= SIDE_X; side++) {
        struct cell_list stones;
        board_list_stones(&game->board, side, &stones);
        for (int i = 0; i < stones.count; i++) {
            struct cell cell = stones.cells[i];
            if (game_wins_at(game, cell, side))
                return problem_set(problem, "%s has won already, with the line through %s.",
                                   side_name(side), cell_name(cell).text);
            if (rule_has_gravity(game->variant.rule) &&
                board_is_free(&game->board, cell_at(cell.col, cell.row - 1)))
                return problem_set(problem, "The disc on %s has nothing under it.",
                                   cell_name(cell).text);
        }
    }
    return has_legal_stone(game) ||
           problem_set(problem, "%s has nowhere to play.", side_name(game_next_stone(game)));
}

void stones_write(struct text *out, const struct board *board)
{
    for (enum side side = SIDE_O; side <= SIDE_X; side++) {
        struct cell_list stones;
        board_list_stones(board, side, &stones);
        text_addf(out, " %s=", side_name(side));
        for (int i = 0; i < stones.count; i++)
            text_addf(out, "%s%s", i ? "," : "", cell_name(stones.cells[i]).text);
    }
}

void set_up_write(struct text *out, const struct game *game)
{
    const struct start_position *start = &game->start;
    text_addf(out, " next=%s", side_name(rule_stone(game->variant.rule, start->ply)));
    if (rule_has_captures(game->variant.rule))
        text_addf(out, " pairs=%d-%d", start->pairs[SIDE_O], start->pairs[SIDE_X]);
    stones_write(out, &start->board);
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

bool pairs_parse(const char *text, uint8_t pairs[2])
{
    int64_t of_o;
    int64_t of_x;
    if (!number_scan(&text, PAIRS_TO_WIN - 1, &of_o) || *text != '-' ||
        !number_parse(text + 1, 0, PAIRS_TO_WIN - 1, &of_x))
        return false;
    pairs[SIDE_O] = (uint8_t)of_o;
    pairs[SIDE_X] = (uint8_t)of_x;
    return true;
}

static bool read_pairs(const struct line *line, struct game *game)
{
    const char *text = line_field(line, "pairs");
    uint8_t pairs[2];
    if (!text || !pairs_parse(text, pairs))
        return false;
    game_start_with_pairs(game, pairs);
    return true;
}

bool set_up_read(const struct line *line, struct variant variant, struct game *game)
{
    const char *word = line_field(line, "next");
    struct board board = {.width = variant.width, .height = variant.height};
    enum side next;
    if (!word || !side_parse(word, &next) || next == SIDE_NONE ||
        !read_stones(line, SIDE_O, &board) || !read_stones(line, SIDE_X, &board))
        return false;
    game_start_from(game, variant, &board, next);
    return !rule_has_captures(variant.rule) || read_pairs(line, game);
}
