#include "tests/unit/server/fair_play.h"

#include "common/base/number.h"
#include "server/loop/stats.h"
#include "tests/fake/witness.h"

enum { MAX_GAMES = 4096, TEN_MINUTES_MS = 10 * 60 * 1000 };

/* A game as it was when last seen. */
static struct book {
    int64_t seen_ms;
    int64_t moves_in_all;
    int64_t last_played_ms; /* when it was last seen not to be adjourned */
    int64_t left_ms[2];
    struct game game;
    int restarts;
    bool is_known;
    bool clock_ran;
    bool was_empty;
    bool was_all_there;
} books[MAX_GAMES];

static int restarts;
static int blind_restart; /* the latest that came while the disk was failing */

struct fair_play_seen fair_play_seen;

void fair_play_reset(void)
{
    for (int i = 0; i < MAX_GAMES; i++)
        books[i].is_known = false;
}

void fair_play_note_restart(bool disk_failed)
{
    restarts++;
    if (disk_failed)
        blind_restart = restarts;
}

static bool clock_runs(const struct match *match)
{
    return match_clocks_started(match) && !match->adjourned && !match->stalled;
}

/* Between two acts, whatever anyone has sent. */
static void check_clocks(const struct book *book, const struct table *table)
{
    const struct match *match = &table->match;
    int64_t elapsed_ms = now_ms() - book->seen_ms;
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        int64_t charged_ms = book->left_ms[seat] - match_time_left(match, seat, now_ms());
        if (match_turn(match).seat != seat)
            REQUIRE(charged_ms == 0);
        else if (book->restarts == restarts)
            REQUIRE(charged_ms >= 0 && charged_ms <= elapsed_ms);
        else /* a restart forgets under a second, unless the disk couldn't be written */
            REQUIRE(charged_ms <= elapsed_ms &&
                    (charged_ms > -1000 || book->restarts < blind_restart));
        /* Nobody has stopped it either. */
        if (match_turn(match).seat == seat && book->clock_ran && clock_runs(match) &&
            book->was_all_there && book->restarts == restarts && elapsed_ms < 1000)
            REQUIRE(charged_ms == min64(elapsed_ms, book->left_ms[seat]));
    }
}

void fair_play_check_tables(const struct tables *tables)
{
    for (const struct table *table = tables->running; table; table = table->hh.next) {
        const struct match *match = &table->match;
        struct book *book = &books[match->id];
        bool is_same_turn = book->is_known && book->game.act_count == match->game.act_count &&
                            game_leads_to(&book->game, &match->game);
        /* A move that was taken back within the step would look like the same turn. */
        is_same_turn &= !match->policy->allows_take_backs || book->moves_in_all == stats.moves;
        if (is_same_turn && time_is_limited(match->terms.time))
            check_clocks(book, table);

        int present = !!table->seats[SEAT_FIRST].players + !!table->seats[SEAT_SECOND].players;
        fair_play_seen.rated_returns +=
            book->is_known && book->was_empty && present == 1 && match->terms.rated;
        *book = (struct book){
            .is_known = true,
            .restarts = restarts,
            .seen_ms = now_ms(),
            .moves_in_all = stats.moves,
            .last_played_ms = book->is_known && match->adjourned ? book->last_played_ms : now_ms(),
            .game = match->game,
            .left_ms = {match_time_left(match, SEAT_FIRST, now_ms()),
                        match_time_left(match, SEAT_SECOND, now_ms())},
            .clock_ran = clock_runs(match),
            .was_empty = present == 0,
            .was_all_there = present == 2,
        };
    }
}

void fair_play_check_result(const struct match *match)
{
    if (!match->terms.rated || !match_clocks_started(match))
        return;
    fair_play_seen.rated_results++;
    if (match->result == RESULT_VOID && match->reason != REASON_ADJUDICATED)
        REQUIRE(now_ms() - books[match->id].last_played_ms > TEN_MINUTES_MS);
}
