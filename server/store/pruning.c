#include "server/store/pruning.h"

#include "server/store/db.h"
#include "server/store/games.h"

enum { GAMES_A_STEP = 100 };

bool game_is_short_lived(const struct match *match)
{
    return match->result == RESULT_VOID && !match_both_acted(match);
}

/* Rows are numbered in the order in which their games ended, so the first is the next to go. */
static sqlite3_stmt *oldest_due(struct db *db, int64_t now_s)
{
    return db_row(db,
                  "SELECT number, game FROM short_lived"
                  " WHERE number = (SELECT min(number) FROM short_lived)"
                  " AND (ended <= ? OR number <= (SELECT max(number) FROM short_lived) - ?)",
                  DB_WITH(DB_INT(now_s - SHORT_LIVED_S), DB_INT(SHORT_LIVED_MAX)));
}

bool short_lived_are_due(struct db *db, int64_t now_s)
{
    return oldest_due(db, now_s) != NULL;
}

void short_lived_remove_due(struct db *db, int64_t now_s)
{
    sqlite3_stmt *row;
    for (int i = 0; i < GAMES_A_STEP && (row = oldest_due(db, now_s)); i++) {
        int64_t number = sqlite3_column_int64(row, 0);
        game_delete(db, sqlite3_column_int64(row, 1));
        db_run(db, "DELETE FROM short_lived WHERE number = ?", DB_WITH(DB_INT(number)));
    }
}

void short_lived_add(struct db *db, int64_t id, int64_t now_s)
{
    db_run(db, "INSERT INTO short_lived (game, ended) VALUES (?, ?)",
           DB_WITH(DB_INT(id), DB_INT(now_s)));
    short_lived_remove_due(db, now_s);
}

struct pruning pruning_step(struct db *db, struct pruning pruning)
{
    int64_t old[GAMES_A_STEP];
    int seen = 0, old_count = 0;
    sqlite3_stmt *row = db_query(db, "SELECT id, ended FROM games WHERE id > ? ORDER BY id LIMIT ?",
                                 DB_WITH(DB_INT(pruning.last_seen), DB_INT(GAMES_A_STEP)));
    for (; seen < GAMES_A_STEP && db_next(db, row); seen++) {
        pruning.last_seen = sqlite3_column_int64(row, 0);
        if (sqlite3_column_int64(row, 1) < pruning.ended_before_s)
            old[old_count++] = pruning.last_seen;
    }
    for (int i = 0; i < old_count; i++)
        game_delete(db, old[i]);
    pruning.removed += old_count;
    pruning.is_done = seen < GAMES_A_STEP;
    return pruning;
}
