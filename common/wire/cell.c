#include "common/wire/cell.h"

#include "common/rules/notation.h"
#include "common/wire/unicode.h"

bool cell_read(const char *word, const struct board *board, struct cell *cell,
               struct refusal *refusal)
{
    return cell_parse(word, board, cell) ||
           refuse(refusal, ERROR_USAGE,
                  "\"%s\" isn't a cell. Give a column letter and a row number, such as %s%s.",
                  excerpt(word).text, cell_name(board_centre(board)).text,
                  board->width == 3 && board->height == 3 ? ", or a digit from 1 to 9" : "");
}

bool move_read(const char *word, const struct game *game, struct cell *cell,
               struct refusal *refusal)
{
    if (!rule_has_gravity(game->variant.rule))
        return cell_read(word, &game->board, cell, refusal);
    return column_parse(word, cell) || cell_parse(word, &game->board, cell) ||
           refuse(refusal, ERROR_USAGE, "\"%s\" isn't a column. Give its letter, from a to %c.",
                  excerpt(word).text, 'a' + game->board.width - 1);
}
