#include <math.h>
#include <string.h>

#include "server/store/glicko.h"
#include "server/store/schema.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

SUITE(store, .fini = end_test);

static const char *const STEPS[] = {
    "CREATE TABLE t (a); INSERT INTO t VALUES (7)",
    "ALTER TABLE t ADD COLUMN b DEFAULT 1",
    "UPDATE t SET b = b + a",
    "DELETE FROM t; this is no SQL",
};

static struct problem problem;

static struct db *open_at(const char *path, int version)
{
    return schema_open(path, &(struct schema){STEPS, version}, SYNC_NORMAL, &problem);
}

static const char *new_path(void)
{
    return format("%s/" DATABASE_FILE, scratch_folder());
}

Test(store, each_migration_runs_once_and_in_order)
{
    const char *path = new_path();
    db_close(open_at(path, 1));
    db_close(open_at(path, 3));
    struct db *db = open_at(path, 3);
    expect_number(db_integer(db, "SELECT b FROM t", NULL), 8);
    expect_number(db_integer(db, "PRAGMA user_version", NULL), 3);
    db_close(db);
}

Test(store, a_failed_migration_leaves_the_old_version_whole)
{
    const char *path = new_path();
    db_close(open_at(path, 1));
    CHECK(!open_at(path, 4));
    struct db *db = open_at(path, 1);
    expect_number(db_integer(db, "SELECT sum(a) FROM t", NULL), 7);
    expect_number(db_integer(db, "SELECT count(*) FROM pragma_table_info('t')", NULL), 1);
    db_close(db);
}

Test(store, a_newer_file_is_refused_even_if_only_its_log_says_so)
{
    const char *path = new_path();
    db_close(open_at(path, 3));
    size_t length, length_after;
    const char *before = read_file(path, &length);
    CHECK(!open_at(path, 2));
    expect_text(problem.text, "... is from a newer inarowd (schema version 3; ...");
    const char *after = read_file(path, &length_after);
    CHECK(length == length_after && memcmp(before, after, length) == 0);
}

/* No crash of the process could show it: only a power cut loses what was never synced. */
Test(store, full_durability_syncs_each_commit)
{
    enum { SQLITE_SYNCS_AT_CHECKPOINTS = 1, SQLITE_SYNCS_EACH_COMMIT = 2 };
    for (enum durability durability = SYNC_FULL; durability <= SYNC_NORMAL; durability++) {
        struct db *db = schema_open(new_path(), &SCHEMA, durability, &problem);
        expect_number(db_integer(db, "PRAGMA synchronous", NULL),
                      durability == SYNC_FULL ? SQLITE_SYNCS_EACH_COMMIT
                                              : SQLITE_SYNCS_AT_CHECKPOINTS);
        db_close(db);
    }
}

Test(store, nothing_after_an_error_is_committed)
{
    struct db *db = open_at(new_path(), 1);
    db_script(db, "PRAGMA max_page_count = 4");
    db_run(db, "BEGIN", NULL);
    db_run(db, "INSERT INTO t VALUES (1)", NULL);
    db_run(db, "INSERT INTO t VALUES (zeroblob(100000))", NULL);
    db_run(db, "INSERT INTO t VALUES (2)", NULL);
    db_run(db, "COMMIT", NULL);
    CHECK(db_take_error(db, &problem));
    expect_number(db_integer(db, "SELECT count(*) FROM t", NULL), 1);
    db_close(db);
}

static bool is_near(double actual, double expected, double tolerance)
{
    return fabs(actual - expected) < tolerance;
}

Test(store, glickmans_worked_example)
{
    const struct encounter games[] = {{{1400, 30, 0}, 1}, {{1550, 100, 0}, 0}, {{1700, 300, 0}, 0}};
    struct rating after = glicko_period((struct rating){1500, 200, 0.06}, games, 3, 0.5, 1);
    CHECK(is_near(after.value, 1464.0507, 1e-4));
    CHECK(is_near(after.deviation, 151.5165, 1e-4));
    CHECK(is_near(after.volatility, 0.05999598, 1e-8));
}

Test(store, two_new_players_part_as_they_would_on_lichess)
{
    struct rating winner = rating_after_game(NEW_RATING, (struct encounter){NEW_RATING, 1});
    struct rating loser = rating_after_game(NEW_RATING, (struct encounter){NEW_RATING, 0});
    CHECK(is_near(winner.value, 1741.48, 0.005) && is_near(winner.deviation, 396.69, 0.005));
    CHECK(is_near(loser.value, 1258.52, 0.005) && is_near(loser.deviation, 396.69, 0.005));
}

Test(store, a_years_rest_makes_a_settled_rating_provisional_again)
{
    const struct rating settled = {1800, 60, 0.06};
    CHECK(is_near(rating_after_rest(settled, 365).deviation, 110, 0.01));
    CHECK(!rating_is_provisional(rating_after_rest(settled, 300)));
    CHECK(is_near(rating_after_rest(settled, 1e6).deviation, 500, 1e-9));
}
