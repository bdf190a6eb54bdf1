#include "server/store/saved_game.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "server/loop/timer.h"
#include "server/store/checkpoint.h"
#include "server/store/games.h"
#include "server/store/journal.h"
#include "server/store/recovery.h"

enum { PARK_RETRY_MS = 5000 };

struct saved_games {
    struct store *store;
    struct checkpoints checkpoints;
    int64_t last_id;
    int64_t max_deserted;
    int64_t deserted; /* and in memory */
};

struct saved_game {
    struct saved_games *all;
    struct checkpoint checkpoint; /* in the list while the game is unfinished */
    int commits_in_flight;
    int move_count; /* as committed, like the next two */
    int64_t adjourned_s;
    bool is_parked;
    bool counts_as_deserted;
    int64_t may_park_ms;
};

/* The start of each job below. */
struct game_job {
    struct job job;
    struct saved_game *saved;
    struct commit *commit; /* NULL for parking */
    bool unparks;
};

/* A start or an end. */
struct whole_game_job {
    struct game_job base;
    struct saved_game *previous;
    struct stored_game game;
};

/* A journal entry, or parking. */
struct snapshot_job {
    struct game_job base;
    struct journal_entry entry;
    uint8_t storage[];
};

struct saved_games *saved_games_new(struct store *store, int64_t max_deserted)
{
    struct saved_games *all = xcalloc(1, sizeof *all);
    *all = (struct saved_games){
        .store = store, .checkpoints.store = store, .max_deserted = max_deserted};
    return all;
}

void saved_games_free(struct saved_games *all)
{
    free(all);
}

void saved_games_recover(struct saved_games *all, struct db *db,
                         void (*found)(struct stored_game *game, void *context), void *context)
{
    struct recovery recovery = recovery_run(db, wall_seconds());
    all->last_id = games_last_id(db);
    all->checkpoints.first_entry = max64(recovery.first_entry, 1);
    all->checkpoints.next_entry = recovery.last_entry + 1;
    for (size_t i = 0; i < recovery.count; i++) {
        found(&recovery.games[i], context);
        game_info_free(&recovery.games[i].info);
    }
    free(recovery.games);
}

int64_t saved_games_next_id(struct saved_games *all)
{
    return ++all->last_id;
}

struct saved_game *saved_game_new(struct saved_games *all, const struct stored_game *game,
                                  enum saved_source source, struct later *owner)
{
    struct checkpoints *checkpoints = &all->checkpoints;
    struct saved_game *saved = xcalloc(1, sizeof *saved);
    *saved = (struct saved_game){
        .all = all,
        .checkpoint = {.owner = owner,
                       .is_due = source == SAVED_AT_START_UP || source == SAVED_PARKED},
        .move_count = game->match.game.move_count,
        .adjourned_s = game->info.adjourned_s,
        .is_parked = source == SAVED_PARKED,
    };
    /* Until its next checkpoint, a game from before the restart may need any entry. */
    if (source != SAVED_FINISHED)
        checkpoint_add(checkpoints, &saved->checkpoint,
                       source == SAVED_AT_START_UP ? checkpoints->first_entry
                                                   : checkpoints->next_entry);
    return saved;
}

static void count_as_deserted(struct saved_game *saved, bool counts)
{
    saved->all->deserted += counts - saved->counts_as_deserted;
    saved->counts_as_deserted = counts;
}

void saved_game_free(struct saved_game *saved)
{
    count_as_deserted(saved, false);
    checkpoint_remove(&saved->all->checkpoints, &saved->checkpoint);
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
    release(job->saved);
    free(job);
    if (commit)
        commit->done(commit, succeeded);
}

static struct whole_game_job *whole_game_job_of(struct job *job)
{
    return CONTAINER_OF(job, struct whole_game_job, base.job);
}

static void store_start(struct job *job, struct db *db)
{
    game_store_start(db, &whole_game_job_of(job)->game);
}

static void store_end(struct job *base, struct db *db)
{
    struct whole_game_job *job = whole_game_job_of(base);
    const struct commit *commit = job->base.commit;
    if (job->base.unparks)
        game_unpark(db, job->game.match.id);
    game_store_end(db, &job->game);
    if (commit->store_with_end)
        commit->store_with_end(commit, db, &job->game);
}

static void finish_whole_game(struct job *base, bool succeeded)
{
    struct whole_game_job *job = whole_game_job_of(base);
    struct saved_game *saved = job->base.saved;
    if (job->previous)
        release(job->previous);
    if (succeeded && match_is_over(&job->game.match)) {
        count_as_deserted(saved, false);
        checkpoint_remove(&saved->all->checkpoints, &saved->checkpoint);
    }
    job->base.commit->standing = job->game.match.standing;
    game_info_free(&job->game.info);
    finish(&job->base, succeeded);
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
    return job;
}

void saved_game_start(struct saved_game *saved, const struct match *match,
                      const struct game_info *info, struct saved_game *previous,
                      struct commit *commit)
{
    struct whole_game_job *job = whole_game_job_new(saved, match, info, commit);
    job->previous = previous;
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
    /* A step adds moves or takes some back, but never both. */
    int kept = saved->checkpoint.is_due ? 0 : (int)min64(saved->move_count, match->game.move_count);
    struct snapshot_job *job = snapshot_job_new(match, info, kept);
    job->base = (struct game_job){
        {.run = store_entry, .done = finish_entry}, saved, commit, saved->is_parked};
    job->entry.number = saved->all->checkpoints.next_entry++;
    submit(&job->base);
}

bool saved_game_is_behind(const struct saved_game *saved, const struct game_info *info)
{
    return saved->checkpoint.is_due || saved->adjourned_s != info->adjourned_s;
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
    if (succeeded)
        saved->is_parked = saved->checkpoint.is_due = true;
    else
        saved->may_park_ms = now_ms() + PARK_RETRY_MS;
    finish(&job->base, succeeded);
}

bool saved_game_set_deserted(struct saved_game *saved, bool deserted, const struct match *match,
                             const struct game_info *info)
{
    const struct saved_games *all = saved->all;
    count_as_deserted(saved, false);
    if (!deserted || saved->is_parked)
        return deserted;
    if (all->deserted < all->max_deserted || now_ms() < saved->may_park_ms) {
        count_as_deserted(saved, true);
        return false;
    }
    struct snapshot_job *job = snapshot_job_new(match, info, 0);
    job->base = (struct game_job){{.run = store_parked, .done = finish_parking}, .saved = saved};
    submit(&job->base);
    return false;
}
