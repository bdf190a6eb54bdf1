#include "server/store/slow_games.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/tournament/crosstable.h"
#include "server/store/chat.h"

static const struct column COLUMNS[] = {
    START_COLUMNS,
    POSITION_COLUMNS(struct game_row),
    GAME_COLUMN("flags", snapshot.flags),
    GAME_COLUMN("deadline", info.deadline_ms),
    GAME_COLUMN("mover", mover),
    GAME_COLUMN("days_off", allows_days_off),
};
static const struct layout SLOW = {"slow_games", COLUMNS, COUNT_OF(COLUMNS)};

#define OF_ACCOUNT "WHERE player1 = '#' || ?1 OR player2 = '#' || ?1"

void slow_game_insert(struct db *db, const struct game_row *row, const struct match *match)
{
    uint8_t storage[SNAPSHOT_BYTES(GAME_MAX_MOVES)];
    struct game_row whole = *row;
    whole.snapshot = snapshot_take(match, 0, 0, storage);
    whole.mover = (uint8_t)match_turn(match).seat;
    whole.allows_days_off = match->policy->allows_days_off;
    row_insert(db, &SLOW, &whole);
}

void slow_game_update(struct db *db, const struct stored_game *game)
{
    uint8_t storage[SNAPSHOT_BYTES(GAME_MAX_MOVES)];
    const struct snapshot now = snapshot_take(&game->match, 0, 0, storage);
    if (!db_run(db,
                "UPDATE slow_games SET moves = ?, choices = ?, time1 = ?, time2 = ?, flags = ?,"
                " deadline = ?, mover = ? WHERE id = ?",
                DB_WITH(DB_BLOB(now.moves.bytes, now.moves.length),
                        DB_BLOB(now.choices.bytes, now.choices.length),
                        DB_INT(now.left_ms[SEAT_FIRST]), DB_INT(now.left_ms[SEAT_SECOND]),
                        DB_INT(now.flags), DB_INT(game->info.deadline_ms),
                        DB_INT(match_turn(&game->match).seat), DB_INT(game->match.id))))
        db_fail(db, "game %jd is missing", (intmax_t)game->match.id);
}

bool slow_game_find_row(struct db *db, int64_t id, struct game_row *row)
{
    return game_row_find(db, &SLOW, id, row);
}

void slow_game_delete(struct db *db, int64_t id)
{
    db_run(db, "DELETE FROM slow_games WHERE id = ?", DB_WITH(DB_INT(id)));
}

static bool restore(struct db *db, struct game_row *row, struct stored_game *game)
{
    if (!game_row_start(row, game))
        return false;
    if (game->match.terms.time.is_slow && db_is_plausible(game->info.deadline_ms))
        return game_continue(db, game, &row->snapshot, game->info.started_s);
    game_info_free(&game->info);
    return false;
}

bool slow_game_load(struct db *db, int64_t id, struct stored_game *game)
{
    struct game_row row = {0};
    if (!game_row_find(db, &SLOW, id, &row))
        return false;
    if (restore(db, &row, game))
        return true;
    db_fail(db, "game %jd doesn't replay under its rules", (intmax_t)id);
    return false;
}

static size_t load_all(struct db *db, sqlite3_stmt *query, struct stored_game *games, size_t limit)
{
    size_t count = 0;
    for (struct game_row row = {0}; count < limit && row_next(db, &SLOW, query, &row);
         row = (struct game_row){0})
        count += restore(db, &row, &games[count]);
    return count;
}

size_t slow_games_load_due(struct db *db, int64_t now_ms, struct stored_game *games, size_t limit)
{
    return load_all(
        db, row_select(db, &SLOW, "WHERE deadline <= ? ORDER BY deadline", DB_WITH(DB_INT(now_ms))),
        games, limit);
}

size_t slow_games_load_held(struct db *db, int64_t account, struct stored_game *games, size_t limit)
{
    return load_all(db, row_select(db, &SLOW, "WHERE " SLOW_GAME_IS_HELD, DB_WITH(DB_INT(account))),
                    games, limit);
}

size_t slow_games_load_decided(struct db *db, int64_t tournament, struct stored_game *games,
                               size_t limit)
{
    return load_all(db,
                    row_select(db, &SLOW,
                               "WHERE id IN (SELECT game FROM pairings"
                               " WHERE tournament = ? AND outcome1 != ?)",
                               DB_WITH(DB_INT(tournament), DB_INT(OUTCOME_PENDING))),
                    games, limit);
}

int64_t slow_games_next_deadline(struct db *db, int64_t after_ms)
{
    sqlite3_stmt *row =
        db_row(db, "SELECT deadline FROM slow_games WHERE deadline > ? ORDER BY deadline",
               DB_WITH(DB_INT(after_ms)));
    return row && db_is_plausible(sqlite3_column_int64(row, 0)) ? sqlite3_column_int64(row, 0)
                                                                : NEVER;
}

int64_t slow_games_count(struct db *db, int64_t account)
{
    return db_integer(db, "SELECT count(*) FROM slow_games " OF_ACCOUNT, DB_WITH(DB_INT(account)));
}

static int by_urgency(const void *left, const void *right)
{
    const struct slow_summary *a = left, *b = right;
    if (a->is_their_turn != b->is_their_turn)
        return a->is_their_turn ? -1 : 1;
    if (a->deadline_ms != b->deadline_ms)
        return a->deadline_ms < b->deadline_ms ? -1 : 1;
    return (a->game.id > b->game.id) - (a->game.id < b->game.id);
}

struct slow_summary *slow_games_list(struct db *db, int64_t account, size_t *count)
{
    size_t capacity = (size_t)slow_games_count(db, account);
    struct slow_summary *list = xcalloc(capacity, sizeof *list);
    sqlite3_stmt *query = row_select(db, &SLOW, OF_ACCOUNT, DB_WITH(DB_INT(account)));
    *count = 0;
    for (struct game_row row = {0}; *count < capacity && row_next(db, &SLOW, query, &row);
         row = (struct game_row){0}) {
        enum seat seat =
            game_info_seat_of(&row.info, account) == SEAT_FIRST ? SEAT_FIRST : SEAT_SECOND;
        struct slow_summary *summary = &list[*count];
        *summary = (struct slow_summary){.seat = seat,
                                         .is_their_turn = row.mover == seat,
                                         .deadline_ms = row.info.deadline_ms,
                                         .offer = snapshot_offer(&row.snapshot, seat_other(seat)),
                                         .unread = chat_count_waiting(db, row.id, seat)};
        *count += game_row_summarise(&row, &summary->game) && db_is_plausible(summary->deadline_ms);
    }
    qsort(list, *count, sizeof *list, by_urgency);
    return list;
}
