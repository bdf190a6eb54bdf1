#include "server/store/recovery.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "server/loop/log.h"
#include "server/store/games.h"
#include "server/store/journal.h"

/* What a game's entries add up to so far. */
struct progress {
    bool has_entry;
    bool has_gap; /* an entry is missing or malformed, and no checkpoint has come since */
    struct snapshot snapshot; /* but for its blobs, which are the next four */
    size_t choices_length;
    uint8_t choices[SNAPSHOT_CHOICES_BYTES];
    int move_count;
    struct cell moves[GAME_MAX_MOVES];
};

struct replay {
    struct recovery recovery;
    struct progress *progress; /* one for each game */
};

struct set_aside_job {
    struct job job;
    int64_t id;
    struct progress progress;
};

static int compare_id(const void *id, const void *game)
{
    int64_t wanted = *(const int64_t *)id;
    int64_t found = ((const struct stored_game *)game)->match.id;
    return (wanted > found) - (wanted < found);
}

/* A game's oldest entries may have been trimmed; its checkpoint comes later, and covers the gap. */
static void add_entry(struct progress *progress, const struct journal_entry *entry)
{
    int added = snapshot_move_count(&entry->snapshot);
    struct choices choices;
    progress->has_entry = true;
    if (entry->kept < 0 || entry->kept > progress->move_count ||
        added > GAME_MAX_MOVES - entry->kept || !db_is_plausible(entry->snapshot.running_ms) ||
        !db_is_plausible(entry->snapshot.spent_ms) ||
        !snapshot_choices(&entry->snapshot, &choices)) {
        progress->has_gap = true;
        return;
    }
    if (added > 0)
        memcpy(progress->moves + entry->kept, entry->snapshot.moves.bytes,
               (size_t)added * sizeof(struct cell));
    progress->choices_length = snapshot_pack_choices(&choices, progress->choices).length;
    progress->move_count = entry->kept + added;
    progress->has_gap &= entry->kept > 0;
    progress->snapshot = entry->snapshot;
}

static void replay_entry(const struct journal_entry *entry, void *context)
{
    struct replay *replay = context;
    struct recovery *recovery = &replay->recovery;
    if (!recovery->first_entry)
        recovery->first_entry = entry->number;
    recovery->last_entry = entry->number;
    const struct stored_game *game =
        bsearch(&entry->game, recovery->games, recovery->count, sizeof *game, compare_id);
    if (game)
        add_entry(&replay->progress[game - recovery->games], entry);
}

/* A snapshot with a gap gets an impossible time, so that it can never pass for the real game. */
static struct snapshot snapshot_of(const struct progress *progress)
{
    struct snapshot snapshot = progress->snapshot;
    snapshot.moves =
        (struct blob){progress->moves, (size_t)progress->move_count * sizeof(struct cell)};
    snapshot.choices = (struct blob){progress->choices, progress->choices_length};
    if (progress->has_gap)
        snapshot.spent_ms = -1;
    return snapshot;
}

/* For a clock that was running when the server stopped. */
static void stop_clock(struct snapshot *snapshot, struct last_beat last_beat)
{
    /* Whole seconds, as the beats are no finer. */
    int64_t spent_ms = snapshot->spent_ms + max64(0, last_beat.uptime_ms - snapshot->running_ms);
    snapshot->spent_ms = spent_ms - spent_ms % 1000;
    /* Downtime counts towards how long the game has stood, but mustn't eat up its day. */
    if (last_beat.wall_s && last_beat.uptime_ms + 2000 >= snapshot->running_ms)
        snapshot->adjourned_s =
            max64(last_beat.wall_s, wall_seconds() - POLICY_MAX_FORFEIT_WITHIN_MS / 1000 - 1);
}

static void store_set_aside(struct job *base, struct db *db)
{
    const struct set_aside_job *job = CONTAINER_OF(base, struct set_aside_job, job);
    struct snapshot snapshot = snapshot_of(&job->progress);
    game_park(db, job->id, &snapshot);
}

static void finish_set_aside(struct job *job, bool succeeded)
{
    (void)succeeded; /* if not, the next start tries again */
    free(CONTAINER_OF(job, struct set_aside_job, job));
}

static void set_aside(struct store *store, int64_t id, const struct progress *progress)
{
    log_error("game %" PRId64 " doesn't replay under its rules, so it is set aside", id);
    struct set_aside_job *job = xcalloc(1, sizeof *job);
    *job =
        (struct set_aside_job){{.run = store_set_aside, .done = finish_set_aside}, id, *progress};
    store_write(store, &job->job);
}

struct recovery recovery_run(struct store *store, struct db *db, struct last_beat last_beat)
{
    struct replay replay = {0};
    struct recovery *recovery = &replay.recovery;
    recovery->games = games_load_open(db, &recovery->count);
    replay.progress = xcalloc(recovery->count, sizeof *replay.progress);
    journal_read(db, replay_entry, &replay);
    if (!db_is_plausible(recovery->first_entry) || !db_is_plausible(recovery->last_entry)) {
        db_fail(db, "a journal entry's number is absurd");
        recovery->first_entry = recovery->last_entry = 0;
    }

    size_t whole = 0;
    for (size_t i = 0; i < recovery->count; i++) {
        struct stored_game *game = &recovery->games[i];
        const struct progress *progress = &replay.progress[i];
        struct snapshot snapshot = snapshot_of(progress);
        if (snapshot.running_ms && !progress->has_gap)
            stop_clock(&snapshot, last_beat);
        if (game->info.room &&
            game_continue(db, game, progress->has_entry ? &snapshot : NULL, wall_seconds()))
            recovery->games[whole++] = *game;
        else if (!db_failure(db))
            set_aside(store, game->match.id, progress);
    }
    recovery->count = whole;
    free(replay.progress);
    return *recovery;
}
