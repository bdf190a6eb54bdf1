#include "common/wire/picture.h"

static void write_letters(struct text *out, const struct board *board, const char *prefix)
{
    text_addf(out, "%s  ", prefix);
    for (int col = 0; col < board->width; col++)
        text_add_bytes(out, (char[]){' ', (char)('a' + col)}, 2);
    text_add_char(out, '\n');
}

void picture_write(struct text *out, const struct game *game, const char *prefix)
{
    static const char marks[] = {[SIDE_O] = 'o', [SIDE_X] = 'x', [SIDE_NONE] = '.'};
    const struct board *board = &game->board;
    struct cell last = game->move_count ? game_move(game, game->move_count - 1) : cell_at(-1, -1);
    struct cell_list fouls;
    game_fouls(game, &fouls);
    struct proposal proposed =
        game_turn(game).may_pick ? game_proposal(game) : (struct proposal){0};

    write_letters(out, board, prefix);
    for (int row = board->height - 1; row >= 0; row--) {
        char cells[2 * BOARD_MAX + 1];
        size_t length = 0;
        for (int col = 0; col < board->width; col++) {
            struct cell cell = cell_at(col, row);
            cells[length++] = ' ';
            cells[length++] = marks[board_stone(board, cell)];
            if (cell_list_has(&fouls, cell))
                cells[length - 1] = '!';
            if (proposal_has(&proposed, cell))
                cells[length - 1] = '?';
        }
        if (last.row == row) {
            cells[2 * last.col] = '[';
            cells[2 * last.col + 2] = ']';
            length += last.col == board->width - 1;
        }
        text_addf(out, "%s%2d%.*s\n", prefix, row + 1, (int)length, cells);
    }
    if (board->height > 5)
        write_letters(out, board, prefix);
    if (rule_has_captures(game->variant.rule))
        text_addf(out, "%sPairs captured: o %d, x %d\n", prefix, game->pairs[SIDE_O],
                  game->pairs[SIDE_X]);
}
