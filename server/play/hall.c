#include "server/play/hall.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "server/access/ban.h"
#include "server/access/password.h"
#include "server/access/throttle.h"
#include "server/loop/log.h"
#include "server/play/computer.h"
#include "server/play/parking.h"
#include "server/store/db.h"
#include "server/store/store.h"

/* Guest numbers are stored ahead of use, so that a greeting needn't wait for the disk. */
enum { GUEST_RESERVE = 2000 };

struct reservation {
    struct job job;
    struct hall *hall;
    int64_t last_guest;
};

static void store_reservation(struct job *job, struct db *db)
{
    counters_store_last_guest(db, CONTAINER_OF(job, struct reservation, job)->last_guest);
}

static void finish_reservation(struct job *job, bool succeeded)
{
    struct reservation *reservation = CONTAINER_OF(job, struct reservation, job);
    if (!succeeded)
        reservation->hall->reserved_guests = 0; /* the next guest tries again */
    free(reservation);
}

static void reserve_guests(struct hall *hall, int64_t last_guest)
{
    struct reservation *reservation = xcalloc(1, sizeof *reservation);
    *reservation = (struct reservation){
        {.run = store_reservation, .done = finish_reservation}, hall, last_guest};
    hall->reserved_guests = last_guest;
    store_write(hall->store, &reservation->job);
}

int64_t hall_new_guest_number(struct hall *hall)
{
    if (++hall->last_guest > hall->reserved_guests - GUEST_RESERVE / 2)
        reserve_guests(hall, hall->last_guest + GUEST_RESERVE);
    return hall->last_guest;
}

static void found_game(struct stored_game *game, void *hall)
{
    table_recover(hall, game);
}

static void found_ban(const char *target, void *hall)
{
    ban_set(&((struct hall *)hall)->bans, target, true);
}

static void free_contents(struct hall *hall)
{
    struct table *table, *next;
    HASH_ITER (hh, hall->tables, table, next)
        table_destroy(table);
    bans_free(&hall->bans);
    throttles_free(&hall->throttles);
    text_free(&hall->scratch);
}

struct hall *hall_open(struct db *db, const struct hall_settings *settings, struct problem *problem)
{
    struct hall *hall = xcalloc(1, sizeof *hall);
    hall->settings = *settings;
    struct counters counters;
    games_load_open(db, wall_seconds(), &counters, found_game, hall);
    bans_load(db, found_ban, hall);
    if (db_take_error(db, problem)) {
        problem_set(problem, "%s is damaged (%s); restore a backup, or move it away",
                    sqlite3_db_filename(db_handle(db), "main"), problem->text);
        free_contents(hall);
        free(hall);
        db_close(db);
        return NULL;
    }
    hall->last_game = counters.last_game;
    hall->last_guest = counters.last_guest;
    hall->next_entry = counters.last_entry + 1;
    hall->first_entry = max64(counters.first_entry, 1);

    /* A full disk is no reason not to start: games can be read, and played once there is room. */
    counters_store_last_guest(db, hall->last_guest + GUEST_RESERVE);
    if (db_take_error(db, problem))
        log_error("cannot write to the database: %s", problem->text);
    else
        hall->reserved_guests = hall->last_guest + GUEST_RESERVE;

    hall->store = store_new(db, settings->commit_gap_us);
    hall->parking = parking_new(hall);
    hall->computer = computer_new();
    hall->passwords = passwords_new(settings->cheap_passwords);
    return hall;
}

void hall_begin_closing(struct hall *hall)
{
    hall->closing = true;
    computer_stop(hall->computer);
    passwords_stop(hall->passwords);
    reserve_guests(hall, hall->last_guest);
}

bool hall_is_quiet(const struct hall *hall)
{
    return store_is_idle(hall->store) && computer_is_idle(hall->computer) &&
           passwords_are_idle(hall->passwords);
}

void hall_free(struct hall *hall)
{
    free_contents(hall);
    parking_free(hall->parking);
    passwords_free(hall->passwords);
    computer_free(hall->computer);
    store_free(hall->store);
    free(hall);
}
