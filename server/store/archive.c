#include "server/store/archive.h"

#include "common/record/from_match.h"
#include "server/store/columns.h"
#include "server/store/games.h"

void archive_list(struct db *db, const struct archive_query *query,
                  void (*found)(struct db *db, int64_t game, void *context), void *context)
{
    int64_t until_s = query->after ? db_integer(db, "SELECT ended FROM games WHERE id = ?",
                                                DB_WITH(DB_INT(query->after)))
                                   : INT64_MAX;
    sqlite3_stmt *row =
        db_query(db,
                 "SELECT id FROM games WHERE room = ?1 AND ended BETWEEN ?2 AND ?3"
                 " AND (ended < ?3 OR id < ?4) ORDER BY ended DESC, id DESC LIMIT ?5",
                 DB_WITH(DB_TEXT(query->room), DB_INT(query->since_s), DB_INT(until_s),
                         DB_INT(query->after), DB_INT(query->limit)));
    while (db_next(db, row))
        found(db, sqlite3_column_int64(row, 0), context);
}

int64_t archive_next(struct db *db, int64_t after, int64_t since_s)
{
    return db_integer(db, "SELECT id FROM games WHERE id > ? AND ended >= ? ORDER BY id LIMIT 1",
                      DB_WITH(DB_INT(after), DB_INT(since_s)));
}

void archive_write_sgf(struct db *db, int64_t game, struct text *out)
{
    struct stored_game stored = {0};
    if (game_load(db, game, &stored) && match_is_over(&stored.match)) {
        struct record record;
        record_from_match(&record, &stored.match, (time_t)stored.info.started_s);
        record_add_occasion(&record, &stored.match);
        sqlite3_stmt *row = db_row(db, "SELECT title FROM tournaments WHERE id = ?",
                                   DB_WITH(DB_INT(stored.match.terms.fixture.tournament)));
        if (row)
            column_name(row, 0, record.occasion.event);
        record_write(out, &record, RECORD_SGF);
    }
    game_info_free(&stored.info);
}
