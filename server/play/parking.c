#include "server/play/parking.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "server/store/journal.h"
#include "server/store/store.h"

enum { SWEEP_MS = 60000, SWEEP_AGAIN_MS = 50, SWEEP_GAMES = 64, RETRY_MS = 5000 };

struct parking {
    struct hall *hall;
    int64_t deserted; /* and in memory */
    struct timer timer;
};

struct departure {
    struct job job;
    struct table *table;
    struct journal_entry position;
    struct cell_list moves;
};

/* Fetches the parked games whose day is up. Their tables then end them as usual. */
struct sweep {
    struct job job;
    struct parking *parking;
    int64_t now_s;
    size_t count;
    struct stored_game games[SWEEP_GAMES];
};

static bool is_deserted(const struct table *table)
{
    return table->is_listed && table->match.adjourned && !table->players[SEAT_FIRST] &&
           !table->players[SEAT_SECOND] && !table->watchers && !table->requests;
}

void parking_forget(struct table *table)
{
    if (table->counts_as_deserted)
        table->hall->parking->deserted--;
    table->counts_as_deserted = false;
}

static void store_position(struct job *job, struct db *db)
{
    game_park(db, &CONTAINER_OF(job, struct departure, job)->position);
}

/* Someone may have come back meanwhile, so the table decides afresh. */
static void finish_departure(struct job *job, bool succeeded)
{
    struct departure *departure = CONTAINER_OF(job, struct departure, job);
    struct table *table = departure->table;
    table->commits_in_flight--;
    if (succeeded)
        table->is_parked = table->needs_anchor = true;
    else
        table->retry_ms = now_ms() + RETRY_MS;
    table_wake(table);
    free(departure);
}

static void park(struct table *table)
{
    struct departure *departure = xcalloc(1, sizeof *departure);
    *departure = (struct departure){
        .job = {.run = store_position, .done = finish_departure},
        .table = table,
        .position = {.move_count = table->match.game.move_count,
                     .moves = departure->moves.cells,
                     .adjourned_s = table->booking.adjourned_s},
    };
    game_moves(&table->match.game, &departure->moves);
    journal_entry_describe(&departure->position, &table->match);
    table->commits_in_flight++;
    store_write(table->hall->store, &departure->job);
}

bool parking_consider(struct table *table)
{
    struct parking *parking = table->hall->parking;
    parking_forget(table);
    if (!is_deserted(table))
        return false;
    if (table->is_parked) {
        table_destroy(table);
    } else if (parking->deserted >= table->hall->settings.max_deserted) {
        park(table);
    } else {
        table->counts_as_deserted = true;
        parking->deserted++;
        return false;
    }
    return true;
}

struct table *parking_retrieve(struct hall *hall, struct stored_game *game)
{
    struct table *table = table_by_number(hall, game->match.id);
    if (!table) {
        table = table_recover(hall, game);
        table->is_parked = true;
    }
    return table;
}

static void find_expired(struct job *job, struct db *db)
{
    struct sweep *sweep = CONTAINER_OF(job, struct sweep, job);
    sweep->count = games_load_parked_before(
        db, sweep->now_s - policy_for(&(struct terms){0})->adjourned_ms / 1000, sweep->games,
        SWEEP_GAMES);
}

static void finish_sweep(struct job *job, bool succeeded)
{
    struct sweep *sweep = CONTAINER_OF(job, struct sweep, job);
    struct parking *parking = sweep->parking;
    for (size_t i = 0; i < sweep->count; i++) {
        if (succeeded)
            parking_retrieve(parking->hall, &sweep->games[i]);
        booking_free(&sweep->games[i].booking);
    }
    timer_set(&parking->timer,
              now_ms() + (sweep->count == SWEEP_GAMES ? SWEEP_AGAIN_MS : SWEEP_MS));
    free(sweep);
}

static void begin_sweep(struct timer *timer)
{
    struct parking *parking = CONTAINER_OF(timer, struct parking, timer);
    if (parking->hall->closing)
        return;
    struct sweep *sweep = xcalloc(1, sizeof *sweep);
    sweep->job = (struct job){.run = find_expired, .done = finish_sweep};
    sweep->parking = parking;
    sweep->now_s = wall_seconds();
    store_read(parking->hall->store, &sweep->job);
}

struct parking *parking_new(struct hall *hall)
{
    struct parking *parking = xcalloc(1, sizeof *parking);
    *parking = (struct parking){.hall = hall, .timer.fire = begin_sweep};
    timer_set(&parking->timer, now_ms() + SWEEP_MS);
    return parking;
}

void parking_free(struct parking *parking)
{
    timer_stop(&parking->timer);
    free(parking);
}
