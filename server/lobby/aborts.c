#include "server/lobby/aborts.h"

#include <assert.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "server/games/player.h"
#include "server/games/tables.h"
#include "server/store/aborts.h"

/*
 * One abort is forgotten with each day, and with each game that moves a rating. Such a game can be
 * staged with a second account, in a room or out of one, so none helps for an hour after an abort.
 */
enum { DAY_S = 24 * 60 * 60, REMEMBERED_FOR_S = 60 * 60, MAX_COUNT = 10, OWED_FOR_DAYS = 30 };
enum { FREE_ABORTS = 2, FIRST_WAIT_S = 60, MAX_WAIT_S = 60 * 60 };

/* The database has the same records. Only accounts with something against them have one. */
struct entry {
    struct abort_record record;
    UT_hash_handle hh;
};

struct aborts {
    struct observer observer;
    struct entry *by_account;
};

static struct aborts *aborts_of(const struct observer *observer)
{
    return CONTAINER_OF(observer, struct aborts, observer);
}

static struct entry *find(const struct aborts *aborts, int64_t account)
{
    struct entry *entry;
    HASH_FIND(hh, aborts->by_account, &account, sizeof account, entry);
    return entry;
}

static struct abort_record record_of(const struct aborts *aborts, int64_t account)
{
    const struct entry *entry = find(aborts, account);
    return entry ? entry->record : (struct abort_record){.account = account, .seat = SEAT_NONE};
}

static void remember(struct abort_record record, void *context)
{
    struct aborts *aborts = context;
    struct entry *entry = find(aborts, record.account);
    if (entry) {
        assert(entry != aborts->by_account || !entry->hh.prev); /* for the static analyser */
        HASH_DEL(aborts->by_account, entry);
        free(entry);
    }
    if (record.count > 0) {
        entry = xcalloc(1, sizeof *entry);
        entry->record = record;
        HASH_ADD(hh, aborts->by_account, record.account, sizeof record.account, entry);
    }
}

/* Only a game that can pay for a side is held to it, or the debt would fix one's side for good. */
static bool has_owed_sides(const struct terms *terms)
{
    return terms->rated && variant_is_usual(terms->variant);
}

/* Aborting a slow game costs someone an offer that may have waited for days. */
static bool is_minded(const struct terms *terms)
{
    return terms->rated || terms->time.is_slow;
}

/* The record of whoever had that seat, once such a game has ended. */
static struct abort_record after_game(struct abort_record record, const struct match *match,
                                      enum seat seat, int64_t now_s)
{
    if (match->aborted_by == seat) {
        int64_t days = max64(0, now_s - record.latest_s) / DAY_S;
        record.count = (int32_t)min64(MAX_COUNT, max64(0, record.count - days) + 1);
        record.latest_s = now_s;
        /* A seat that is owed stays owed, if the opponent's debt kept them out of it this time. */
        if (record.seat == SEAT_NONE && has_owed_sides(&match->terms))
            record.seat = (int32_t)seat;
    } else if (match_moves_ratings(match) && record.count > 0) {
        if (record.seat == (int32_t)seat)
            record.seat = SEAT_NONE;
        if (now_s - record.latest_s >= REMEMBERED_FOR_S)
            record.count -= record.count > 1 || record.seat == SEAT_NONE;
    }
    return record;
}

static void store_end(const struct observer *observer, struct db *db,
                      const struct stored_game *game)
{
    (void)observer;
    for (enum seat seat = SEAT_FIRST; is_minded(&game->match.terms) && seat <= SEAT_SECOND;
         seat++) {
        int64_t account = player_key_account(game->info.player_keys[seat]);
        aborts_write(db,
                     after_game(aborts_read(db, account), &game->match, seat, game->info.ended_s));
    }
}

static void on_ended(struct observer *observer, struct table *table)
{
    struct aborts *aborts = aborts_of(observer);
    for (enum seat seat = SEAT_FIRST; is_minded(&table->match.terms) && seat <= SEAT_SECOND; seat++)
        remember(after_game(record_of(aborts, table_seat_account(&table->seats[seat])),
                            &table->match, seat, wall_seconds()),
                 aborts);
}

static bool admit(const struct observer *observer, const struct applicant *applicant,
                  struct refusal *refusal)
{
    struct abort_record record =
        record_of(aborts_of(observer), applicant->player->client.user->account);
    if ((!applicant->is_rated && !applicant->takes_stored_seek) || record.count <= FREE_ABORTS)
        return true;
    int64_t doublings = min64(record.count, MAX_COUNT) - FREE_ABORTS - 1;
    int64_t wait_s = min64(MAX_WAIT_S, (int64_t)FIRST_WAIT_S << doublings);
    int64_t left_s = min64(wait_s, record.latest_s + wait_s - wall_seconds());
    return left_s <= 0 ||
           refuse(refusal, ERROR_RATE,
                  "You have aborted several games; you can start another in %d s.", (int)left_s);
}

/* If both owe the same seat, it goes to whoever has aborted more. */
static bool wants_swap(const struct observer *observer, const struct terms *terms,
                       struct user *const users[2])
{
    if (!has_owed_sides(terms) || !users[SEAT_FIRST] || !users[SEAT_SECOND])
        return false;
    int32_t weight = 0;
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        struct abort_record record = record_of(aborts_of(observer), users[seat]->account);
        if (record.seat != SEAT_NONE)
            weight += record.seat == (int32_t)seat ? -record.count : record.count;
    }
    return weight > 0;
}

struct aborts *aborts_new(struct tables *tables, struct db *db)
{
    struct aborts *aborts = xcalloc(1, sizeof *aborts);
    aborts->observer = (struct observer){
        .admit = admit, .wants_swap = wants_swap, .store_end = store_end, .ended = on_ended};
    tables_observe(tables, &aborts->observer);
    aborts_load_since(db, wall_seconds() - (int64_t)OWED_FOR_DAYS * DAY_S, remember, aborts);
    return aborts;
}

void aborts_free(struct aborts *aborts)
{
    while (aborts->by_account)
        remember((struct abort_record){.account = aborts->by_account->record.account}, aborts);
    free(aborts);
}
