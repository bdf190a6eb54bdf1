#include "server/store/games.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/wire/terms_text.h"
#include "common/wire/words.h"
#include "server/store/db.h"
#include "server/store/journal.h"
#include "server/store/standings.h"

/* The columns of `games`. Those of `open_games` stop before COLUMN_MOVES. */
enum {
    COLUMN_ID,
    COLUMN_TERMS,
    COLUMN_ROOM,
    COLUMN_STARTED,
    COLUMN_SEATS,
    SEAT_COLUMNS = 4,
    COLUMN_MOVES = COLUMN_SEATS + 2 * SEAT_COLUMNS,
    COLUMN_RESULT = COLUMN_MOVES + 4,
    COLUMN_REASON,
    COLUMN_ENDED,
    COLUMN_WINS,
    COLUMN_DRAWS = COLUMN_WINS + 2,
    COLUMN_RATINGS,
    COLUMN_PROVISIONAL = COLUMN_RATINGS + 2,
};

/* A row of `open_games` joined to its row of `parked` goes on with these, after the position. */
enum { COLUMN_FLAGS = COLUMN_RESULT, COLUMN_ADJOURNED };

#define SELECT_PARKED                                                                              \
    "SELECT open_games.*, moves, choices, time1, time2, flags, adjourned"                          \
    " FROM open_games JOIN parked ON game = id "

/*
 * A player's history is filed on shelves, so that any page of it is one range of the index: ""
 * for games in no room, each room under its word, and all rooms again under this non-word.
 */
#define ALL_ROOMS_SHELF " "

void booking_free(struct booking *booking)
{
    free(booking->room);
    free(booking->players[SEAT_FIRST]);
    free(booking->players[SEAT_SECOND]);
    *booking = (struct booking){0};
}

static const char *const *players_of(const struct booking *booking)
{
    return (const char *const *)booking->players;
}

#define SEAT_VALUES(seat)                                                                          \
    DB_TEXT(match->names[seat]), DB_TEXT(booking->players[seat]),                                  \
        DB_BLOB(&booking->tokens[seat], sizeof(struct token_hash)),                                \
        DB_INT(booking->bot_levels[seat])

void game_store_start(struct db *db, struct match *match, const struct booking *booking)
{
    struct text terms = {0};
    terms_write(&terms, &match->terms);
    db_run(db, "INSERT INTO open_games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
           DB_WITH(DB_INT(match->id), DB_TEXT(terms.bytes + 1), DB_TEXT(booking->room),
                   DB_INT(booking->started_s), SEAT_VALUES(SEAT_FIRST), SEAT_VALUES(SEAT_SECOND)));
    text_free(&terms);
    standing_read(db, players_of(booking), match, booking->started_s);
}

static void shelve(struct db *db, const char *player, const char *shelf, int64_t game)
{
    db_run(db, "INSERT OR IGNORE INTO history VALUES (?, ?, ?)",
           DB_WITH(DB_TEXT(player), DB_TEXT(shelf), DB_INT(game)));
}

void game_store_end(struct db *db, struct match *match, const struct booking *booking)
{
    struct cell_list moves;
    game_moves(&match->game, &moves);
    struct choices choices = game_choices(&match->game);
    const struct standing *standing = &match->standing;
    standing_count(db, players_of(booking), match, booking->ended_s);
    db_run(db,
           "INSERT INTO games SELECT *, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14"
           " FROM open_games WHERE id = ?1",
           DB_WITH(DB_INT(match->id),
                   DB_BLOB(moves.cells, (size_t)moves.count * sizeof *moves.cells),
                   DB_BLOB(choices.made, choices.count), DB_INT(match->clock.left_ms[0]),
                   DB_INT(match->clock.left_ms[1]), DB_TEXT(result_name(match->result)),
                   DB_TEXT(reason_name(match->reason)), DB_INT(booking->ended_s),
                   DB_INT(standing->wins[0]), DB_INT(standing->wins[1]), DB_INT(standing->draws),
                   DB_INT(standing->ratings[0]), DB_INT(standing->ratings[1]),
                   DB_INT(standing->provisional[0] | standing->provisional[1] << 1)));
    db_run(db, "DELETE FROM open_games WHERE id = ?", DB_WITH(DB_INT(match->id)));

    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        shelve(db, booking->players[seat], booking->room, match->id);
        if (booking->room[0])
            shelve(db, booking->players[seat], ALL_ROOMS_SHELF, match->id);
    }
}

static bool read_terms(const char *stored, struct terms *terms)
{
    char *words = xasprintf("terms %s", stored);
    struct line line;
    bool read = line_split_message(words, &line) && terms_read(&line, terms);
    free(words);
    return read;
}

static bool refuse_game(struct db *db, int64_t id)
{
    db_fail(db, "game %jd doesn't replay under its rules", (intmax_t)id);
    return false;
}

/* The columns that both tables have. */
static bool read_start(struct db *db, sqlite3_stmt *row, struct stored_game *game)
{
    struct terms terms;
    int64_t id = sqlite3_column_int64(row, COLUMN_ID);
    if (!read_terms(db_text(row, COLUMN_TERMS), &terms))
        return refuse_game(db, id);
    match_start(&game->match, &terms, 0);
    game->match.id = id;

    struct booking *booking = &game->booking;
    *booking = (struct booking){
        .room = xstrdup(db_text(row, COLUMN_ROOM)),
        .started_s = sqlite3_column_int64(row, COLUMN_STARTED),
    };
    for (int seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        int column = COLUMN_SEATS + seat * SEAT_COLUMNS;
        snprintf(game->match.names[seat], NAME_SIZE, "%s", db_text(row, column));
        booking->players[seat] = xstrdup(db_text(row, column + 1));
        if (sqlite3_column_bytes(row, column + 2) == sizeof(struct token_hash))
            memcpy(&booking->tokens[seat], sqlite3_column_blob(row, column + 2),
                   sizeof(struct token_hash));
        booking->bot_levels[seat] = (uint8_t)sqlite3_column_int(row, column + 3);
    }
    return true;
}

static bool read_finished(struct db *db, sqlite3_stmt *row, struct stored_game *game)
{
    struct match *match = &game->match;
    struct journal_entry position = {0};
    if (!read_start(db, row, game))
        return false;
    enum result result = result_parse(db_text(row, COLUMN_RESULT));
    if (result == RESULT_OPEN || !journal_read_position(row, COLUMN_MOVES, &position) ||
        !journal_entry_restore(&position, match)) {
        booking_free(&game->booking);
        return refuse_game(db, match->id);
    }
    match->result = result;
    match->reason = reason_parse(db_text(row, COLUMN_REASON));
    game->booking.ended_s = sqlite3_column_int64(row, COLUMN_ENDED);
    match->standing.draws = sqlite3_column_int64(row, COLUMN_DRAWS);
    for (int seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        match->standing.wins[seat] = sqlite3_column_int64(row, COLUMN_WINS + seat);
        match->standing.ratings[seat] = sqlite3_column_int(row, COLUMN_RATINGS + seat);
        match->standing.provisional[seat] = sqlite3_column_int(row, COLUMN_PROVISIONAL) >> seat & 1;
    }
    return true;
}

void game_park(struct db *db, const struct journal_entry *position)
{
    db_run(db, "INSERT OR REPLACE INTO parked VALUES (?, ?, ?, ?, ?, ?, ?)",
           DB_WITH(DB_INT(position->game), JOURNAL_STATE_VALUES(position)));
}

void game_unpark(struct db *db, int64_t id)
{
    db_run(db, "DELETE FROM parked WHERE game = ?", DB_WITH(DB_INT(id)));
}

static bool read_parked(struct db *db, sqlite3_stmt *row, struct stored_game *game)
{
    if (!row || !read_start(db, row, game))
        return false;
    struct journal_entry position = {.flags = (uint8_t)sqlite3_column_int(row, COLUMN_FLAGS)};
    if (!journal_read_position(row, COLUMN_MOVES, &position) ||
        !journal_entry_restore(&position, &game->match) || game->match.game.result != RESULT_OPEN) {
        booking_free(&game->booking);
        return refuse_game(db, game->match.id);
    }
    game->booking.adjourned_s = sqlite3_column_int64(row, COLUMN_ADJOURNED);
    standing_read(db, players_of(&game->booking), &game->match, game->booking.adjourned_s);
    return true;
}

static sqlite3_stmt *find_finished(struct db *db, int64_t id)
{
    return db_row(db, "SELECT * FROM games WHERE id = ?", DB_WITH(DB_INT(id)));
}

bool game_load(struct db *db, int64_t id, struct stored_game *game)
{
    sqlite3_stmt *row = find_finished(db, id);
    if (row)
        return read_finished(db, row, game);
    return read_parked(db, db_row(db, SELECT_PARKED "WHERE id = ?", DB_WITH(DB_INT(id))), game);
}

bool game_load_parked_of(struct db *db, int64_t account, struct stored_game *game)
{
    return read_parked(db,
                       db_row(db, SELECT_PARKED "WHERE player1 = '#' || ?1 OR player2 = '#' || ?1",
                              DB_WITH(DB_INT(account))),
                       game);
}

size_t games_load_parked_before(struct db *db, int64_t adjourned_s, struct stored_game *games,
                                size_t limit)
{
    size_t count = 0;
    sqlite3_stmt *row =
        db_query(db, SELECT_PARKED "WHERE adjourned <= ?", DB_WITH(DB_INT(adjourned_s)));
    while (count < limit && db_next(db, row) && read_parked(db, row, &games[count]))
        count++;
    return count;
}

bool game_find_seat_name(struct db *db, int64_t id, const struct token_hash *token,
                         char name[NAME_SIZE])
{
    sqlite3_stmt *row = db_row(db,
                               "SELECT iif(token1 = ?2, name1, name2) FROM open_games"
                               " WHERE id = ?1 AND ?2 IN (token1, token2)",
                               DB_WITH(DB_INT(id), DB_BLOB(token, sizeof *token)));
    if (row)
        snprintf(name, NAME_SIZE, "%s", db_text(row, 0));
    return row != NULL;
}

/* The names last until the next query of that table. */
static bool find_past_game(struct db *db, int64_t id, struct past_game *game)
{
    sqlite3_stmt *row = find_finished(db, id);
    if (!row)
        return false;
    struct terms terms;
    struct journal_entry position = {0};
    if (!read_terms(db_text(row, COLUMN_TERMS), &terms) ||
        !journal_read_position(row, COLUMN_MOVES, &position))
        return refuse_game(db, id);

    /* The opening alone decides who had which side. */
    struct game opened;
    game_start_opening(&opened, terms.variant, terms.opening);
    game_replay(&opened, position.moves, (int)min64(position.move_count, OPENING_MAX_STEPS),
                position.choices);
    struct turn turn = game_turn(&opened);
    const char *first = db_text(row, COLUMN_SEATS);
    const char *second = db_text(row, COLUMN_SEATS + SEAT_COLUMNS);
    *game = (struct past_game){
        .id = id,
        .terms = terms,
        .names =
            {[SIDE_O] = turn.swapped ? second : first, [SIDE_X] = turn.swapped ? first : second},
        .move_count = position.move_count,
        .result = result_parse(db_text(row, COLUMN_RESULT)),
        .reason = reason_parse(db_text(row, COLUMN_REASON)),
        .ended_s = sqlite3_column_int64(row, COLUMN_ENDED),
    };
    return true;
}

void history_list(struct db *db, const struct history_query *query,
                  void (*found)(const struct past_game *game, void *context), void *context)
{
    sqlite3_stmt *row =
        db_query(db,
                 "SELECT game FROM history WHERE player = ?1 AND shelf = ?2 AND game < ?4 UNION ALL"
                 " SELECT game FROM history WHERE player = ?1 AND shelf = ?3 AND game < ?4"
                 " ORDER BY 1 DESC LIMIT ?5",
                 DB_WITH(DB_TEXT(query->player), DB_TEXT(query->room),
                         DB_TEXT(query->with_all_rooms ? ALL_ROOMS_SHELF : NULL),
                         DB_INT(query->before), DB_INT(query->limit)));
    while (db_next(db, row)) {
        struct past_game game;
        if (find_past_game(db, sqlite3_column_int64(row, 0), &game))
            found(&game, context);
    }
}

#define FROM_UNPARKED "FROM open_games WHERE id NOT IN (SELECT game FROM parked)"

/* An unfinished game, as the journal rebuilds it. */
struct recovery {
    struct stored_game game;
    struct journal_entry latest;
    struct cell moves[BOARD_MAX_CELLS];
};

struct recoveries {
    struct recovery *games; /* by id */
    size_t count;
    int64_t last_entry;
};

static int compare_id(const void *id, const void *recovery)
{
    int64_t wanted = *(const int64_t *)id;
    int64_t found = ((const struct recovery *)recovery)->game.match.id;
    return (wanted > found) - (wanted < found);
}

/* A game's oldest entries may be trimmed away; a later one that stands alone covers the gap. */
static void replay_entry(const struct journal_entry *entry, void *context)
{
    struct recoveries *all = context;
    all->last_entry = entry->number;
    struct recovery *recovery =
        bsearch(&entry->game, all->games, all->count, sizeof *all->games, compare_id);
    if (!recovery)
        return;
    for (int i = 0; i < entry->move_count; i++)
        recovery->moves[entry->kept + i] = entry->moves[i];
    recovery->latest = *entry;
    recovery->latest.moves = recovery->moves;
    recovery->latest.move_count += entry->kept;
}

void games_load_open(struct db *db, int64_t now_s, struct counters *counters,
                     void (*found)(struct stored_game *game, void *context), void *context)
{
    size_t capacity = (size_t)db_integer(db, "SELECT count(*) " FROM_UNPARKED, NULL);
    struct recoveries all = {.games = xcalloc(capacity, sizeof *all.games)};
    sqlite3_stmt *row = db_query(db, "SELECT * " FROM_UNPARKED " ORDER BY id", NULL);
    while (all.count < capacity && db_next(db, row) &&
           read_start(db, row, &all.games[all.count].game))
        all.count++;

    *counters = (struct counters){
        .last_game = max64(db_integer(db, "SELECT max(id) FROM games", NULL),
                           db_integer(db, "SELECT max(id) FROM open_games", NULL)),
        .last_guest = db_integer(db, "SELECT value FROM counters WHERE name = 'guest'", NULL),
        .first_entry = journal_read(db, replay_entry, &all),
    };
    counters->last_entry = all.last_entry;

    for (struct recovery *recovery = all.games; recovery < all.games + all.count; recovery++) {
        struct stored_game *game = &recovery->game;
        if (recovery->latest.number && (!journal_entry_restore(&recovery->latest, &game->match) ||
                                        game->match.game.result != RESULT_OPEN))
            refuse_game(db, game->match.id);
        game->booking.adjourned_s = recovery->latest.adjourned_s;
        standing_read(db, players_of(&game->booking), &game->match, now_s);
        found(game, context);
    }
    free(all.games);
}

void counters_store_last_guest(struct db *db, int64_t last_guest)
{
    db_run(db, "INSERT OR REPLACE INTO counters VALUES ('guest', ?)", DB_WITH(DB_INT(last_guest)));
}
