#include "server/play/change.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/wire/words.h"
#include "server/loop/log.h"
#include "server/loop/stats.h"
#include "server/play/audience.h"
#include "server/play/logbook.h"
#include "server/store/journal.h"
#include "server/store/store.h"

enum { RETRY_MS = 1000, STALL_CHECK_MS = 5000, STALL_ENDS_AFTER_MS = 60000 };

/* The store's thread sees only this, and the parts of the table's booking that stand still. */
struct change {
    struct job job;
    struct table *table;
    struct request *request;
    struct match *ended; /* the finished match, if this change finishes it */
    struct journal_entry entry;
    bool unparks;
    int event_count;
    struct match_event events[]; /* followed by the entry's moves */
};

bool refuse_storage(struct refusal *refusal)
{
    return refuse(refusal, ERROR_STORAGE,
                  "The server can't use its storage just now, so nothing changed; try again soon.");
}

static void apply_all(struct table *table, const struct match_event *events, int count)
{
    bool turn_passed = false;
    for (const struct match_event *event = events; event < events + count; event++) {
        table_apply(table, event);
        stats.moves += event->kind == EVENT_MOVED;
        turn_passed |=
            event->kind == EVENT_MOVED || event->kind == EVENT_CHOSE || event->kind == EVENT_UNDONE;
    }
    if (turn_passed)
        audience_prompt(table);
}

static void store_change(struct job *job, struct db *db)
{
    struct change *change = CONTAINER_OF(job, struct change, job);
    if (change->unparks)
        game_unpark(db, change->entry.game);
    if (change->ended)
        game_store_end(db, change->ended, &change->table->booking);
    else
        journal_append(db, &change->entry);
}

static void set_stalled(struct table *table, bool stalled)
{
    if (table->match.stalled != stalled && time_is_limited(table->match.terms.time))
        table_apply(table,
                    &(struct match_event){.kind = stalled ? EVENT_STALLED : EVENT_UNSTALLED});
}

static void succeed(struct change *change)
{
    struct table *table = change->table;
    const struct match *match = &table->match;
    table->is_parked = false;
    if (change->ended)
        change->events[change->event_count - 1].over.standing = change->ended->standing;
    apply_all(table, change->events, change->event_count);

    if (change->ended) {
        log_info("game %" PRId64 " over: %s %s, after %d moves", match->id,
                 result_name(match->result), reason_name(match->reason), match->game.move_count);
        table_unlist(table);
    } else if (change->entry.kept == 0) {
        logbook_move_anchor(table, change->entry.number);
        table->needs_anchor = change->entry.adjourned_s != table->booking.adjourned_s;
    }
    if (match->stalled && store_has_worked_for(table->hall->store, STALL_ENDS_AFTER_MS))
        set_stalled(table, false);
    table->retry_ms = match->stalled ? now_ms() + STALL_CHECK_MS : 0;
    logbook_tidy(table->hall);
}

static void fail(struct change *change)
{
    struct table *table = change->table;
    table->retry_ms = now_ms() + RETRY_MS;
    if (change->event_count > 0)
        set_stalled(table, true);
}

static void finish_change(struct job *job, bool succeeded)
{
    struct change *change = CONTAINER_OF(job, struct change, job);
    struct table *table = change->table;
    struct refusal refusal;
    table->commits_in_flight--;
    if (succeeded) {
        succeed(change);
    } else {
        fail(change);
        refuse_storage(&refusal);
    }
    if (change->request)
        change->request->done(change->request, succeeded ? NULL : &refusal);
    table_notify(table);
    table_wake(table);
    free(change->ended);
    free(change);
}

static void submit(struct table *table, const struct match *after, const struct step *step,
                   struct request *request)
{
    const struct game *before = &table->match.game;
    int kept =
        after->game.move_count < before->move_count ? after->game.move_count : before->move_count;
    if (table->needs_anchor)
        kept = 0;

    int move_count = after->game.move_count - kept;
    size_t events_size = (size_t)step->event_count * sizeof *step->events;
    size_t moves_size = (size_t)move_count * sizeof(struct cell);
    struct change *change = xrealloc(NULL, sizeof *change + events_size + moves_size);
    *change = (struct change){
        .job = {.run = store_change, .done = finish_change},
        .table = table,
        .request = request,
        .entry = {.number = table->hall->next_entry++,
                  .kept = kept,
                  .move_count = move_count,
                  .adjourned_s = table->booking.adjourned_s},
        .unparks = table->is_parked,
        .event_count = step->event_count,
    };
    memcpy(change->events, step->events, events_size);
    struct cell_list moves;
    game_moves(&after->game, &moves);
    change->entry.moves =
        memcpy(change->events + step->event_count, moves.cells + kept, moves_size);
    journal_entry_describe(&change->entry, after);

    if (match_is_over(after)) {
        change->ended = memcpy(xcalloc(1, sizeof *after), after, sizeof *after);
        table->booking.ended_s = wall_seconds();
    }
    table->commits_in_flight++;
    store_write(table->hall->store, &change->job);
}

void change_commit(struct table *table, const struct match *after, const struct step *step,
                   struct request *request)
{
    /* What follows a game, such as the offer of a rematch, needn't outlast its connections. */
    if (step->event_count > 0 && !match_is_over(&table->match)) {
        submit(table, after, step, request);
        return;
    }
    apply_all(table, step->events, step->event_count);
    if (request)
        request->done(request, NULL);
    table_notify(table);
}

void change_commit_anchor(struct table *table)
{
    table->needs_anchor = true;
    submit(table, &table->match, &(struct step){0}, NULL);
}
