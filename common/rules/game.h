/*
 * A game is a start position and a log of acts, under a rule and an opening. Its board, whose turn
 * it is and its result all follow from those. It is a value: copy it freely.
 */
#pragma once

#include "common/rules/act.h"
#include "common/rules/board.h"
#include "common/rules/opening.h"
#include "common/rules/rule.h"

enum { GAME_MAX_ACTS = BOARD_MAX_CELLS + OPENING_MAX_CHOICES };

/* RESULT_VOID never comes from the board: it is for matches that are called off. */
enum result { RESULT_OPEN, RESULT_O, RESULT_X, RESULT_DRAW, RESULT_VOID };

enum move_verdict {
    MOVE_OK,
    MOVE_GAME_OVER,
    MOVE_OFF_BOARD,
    MOVE_OCCUPIED,
    MOVE_OUTSIDE_ZONE,
    MOVE_DOUBLE_THREE,
    MOVE_DOUBLE_FOUR,
    MOVE_OVERLINE,
};

struct start_position {
    struct board board;
    int ply; /* see game_ply() */
};

struct game {
    struct variant variant;
    const struct opening *opening;
    struct start_position start;

    /* What the log has led to, kept up to date so that nobody need replay it. */
    struct board board;
    struct opening_progress progress;
    enum result result;
    int move_count; /* a move is an act that places a stone */

    int act_count;
    struct act acts[GAME_MAX_ACTS];
};

/* The choices of a log, in order. The protocol and the database keep them apart from the moves. */
struct choices {
    uint8_t count;
    uint8_t made[OPENING_MAX_CHOICES]; /* enum choice */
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

/* From an empty board, with no opening. The variant must be valid. */
void game_start(struct game *game, struct variant variant);

/* The same, with an opening that suits the variant. */
void game_start_opening(struct game *game, struct variant variant, const struct opening *opening);

/* From these stones, with a whole turn for `next` and no opening. */
void game_start_from(struct game *game, struct variant variant, const struct board *board,
                     enum side next);

/* The next stone's index for rule_stone(): the move count, unless the game began with stones. */
static inline int game_ply(const struct game *game)
{
    return game->start.ply + game->move_count;
}

/* Whose stone comes next; SIDE_NONE once the game is over. */
enum side game_next_stone(const struct game *game);

/* Its seat is SEAT_NONE once the game is over. */
struct turn game_turn(const struct game *game);

enum move_verdict game_check(const struct game *game, struct cell cell);

/* At a decision it first chooses the stone's side. Changes nothing unless it returns MOVE_OK. */
enum move_verdict game_play(struct game *game, struct cell cell);

/* False, and changes nothing, if that is no option now. */
bool game_choose(struct game *game, enum choice choice);

/* Plays these in a game that has just started. False if they could not have been played. */
bool game_replay(struct game *game, const struct cell *moves, int move_count,
                 struct choices choices);

/* Takes back the move with this index, counting from 0, and every act after it. */
void game_rewind(struct game *game, int move_count);

/* The cell of the move with this index, the side of its stone, and the seat that placed it. */
struct cell game_move(const struct game *game, int index);
enum side game_stone(const struct game *game, int index);
enum seat game_mover(const struct game *game, int index);

/* The log, taken apart for game_replay(). */
void game_moves(const struct game *game, struct cell_list *moves);
struct choices game_choices(const struct game *game);

/* Whether the log of `later` begins with all of that of `earlier`. */
bool game_leads_to(const struct game *earlier, const struct game *later);

/* Whether a stone of `side` on `cell` makes a winning line. */
bool game_wins_at(const struct game *game, struct cell cell, enum side side);

/* Every stone of every line that won, by column and then by row; none if nobody has. */
void game_winning_cells(const struct game *game, struct cell_list *cells);

/* The free cells that would be fouls for the next stone, by column and then by row. */
void game_fouls(const struct game *game, struct cell_list *cells);

/* The same, with those that are outside the opening's zone. */
void game_forbidden(const struct game *game, struct cell_list *cells);
