#include "server/store/recovery.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "server/store/games.h"
#include "server/store/journal.h"

/* What a game's entries add up to so far. The snapshot's blobs point into the fields below it. */
struct progress {
    bool has_entry;
    struct snapshot snapshot;
    struct choices choices;
    struct cell moves[BOARD_MAX_CELLS];
};

struct replay {
    struct db *db;
    struct recovery recovery;
    struct progress *progress; /* one for each game */
};

static int compare_id(const void *id, const void *game)
{
    int64_t wanted = *(const int64_t *)id;
    int64_t found = ((const struct stored_game *)game)->match.id;
    return (wanted > found) - (wanted < found);
}

/* A game's oldest entries may have been trimmed; its checkpoint comes later, and covers the gap. */
static bool add_entry(struct progress *progress, const struct journal_entry *entry)
{
    int added = snapshot_move_count(&entry->snapshot);
    if (entry->kept < 0 || entry->kept > BOARD_MAX_CELLS - added ||
        !snapshot_choices(&entry->snapshot, &progress->choices))
        return false;
    if (added > 0)
        memcpy(progress->moves + entry->kept, entry->snapshot.moves.bytes,
               (size_t)added * sizeof(struct cell));
    progress->has_entry = true;
    progress->snapshot = entry->snapshot;
    progress->snapshot.moves =
        (struct blob){progress->moves, (size_t)(entry->kept + added) * sizeof(struct cell)};
    progress->snapshot.choices.bytes = progress->choices.made;
    return true;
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
    if (game && !add_entry(&replay->progress[game - recovery->games], entry))
        db_fail(replay->db, "journal entry %jd is malformed", (intmax_t)entry->number);
}

struct recovery recovery_run(struct db *db, int64_t now_s)
{
    struct replay replay = {.db = db};
    struct recovery *recovery = &replay.recovery;
    recovery->games = games_load_open(db, &recovery->count);
    replay.progress = xcalloc(recovery->count, sizeof *replay.progress);
    journal_read(db, replay_entry, &replay);

    size_t whole = 0;
    for (size_t i = 0; i < recovery->count; i++) {
        const struct progress *progress = &replay.progress[i];
        if (game_continue(db, &recovery->games[i], progress->has_entry ? &progress->snapshot : NULL,
                          now_s))
            recovery->games[whole++] = recovery->games[i];
    }
    recovery->count = whole;
    free(replay.progress);
    return *recovery;
}
