#include "server/games/away.h"

#include <assert.h>
#include <stdlib.h>
#include <time.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "server/games/audience.h"
#include "server/games/lifecycle.h"
#include "server/store/days_off.h"
#include "server/store/slow_games.h"

#define DAY_MS ((int64_t)SLOW_DAY_MS)

/* For each account that is away, or was when the server started. */
struct absence {
    int64_t account;
    int64_t until_ms;
    UT_hash_handle hh;
};

struct away_job {
    struct job job;
    struct tables *tables;
    struct away_request *request;
    int64_t account, wanted_ms, now_ms;
    int32_t year;
    struct days_off after;
    int64_t shift_ms;
    bool is_too_long;
    size_t held_count;
    struct stored_game *held; /* the games whose deadlines it has moved */
};

static struct absence *find(const struct tables *tables, int64_t account)
{
    struct absence *absence;
    HASH_FIND(hh, tables->absences, &account, sizeof account, absence);
    return absence;
}

static void remember(struct days_off days_off, void *context)
{
    struct tables *tables = context;
    struct absence *absence = find(tables, days_off.account);
    if (!absence) {
        absence = xcalloc(1, sizeof *absence);
        absence->account = days_off.account;
        HASH_ADD(hh, tables->absences, account, sizeof absence->account, absence);
    }
    absence->until_ms = days_off.until_ms;
}

void away_open(struct tables *tables, struct db *db)
{
    days_off_load(db, slow_clock_now(&tables->slow_clock), remember, tables);
}

void away_close(struct tables *tables)
{
    while (tables->absences) {
        struct absence *absence = tables->absences;
        assert(!absence->hh.prev); /* for the static analyser */
        HASH_DEL(tables->absences, absence);
        free(absence);
    }
}

void away_update_clock(struct table *table)
{
    const struct tables *tables = table->tables;
    struct match *match = &table->match;
    for (enum seat seat = SEAT_FIRST; match->policy->allows_days_off && seat <= SEAT_SECOND;
         seat++) {
        const struct absence *absence = find(tables, table_seat_account(&table->seats[seat]));
        match->clock.days_off_ms[seat] =
            absence ? max64(0, absence->until_ms - slow_clock_now(&tables->slow_clock)) : 0;
        int64_t owed_ms = table->seats[seat].owed_ms;
        table->seats[seat].owed_ms = 0;
        if (owed_ms && match_turn(match).seat == seat && match_time_to_act(match, now_ms()) > 0) {
            match->clock.left_ms[seat] = max64(0, match->clock.left_ms[seat] + owed_ms);
            audience_send_state_to_all(table);
        }
    }
}

static void free_held(struct away_job *job)
{
    for (size_t i = 0; i < job->held_count; i++)
        game_info_free(&job->held[i].info);
    free(job->held);
    job->held = NULL;
    job->held_count = 0;
}

static void store_absence(struct job *base, struct db *db)
{
    struct away_job *job = CONTAINER_OF(base, struct away_job, job);
    struct days_off days_off = days_off_read(db, job->account);
    if (days_off.year != job->year)
        days_off.used_ms = 0;
    days_off.year = job->year;
    job->after = days_off;
    job->shift_ms = job->wanted_ms - max64(0, days_off.until_ms - job->now_ms);
    job->is_too_long = days_off.used_ms + job->shift_ms > DAYS_OFF_A_YEAR * DAY_MS;
    if (job->wanted_ms < 0 || job->is_too_long)
        return;
    job->after.used_ms = max64(0, days_off.used_ms + job->shift_ms);
    job->after.until_ms = job->now_ms + job->wanted_ms;
    days_off_write(db, job->after, job->shift_ms, job->now_ms);
    free_held(job); /* as it may be run again */
    size_t limit = job->shift_ms ? (size_t)slow_games_count(db, job->account) : 0;
    job->held = xcalloc(limit, sizeof *job->held);
    job->held_count = slow_games_load_held(db, job->account, job->held, limit);
}

/* The job has moved the deadlines on disk. Tables in memory follow, and listeners are told. */
static void shift_turns(const struct away_job *job)
{
    struct user *user = user_find_account(job->tables->users, job->account);
    for (struct table_seat *seat = user ? user->seats : NULL; seat; seat = seat->next) {
        if (!seat->table->match.policy->allows_days_off)
            continue;
        seat->owed_ms += job->shift_ms;
        table_wake(seat->table);
    }
    for (size_t i = 0; i < job->held_count; i++)
        if (!table_by_number(job->tables, job->held[i].match.id))
            audience_send_state_to_all(table_unpark(job->tables, &job->held[i]));
    /* A deadline may have come nearer. */
    slow_clock_note_deadline(&job->tables->slow_clock, job->now_ms);
}

double away_days(int64_t duration_ms)
{
    int64_t hundredths = duration_ms * 100 / DAY_MS;
    return (double)hundredths / 100;
}

static void finish(struct job *base, bool succeeded)
{
    struct away_job *job = CONTAINER_OF(base, struct away_job, job);
    struct away_request *request = job->request;
    struct refusal refusal;
    request->left_ms = DAYS_OFF_A_YEAR * DAY_MS - job->after.used_ms;
    request->until_s = job->after.until_ms > job->now_ms
                           ? slow_clock_date(&job->tables->slow_clock, job->after.until_ms)
                           : 0;
    if (!succeeded) {
        refuse_storage(&refusal);
    } else if (job->is_too_long) {
        refuse(&refusal, ERROR_DENIED, "You have %g days off left this year.",
               away_days(request->left_ms));
    } else if (job->wanted_ms >= 0) {
        remember(job->after, job->tables);
        shift_turns(job);
    }
    request->done(request, succeeded && !job->is_too_long ? NULL : &refusal);
    free_held(job);
    free(job);
}

void away_submit(struct tables *tables, struct away_request *request)
{
    struct tm utc = {0};
    gmtime_r(&(time_t){wall_seconds()}, &utc);
    struct away_job *job = xcalloc(1, sizeof *job);
    *job = (struct away_job){
        .job = {.run = store_absence, .done = finish},
        .tables = tables,
        .request = request,
        .account = request->account,
        .wanted_ms = request->wanted_ms,
        .now_ms = slow_clock_now(&tables->slow_clock),
        .year = 1900 + utc.tm_year,
    };
    (request->wanted_ms < 0 ? store_read : store_write)(tables->store, &job->job);
}
