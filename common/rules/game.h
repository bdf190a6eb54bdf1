/*
 * A game is a start position and a log of acts, under a rule and an opening. Its board, whose turn
 * it is and its result all follow from those. It is a value: copy it freely.
 */
#pragma once

#include "common/rules/act.h"
#include "common/rules/board.h"
#include "common/rules/capture.h"
#include "common/rules/opening.h"
#include "common/rules/proposal.h"
#include "common/rules/rule.h"

enum {
    /* Proposals and passes are for a 15x15 board alone, which leaves room for them. */
    GAME_MAX_ACTS = GAME_MAX_MOVES + OPENING_MAX_CHOICES,
    GAME_MAX_PASSES = 15 * 15,
    GAME_MAX_CAPTURES = 2 * PAIRS_TO_WIN - 1,
};

/* RESULT_VOID never comes from the board: it is for matches that are called off. */
enum result { RESULT_OPEN, RESULT_O, RESULT_X, RESULT_DRAW, RESULT_VOID };

/* What on the board gave the result. */
enum ending {
    ENDING_NONE,
    ENDING_LINE,
    ENDING_FULL,
    ENDING_CAPTURES,
    ENDING_FOUL,
    ENDING_PASSED,
};

enum move_verdict {
    MOVE_OK,
    MOVE_GAME_OVER,
    MOVE_OFF_BOARD,
    MOVE_OCCUPIED,
    MOVE_OUTSIDE_ZONE,
    MOVE_DOUBLE_THREE,
    MOVE_DOUBLE_FOUR,
    MOVE_OVERLINE,
    MOVE_NOT_NOW, /* a declaration or a proposal is due */
    MOVE_NOT_PROPOSED,
    MOVE_COLUMN_FULL,
    MOVE_NOT_LANDING, /* not where a stone would fall to */
};

struct start_position {
    struct board board;
    int ply;          /* see game_ply() */
    uint8_t pairs[2]; /* that each side has captured */
};

struct capture {
    int16_t move; /* its index */
    uint8_t ways; /* see capture_ways() */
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
    enum ending ending;
    uint8_t pass_count;
    uint8_t pairs[2]; /* that each side has captured */
    uint8_t capture_count;
    struct capture captures[GAME_MAX_CAPTURES];

    int act_count;
    uint16_t log[GAME_MAX_ACTS]; /* see game_act_at() */
};

/* All of a log but its stones. The protocol and the database keep it apart from the moves. */
struct choices {
    uint8_t count;
    uint8_t made[OPENING_MAX_CHOICES]; /* enum choice */
    uint8_t declared;                  /* or 0 */
    struct proposal proposed;
    uint8_t pass_count;
    uint8_t passes[GAME_MAX_PASSES]; /* for each, how many moves came before it */
};

static inline struct act game_act_at(const struct game *game, int index)
{
    return act_unpack(game->log[index]);
}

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

/* For a game that has just started: the pairs that each side has captured, short of a win. */
void game_start_with_pairs(struct game *game, const uint8_t pairs[2]);

/* The next stone's index for rule_stone(): the move count, but for set-up stones and passes. */
static inline int game_ply(const struct game *game)
{
    return game->start.ply + game->move_count + game->pass_count;
}

/* Whose stone comes next; SIDE_NONE once the game is over. */
enum side game_next_stone(const struct game *game);

/* Its seat is SEAT_NONE once the game is over. */
struct turn game_turn(const struct game *game);

/* The cell itself, unless its row is ROW_LOWEST_FREE. A full column gives its top cell. */
struct cell game_landing(const struct game *game, struct cell cell);

/* For a move, or where one is due, a pick. Where fouls lose, they are MOVE_OK. */
enum move_verdict game_check(const struct game *game, struct cell cell);

/* At a decision it first chooses the stone's side. Changes nothing unless it returns MOVE_OK. */
enum move_verdict game_play(struct game *game, struct cell cell);

/* False, and changes nothing, if that is no option now. */
bool game_choose(struct game *game, enum choice choice);

/* Likewise. */
bool game_declare(struct game *game, int count);
bool game_pass(struct game *game);

struct proposal_check game_check_proposal(const struct game *game, const struct proposal *proposal);

/* At a decision it first chooses the stone's side. Changes nothing unless it returns true. */
bool game_propose(struct game *game, const struct proposal *proposal);

/* Adds one entry of a log, such as one proposed cell, if it is legal. It implies no choice. */
bool game_act(struct game *game, struct act act);

/* Plays these in a game that has just started. False if they could not have been played. */
bool game_replay(struct game *game, const struct cell *moves, int move_count,
                 struct choices choices);

/* Takes back the move with this index, counting from 0, and every act after it. */
void game_rewind(struct game *game, int move_count);

/* Keeps that many acts of the log. */
void game_rewind_acts(struct game *game, int act_count);

/*
 * How many acts an undo for this seat keeps, or -1 if it has nothing to take back. That is its last
 * stone, proposal or pass; with SEAT_NONE, anyone's.
 */
int game_undo_point(const struct game *game, enum seat seat);

/* Where in the log the move with this index is. */
int game_act_of_move(const struct game *game, int index);

/* The seat that made the act with this index. */
enum seat game_actor(const struct game *game, int act_index);

/* The cell of the move with this index, the side of its stone, and the seat that placed it. */
struct cell game_move(const struct game *game, int index);
enum side game_stone(const struct game *game, int index);
enum seat game_mover(const struct game *game, int index);

/* The stones that the move with this index captured, by column and then by row. */
void game_captured(const struct game *game, int index, struct cell_list *cells);

/* The cells that were proposed, whether or not one has been picked. */
struct proposal game_proposal(const struct game *game);

/* The log, taken apart for game_replay(). */
void game_moves(const struct game *game, struct cell_list *moves);
struct choices game_choices(const struct game *game);

/* Whether the log of `later` begins with all of that of `earlier`. */
bool game_leads_to(const struct game *earlier, const struct game *later);

/* Whether a stone of `side` on `cell` makes a winning line. */
bool game_wins_at(const struct game *game, struct cell cell, enum side side);

/* Every stone of every line that won, by column and then by row; none unless a line did. */
void game_winning_cells(const struct game *game, struct cell_list *cells);

/* The free cells that are refused to the next stone as fouls, by column and then by row. */
void game_fouls(const struct game *game, struct cell_list *cells);

/* The same, with those outside the opening's zone or in mid-air. None unless a move may be made. */
void game_forbidden(const struct game *game, struct cell_list *cells);
