#include "common/study/puzzle.h"

void puzzle_set_up(struct puzzle *puzzle, const struct game *game)
{
    struct variant variant = game->variant;
    variant.fouls_lose = false;
    game_start_from(&puzzle->game, variant, &game->board, game_next_stone(game));
    game_start_with_pairs(&puzzle->game, game->pairs);
}

/* A longer win is no fair puzzle, and may be beyond what the judge can prove. */
enum { MOST_MOVES = 10 };

bool puzzle_from_review(const struct review *review, int index, struct puzzle *puzzle)
{
    struct move_review move;
    if (!review_move(review, index, &move) || !move.misses_win)
        return false;
    struct game game = review_game_at(review, index);
    enum side solver = game_next_stone(&game);
    /* A position that is set up begins with a whole turn. */
    if (index > 0 && game.variant.rule->stones_per_turn > 1 &&
        game_stone(&game, index - 1) == solver)
        return false;
    puzzle_set_up(puzzle, &game);
    puzzle->moves = analysis_moves_to_win(review_position(review, index), &game);
    return puzzle->moves <= MOST_MOVES;
}

/* The defender's stones up to the solver's next turn, from the line for as long as it lasts. */
static struct engine_line defend(struct engine *engine, struct game game, enum side solver,
                                 struct engine_line line, const struct analysis_limits *limits)
{
    struct engine_line defence = {0};
    for (int next = 0; game_next_stone(&game) == side_other(solver); next++) {
        if (next == line.count) {
            line = analyse_position(engine, &game, limits).line;
            next = 0;
        }
        defence.cells[defence.count++] = line.cells[next];
        game_play(&game, line.cells[next]);
    }
    return defence;
}

struct puzzle_judgement puzzle_judge(struct engine *engine, const struct game *game,
                                     struct cell cell, const struct analysis_limits *limits)
{
    enum side solver = game_next_stone(game);
    struct game next = *game;
    game_play(&next, cell);
    if (next.result != RESULT_OPEN)
        return (struct puzzle_judgement){
            .outcome = result_winner(next.result) == solver ? PUZZLE_SOLVED : PUZZLE_REFUTED};

    struct analysis after = analyse_position(engine, &next, limits);
    struct analysis played = analysis_of_move(game, cell, &after);
    bool is_right = played.forced_plies > 0;
    return (struct puzzle_judgement){
        .outcome = is_right                      ? PUZZLE_RIGHT
                   : analysis_is_proved(&played) ? PUZZLE_REFUTED
                                                 : PUZZLE_UNPROVED,
        .defence = defend(engine, next, solver, after.line, limits),
        .moves_left = is_right ? analysis_moves_to_win(&after, &next) : 0,
    };
}
