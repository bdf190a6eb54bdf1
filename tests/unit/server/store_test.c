#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "server/store/glicko.h"
#include "server/store/schema.h"
#include "server/store/store.h"
#include "tests/fake/world.h"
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

/* SQLite gets these two in place of the C library's. */
static int syncs_until_failure = -1;

int fsync(int fd);
int fdatasync(int fd);

int fsync(int fd)
{
    (void)fd;
    if (syncs_until_failure != 0) {
        syncs_until_failure -= syncs_until_failure > 0;
        return 0;
    }
    errno = EIO;
    return -1;
}

int fdatasync(int fd)
{
    return fsync(fd);
}

static void insert_row(struct job *job, struct db *db)
{
    (void)job;
    db_run(db, "INSERT INTO bans (target) VALUES (hex(randomblob(20000)))", NULL);
}

static int acknowledged;

static void count_row(struct job *job, bool succeeded)
{
    (void)job;
    acknowledged += succeeded;
}

/* What a server would find if this process were killed now. */
static int64_t rows_after_a_crash(const char *path)
{
    const char *copy = new_path();
    static const char *const endings[] = {"", "-wal"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        size_t length;
        const char *bytes = read_file(format("%s%s", path, endings[i]), &length);
        write_file(format("%s%s", copy, endings[i]), bytes, length);
    }
    struct db *db = schema_open(copy, &SCHEMA, SYNC_NORMAL, &problem);
    CHECK(db, "%s", problem.text);
    int64_t rows = db_integer(db, "SELECT count(*) FROM bans", NULL);
    db_close(db);
    return rows;
}

/* With a log that is empty or not, and with each sync in turn as the first that fails. */
Test(store, a_change_that_was_refused_for_a_failing_sync_never_comes_true)
{
    int refused = 0;
    for (int scene = 0; scene < 8; scene++) {
        const char *path = new_path();
        struct db *db = schema_open(path, &SCHEMA, SYNC_FULL, &problem);
        struct store *store = store_new(db, 0);
        if (scene % 2)
            db_truncate_log(db);
        acknowledged = 0;
        syncs_until_failure = scene / 2;
        for (int i = 0; i < 2; i++) {
            struct job job = {.run = insert_row, .done = count_row};
            store_write(store, &job);
            world_settle();
            int left = syncs_until_failure;
            syncs_until_failure = -1;
            expect_number(rows_after_a_crash(path), acknowledged);
            syncs_until_failure = left;
        }
        refused += 2 - acknowledged;
        syncs_until_failure = -1;
        store_free(store);
        db_close(db);
    }
    CHECK(refused >= 6);
}

Test(store, the_log_shrinks_once_an_outside_reader_has_let_go)
{
    enum { MIB = 1024 * 1024 };
    const char *path = new_path();
    struct db *db = schema_open(path, &SCHEMA, SYNC_NORMAL, &problem);
    struct db *reader = db_open(path, SQLITE_OPEN_READONLY, &problem);
    db_script(reader, "BEGIN; SELECT count(*) FROM bans");
    struct stat log;
    for (int i = 0; i < 300; i++)
        insert_row(NULL, db);
    CHECK(stat(format("%s-wal", path), &log) == 0 && log.st_size > 12 * MIB);
    db_close(reader);
    for (int i = 0; i < 3; i++)
        insert_row(NULL, db);
    CHECK(stat(format("%s-wal", path), &log) == 0 && log.st_size <= 8 * MIB);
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

Test(store, one_game_moves_a_rating_by_700_at_most)
{
    const struct rating master = {2400, 50, 0.06};
    CHECK(rating_after_game(NEW_RATING, (struct encounter){master, 1}).value == 2200);
    const struct rating newcomer = {2400, 500, 0.09}, weak = {1200, 50, 0.06};
    CHECK(rating_after_game(newcomer, (struct encounter){weak, 0}).value == 1700);
}
