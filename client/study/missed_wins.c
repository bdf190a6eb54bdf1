#include "client/study/missed_wins.h"

#include <string.h>

#include "client/saved/history.h"
#include "client/saved/puzzles.h"
#include "common/wire/name.h"

/* Far below the judge's, so that it will surely see each answer. */
enum { NODES = PUZZLE_NODES / 75 };

void missed_wins_start(struct missed_wins *search, struct event_base *base)
{
    *search = (struct missed_wins){
        .review = live_review_new(base, (struct search_budget){.nodes = NODES})};
    if (history_read(&search->games, &search->problem))
        puzzles_drop_searched(&search->games, &search->problem);
}

void missed_wins_stop(struct missed_wins *search)
{
    live_review_free(search->review);
    saved_rows_free(&search->games);
}

/* Where two people shared the keyboard, either may be the player. */
static bool is_players(const struct missed_wins *search, enum seat seat)
{
    return search->player == SEAT_NONE ? strcmp(search->match.names[seat], COMPUTER_NAME) != 0
                                       : seat == search->player;
}

/* A win that is missed move after move makes one puzzle. */
static void keep_misses(struct missed_wins *search, const char *row)
{
    enum { MOST_FROM_A_GAME = 3 };
    const struct game *game = &search->match.game;
    struct puzzle puzzles[MOST_FROM_A_GAME];
    bool missed_before[2] = {false, false};
    int count = 0;
    for (int i = 0; i < game->move_count && count < MOST_FROM_A_GAME; i++) {
        enum seat seat = game_mover(game, i);
        bool missed = is_players(search, seat) &&
                      puzzle_from_review(live_review_get(search->review), i, &puzzles[count]);
        count += missed && !missed_before[seat];
        missed_before[seat] = missed;
    }
    if (puzzles_store_found(row, puzzles, count, &search->problem))
        search->found_count += count;
}

int missed_wins_update(struct missed_wins *search)
{
    struct saved_rows *games = &search->games;
    while (games->count > 0 && !search->problem.text[0]) {
        const char *row = games->rows[games->count - 1];
        if (!search->has_game &&
            history_parse(row, &search->match, &(time_t){0}, &search->player)) {
            search->has_game = true;
            live_review_follow(search->review, &search->match.game, NULL);
        }
        if (live_review_is_busy(search->review))
            return games->count;
        if (search->has_game)
            keep_misses(search, row);
        search->has_game = false;
        saved_rows_remove(games, games->count - 1);
    }
    return 0;
}
