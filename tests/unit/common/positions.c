#include "tests/unit/common/positions.h"

#include <criterion/criterion.h>
#include <string.h>

#include "common/rules/notation.h"
#include "tests/support/check.h"

struct variant variant_sized(const char *rule, int width, int height)
{
    struct variant variant = variant_default(rule_find(rule));
    variant.width = (uint8_t)width;
    variant.height = (uint8_t)height;
    return variant;
}

static bool next_cell(const char **cursor, struct cell *cell)
{
    *cursor += strspn(*cursor, " ");
    if (!**cursor)
        return false;
    if (!cell_scan(cursor, cell))
        fail("not a cell: %s", *cursor);
    return true;
}

void play_cells(struct game *game, const char *cells)
{
    struct cell cell;
    for (const char *at = cells; next_cell(&at, &cell);)
        if (game_play(game, cell) != MOVE_OK)
            fail("%s is refused in %s", cell_name(cell).text, cells);
}

void place_stones(struct board *board, const char *cells, enum side side)
{
    for (struct cell cell; next_cell(&cells, &cell);)
        board_set(board, cell, side);
}

void play_randomly(struct game *game, int move_count, struct random *random)
{
    int width = game->board.width;
    while (game->move_count < move_count && game->result == RESULT_OPEN) {
        int index = random_below(random, width * game->board.height);
        game_play(game, cell_at(index % width, index / width));
    }
}

const char *verdict_on(const struct game *game, enum side side, struct cell cell)
{
    static const char *const verdicts[] = {
        [MOVE_OK] = "is legal",
        [MOVE_GAME_OVER] = "is too late",
        [MOVE_OFF_BOARD] = "is off the board",
        [MOVE_OCCUPIED] = "is taken",
        [MOVE_DOUBLE_THREE] = "is a double three",
        [MOVE_DOUBLE_FOUR] = "is a double four",
        [MOVE_OVERLINE] = "is an overline",
        [MOVE_NOT_LANDING] = "is in mid-air",
    };
    struct game trial;
    game_start_from(&trial, game->variant, &game->board, side);
    enum move_verdict verdict = game_play(&trial, cell);
    if (verdict == MOVE_OK && result_winner(trial.result) == side)
        return "wins";
    struct cell_list captured;
    game_captured(&trial, 0, &captured);
    return captured.count ? format("captures %s", cells_text(captured.cells, captured.count))
                          : verdicts[verdict];
}

struct cell cell_called(const char *name)
{
    struct cell cell = {0};
    next_cell(&name, &cell);
    return cell;
}

const char *cells_text(const struct cell *cells, int count)
{
    static char text[BOARD_MAX_CELLS * sizeof "z26" + 1];
    char *end = text;
    for (int i = 0; i < count; i++)
        end = stpcpy(stpcpy(end, " "), cell_name(cells[i]).text);
    return count ? text + 1 : "-";
}

struct cell cell_turned(struct cell cell, int size, int symmetry)
{
    int col = symmetry & 1 ? size - 1 - cell.col : cell.col;
    int row = symmetry & 2 ? size - 1 - cell.row : cell.row;
    return symmetry & 4 ? cell_at(row, col) : cell_at(col, row);
}

FILE *open_outside_data(const char *name)
{
    char path[256];
    snprintf(path, sizeof path, "../shared/%s", name);
    FILE *file = fopen(path, "rb");
    if (!file)
        cr_skip_test("%s is not here", path);
    return file;
}

FILE *open_sample(const char *name)
{
    FILE *file = fopen(format("tests/vectors/%s", name), "rb");
    CHECK(file, "%s", name);
    return file;
}

bool read_row(FILE *file, char *fields[], int count)
{
    static char line[8192];
    do {
        if (!fgets(line, sizeof line, file))
            return false;
    } while (line[0] == '#');
    char *rest = line;
    for (int i = 0; i < count; i++)
        fields[i] = strsep(&rest, "\t\r\n");
    return true;
}

const char *moves_text(const struct game *game)
{
    struct cell_list moves;
    game_moves(game, &moves);
    return cells_text(moves.cells, moves.count);
}
