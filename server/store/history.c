#include "server/store/history.h"

#include "server/store/db.h"

/*
 * A game is filed under each scope in which it can be listed (the column `shelf`), so that any page
 * is one range of the index: "" for games in no room, and otherwise its room's word and this.
 */
#define ALL_ROOMS " "

static void add(struct db *db, const char *player, const char *scope, int64_t game)
{
    db_run(db, "INSERT OR IGNORE INTO history (player, shelf, game) VALUES (?, ?, ?)",
           DB_WITH(DB_TEXT(player), DB_TEXT(scope), DB_INT(game)));
}

void history_add(struct db *db, const char *player, const char *room, int64_t game)
{
    add(db, player, room, game);
    if (room[0])
        add(db, player, ALL_ROOMS, game);
}

void history_remove(struct db *db, const char *player, const char *room, int64_t game)
{
    db_run(db, "DELETE FROM history WHERE player = ? AND shelf IN (?, ?) AND game = ?",
           DB_WITH(DB_TEXT(player), DB_TEXT(room), DB_TEXT(ALL_ROOMS), DB_INT(game)));
}

static sqlite3_stmt *query_room(struct db *db, const struct history_query *query)
{
    return db_query(db,
                    "SELECT id FROM games WHERE room = ? AND room <> '' AND id < ?"
                    " AND EXISTS (SELECT 1 FROM history WHERE player IN (player1, player2)"
                    "  AND shelf = room AND game = id) ORDER BY id DESC LIMIT ?",
                    DB_WITH(DB_TEXT(query->room), DB_INT(query->before), DB_INT(query->limit)));
}

void history_list(struct db *db, const struct history_query *query,
                  void (*found)(struct db *db, int64_t game, void *context), void *context)
{
    sqlite3_stmt *row =
        !query->player
            ? query_room(db, query)
            : db_query(db,
                       "SELECT game FROM history WHERE player = ?1 AND shelf = ?2 AND game < ?4 "
                       "UNION ALL"
                       " SELECT game FROM history WHERE player = ?1 AND shelf = ?3 AND game < ?4"
                       " ORDER BY 1 DESC LIMIT ?5",
                       DB_WITH(DB_TEXT(query->player), DB_TEXT(query->room),
                               DB_TEXT(query->with_all_rooms ? ALL_ROOMS : NULL),
                               DB_INT(query->before), DB_INT(query->limit)));
    while (db_next(db, row))
        found(db, sqlite3_column_int64(row, 0), context);
}

int history_after(struct db *db, const char *player, int64_t after, int limit, int64_t games[])
{
    sqlite3_stmt *row =
        db_query(db,
                 "SELECT game FROM history WHERE player = ?1 AND shelf = '' AND game > ?3 UNION ALL"
                 " SELECT game FROM history WHERE player = ?1 AND shelf = ?2 AND game > ?3"
                 " ORDER BY 1",
                 DB_WITH(DB_TEXT(player), DB_TEXT(ALL_ROOMS), DB_INT(after)));
    int count = 0;
    while (count < limit && db_next(db, row))
        games[count++] = sqlite3_column_int64(row, 0);
    return count;
}
