#include "client/session/typed_cells.h"

#include <stdio.h>
#include <string.h>

#include "common/base/number.h"
#include "common/rules/notation.h"
#include "common/wire/cell.h"

#define SEPARATORS " \t,;"
#define DIGITS "0123456789"

/* Steps over separators, and over a move's number, as in `12.` */
static const char *next_word(const char *text)
{
    text += strspn(text, SEPARATORS);
    size_t digits = strspn(text, DIGITS);
    if (digits > 0 && text[digits] == '.')
        text += digits + 1;
    return text + strspn(text, SEPARATORS);
}

/* A letter, a space and a number. */
static bool scan_spaced_cell(const char **cursor, struct cell *cell)
{
    const char *text = *cursor;
    if (text[1] != ' ')
        return false;
    char joined[8];
    snprintf(joined, sizeof joined, "%c%.4s", text[0], text + 2);
    const char *end = joined;
    if (!cell_scan(&end, cell))
        return false;
    *cursor += end - joined + 1;
    return true;
}

static bool read_word(const char **cursor, const struct board *board, struct cell *cell,
                      struct problem *problem)
{
    char word[64];
    struct refusal refusal;
    size_t length = strcspn(*cursor, SEPARATORS);
    snprintf(word, sizeof word, "%.*s", (int)length, *cursor);
    *cursor += length;
    return cell_read(word, board, cell, &refusal) || problem_set(problem, "%s", refusal.why.text);
}

bool typed_cells_read(const char *text, const struct board *board, struct cell_list *cells,
                      struct problem *problem)
{
    cells->count = 0;
    for (text = next_word(text); *text; text = next_word(text)) {
        if (cells->count == GAME_MAX_MOVES)
            return problem_set(problem, "That is more cells than a board has.");
        struct cell *cell = &cells->cells[cells->count++];
        if (!cell_scan(&text, cell) && !scan_spaced_cell(&text, cell) &&
            !read_word(&text, board, cell, problem))
            return false;
    }
    return cells->count > 0 || problem_set(problem, "Type a cell, such as b2.");
}

/* Where a row is named too, or the board has more than nine columns, a word is one move. */
static bool read_columns(const char **cursor, const struct game *game, struct cell_list *cells,
                         struct problem *problem)
{
    char word[64];
    struct refusal refusal;
    struct cell *cell = &cells->cells[cells->count++];
    size_t length = strcspn(*cursor, SEPARATORS);
    if (cell_scan(cursor, cell))
        return true;
    if (game->board.width <= 9 && strspn(*cursor, "123456789") == length)
        length = 1;
    snprintf(word, sizeof word, "%.*s", (int)length, *cursor);
    *cursor += length;
    return move_read(word, game, cell, &refusal) || problem_set(problem, "%s", refusal.why.text);
}

bool typed_moves_read(const char *text, const struct game *game, struct cell_list *cells,
                      struct problem *problem)
{
    if (!rule_has_gravity(game->variant.rule))
        return !typed_cells_are_coordinates(text, &game->board, problem) &&
               typed_cells_read(text, &game->board, cells, problem);
    cells->count = 0;
    for (text = next_word(text); *text; text = next_word(text)) {
        if (cells->count == GAME_MAX_MOVES)
            return problem_set(problem, "That is more moves than a game has.");
        if (!read_columns(&text, game, cells, problem))
            return false;
    }
    return cells->count > 0 || problem_set(problem, "Type a column, such as d.");
}

bool typed_cells_are_coordinates(const char *text, const struct board *board,
                                 struct problem *problem)
{
    int64_t longest = max64(board->width, board->height);
    for (int i = 0; i < 2; i++) {
        text += strspn(text, SEPARATORS);
        if (!number_scan(&text, longest, &(int64_t){0}))
            return false;
    }
    if (text[strspn(text, SEPARATORS)])
        return false;
    problem_set(problem, "A cell is a column letter and a row number, such as %s%s.",
                cell_name(board_centre(board)).text,
                board->width == 3 && board->height == 3 ? ", or one digit from 1 to 9" : "");
    return true;
}
