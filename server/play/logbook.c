#include "server/play/logbook.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "server/store/journal.h"
#include "server/store/store.h"

/* Entries are dropped a few at a time, as a commit that took long would delay moves. */
enum { TRIM_STEP = 256, TRIM_EVERY = TRIM_STEP / 2 };

/* How many entries an anchor may fall behind. */
enum { WINDOW_MIN = 32768, WINDOW_FOR_EACH_GAME = 16, ANCHORS_AT_ONCE = 8 };

struct trim {
    struct job job;
    int64_t first_needed;
};

void logbook_add(struct table *table)
{
    table->anchor = table->hall->next_entry;
    DL_APPEND2(table->hall->by_anchor, table, anchor_prev, anchor_next);
}

void logbook_remove(struct table *table)
{
    DL_DELETE2(table->hall->by_anchor, table, anchor_prev, anchor_next);
}

void logbook_move_anchor(struct table *table, int64_t entry)
{
    /* A game that started since then may be ahead of it in the list, but never by much. */
    struct table *before = table->hall->by_anchor->anchor_prev;
    while (before != table && before->anchor > entry)
        before = before->anchor_prev;
    table->anchor = entry;
    if (before != table) {
        logbook_remove(table);
        DL_APPEND_ELEM2(table->hall->by_anchor, before, table, anchor_prev, anchor_next);
    }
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

static void ask_for_anchors(struct hall *hall)
{
    int64_t window = max64(WINDOW_MIN, WINDOW_FOR_EACH_GAME * (int64_t)HASH_COUNT(hall->tables));
    struct table *table = hall->by_anchor;
    for (int i = 0; i < ANCHORS_AT_ONCE && table && table->anchor < hall->next_entry - window;
         i++) {
        if (!table->needs_anchor)
            table_wake(table);
        table->needs_anchor = true;
        table = table->anchor_next;
    }
}

void logbook_tidy(struct hall *hall)
{
    ask_for_anchors(hall);
    int64_t first_needed = hall->by_anchor ? hall->by_anchor->anchor : hall->next_entry;
    if (first_needed - hall->first_entry < TRIM_STEP || ++hall->commits_since_trim < TRIM_EVERY)
        return;
    hall->commits_since_trim = 0;
    hall->first_entry += TRIM_STEP;
    struct trim *trim = xcalloc(1, sizeof *trim);
    *trim = (struct trim){{.run = run_trim, .done = finish_trim}, hall->first_entry};
    store_write(hall->store, &trim->job);
}
