#include "server/store/games.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/wire/terms_text.h"
#include "common/wire/words.h"
#include "server/store/chat.h"
#include "server/store/counters.h"
#include "server/store/history.h"
#include "server/store/slow_games.h"
#include "server/store/standings.h"

static const struct column OPEN_COLUMNS[] = {START_COLUMNS};
static const struct column PARKED_COLUMNS[] = {GAME_COLUMN("game", id),
                                               SNAPSHOT_COLUMNS(struct game_row)};
static const struct column FINISHED_COLUMNS[] = {
    START_COLUMNS,
    POSITION_COLUMNS(struct game_row),
    GAME_COLUMN("result", result),
    GAME_COLUMN("reason", reason),
    GAME_COLUMN("ended", info.ended_s),
    GAME_COLUMN("wins1", standing.wins[SEAT_FIRST]),
    GAME_COLUMN("wins2", standing.wins[SEAT_SECOND]),
    GAME_COLUMN("draws", standing.draws),
    GAME_COLUMN("rating1", standing.ratings[SEAT_FIRST]),
    GAME_COLUMN("rating2", standing.ratings[SEAT_SECOND]),
    GAME_COLUMN("provisional", provisional),
};

static const struct layout OPEN = {"open_games", OPEN_COLUMNS, COUNT_OF(OPEN_COLUMNS)};
static const struct layout PARKED = {"parked", PARKED_COLUMNS, COUNT_OF(PARKED_COLUMNS)};
static const struct layout FINISHED = {"games", FINISHED_COLUMNS, COUNT_OF(FINISHED_COLUMNS)};

void game_store_start(struct db *db, struct stored_game *game)
{
    struct text terms = {0};
    terms_write(&terms, &game->match.terms);
    struct game_row row = {.id = game->match.id, .terms = terms.bytes + 1, .info = game->info};
    memcpy(row.names, game->match.names, sizeof row.names);
    if (game->match.terms.time.is_slow)
        slow_game_insert(db, &row, &game->match);
    else
        row_insert(db, &OPEN, &row);
    text_free(&terms);
    standing_read(db, game_info_players(&game->info), &game->match, game->info.started_s);
}

void game_store_end(struct db *db, struct stored_game *game)
{
    struct match *match = &game->match;
    /* The start is taken from the database, where a token may have been revoked since. */
    struct game_row row = {0};
    if (!(match->terms.time.is_slow ? slow_game_find_row(db, match->id, &row)
                                    : game_row_find(db, &OPEN, match->id, &row))) {
        db_fail(db, "game %jd is missing", (intmax_t)match->id);
        return;
    }
    standing_count(db, game_info_players(&game->info), match, game->info.ended_s);

    uint8_t storage[SNAPSHOT_BYTES(GAME_MAX_MOVES)];
    row.snapshot = snapshot_take(match, 0, 0, storage);
    row.result = result_name(match->result);
    row.reason = reason_name(match->reason);
    row.info.ended_s = game->info.ended_s;
    row.standing = match->standing;
    row.provisional = match->standing.provisional[0] | match->standing.provisional[1] << 1;
    row_insert(db, &FINISHED, &row);
    game_info_free(&row.info);

    if (match->terms.time.is_slow)
        slow_game_delete(db, match->id);
    else
        db_run(db, "DELETE FROM open_games WHERE id = ?", DB_WITH(DB_INT(match->id)));
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        history_add(db, game->info.player_keys[seat], game->info.room, match->id);
}

void game_unpark(struct db *db, int64_t id)
{
    db_run(db, "DELETE FROM parked WHERE game = ?", DB_WITH(DB_INT(id)));
}

void game_park(struct db *db, int64_t id, const struct snapshot *snapshot)
{
    game_unpark(db, id);
    row_insert(db, &PARKED, &(struct game_row){.id = id, .snapshot = *snapshot});
}

static bool finish_from_row(const struct game_row *row, struct stored_game *game)
{
    struct match *match = &game->match;
    enum result result = result_parse(row->result);
    if (result == RESULT_OPEN || !db_is_plausible(row->standing.wins[SEAT_FIRST]) ||
        !db_is_plausible(row->standing.wins[SEAT_SECOND]) ||
        !db_is_plausible(row->standing.draws) || !snapshot_restore(&row->snapshot, match)) {
        game_info_free(&game->info);
        return false;
    }
    match->result = result;
    match->reason = reason_parse(row->reason);
    match->standing = row->standing;
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        match->standing.provisional[seat] = row->provisional >> seat & 1;
    return true;
}

/* The next game of a query of `parked`, with its row of `open_games`. Bad ones are passed over. */
static bool next_parked(struct db *db, sqlite3_stmt *query, struct stored_game *game)
{
    for (struct game_row row = {0}; row_next(db, &PARKED, query, &row); row = (struct game_row){0})
        if (game_row_find(db, &OPEN, row.id, &row) && game_row_start(&row, game) &&
            game_continue(db, game, &row.snapshot, row.snapshot.adjourned_s))
            return true;
    return false;
}

bool game_load(struct db *db, int64_t id, struct stored_game *game)
{
    struct game_row row = {0};
    bool is_finished = game_row_find(db, &FINISHED, id, &row);
    if (!is_finished && slow_game_load(db, id, game))
        return true;
    if (is_finished
            ? game_row_start(&row, game) && finish_from_row(&row, game)
            : next_parked(db, row_select(db, &PARKED, "WHERE game = ?", DB_WITH(DB_INT(id))), game))
        return true;
    if (is_finished || db_row(db, "SELECT 1 FROM parked WHERE game = ?", DB_WITH(DB_INT(id))))
        db_fail(db, "game %jd doesn't replay under its rules", (intmax_t)id);
    return false;
}

bool game_load_parked_of(struct db *db, int64_t account, struct stored_game *game)
{
    return next_parked(db,
                       row_select(db, &PARKED,
                                  "WHERE game IN (SELECT id FROM open_games"
                                  " WHERE player1 = '#' || ?1 OR player2 = '#' || ?1)",
                                  DB_WITH(DB_INT(account))),
                       game);
}

size_t games_load_parked_before(struct db *db, int64_t adjourned_s, struct stored_game *games,
                                size_t limit)
{
    size_t count = 0;
    sqlite3_stmt *query =
        row_select(db, &PARKED, "WHERE adjourned <= ?", DB_WITH(DB_INT(adjourned_s)));
    while (count < limit && next_parked(db, query, &games[count]))
        count++;
    return count;
}

#define NOT_PARKED "WHERE id NOT IN (SELECT game FROM parked)"

struct stored_game *games_load_open(struct db *db, size_t *count)
{
    size_t capacity = (size_t)db_integer(db, "SELECT count(*) FROM open_games " NOT_PARKED, NULL);
    struct stored_game *games = xcalloc(capacity, sizeof *games);
    sqlite3_stmt *query = row_select(db, &OPEN, NOT_PARKED " ORDER BY id", NULL);
    *count = 0;
    for (struct game_row row = {0}; *count < capacity && row_next(db, &OPEN, query, &row);
         row = (struct game_row){0}) {
        games[*count].match.id = row.id;
        game_row_start(&row, &games[(*count)++]);
    }
    return games;
}

int64_t games_last_id(struct db *db)
{
    int64_t last = max64(db_integer(db, "SELECT max(id) FROM games", NULL),
                         db_integer(db, "SELECT max(id) FROM open_games", NULL));
    last = max64(last, db_integer(db, "SELECT max(id) FROM slow_games", NULL));
    if (!db_is_plausible(last))
        db_fail(db, "a game's number is absurd");
    return max64(last, counter_get(db, "deleted game"));
}

void game_delete(struct db *db, int64_t id)
{
    struct game_row row = {0};
    if (!game_row_find(db, &FINISHED, id, &row))
        return;
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        history_remove(db, row.info.player_keys[seat], row.info.room, id);
    game_info_free(&row.info);
    db_run(db, "DELETE FROM games WHERE id = ?", DB_WITH(DB_INT(id)));
    db_run(db, "DELETE FROM rated_games WHERE game = ?", DB_WITH(DB_INT(id)));
    chat_delete(db, id);
    /* So that its number isn't used again. */
    if (id > counter_get(db, "deleted game"))
        counter_set(db, "deleted game", id);
}

int64_t game_stored_bytes(const struct match *match, const struct game_info *info)
{
    /* A key is in the game's row, in a score's, and in one or two of `history`, as the room is. */
    enum { FIXED_BYTES = 250, COPIES = 4 };
    size_t bytes = FIXED_BYTES + (size_t)match->game.move_count * sizeof(struct cell);
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        bytes += strlen(match->names[seat]) +
                 COPIES * (strlen(info->player_keys[seat]) + strlen(info->room) / 2);
    return (int64_t)bytes;
}

bool game_find_seat_name(struct db *db, int64_t id, const struct token_hash *token,
                         char name[NAME_SIZE])
{
    sqlite3_stmt *row = db_row(db,
                               "SELECT iif(token1 = ?2, name1, name2) FROM open_games"
                               " WHERE id = ?1 AND ?2 IN (token1, token2)",
                               DB_WITH(DB_INT(id), DB_BLOB(token, sizeof *token)));
    if (row)
        column_name(row, 0, name);
    return row != NULL;
}

bool game_load_summary(struct db *db, int64_t id, struct game_summary *summary)
{
    struct game_row row = {0};
    if (!game_row_find(db, &FINISHED, id, &row) || !game_row_summarise(&row, summary))
        return false;
    summary->result = result_parse(row.result);
    summary->reason = reason_parse(row.reason);
    return true;
}
