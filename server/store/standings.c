#include "server/store/standings.h"

#include <math.h>
#include <string.h>

#include "common/base/number.h"
#include "server/store/accounts.h"
#include "server/store/columns.h"

enum { DAY_S = 24 * 60 * 60 };

/* A pair has one row, with the lesser key first. */
static enum seat low_seat(const char *const players[2])
{
    return strcmp(players[SEAT_FIRST], players[SEAT_SECOND]) <= 0 ? SEAT_FIRST : SEAT_SECOND;
}

static int64_t plausible_or_zero(sqlite3_stmt *row, int index)
{
    int64_t number = sqlite3_column_int64(row, index);
    return db_is_plausible(number) ? number : 0;
}

void score_read(struct db *db, const char *const players[2], const struct rule *rule,
                struct standing *standing)
{
    enum seat low = low_seat(players);
    enum seat high = seat_other(low);
    sqlite3_stmt *row = db_row(
        db, "SELECT low_wins, high_wins, draws FROM scores WHERE low = ? AND high = ? AND rule = ?",
        DB_WITH(DB_TEXT(players[low]), DB_TEXT(players[high]), DB_TEXT(rule->name)));
    *standing = (struct standing){0};
    if (row) {
        standing->wins[low] = plausible_or_zero(row, 0);
        standing->wins[high] = plausible_or_zero(row, 1);
        standing->draws = plausible_or_zero(row, 2);
    }
}

static void score_add(struct db *db, const char *const players[2], const struct rule *rule,
                      enum seat winner, int count)
{
    enum seat low = low_seat(players);
    enum seat high = seat_other(low);
    db_run(db,
           "INSERT INTO scores (low, high, rule, low_wins, high_wins, draws)"
           " VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (low, high, rule) DO UPDATE SET"
           " low_wins = low_wins + ?4, high_wins = high_wins + ?5, draws = draws + ?6",
           DB_WITH(DB_TEXT(players[low]), DB_TEXT(players[high]), DB_TEXT(rule->name),
                   DB_INT(count * (winner == low)), DB_INT(count * (winner == high)),
                   DB_INT(count * (winner == SEAT_NONE))));
}

static struct rating rating_in(sqlite3_stmt *row, int first)
{
    const struct rating rating = {sqlite3_column_double(row, first),
                                  sqlite3_column_double(row, first + 1),
                                  sqlite3_column_double(row, first + 2)};
    return rating_is_possible(rating) ? rating : NEW_RATING;
}

static struct rating rating_read(struct db *db, const char *player, const struct rule *rule,
                                 int64_t now_s)
{
    sqlite3_stmt *row = db_row(
        db,
        "SELECT rating, deviation, volatility, updated FROM ratings WHERE account = ? AND rule = ?",
        DB_WITH(DB_INT(player_key_account(player)), DB_TEXT(rule->name)));
    if (!row)
        return NEW_RATING;
    return rating_after_rest(rating_in(row, 0),
                             (double)(now_s - plausible_or_zero(row, 3)) / DAY_S);
}

/* Does nothing if the account was deleted during the game. */
static void rating_write(struct db *db, const char *player, const struct rule *rule,
                         struct rating rating, int64_t now_s)
{
    db_run(db,
           "INSERT INTO ratings (account, rule, rating, deviation, volatility, provisional, games,"
           " updated) SELECT id, ?2, ?3, ?4, ?5, ?6, 1, ?7 FROM accounts WHERE id = ?1"
           " ON CONFLICT (account, rule)"
           " DO UPDATE SET rating = ?3, deviation = ?4, volatility = ?5,"
           " provisional = ?6, games = games + 1, updated = ?7",
           DB_WITH(DB_INT(player_key_account(player)), DB_TEXT(rule->name), DB_REAL(rating.value),
                   DB_REAL(rating.deviation), DB_REAL(rating.volatility),
                   DB_INT(rating_is_provisional(rating)), DB_INT(now_s)));
}

void standing_read(struct db *db, const char *const players[2], struct match *match, int64_t now_s)
{
    const struct rule *rule = match->terms.variant.rule;
    score_read(db, players, rule, &match->standing);
    for (enum seat seat = SEAT_FIRST; match->terms.rated && seat <= SEAT_SECOND; seat++) {
        struct rating rating = rating_read(db, players[seat], rule, now_s);
        match->standing.ratings[seat] = (int32_t)lround(rating.value);
        match->standing.provisional[seat] = rating_is_provisional(rating);
    }
}

static enum seat winner_of(const struct match *match)
{
    return match_seat_of(match, result_winner(match->result));
}

static struct rating rating_after(const struct rating before[2], const struct match *match,
                                  enum seat seat)
{
    enum seat winner = winner_of(match);
    const struct encounter game = {before[seat_other(seat)],
                                   winner == SEAT_NONE ? 0.5 : winner == seat};
    return match_moves_ratings(match) ? rating_after_game(before[seat], game) : before[seat];
}

/* So that the game can be rated again, should its result be corrected. */
static void store_ratings_before(struct db *db, int64_t game, const struct rating before[2])
{
    db_run(db,
           "INSERT OR IGNORE INTO rated_games (game, rating1, deviation1, volatility1, rating2,"
           " deviation2, volatility2) VALUES (?, ?, ?, ?, ?, ?, ?)",
           DB_WITH(DB_INT(game), DB_REAL(before[0].value), DB_REAL(before[0].deviation),
                   DB_REAL(before[0].volatility), DB_REAL(before[1].value),
                   DB_REAL(before[1].deviation), DB_REAL(before[1].volatility)));
}

/* Where they weren't kept, the game's own figures and today's deviations stand in. */
static void read_ratings_before(struct db *db, const char *const players[2],
                                const struct match *match, struct rating before[2])
{
    sqlite3_stmt *row = db_row(db,
                               "SELECT rating1, deviation1, volatility1, rating2, deviation2,"
                               " volatility2 FROM rated_games WHERE game = ?",
                               DB_WITH(DB_INT(match->id)));
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        before[seat] = row ? rating_in(row, 3 * (int)seat)
                           : rating_read(db, players[seat], match->terms.variant.rule, 0);
        if (!row)
            before[seat].value = match->standing.ratings[seat];
    }
}

static void rate(struct db *db, const char *const players[2], const struct match *match,
                 int64_t now_s)
{
    const struct rule *rule = match->terms.variant.rule;
    const struct rating before[2] = {rating_read(db, players[SEAT_FIRST], rule, now_s),
                                     rating_read(db, players[SEAT_SECOND], rule, now_s)};
    store_ratings_before(db, match->id, before);
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        rating_write(db, players[seat], rule, rating_after(before, match, seat), now_s);
}

void standing_count(struct db *db, const char *const players[2], struct match *match, int64_t now_s)
{
    if (match->result != RESULT_VOID)
        score_add(db, players, match->terms.variant.rule, winner_of(match), 1);
    if (match_moves_ratings(match))
        rate(db, players, match, now_s);
    standing_read(db, players, match, now_s);
}

double standing_rating_change(struct db *db, const char *const players[2],
                              const struct match *match, enum seat seat)
{
    struct rating before[2];
    read_ratings_before(db, players, match, before);
    return rating_after(before, match, seat).value - before[seat].value;
}

/* Adds 1 or -1 to the score, as it is today and as that game left it. */
static void recount(struct db *db, const char *const players[2], const struct match *match,
                    int count, struct standing *standing)
{
    if (match->result == RESULT_VOID)
        return;
    enum seat winner = winner_of(match);
    score_add(db, players, match->terms.variant.rule, winner, count);
    int64_t *total = winner == SEAT_NONE ? &standing->draws : &standing->wins[winner];
    *total = max64(0, *total + count);
}

static void shift_rating(struct db *db, const char *player, const struct rule *rule, double points,
                         int games)
{
    const struct db_value *values = DB_WITH(DB_INT(player_key_account(player)), DB_TEXT(rule->name),
                                            DB_REAL(points), DB_INT(games));
    db_run(db,
           "UPDATE ratings SET rating = rating + ?3, games = games + ?4"
           " WHERE account = ?1 AND rule = ?2",
           values);
    db_run(db, "DELETE FROM ratings WHERE account = ? AND rule = ? AND games <= 0",
           DB_WITH(values[0], values[1]));
}

/* Later games aren't rated again: each player just gets the difference that this one makes. */
void standing_correct(struct db *db, const char *const players[2], const struct match *old,
                      struct match *corrected, int64_t ended_s)
{
    const struct rule *rule = old->terms.variant.rule;
    recount(db, players, old, -1, &corrected->standing);
    recount(db, players, corrected, 1, &corrected->standing);
    if (!match_moves_ratings(old) && !match_moves_ratings(corrected))
        return;
    struct rating before[2];
    read_ratings_before(db, players, old, before);
    store_ratings_before(db, old->id, before);
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        struct rating after = rating_after(before, corrected, seat);
        double points = after.value - rating_after(before, old, seat).value;
        corrected->standing.ratings[seat] += (int32_t)lround(points);
        if (db_row(db, "SELECT 1 FROM ratings WHERE account = ? AND rule = ?",
                   DB_WITH(DB_INT(player_key_account(players[seat])), DB_TEXT(rule->name))))
            shift_rating(db, players[seat], rule, points,
                         match_moves_ratings(corrected) - match_moves_ratings(old));
        else if (match_moves_ratings(corrected))
            rating_write(db, players[seat], rule, after, ended_s);
    }
}

void ratings_list(struct db *db, const struct rule *rule, int64_t skip, int limit,
                  void (*found)(const struct ranked *ranked, void *context), void *context)
{
    sqlite3_stmt *row = db_query(db,
                                 "SELECT rating, deviation, volatility, games, name FROM ratings"
                                 " CROSS JOIN accounts ON id = account WHERE rule = ?"
                                 " AND key NOT IN (SELECT target FROM bans)"
                                 " ORDER BY provisional, rating DESC, account LIMIT ? OFFSET ?",
                                 DB_WITH(DB_TEXT(rule->name), DB_INT(limit), DB_INT(skip)));
    while (db_next(db, row)) {
        char name[NAME_SIZE];
        column_name(row, 4, name);
        found(&(struct ranked){name, rating_in(row, 0), plausible_or_zero(row, 3)}, context);
    }
}

const struct rule *ratings_default_rule(struct db *db)
{
    const struct rule *busiest = &RULES[0];
    int64_t most = 0;
    for (const struct rule *rule = RULES; rule < RULES + RULE_COUNT; rule++) {
        /* The limit keeps it quick on a large server. */
        int64_t count =
            db_integer(db, "SELECT count(*) FROM (SELECT 1 FROM ratings WHERE rule = ? LIMIT 1000)",
                       DB_WITH(DB_TEXT(rule->name)));
        if (count > 0 && rule == &RULES[0])
            return rule;
        if (count > most) {
            most = count;
            busiest = rule;
        }
    }
    return busiest;
}
