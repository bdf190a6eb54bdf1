/* A board, its moves and its outcome under a rule. A game is a value: copy it freely. */
#pragma once

#include "common/rules/board.h"
#include "common/rules/rule.h"

/* RESULT_VOID never comes from the board: it is for matches that are called off. */
enum result { RESULT_OPEN, RESULT_O, RESULT_X, RESULT_DRAW, RESULT_VOID };

enum move_verdict {
    MOVE_OK,
    MOVE_GAME_OVER,
    MOVE_OFF_BOARD,
    MOVE_OCCUPIED,
    MOVE_DOUBLE_THREE,
    MOVE_DOUBLE_FOUR,
    MOVE_OVERLINE,
};

struct game {
    struct variant variant;
    enum result result;
    int move_count;
    struct board board;
    struct cell moves[BOARD_MAX_CELLS];
};

static inline enum result result_win_for(enum side side)
{
    return side == SIDE_O ? RESULT_O : RESULT_X;
}

/* SIDE_NONE unless somebody won. */
static inline enum side result_winner(enum result result)
{
    return result == RESULT_O ? SIDE_O : result == RESULT_X ? SIDE_X : SIDE_NONE;
}

/* The variant must be valid. */
void game_start(struct game *game, struct variant variant);

/* Whose stone comes next; SIDE_NONE once the game is over. */
enum side game_next_stone(const struct game *game);

enum move_verdict game_check(const struct game *game, struct cell cell);

/* The game is unchanged unless this returns MOVE_OK. */
enum move_verdict game_play(struct game *game, struct cell cell);

/* Takes moves back until only `move_count` are left. */
void game_rewind(struct game *game, int move_count);

/* Whether a stone of `side` on `cell` makes a winning line. */
bool game_wins_at(const struct game *game, struct cell cell, enum side side);

/* Every stone of every line that won, by column and then by row; none if nobody has. */
void game_winning_cells(const struct game *game, struct cell_list *cells);

/* The free cells that would be fouls for the next stone, by column and then by row. */
void game_fouls(const struct game *game, struct cell_list *cells);
