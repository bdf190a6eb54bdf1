#include "tools/bench/archive.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/files.h"
#include "server/store/games.h"
#include "server/store/schema.h"
#include "server/users/token.h"
#include "tools/bench/child.h"
#include "tools/bench/games.h"
#include "tools/bench/report.h"

#define UNFINISHED_FILE "filling.db"

enum {
    FIRST_GAME_S = 1700000000,
    SECONDS_A_GAME = 60,
    SAMPLE_GAMES = 500,
    SLOW_GAMES_AN_ACCOUNT = 10
};

/* As long as libsodium's. */
enum { HASH_LENGTH = 97 };

struct archived_name archived_name(int player)
{
    static const char *const STEMS[] = {"ann",    "Bartek",  "chen_wei", "dmitri", "Émilie",
                                        "farida", "go-moku", "Haruto",   "ingrid", "stonewall",
                                        "Мария",  "kofi",    "renju_fan"};
    struct archived_name name;
    snprintf(name.text, sizeof name.text, "%s%d", STEMS[(size_t)player % COUNT_OF(STEMS)], player);
    return name;
}

/* A multiple of four, so that everyone has a friend. */
static int player_count(int games)
{
    return (games / GAMES_A_PLAYER / 4 + 1) * 4;
}

int archived_regular(int games, struct random *random)
{
    return random_below(random, player_count(games) / 10 + 1) | 1;
}

int archived_friend(int player)
{
    return player ^ 2;
}

/* The keenest tenth play a third of the games. */
static int draw_player(int players, struct random *random)
{
    int64_t draw = random_below(random, players);
    return (int)(draw * draw / players);
}

static int64_t account_of(int player)
{
    return player % 2 ? 0 : player / 2 + 1;
}

static void add_accounts(struct db *db, int players, struct random *random)
{
    for (int player = 0; player < players; player += 2) {
        struct account account = {0};
        snprintf(account.name, sizeof account.name, "%s", archived_name(player).text);
        memset(account.password_hash, 'h', HASH_LENGTH);
        account_create(db, &account, FIRST_GAME_S);
        if (account.id != account_of(player))
            db_fail(db, "account %s got an unexpected number", account.name);
        uint64_t bits[2] = {random_next(random), random_next(random)};
        struct token_hash token;
        memcpy(&token, bits, sizeof token);
        account_add_token(db, account.id, &token);
    }
}

static void play_script(struct match *match, const char *rule, struct time_control time,
                        int move_count)
{
    /* Only the usual board has ratings, and the script's last columns are beyond it. */
    enum { COLUMNS = 12 };
    struct asked_terms asked = {.rule = rule_find(rule), .time = time};
    struct cell moves[ARCHIVED_MOVES];
    for (int i = 0; i < ARCHIVED_MOVES; i++)
        moves[i] = scripted_cell(i / COLUMNS * SCRIPT_BOARD + i % COLUMNS + 1);
    struct terms terms;
    struct refusal refusal;
    if (!terms_settle(&asked, &terms, &refusal))
        errx(EXIT_FAILURE, "the archive's terms are refused");
    match_start(match, &terms, 0);
    if (!match_restore(match, moves, move_count, (struct choices){0}))
        errx(EXIT_FAILURE, "the archive's moves are refused");
}

/* Half of the games are between friends, and half of those are in a room. */
static void add_game(struct db *db, struct match *match, int players, struct random *random)
{
    int pair[2] = {draw_player(players, random), draw_player(players, random)};
    bool are_friends = pair[0] == pair[1] || random_below(random, 2);
    if (are_friends)
        pair[1] = archived_friend(pair[0]);
    struct game_info info = {
        .room =
            are_friends && random_below(random, 2) ? xasprintf("club%d", pair[0] / 4) : xstrdup(""),
        .started_s = FIRST_GAME_S + match->id * SECONDS_A_GAME,
        .ended_s = FIRST_GAME_S + (match->id + 5) * SECONDS_A_GAME,
    };
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        snprintf(match->names[seat], NAME_SIZE, "%s", archived_name(pair[seat]).text);
        info.player_keys[seat] = player_key_new(account_of(pair[seat]), match->names[seat]);
        match->clock.left_ms[seat] = random_below(random, match->terms.time.base_ms);
    }
    match->terms.rated = account_of(pair[0]) && account_of(pair[1]);
    struct stored_game game = {*match, info};
    game_store_start(db, &game);
    game.match.result = random_below(random, 2) ? RESULT_O : RESULT_X;
    game.match.reason = REASON_RESIGN;
    game_store_end(db, &game);
    game_info_free(&game.info);
}

static struct db *begin_filling(const char *path)
{
    struct problem problem;
    struct db *db = schema_open(path, &SCHEMA, SYNC_NORMAL, &problem);
    if (!db)
        errx(EXIT_FAILURE, "%s", problem.text);
    db_script(db, "PRAGMA cache_size = -500000; BEGIN");
    return db;
}

static void end_filling(struct db *db)
{
    struct problem problem;
    db_end_queries(db);
    db_script(db, "COMMIT; PRAGMA wal_checkpoint(TRUNCATE)");
    if (db_take_error(db, &problem))
        errx(EXIT_FAILURE, "cannot fill a database: %s", problem.text);
    db_close(db);
}

/* The same code always makes the same file. */
static void fill(int games)
{
    static const char *const RULE_MIX[] = {"gomoku", "gomoku", "standard", "caro"};
    struct match played[COUNT_OF(RULE_MIX)];
    for (size_t i = 0; i < COUNT_OF(RULE_MIX); i++)
        play_script(&played[i], RULE_MIX[i],
                    (struct time_control){.base_ms = 300000, .increment_ms = 3000}, ARCHIVED_MOVES);

    child_run((const char *[]){"rm", "-f", UNFINISHED_FILE, UNFINISHED_FILE "-wal",
                               UNFINISHED_FILE "-shm", NULL});
    struct db *db = begin_filling(UNFINISHED_FILE);
    struct random random = {1};
    add_accounts(db, player_count(games), &random);
    for (int id = 1; id <= games; id++) {
        struct match match = played[random_below(&random, COUNT_OF(played))];
        match.id = id;
        add_game(db, &match, player_count(games), &random);
    }
    end_filling(db);
}

/* A small sample is kept beside each database. If a new one differs, so has the way of storing. */
char *archive_get(int games)
{
    char *path = xasprintf("archive-%d.db", games);
    char *sample_path = xasprintf("archive-%d.sample", games);
    struct text old = {0}, sample = {0};
    fill(SAMPLE_GAMES);
    read_whole_file(UNFINISHED_FILE, &sample);
    read_whole_file(sample_path, &old);
    if (access(path, R_OK) != 0 || old.length != sample.length ||
        memcmp(text_string(&old), text_string(&sample), old.length) != 0) {
        struct problem problem;
        report_note("filling %s, which later runs will use again", path);
        fill(games);
        if (rename(UNFINISHED_FILE, path) != 0)
            err(EXIT_FAILURE, "cannot make %s", path);
        if (!replace_file(sample_path, sample.bytes, sample.length, 0600, &problem))
            errx(EXIT_FAILURE, "%s", problem.text);
    }
    text_free(&old);
    text_free(&sample);
    free(sample_path);
    return path;
}

static void add_slow_game(struct db *db, const struct match *match, const int pair[2],
                          struct random *random)
{
    struct stored_game game = {
        *match,
        {.room = xstrdup(""),
         .started_s = FIRST_GAME_S,
         .deadline_ms = SLOW_DAY_MS + random_below(random, 2 * SLOW_DAY_MS)},
    };
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        snprintf(game.match.names[seat], NAME_SIZE, "%s", archived_name(pair[seat]).text);
        game.info.player_keys[seat] = player_key_new(account_of(pair[seat]), "");
    }
    game_store_start(db, &game);
    game_info_free(&game.info);
}

static struct db *begin_folder(const char *folder)
{
    child_run((const char *[]){"rm", "-rf", folder, NULL});
    child_run((const char *[]){"mkdir", "-m", "700", folder, NULL});
    char *path = xasprintf("%s/" DATABASE_FILE, folder);
    struct db *db = begin_filling(path);
    free(path);
    return db;
}

void archive_make_accounts(const char *folder, int count)
{
    struct db *db = begin_folder(folder);
    add_accounts(db, 2 * count, &(struct random){1});
    for (int i = 0; i < count; i++) {
        struct token token;
        snprintf(token.text, sizeof token.text, ARCHIVED_TOKEN_FORMAT, i);
        struct token_hash hash = token_hash(token.text);
        account_add_token(db, account_of(2 * i), &hash);
    }
    end_filling(db);
}

void archive_make_slow(const char *folder, int games, int stride)
{
    struct db *db = begin_folder(folder);
    struct random random = {1};
    int others = 2 + 2 * games / SLOW_GAMES_AN_ACCOUNT;
    add_accounts(db, 2 * (1 + others), &random);
    struct token_hash token = token_hash(SLOW_ARCHIVE_TOKEN);
    account_add_token(db, account_of(0), &token);

    struct match match;
    play_script(&match, "gomoku",
                (struct time_control){.permove_ms = 3 * SLOW_DAY_MS, .is_slow = true},
                ARCHIVED_MOVES / 2);
    for (match.id = 1; match.id <= games; match.id++) {
        int first = random_below(&random, others);
        int second = (first + 1 + random_below(&random, others - 1)) % others;
        int pair[2] = {2 * (1 + first), 2 * (1 + second)};
        if ((match.id - 1) % stride == 0)
            pair[(match.id - 1) / stride % 2] = 0;
        add_slow_game(db, &match, pair, &random);
    }
    end_filling(db);
}
