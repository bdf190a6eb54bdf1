#include "server/store/saved_game.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "server/loop/timer.h"
#include "server/store/checkpoint.h"
#include "server/store/games.h"
#include "server/store/journal.h"
#include "server/store/pruning.h"
#include "server/store/recovery.h"
#include "server/store/slow_clock.h"
#include "server/store/slow_games.h"

enum { PARK_RETRY_MS = 5000, DEADLINE_SLACK_MS = 1000 };

struct saved_games {
    struct store *store;
    struct checkpoints checkpoints;
    struct heartbeat heartbeat;
    struct slow_clock *slow_clock;
    int64_t last_id;
    int64_t last_recovered_id;
    int64_t recovered_s; /* 0 until start-up is over */
    int64_t max_deserted;
    int64_t deserted; /* and in memory */
};

struct saved_game {
    struct saved_games *all;
    struct checkpoint checkpoint; /* in the list while the game is unfinished */
    int commits_in_flight;
    int move_count; /* as committed, like the next three */
    int64_t adjourned_s;
    bool is_parked;
    bool clock_runs;
    bool is_outdated; /* see heartbeat.h */
    bool counts_as_deserted;
    struct deserted_share *share; /* that it counts in too, or NULL */
    int64_t may_park_ms;
    int64_t deadline_ms; /* of a slow game, as committed */
};

/* The start of each job below. */
struct game_job {
    struct job job;
    struct saved_game *saved;
    struct commit *commit; /* NULL for parking */
    bool unparks;
};

/* A start, an end, or any step of a slow game. */
struct whole_game_job {
    struct game_job base;
    struct saved_game *previous;
    struct stored_game game;
    int64_t slow_now_ms;
};

/* A journal entry, or parking. */
struct snapshot_job {
    struct game_job base;
    struct journal_entry entry;
    uint8_t storage[];
};

struct saved_games *saved_games_new(struct store *store, struct slow_clock *slow_clock,
                                    int64_t max_deserted)
{
    struct saved_games *all = xcalloc(1, sizeof *all);
    *all = (struct saved_games){.store = store,
                                .checkpoints.store = store,
                                .slow_clock = slow_clock,
                                .max_deserted = max_deserted};
    return all;
}

void saved_games_free(struct saved_games *all)
{
    free(all);
}

void saved_games_recover(struct saved_games *all, struct db *db,
                         void (*found)(struct stored_game *game, void *context), void *context)
{
    struct recovery recovery =
        recovery_run(all->store, db, heartbeat_open(&all->heartbeat, all->store, db));
    all->last_id = games_last_id(db);
    all->checkpoints.first_entry = max64(recovery.first_entry, 1);
    all->checkpoints.next_entry = recovery.last_entry + 1;
    for (size_t i = 0; i < recovery.count; i++) {
        found(&recovery.games[i], context);
        game_info_free(&recovery.games[i].info);
    }
    free(recovery.games);
    all->last_recovered_id = all->last_id;
    all->recovered_s = wall_seconds();
}

bool saved_games_restarted_since(const struct saved_games *all, int64_t id, int64_t adjourned_s)
{
    return !all->recovered_s || (id <= all->last_recovered_id && adjourned_s <= all->recovered_s);
}

void saved_games_stop(struct saved_games *all)
{
    heartbeat_stop(&all->heartbeat);
}

int64_t saved_games_next_id(struct saved_games *all)
{
    return ++all->last_id;
}

static void set_clock_state(struct saved_game *saved, bool runs, bool is_outdated)
{
    heartbeat_count(&saved->all->heartbeat, runs - saved->clock_runs,
                    is_outdated - saved->is_outdated);
    saved->clock_runs = runs;
    saved->is_outdated = is_outdated;
}

struct saved_game *saved_game_new(struct saved_games *all, const struct stored_game *game,
                                  enum saved_source source, struct later *owner)
{
    struct checkpoints *checkpoints = &all->checkpoints;
    struct saved_game *saved = xcalloc(1, sizeof *saved);
    if (game->match.terms.time.is_slow) {
        *saved = (struct saved_game){
            .all = all, .checkpoint.owner = owner, .deadline_ms = game->info.deadline_ms};
        return saved;
    }
    *saved = (struct saved_game){
        .all = all,
        .checkpoint = {.owner = owner,
                       .is_due = source == SAVED_AT_START_UP || source == SAVED_PARKED},
        .move_count = game->match.game.move_count,
        .adjourned_s = game->info.adjourned_s,
        .is_parked = source == SAVED_PARKED,
    };
    set_clock_state(saved, false, source == SAVED_AT_START_UP);
    /* Until its next checkpoint, a game from before the restart may need any entry. */
    if (source != SAVED_FINISHED)
        checkpoint_add(checkpoints, &saved->checkpoint,
                       source == SAVED_AT_START_UP ? checkpoints->first_entry
                                                   : checkpoints->next_entry);
    return saved;
}

static void stop_counting_as_deserted(struct saved_game *saved)
{
    saved->all->deserted -= saved->counts_as_deserted;
    if (saved->share)
        saved->share->count--;
    saved->counts_as_deserted = false;
    saved->share = NULL;
}

/* For a game that has ended, or is leaving the memory. */
static void retire(struct saved_game *saved)
{
    stop_counting_as_deserted(saved);
    set_clock_state(saved, false, false);
    checkpoint_remove(&saved->all->checkpoints, &saved->checkpoint);
}

void saved_game_free(struct saved_game *saved)
{
    retire(saved);
    free(saved);
}

bool saved_game_is_busy(const struct saved_game *saved)
{
    return saved->commits_in_flight > 0;
}

static void submit(struct game_job *job)
{
    job->saved->commits_in_flight++;
    store_write(job->saved->all->store, &job->job);
}

static void release(struct saved_game *saved)
{
    saved->commits_in_flight--;
    later_schedule(saved->checkpoint.owner, PHASE_COMMANDS);
}

/* The caller's `done` comes last, as it may free the game. */
static void finish(struct game_job *job, bool succeeded)
{
    struct commit *commit = job->commit;
    if (succeeded && job->unparks)
        job->saved->is_parked = false;
    if (succeeded)
        checkpoints_trim(&job->saved->all->checkpoints);
    /* The clock may be held or adjourned now, and the disk doesn't know. A bad row is no reason to
     * stop every game's heartbeat, so this is only for a failure of the whole store. */
    if (!succeeded)
        set_clock_state(job->saved, job->saved->clock_runs,
                        store_is_failing(job->saved->all->store) &&
                            (job->saved->clock_runs || job->saved->is_outdated));
    release(job->saved);
    free(job);
    if (commit)
        commit->done(commit, succeeded);
}

static struct whole_game_job *whole_game_job_of(struct job *job)
{
    return CONTAINER_OF(job, struct whole_game_job, base.job);
}

static void store_start(struct job *base, struct db *db)
{
    struct whole_game_job *job = whole_game_job_of(base);
    game_store_start(db, &job->game);
    if (job->game.match.terms.time.is_slow)
        slow_clock_store(db, job->slow_now_ms);
}

static void store_slow_step(struct job *base, struct db *db)
{
    const struct whole_game_job *job = whole_game_job_of(base);
    slow_game_update(db, &job->game);
    slow_clock_store(db, job->slow_now_ms);
}

static void store_end(struct job *base, struct db *db)
{
    struct whole_game_job *job = whole_game_job_of(base);
    const struct commit *commit = job->base.commit;
    if (job->base.unparks)
        game_unpark(db, job->game.match.id);
    game_store_end(db, &job->game);
    if (game_is_short_lived(&job->game.match))
        short_lived_add(db, job->game.match.id, job->game.info.ended_s);
    if (commit->store_with_end)
        commit->store_with_end(commit, db, &job->game);
}

static void finish_whole_game(struct job *base, bool succeeded)
{
    struct whole_game_job *job = whole_game_job_of(base);
    struct saved_game *saved = job->base.saved;
    if (job->previous)
        release(job->previous);
    if (succeeded && match_is_over(&job->game.match))
        retire(saved);
    if (succeeded && job->game.info.deadline_ms) {
        saved->deadline_ms = job->game.info.deadline_ms;
        slow_clock_note_deadline(saved->all->slow_clock, saved->deadline_ms);
    }
    job->base.commit->standing = job->game.match.standing;
    game_info_free(&job->game.info);
    finish(&job->base, succeeded);
}

/* On the slow clock; 0 for any but an unfinished slow game. */
static int64_t slow_deadline(const struct saved_game *saved, const struct match *match)
{
    if (!match->terms.time.is_slow || match_is_over(match))
        return 0;
    return max64(1, slow_clock_now(saved->all->slow_clock) + match_time_to_act(match, now_ms()));
}

static struct whole_game_job *whole_game_job_new(struct saved_game *saved,
                                                 const struct match *match,
                                                 const struct game_info *info,
                                                 struct commit *commit)
{
    struct whole_game_job *job = xcalloc(1, sizeof *job);
    job->base = (struct game_job){
        {.run = match_is_over(match) ? store_end : store_start, .done = finish_whole_game},
        saved,
        commit,
        saved->is_parked};
    job->game = (struct stored_game){*match, game_info_copy(info)};
    job->game.info.deadline_ms = slow_deadline(saved, match);
    job->slow_now_ms = slow_clock_now(saved->all->slow_clock);
    return job;
}

void saved_game_start(struct saved_game *saved, const struct match *match,
                      const struct game_info *info, struct saved_game *previous,
                      struct commit *commit)
{
    struct whole_game_job *job = whole_game_job_new(saved, match, info, commit);
    job->previous = previous;
    job->base.job.needs_previous = previous && saved_game_is_busy(previous);
    if (previous)
        previous->commits_in_flight++;
    submit(&job->base);
}

static struct snapshot_job *snapshot_job_of(struct job *job)
{
    return CONTAINER_OF(job, struct snapshot_job, base.job);
}

static struct snapshot_job *snapshot_job_new(const struct match *match,
                                             const struct game_info *info, int kept)
{
    struct snapshot_job *job =
        xrealloc(NULL, sizeof *job + SNAPSHOT_BYTES(match->game.move_count - kept));
    job->entry = (struct journal_entry){
        .game = match->id,
        .kept = kept,
        .snapshot = snapshot_take(match, info->adjourned_s, kept, job->storage),
    };
    return job;
}

static void store_entry(struct job *base, struct db *db)
{
    const struct snapshot_job *job = snapshot_job_of(base);
    if (job->base.unparks)
        game_unpark(db, job->entry.game);
    journal_append(db, &job->entry);
}

static void finish_entry(struct job *base, bool succeeded)
{
    struct snapshot_job *job = snapshot_job_of(base);
    struct saved_game *saved = job->base.saved;
    const struct journal_entry *entry = &job->entry;
    if (succeeded) {
        saved->move_count = entry->kept + snapshot_move_count(&entry->snapshot);
        saved->adjourned_s = entry->snapshot.adjourned_s;
        set_clock_state(saved, entry->snapshot.running_ms != 0, false);
    }
    if (succeeded && entry->kept == 0) {
        checkpoint_remove(&saved->all->checkpoints, &saved->checkpoint);
        checkpoint_add(&saved->all->checkpoints, &saved->checkpoint, entry->number);
        saved->checkpoint.is_due = false;
    }
    finish(&job->base, succeeded);
}

void saved_game_update(struct saved_game *saved, const struct match *match,
                       const struct game_info *info, struct commit *commit)
{
    if (match_is_over(match)) {
        struct whole_game_job *job = whole_game_job_new(saved, match, info, commit);
        job->game.info.ended_s = wall_seconds();
        submit(&job->base);
        return;
    }
    if (match->terms.time.is_slow) {
        struct whole_game_job *job = whole_game_job_new(saved, match, info, commit);
        job->base.job.run = store_slow_step;
        submit(&job->base);
        return;
    }
    /* A step adds moves or takes some back, but never both. */
    int kept = saved->checkpoint.is_due ? 0 : (int)min64(saved->move_count, match->game.move_count);
    struct snapshot_job *job = snapshot_job_new(match, info, kept);
    job->base = (struct game_job){
        {.run = store_entry, .done = finish_entry}, saved, commit, saved->is_parked};
    job->entry.number = saved->all->checkpoints.next_entry++;
    if (time_is_limited(match->terms.time) && match_clocks_started(match) && !match->clock.stopped)
        job->entry.snapshot.running_ms =
            max64(1, match->clock.since_ms + saved->all->heartbeat.uptime_offset_ms);
    submit(&job->base);
}

bool saved_game_is_behind(const struct saved_game *saved, const struct match *match,
                          const struct game_info *info)
{
    if (match->terms.time.is_slow)
        return llabs(slow_deadline(saved, match) - saved->deadline_ms) > DEADLINE_SLACK_MS;
    return saved->checkpoint.is_due || saved->is_outdated ||
           saved->adjourned_s != info->adjourned_s;
}

static void store_parked(struct job *job, struct db *db)
{
    const struct journal_entry *entry = &snapshot_job_of(job)->entry;
    game_park(db, entry->game, &entry->snapshot);
}

/* If someone has come back meanwhile, the game's next entry takes it out of `parked` again. */
static void finish_parking(struct job *base, bool succeeded)
{
    struct snapshot_job *job = snapshot_job_of(base);
    struct saved_game *saved = job->base.saved;
    if (succeeded) {
        saved->is_parked = saved->checkpoint.is_due = true;
        set_clock_state(saved, false, false);
    } else {
        saved->may_park_ms = now_ms() + PARK_RETRY_MS;
    }
    finish(&job->base, succeeded);
}

bool saved_game_set_deserted(struct saved_game *saved, bool deserted, struct deserted_share *share,
                             const struct match *match, const struct game_info *info)
{
    struct saved_games *all = saved->all;
    stop_counting_as_deserted(saved);
    if (!deserted || saved->is_parked)
        return deserted;
    bool has_room = all->deserted < all->max_deserted && (!share || share->count < share->max);
    if (has_room || now_ms() < saved->may_park_ms) {
        all->deserted++;
        if (share)
            share->count++;
        saved->counts_as_deserted = true;
        saved->share = share;
        return false;
    }
    struct snapshot_job *job = snapshot_job_new(match, info, 0);
    job->base = (struct game_job){{.run = store_parked, .done = finish_parking}, .saved = saved};
    submit(&job->base);
    return false;
}
