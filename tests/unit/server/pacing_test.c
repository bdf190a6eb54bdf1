/* What the server holds back under load, so that more can share a commit or a write. */
#include "server/loop/later.h"
#include "server/store/commit_delay.h"
#include "server/store/schema.h"
#include "server/store/store.h"
#include "tests/fake/world.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

SUITE(pacing, .fini = end_test);

enum { MAX_DELAY_US = 1500, CROWD = 100 };

Test(pacing, only_a_pile_of_writes_delays_commits_and_only_for_a_while)
{
    struct commit_delay delay = {.max_us = MAX_DELAY_US};
    int64_t now = 1000;
    for (int i = 0; i < 1000; i++)
        commit_delay_note_batch(&delay, 1 + i % 8, now++);
    expect_number(commit_delay_us(&delay, now), 0);

    commit_delay_note_batch(&delay, 10, now);
    expect_number(commit_delay_us(&delay, now), 100);
    commit_delay_note_batch(&delay, 12, now);
    expect_number(commit_delay_us(&delay, now), 300);
    commit_delay_note_batch(&delay, 5000, now);
    expect_number(commit_delay_us(&delay, now), MAX_DELAY_US);
    expect_number(commit_delay_us(&delay, now + 3000), MAX_DELAY_US / 2);
    expect_number(commit_delay_us(&delay, now + 6000), 0);
}

static int finished;

static void write_nothing(struct job *job, struct db *db)
{
    (void)job, (void)db;
}

static void count_job(struct job *job, bool succeeded)
{
    (void)job;
    finished += succeeded;
}

/* Returns how many were committed with no time passing. */
static int write_at_once(struct store *store, struct job *jobs, int count)
{
    finished = 0;
    for (int i = 0; i < count; i++) {
        jobs[i] = (struct job){.run = write_nothing, .done = count_job};
        store_write(store, &jobs[i]);
    }
    world_settle();
    return finished;
}

Test(pacing, the_delay_runs_from_the_first_write_and_later_ones_join_it)
{
    struct problem problem;
    struct db *db = schema_open(":memory:", &SCHEMA, SYNC_FULL, &problem);
    struct store *store = store_new(db, MAX_DELAY_US);
    struct job jobs[CROWD];
    expect_number(write_at_once(store, jobs, 1), 1);
    expect_number(write_at_once(store, jobs, CROWD), CROWD);

    expect_number(write_at_once(store, jobs, 1), 0);
    world_advance(1);
    expect_number(write_at_once(store, jobs + 1, 1), 0);
    world_advance(1);
    expect_number(finished, 2);

    world_advance(6000);
    expect_number(write_at_once(store, jobs, 1), 1);
    store_free(store);
    db_close(db);
}

static void count_echo(struct later *later)
{
    (void)later;
    finished++;
}

static void schedule_echoes(struct later *echoes, int count)
{
    finished = 0;
    for (int i = 0; i < count; i++) {
        echoes[i] = (struct later){.run = count_echo};
        later_schedule(&echoes[i], PHASE_ECHO);
    }
}

Test(pacing, a_few_echoes_leave_at_once)
{
    struct later echoes[20];
    schedule_echoes(echoes, 20);
    world_settle();
    expect_number(finished, 20);
}

/* An echo's age is by the real clock, so a slow machine may send them early, but never late. */
Test(pacing, the_echoes_of_a_rush_let_the_loop_sleep_and_leave_when_it_ends)
{
    struct later echoes[CROWD];
    later_run();
    schedule_echoes(echoes, CROWD);
    later_run();
    CHECK(!later_is_pending());

    later_schedule(&echoes[0], PHASE_OUTPUT);
    later_run();
    CHECK(!echoes[0].prev);

    world_advance(10);
    expect_number(finished, CROWD);
}
