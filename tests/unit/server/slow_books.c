#include "tests/unit/server/slow_books.h"

#include "common/base/number.h"
#include "server/store/db.h"
#include "server/store/games.h"
#include "tests/fake/witness.h"

/* After a full disk: how soon the server tries again, and how soon a held clock runs again. */
enum { RETRY_MS = 2000, STALL_MS = 66000 };
enum { MOST_FOR_AN_ACCOUNT = 100 };

struct slow_book slow_books[SLOW_BOOKS];
struct slow_books_seen slow_books_seen;

static struct {
    int64_t last_game;
    int64_t away_ms[SLOW_ACCOUNTS + 1]; /* still to come, by account */
    bool was_held[SLOW_BOOKS];          /* by days off, in this turn */
    bool is_stalled[SLOW_BOOKS];
    bool disk_is_full;
    int64_t disk_worked_ms;
} state;

void slow_books_reset(void)
{
    memset(slow_books, 0, (size_t)(state.last_game + 1) * sizeof *slow_books);
    memset(&state, 0, sizeof state);
    state.disk_worked_ms = STALL_MS;
}

void slow_books_note_away(int64_t account, int64_t duration_ms)
{
    state.away_ms[account] = duration_ms;
}

void slow_books_note_disk(bool is_full)
{
    if (is_full)
        state.disk_worked_ms = 0;
    state.disk_is_full = is_full;
}

static int64_t days_off_ms(const struct slow_book *book)
{
    bool counts = !book->match.terms.fixture.tournament && book->left_ms + book->excused_ms > 0;
    return counts ? state.away_ms[book->accounts[match_turn(&book->match).seat]] : 0;
}

void slow_books_charge(int64_t elapsed_ms)
{
    for (int64_t id = 1; id <= state.last_game; id++) {
        struct slow_book *book = &slow_books[id];
        if (!slow_book_is_open(book))
            continue;
        state.was_held[id] |= days_off_ms(book) > 0;
        book->left_ms -= max64(0, elapsed_ms - days_off_ms(book));
        if (state.is_stalled[id])
            book->excused_ms += elapsed_ms;
    }
    for (int account = 1; account <= SLOW_ACCOUNTS; account++)
        state.away_ms[account] = max64(0, state.away_ms[account] - elapsed_ms);
    if (!state.disk_is_full)
        state.disk_worked_ms += elapsed_ms;
}

int64_t slow_book_time_to_deadline(const struct slow_book *book)
{
    return book->left_ms + days_off_ms(book);
}

int64_t slow_books_time_to_next_deadline(void)
{
    int64_t least_ms = NEVER;
    for (const struct slow_book *book = slow_books; book <= slow_books + state.last_game; book++)
        if (slow_book_is_open(book) && slow_book_time_to_deadline(book) > 0)
            least_ms = min64(least_ms, slow_book_time_to_deadline(book));
    return least_ms;
}

static void read_game(int64_t id)
{
    struct stored_game game = {0};
    REQUIRE(game_load(world_database(), id, &game));
    slow_books[id].match = game.match;
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        slow_books[id].accounts[seat] = player_key_account(game.info.player_keys[seat]);
    game_info_free(&game.info);
}

static void begin_turn(int64_t id, int64_t position_bytes)
{
    struct slow_book *book = &slow_books[id];
    REQUIRE(!book->match.id || book->left_ms + book->excused_ms > 0);
    read_game(id);
    book->position_bytes = position_bytes;
    book->left_ms = book->match.terms.time.permove_ms;
    book->excused_ms = 0;
    state.was_held[id] = false;
    state.last_game = max64(state.last_game, id);
}

/* A game is lost on time if the mover's time ran out, and only then. */
static void check_end(int64_t id, bool after_commands)
{
    const struct slow_book *book = &slow_books[id];
    const struct match *match = &book->match;
    enum side mover = match_next(match);
    bool is_binding = match_both_acted(match) || match->terms.fixture.tournament;
    read_game(id);
    REQUIRE(match_is_over(match));
    if (after_commands && match->reason != REASON_TIME && book->left_ms + book->excused_ms > 0)
        return;
    REQUIRE(book->left_ms <= 0);
    if (match->reason == REASON_ADJUDICATED)
        return;
    REQUIRE(match->result == (mover == SIDE_O ? RESULT_X : RESULT_O) ||
            (!is_binding && match->result == RESULT_VOID));
    slow_books_seen.timeouts++;
    slow_books_seen.timeouts_after_days_off += state.was_held[id];
    slow_books_seen.tournament_timeouts += match->terms.fixture.tournament != 0;
}

static void check_deadline(const struct server *server, int64_t id, int64_t deadline_ms)
{
    struct slow_book *book = &slow_books[id];
    const struct table *table = table_by_number(&server->tables, id);
    bool is_stalled = table && table->match.stalled;
    slow_books_seen.stalls += is_stalled && !state.is_stalled[id];
    state.is_stalled[id] = is_stalled;
    if (is_stalled) {
        REQUIRE(state.disk_worked_ms <= STALL_MS);
        return;
    }
    int64_t left_ms = deadline_ms - slow_clock_now(&server->tables.slow_clock);
    REQUIRE(left_ms > 0 || state.disk_worked_ms < RETRY_MS);
    if (book->excused_ms && state.disk_worked_ms < RETRY_MS)
        return; /* the row has yet to catch up */
    int64_t gained_ms = left_ms - slow_book_time_to_deadline(book);
    REQUIRE(gained_ms >= 0 && gained_ms <= book->excused_ms);
    book->left_ms += gained_ms;
    book->excused_ms = 0;
}

void slow_books_audit(const struct server *server, bool after_commands)
{
    struct db *db = world_database();
    bool is_open[SLOW_BOOKS] = {0};
    sqlite3_stmt *row =
        db_query(db, "SELECT id, length(moves) + length(choices), deadline FROM slow_games", NULL);
    while (db_next(db, row)) {
        int64_t id = sqlite3_column_int64(row, 0), position_bytes = sqlite3_column_int64(row, 1);
        REQUIRE(id < SLOW_BOOKS && !match_is_over(&slow_books[id].match));
        is_open[id] = true;
        if (!slow_books[id].match.id || slow_books[id].position_bytes != position_bytes)
            begin_turn(id, position_bytes);
        check_deadline(server, id, sqlite3_column_int64(row, 2));
    }
    for (int64_t id = 1; id <= state.last_game; id++)
        if (slow_book_is_open(&slow_books[id]) && !is_open[id])
            check_end(id, after_commands);
    db_end_queries(db);
    check_slow_tables_are_in_use(&server->tables);
}

void check_slow_tables_are_in_use(const struct tables *tables)
{
    for (const struct table *table = tables->slow; table; table = table->hh.next)
        REQUIRE(table->pickers || table->watchers || table->match.stalled ||
                table->retry_ms > now_ms());
}

void check_slow_quotas(void)
{
    int64_t most = world_query("SELECT max(n) FROM (SELECT count(*) AS n FROM ("
                               "SELECT player1 AS who FROM slow_games WHERE days_off"
                               " UNION ALL SELECT player2 FROM slow_games WHERE days_off"
                               " UNION ALL SELECT '#' || account FROM offers) GROUP BY who)");
    REQUIRE(most <= MOST_FOR_AN_ACCOUNT);
    slow_books_seen.full_accounts += most == MOST_FOR_AN_ACCOUNT;
}
