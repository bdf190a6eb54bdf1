#include "server/store/checkpoint.h"

#include <stdlib.h>
#include <utlist.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "server/store/journal.h"

/* Entries are dropped a few at a time, as a commit that took long would delay moves. */
enum { TRIM_STEP = 256, TRIM_EVERY = TRIM_STEP / 2 };

/* How many entries a checkpoint may fall behind. */
enum { WINDOW_MIN = 32768, WINDOW_FOR_EACH_GAME = 16, RENEWALS_AT_ONCE = 8 };

struct trim {
    struct job job;
    int64_t first_needed;
};

void checkpoint_add(struct checkpoints *all, struct checkpoint *checkpoint, int64_t entry)
{
    /* Its place is at or near the end, as only games that started meanwhile can be ahead of it. */
    struct checkpoint *before = all->oldest_first ? all->oldest_first->prev : NULL;
    while (before && before->entry > entry)
        before = before == all->oldest_first ? NULL : before->prev;
    checkpoint->entry = entry;
    DL_APPEND_ELEM(all->oldest_first, before, checkpoint);
    all->count++;
}

void checkpoint_remove(struct checkpoints *all, struct checkpoint *checkpoint)
{
    if (!checkpoint->prev)
        return;
    DL_DELETE(all->oldest_first, checkpoint);
    checkpoint->prev = NULL;
    all->count--;
}

static void run_trim(struct job *job, struct db *db)
{
    journal_trim(db, CONTAINER_OF(job, struct trim, job)->first_needed);
}

/* If it failed, the next one covers it. */
static void finish_trim(struct job *job, bool succeeded)
{
    (void)succeeded;
    free(CONTAINER_OF(job, struct trim, job));
}

static void renew_oldest(struct checkpoints *all)
{
    int64_t too_old = all->next_entry - max64(WINDOW_MIN, WINDOW_FOR_EACH_GAME * all->count);
    struct checkpoint *checkpoint = all->oldest_first;
    for (int i = 0; i < RENEWALS_AT_ONCE && checkpoint && checkpoint->entry < too_old; i++) {
        if (!checkpoint->is_due)
            later_schedule(checkpoint->owner, PHASE_COMMANDS);
        checkpoint->is_due = true;
        checkpoint = checkpoint->next;
    }
}

void checkpoints_trim(struct checkpoints *all)
{
    renew_oldest(all);
    int64_t first_needed = all->oldest_first ? all->oldest_first->entry : all->next_entry;
    if (first_needed - all->first_entry < TRIM_STEP || ++all->commits_since_trim < TRIM_EVERY)
        return;
    all->commits_since_trim = 0;
    all->first_entry += TRIM_STEP;
    struct trim *trim = xcalloc(1, sizeof *trim);
    *trim = (struct trim){{.run = run_trim, .done = finish_trim}, all->first_entry};
    store_write(all->store, &trim->job);
}
