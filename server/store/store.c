#include "server/store/store.h"

#include <stdlib.h>
#include <utlist.h>

#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "server/loop/later.h"
#include "server/loop/log.h"
#include "server/loop/stats.h"
#include "server/loop/timer.h"
#include "server/loop/worker.h"
#include "server/store/commit_delay.h"
#include "server/store/counters.h"
#include "server/store/db.h"

/* So that a flood of lists can't hold up the moves. */
enum { READS_IN_A_BATCH = 8 };

/* Belongs to the store's thread from when it is submitted until it is done. */
struct batch {
    struct task task;
    struct db *db;
    struct job *writes;
    struct job *reads;
    bool committed;
    bool has_bad_job;
    int64_t commit_us;
    struct problem error; /* the latest */
    struct problem bad_job_error;
};

struct store {
    struct worker *worker;
    struct later start;
    struct job *writes; /* waiting for the next batch */
    struct job *reads;
    struct commit_delay delay;
    struct timer gathering; /* set while the first of `writes` waits for others */
    bool is_running;
    bool is_failing;
    int64_t last_failure_ms;
    struct batch batch;
};

/*
 * When a commit fails at its sync, the whole transaction is in the log already, and a restart after
 * a crash would find it there. Another write lands on top of it, even if that can't be synced
 * either. The exception is an empty log, whose header is synced first; that one can be cut short.
 */
static void erase_failed_commit(struct db *db)
{
    struct problem unused;
    int64_t count = counter_get(db, "failed commits");
    db_end_queries(db); /* or the write would not commit until they ended */
    counter_set(db, "failed commits", count + 1);
    if (db_take_error(db, &unused))
        db_truncate_log(db);
}

/* Takes the job out of the batch, with those that share its fate. */
static void exclude(struct batch *batch, struct job *job)
{
    while (job->needs_previous && job != batch->writes)
        job = job->prev;
    do {
        job->succeeded = false;
        job = job->next;
    } while (job && job->needs_previous);
}

/* Returns false if a job had to be excluded, and the transaction was rolled back. */
static bool run_writes(struct batch *batch)
{
    struct job *job;
    db_run(batch->db, "BEGIN IMMEDIATE", NULL);
    for (job = batch->writes; job && !db_failure(batch->db); job = job->next) {
        if (job->succeeded)
            job->run(job, batch->db);
        if (db_failure(batch->db) == DB_BAD_DATA) {
            batch->has_bad_job = db_take_error(batch->db, &batch->bad_job_error);
            exclude(batch, job);
            return false;
        }
    }
    return true;
}

static void commit(struct batch *batch)
{
    int64_t start_us = monotonic_us();
    struct job *job;
    DL_FOREACH (batch->writes, job)
        job->succeeded = true;
    /* Starting again is rare, and a savepoint for each job would cost every move. */
    batch->has_bad_job = false;
    while (!run_writes(batch))
        continue;
    db_end_queries(batch->db);
    bool reached_commit = !db_failure(batch->db);
    db_run(batch->db, "COMMIT", NULL);
    batch->committed = !db_take_error(batch->db, &batch->error);
    if (reached_commit && !batch->committed)
        erase_failed_commit(batch->db);
    batch->commit_us = monotonic_us() - start_us;
}

static void run_batch(struct task *task)
{
    struct batch *batch = CONTAINER_OF(task, struct batch, task);
    if (batch->writes)
        commit(batch);
    struct job *job;
    DL_FOREACH (batch->reads, job) {
        job->run(job, batch->db);
        job->succeeded = !db_take_error(batch->db, &batch->error);
    }
}

static void note_commit(struct store *store)
{
    const struct batch *batch = &store->batch;
    histogram_add(&stats.commit_time, batch->commit_us);
    if (batch->has_bad_job)
        log_error("a change was refused, as its data is damaged: %s", batch->bad_job_error.text);
    if (!batch->committed) {
        stats.failed_commits++;
        store->last_failure_ms = now_ms();
    }
    if (!batch->committed && !store->is_failing)
        log_error("cannot write to the database, so moves are refused: %s", batch->error.text);
    if (batch->committed && store->is_failing)
        log_info("the database can be written again");
    store->is_failing = !batch->committed;
}

static void finish_batch(struct task *task)
{
    struct store *store = CONTAINER_OF(task, struct store, batch.task);
    struct batch *batch = &store->batch;
    if (batch->writes)
        note_commit(store);

    struct job *job, *next;
    DL_FOREACH_SAFE (batch->writes, job, next)
        job->done(job, batch->committed && job->succeeded);
    DL_FOREACH_SAFE (batch->reads, job, next) {
        if (!job->succeeded)
            log_error("cannot read the database: %s", batch->error.text);
        job->done(job, job->succeeded);
    }
    store->is_running = false;
    later_schedule(&store->start, PHASE_COMMIT);
}

static void start_batch(struct later *later)
{
    struct store *store = CONTAINER_OF(later, struct store, start);
    struct batch *batch = &store->batch;
    if (store->is_running || store->gathering.handle || store_is_idle(store))
        return;
    const struct job *counted;
    int64_t write_count;
    DL_COUNT(store->writes, counted, write_count);
    commit_delay_note_batch(&store->delay, write_count, now_ms());

    batch->writes = store->writes;
    store->writes = NULL;
    batch->reads = NULL;
    for (int i = 0; i < READS_IN_A_BATCH && store->reads; i++) {
        struct job *job = store->reads;
        DL_DELETE(store->reads, job);
        DL_APPEND(batch->reads, job);
    }
    store->is_running = true;
    worker_submit(store->worker, &batch->task);
}

static void end_gathering(struct timer *timer)
{
    later_schedule(&CONTAINER_OF(timer, struct store, gathering)->start, PHASE_COMMIT);
}

struct store *store_new(struct db *db, int32_t max_delay_us)
{
    struct store *store = xcalloc(1, sizeof *store);
    store->worker = worker_new("store", 0);
    store->start.run = start_batch;
    store->delay.max_us = max_delay_us;
    store->gathering.fire = end_gathering;
    store->last_failure_ms = INT64_MIN;
    store->batch = (struct batch){.task = {.run = run_batch, .done = finish_batch}, .db = db};
    return store;
}

void store_free(struct store *store)
{
    later_cancel(&store->start);
    timer_stop(&store->gathering);
    struct job *job, *next;
    DL_FOREACH_SAFE (store->writes, job, next) /* from a start-up that failed */
        job->done(job, false);
    worker_free(store->worker);
    free(store);
}

void store_write(struct store *store, struct job *job)
{
    int32_t delay_us = store->writes ? 0 : commit_delay_us(&store->delay, now_ms());
    if (delay_us > 0)
        timer_set_brief(&store->gathering, delay_us);
    DL_APPEND(store->writes, job);
    later_schedule(&store->start, PHASE_COMMIT);
}

void store_read(struct store *store, struct job *job)
{
    DL_APPEND(store->reads, job);
    later_schedule(&store->start, PHASE_COMMIT);
}

bool store_is_idle(const struct store *store)
{
    return !store->is_running && !store->writes && !store->reads;
}

bool store_has_worked_for(const struct store *store, int64_t duration_ms)
{
    return store->last_failure_ms <= now_ms() - duration_ms;
}

bool store_is_failing(const struct store *store)
{
    return store->is_failing;
}

bool refuse_storage(struct refusal *refusal)
{
    return refuse(refusal, ERROR_STORAGE,
                  "The server can't use its storage just now, so nothing changed; try again soon.");
}
