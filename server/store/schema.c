#include "server/store/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "server/loop/log.h"

enum { APPLICATION_ID = 0x696e6172 /* "inar" */ };

/* Checking every page takes time in proportion to the file, and start-up must not. */
enum { FULL_CHECK_MAX_BYTES = 16 * 1024 * 1024 };

/* Columns that end in 1 and 2 are those of the first and the second seat. */
#define GAME_COLUMNS                                                                               \
    "id INTEGER PRIMARY KEY, terms TEXT NOT NULL, room TEXT NOT NULL, started INTEGER NOT NULL,"   \
    "name1 TEXT NOT NULL, player1 TEXT NOT NULL, token1 BLOB NOT NULL, bot1 INTEGER NOT NULL,"     \
    "name2 TEXT NOT NULL, player2 TEXT NOT NULL, token2 BLOB NOT NULL, bot2 INTEGER NOT NULL"

static const char *const MIGRATIONS[] = {
    "CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;"

    "CREATE TABLE open_games (" GAME_COLUMNS ");"
    "CREATE INDEX open_games_by_player1 ON open_games (player1);"
    "CREATE INDEX open_games_by_player2 ON open_games (player2);"
    "CREATE TABLE parked (game INTEGER PRIMARY KEY, moves BLOB NOT NULL, choices BLOB NOT NULL,"
    "  time1 INTEGER NOT NULL, time2 INTEGER NOT NULL, flags INTEGER NOT NULL,"
    "  adjourned INTEGER NOT NULL);"
    "CREATE INDEX parked_by_age ON parked (adjourned);"
    "CREATE TABLE journal (entry INTEGER PRIMARY KEY, game INTEGER NOT NULL,"
    "  kept INTEGER NOT NULL, moves BLOB NOT NULL, choices BLOB NOT NULL,"
    "  time1 INTEGER NOT NULL, time2 INTEGER NOT NULL, flags INTEGER NOT NULL,"
    "  adjourned INTEGER NOT NULL);"

    "CREATE TABLE games (" GAME_COLUMNS ", moves BLOB NOT NULL, choices BLOB NOT NULL,"
    "  time1 INTEGER NOT NULL, time2 INTEGER NOT NULL, result TEXT NOT NULL, reason TEXT NOT NULL,"
    "  ended INTEGER NOT NULL, wins1 INTEGER NOT NULL, wins2 INTEGER NOT NULL,"
    "  draws INTEGER NOT NULL, rating1 INTEGER NOT NULL, rating2 INTEGER NOT NULL,"
    "  provisional INTEGER NOT NULL);"
    "CREATE TABLE history (player TEXT, shelf TEXT, game INTEGER,"
    "  PRIMARY KEY (player, shelf, game)) WITHOUT ROWID;"
    "CREATE TABLE scores (low TEXT, high TEXT, rule TEXT, low_wins INTEGER NOT NULL,"
    "  high_wins INTEGER NOT NULL, draws INTEGER NOT NULL,"
    "  PRIMARY KEY (low, high, rule)) WITHOUT ROWID;"

    "CREATE TABLE accounts (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE,"
    "  name TEXT NOT NULL, password TEXT NOT NULL, created INTEGER NOT NULL);"
    "CREATE TABLE tokens (id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE,"
    "  account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE);"
    "CREATE INDEX tokens_by_account ON tokens (account);"
    "CREATE TABLE ratings (account INTEGER REFERENCES accounts ON DELETE CASCADE, rule TEXT,"
    "  rating REAL NOT NULL, deviation REAL NOT NULL, volatility REAL NOT NULL,"
    "  provisional INTEGER NOT NULL, games INTEGER NOT NULL, updated INTEGER NOT NULL,"
    "  PRIMARY KEY (account, rule)) WITHOUT ROWID;"
    "CREATE INDEX ratings_by_rank ON ratings (rule, provisional, rating DESC);"
    "CREATE TABLE bans (target TEXT PRIMARY KEY) WITHOUT ROWID;",

    "ALTER TABLE journal ADD COLUMN spent INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE journal ADD COLUMN running INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE parked ADD COLUMN spent INTEGER NOT NULL DEFAULT 0;"
    "CREATE INDEX games_by_room ON games (room, id) WHERE room <> '';"
    "CREATE TABLE aborts (account INTEGER PRIMARY KEY, seat INTEGER NOT NULL,"
    "  count INTEGER NOT NULL, latest INTEGER NOT NULL);"
    "CREATE INDEX games_by_end ON games (room, ended);"
    "CREATE TABLE rated_games (game INTEGER PRIMARY KEY,"
    "  rating1 REAL NOT NULL, deviation1 REAL NOT NULL, volatility1 REAL NOT NULL,"
    "  rating2 REAL NOT NULL, deviation2 REAL NOT NULL, volatility2 REAL NOT NULL);"
    "CREATE TABLE tournaments (id INTEGER PRIMARY KEY ON CONFLICT REPLACE, title TEXT NOT NULL,"
    "  organiser INTEGER NOT NULL, organiser_name TEXT NOT NULL, room TEXT NOT NULL,"
    "  terms TEXT NOT NULL, system TEXT NOT NULL, status INTEGER NOT NULL,"
    "  early_end INTEGER NOT NULL, cycles INTEGER NOT NULL, rounds INTEGER NOT NULL,"
    "  round INTEGER NOT NULL, players INTEGER NOT NULL, pause INTEGER NOT NULL,"
    "  noshow INTEGER NOT NULL, starts INTEGER NOT NULL, created INTEGER NOT NULL,"
    "  began INTEGER NOT NULL, closed INTEGER NOT NULL);"
    "CREATE INDEX tournaments_by_room ON tournaments (room);"
    "CREATE INDEX tournaments_unclosed ON tournaments (id) WHERE closed = 0;"
    "CREATE TABLE participants (tournament INTEGER, number INTEGER, name TEXT NOT NULL,"
    "  account INTEGER NOT NULL, rating INTEGER NOT NULL, status INTEGER NOT NULL,"
    "  since_round INTEGER NOT NULL,"
    "  PRIMARY KEY (tournament, number) ON CONFLICT REPLACE) WITHOUT ROWID;"
    "CREATE TABLE pairings (tournament INTEGER, position INTEGER, round INTEGER NOT NULL,"
    "  player1 INTEGER NOT NULL, player2 INTEGER NOT NULL, outcome1 INTEGER NOT NULL,"
    "  outcome2 INTEGER NOT NULL, game INTEGER NOT NULL,"
    "  PRIMARY KEY (tournament, position) ON CONFLICT REPLACE) WITHOUT ROWID;"
    "CREATE INDEX pairings_by_game ON pairings (game);"
    "CREATE TABLE entry_tokens (tournament INTEGER, key TEXT, name TEXT NOT NULL,"
    "  account INTEGER NOT NULL, hash BLOB NOT NULL, PRIMARY KEY (tournament, key)) WITHOUT ROWID;"
    "CREATE INDEX entry_tokens_by_account ON entry_tokens (account);"
    "CREATE TABLE slow_games (" GAME_COLUMNS ", moves BLOB NOT NULL, choices BLOB NOT NULL,"
    "  time1 INTEGER NOT NULL, time2 INTEGER NOT NULL, flags INTEGER NOT NULL,"
    "  deadline INTEGER NOT NULL, mover INTEGER NOT NULL, days_off INTEGER NOT NULL);"
    "CREATE INDEX slow_games_by_deadline ON slow_games (deadline);"
    "CREATE INDEX slow_games_by_player1 ON slow_games (player1);"
    "CREATE INDEX slow_games_by_player2 ON slow_games (player2);"
    "CREATE TABLE chat (game INTEGER, number INTEGER, seat INTEGER NOT NULL,"
    "  heard INTEGER NOT NULL, text TEXT NOT NULL, PRIMARY KEY (game, number)) WITHOUT ROWID;"
    "CREATE TABLE days_off (account INTEGER PRIMARY KEY, year INTEGER NOT NULL,"
    "  used INTEGER NOT NULL, until INTEGER NOT NULL);"
    "CREATE TABLE offers (id INTEGER PRIMARY KEY,"
    "  account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,"
    "  target INTEGER REFERENCES accounts ON DELETE CASCADE,"
    "  expires INTEGER NOT NULL, terms TEXT NOT NULL);"
    "CREATE TABLE short_lived (number INTEGER PRIMARY KEY, game INTEGER NOT NULL,"
    "  ended INTEGER NOT NULL);",
};

const struct schema SCHEMA = {MIGRATIONS, COUNT_OF(MIGRATIONS)};

static bool passes(struct db *db, const char *pragma)
{
    sqlite3_stmt *row = db_row(db, pragma, NULL);
    return !row || strcmp(db_text(row, 0), "ok") == 0;
}

/* Fails the database if its tables are damaged. Returns whether its indexes agree with them. */
static bool check_pages(struct db *db, int64_t version)
{
    int64_t size =
        db_integer(db, "PRAGMA page_count", NULL) * db_integer(db, "PRAGMA page_size", NULL);
    /* A game could never end if its entry in an index of this table were wrong. */
    if (size > FULL_CHECK_MAX_BYTES)
        return version == 0 || passes(db, "PRAGMA integrity_check(open_games)");
    if (passes(db, "PRAGMA integrity_check(1)"))
        return true;
    if (!passes(db, "PRAGMA quick_check(1)"))
        db_fail(db, "its pages fail SQLite's check");
    return false;
}

/* Only reads. Returns the file's version, which is 0 for a new one, or -1 to refuse it. */
static int inspect(struct db *db, const char *path, int newest, bool *needs_reindex,
                   struct problem *problem)
{
    int64_t application = db_integer(db, "PRAGMA application_id", NULL);
    int64_t version = db_integer(db, "PRAGMA user_version", NULL);
    bool is_new = !db_integer(db, "SELECT count(*) FROM sqlite_schema", NULL) && !version;
    *needs_reindex = version <= newest && !check_pages(db, version);

    if (db_take_error(db, problem))
        problem_set(problem, "%s is damaged or unreadable (%s); restore a backup, or move it away",
                    path, problem->text);
    else if (!is_new && (application != APPLICATION_ID || version < 1))
        problem_set(problem, "%s is not an inarow database; move it away, or use another --data",
                    path);
    else if (version > newest)
        problem_set(problem,
                    "%s is from a newer inarowd (schema version %d; this one knows up to %d)", path,
                    (int)version, newest);
    else
        return (int)version;
    return -1;
}

/* All steps or none. */
static void migrate(struct db *db, const struct schema *schema, int version)
{
    db_script(db, "BEGIN IMMEDIATE");
    for (; version < schema->version; version++)
        db_script(db, schema->migrations[version]);
    char *stamp = xasprintf("PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
                            APPLICATION_ID, version);
    db_script(db, stamp);
    free(stamp);
}

struct db *schema_open(const char *path, const struct schema *schema, enum durability durability,
                       struct problem *problem)
{
    struct db *db = db_open(path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, problem);
    if (!db)
        return NULL;
    /* Closing would otherwise fold a left-over log into a file that we have refused. */
    sqlite3_db_config(db_handle(db), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);

    bool needs_reindex;
    int version = inspect(db, path, schema->version, &needs_reindex, problem);
    if (version >= 0) {
        if (sqlite3_db_readonly(db_handle(db), "main") == 1)
            db_fail(db, "the file is read-only");
        db_script(db, "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON;"
                      "PRAGMA secure_delete = FAST; PRAGMA temp_store = MEMORY");
        /* An outside reader makes the log grow. This lets it shrink again afterwards. */
        db_script(db, "PRAGMA journal_size_limit = 8388608");
        /* The system caches the file too, so this need hold little more than a commit's pages. */
        db_script(db, "PRAGMA cache_size = -512");
        /* On macOS a plain fsync() leaves the data in the drive's cache. Others ignore this. */
        db_script(db, "PRAGMA fullfsync = ON");
        db_script(db, durability == SYNC_FULL ? "PRAGMA synchronous = FULL"
                                              : "PRAGMA synchronous = NORMAL");
        if (needs_reindex) {
            log_warning("an index of %s is damaged, so its indexes are being rebuilt", path);
            db_script(db, "REINDEX");
        }
        if (version < schema->version)
            migrate(db, schema, version);
        if (!db_take_error(db, problem))
            return db;
        problem_set(problem, "cannot write to %s: %s", path, problem->text);
    }
    db_close(db);
    return NULL;
}

/* Made under another name, so that no crash can leave an empty file under this one. */
static bool create(const char *path, const struct schema *schema, struct problem *problem)
{
    char *draft = xasprintf("%s.new", path);
    unlink(draft);
    struct db *db = db_open(draft, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, problem);
    bool created = db != NULL;
    if (db) {
        db_script(db, "PRAGMA journal_mode = MEMORY");
        migrate(db, schema, 0);
        if (db_take_error(db, problem))
            created = problem_set(problem, "cannot write to %s: %s", path, problem->text);
        db_close(db);
    }
    if (created && rename(draft, path) != 0)
        created = problem_set(problem, "cannot make %s: %s", path, strerror(errno));
    if (!created)
        unlink(draft);
    free(draft);
    return created;
}

bool schema_prepare_file(const char *path, const struct schema *schema, struct problem *problem)
{
    struct stat status;
    if (lstat(path, &status) != 0 && errno == ENOENT) {
        /* SQLite would take a log that has lost its database for this one's. */
        char *log = xasprintf("%s-wal", path);
        unlink(log);
        free(log);
        return create(path, schema, problem);
    }
    /* SQLite takes an empty file for a new database. */
    return stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > 0 ||
           problem_set(problem, "%s is empty; restore a backup, or remove it to start afresh",
                       path);
}

void schema_close(struct db *db)
{
    sqlite3_db_config(db_handle(db), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    db_close(db);
}

bool schema_found_damage(struct db *db, struct problem *problem)
{
    if (!db_take_error(db, problem))
        return false;
    problem_set(problem, "%s is damaged (%s); restore a backup, or move it away",
                sqlite3_db_filename(db_handle(db), "main"), problem->text);
    return true;
}

struct db *schema_open_to_read(const char *path, const struct schema *schema,
                               struct problem *problem)
{
    struct db *db = db_open(path, SQLITE_OPEN_READONLY, problem);
    if (!db)
        return NULL;
    int64_t version = db_integer(db, "PRAGMA user_version", NULL);
    if (db_take_error(db, problem))
        problem_set(problem, "cannot read %s: %s", path, problem->text);
    else if (version != schema->version)
        problem_set(
            problem, "%s has schema version %d, not %d; %s", path, (int)version, schema->version,
            version < schema->version ? "start this inarowd on it once" : "use a newer inarowd");
    else
        return db;
    db_close(db);
    return NULL;
}

bool schema_back_up(const char *path, const char *copy_path, struct problem *problem)
{
    /* Read-only, as only the server's connection may write or checkpoint. */
    struct db *db = db_open(path, SQLITE_OPEN_READONLY, problem);
    if (!db)
        return false;
    int fd = open(copy_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (fd < 0)
        db_fail(db, "%s", strerror(errno));
    /* To SQLite, names such as ":memory:" and "file:x" aren't those of files. */
    char *plain_path = xasprintf("%s%s", copy_path[0] == '/' ? "" : "./", copy_path);
    db_run(db, "VACUUM INTO ?", DB_WITH(DB_TEXT(plain_path)));
    free(plain_path);
    if (fd >= 0 && fsync(fd) != 0)
        db_fail(db, "%s", strerror(errno));

    bool failed = db_take_error(db, problem);
    db_close(db);
    if (fd >= 0) {
        close(fd);
        if (failed)
            unlink(copy_path);
    }
    return !failed || problem_set(problem, "cannot back up to %s: %s", copy_path, problem->text);
}
