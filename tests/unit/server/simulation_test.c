/*
 * Many players who send random commands, drop and come back, while time passes and disks fill.
 * Some are hostile: they pester, dodge and try to void their games.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/rules/notation.h"
#include "server/commands/session.h"
#include "server/loop/stats.h"
#include "server/store/db.h"
#include "server/store/games.h"
#include "tests/fake/witness.h"
#include "tests/support/suite.h"
#include "tests/unit/server/fair_play.h"
#include "tests/unit/server/simulation.h"
#include "tests/unit/server/slow_books.h"

SUITE(simulation);

enum {
    HOSTILE = 3,
    RATED = 6,
    PEOPLE = 10,
    SECOND_DEVICES = 2,
    STEPS = 2500,
    MAX_UNANSWERED = 8,
    MAX_GAMES = STEPS,
    DEFAULT_SEEDS = 6
};

struct person {
    struct witness witness;
    int64_t sent;
    char verbs[MAX_UNANSWERED][16]; /* of the commands with no reply yet, as a ring */
};

static struct {
    struct server *server;
    bool has_tournaments;
    bool has_slow_games; /* and second devices */
    bool disk_is_full;
    int64_t last_game; /* that anyone has heard of */
    struct person people[PEOPLE];
    struct match *results[MAX_GAMES + 1]; /* by number, as first told to anyone */
} sim;

static int64_t tournament_games, slow_games, shared_seats; /* over all seeds */

static void check_reply(struct witness *witness, const struct line *line)
{
    const struct person *person = CONTAINER_OF(witness, struct person, witness);
    REQUIRE(witness->replies < person->sent);
    if (strcmp(line->verb, "ok") == 0)
        REQUIRE(strcmp(line->words[0], person->verbs[witness->replies % MAX_UNANSWERED]) == 0);
}

/* A result is told the same way to everyone, for ever. */
static void check_result(const struct match *match)
{
    if (match->id > sim.last_game)
        sim.last_game = match->id;
    struct match **first = &sim.results[match->id];
    if (!match_is_over(match))
        return;
    fair_play_check_result(match);
    if (*first)
        REQUIRE(matches_agree(*first, match));
    else
        *first = memcpy(xcalloc(1, sizeof *match), match, sizeof *match);
}

PRINTF_LIKE(2, 3) static void command(struct person *person, const char *format, ...)
{
    if (person->sent - person->witness.replies == MAX_UNANSWERED ||
        person->witness.conn->inbox.end != INPUT_OPEN)
        return;
    struct text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&line, format, arguments);
    va_end(arguments);
    snprintf(person->verbs[person->sent++ % MAX_UNANSWERED], sizeof person->verbs[0], "%.*s",
             (int)strcspn(line.bytes, " "), line.bytes);
    text_add_char(&line, '\n');
    fake_conn_write(person->witness.conn, line.bytes, line.length);
    text_free(&line);
}

static const char *any_name(void)
{
    return ONE_OF("ann", "ANN", "bob", "cy", "di", "ed", "flo", "Zoë", "zoe\xcc\x88", "computer");
}

static void reconnect(struct person *person)
{
    struct witness *witness = &person->witness;
    if (witness->conn)
        fake_conn_free(witness->conn);
    witness->conn = fake_conn_open(sim.server, ONE_OF("192.0.2.1", "192.0.2.2", "2001:db8::/64"));
    witness->conn->round_trip_ms = below(300);
    witness->on_reply = check_reply;
    witness->on_game = check_result;
    witness->said_bye = witness->has_followed = false;
    witness->replies = person->sent = 0;
    for (int i = 0; i < WITNESS_GAMES; i++)
        witness->games[i].id = 0;

    command(person, "view %s", ONE_OF("none", "line", "picture"));
    int number = (int)(person - sim.people);
    if (sim.has_slow_games && below(10))
        command(person, "can days devices %s",
                ONE_OF("", "pente connect4 taraguchi10 soosyrv8 fouls"));
    if (sim.has_slow_games && number >= PEOPLE - SECOND_DEVICES)
        command(person, "login regular%d password1", number - (PEOPLE - RATED));
    else if (number < RATED && !witness->account_token[0])
        command(person, "%s regular%d password1", ONE_OF("register", "login"), number);
    else if (witness->account_token[0] && (number < RATED || below(2)))
        command(person, "auth %s", witness->account_token);
    else if (witness->entry_token[0] && below(2))
        command(person, "resume %s", witness->entry_token);
    else if (witness->seat_token[0] && below(8))
        command(person, "resume %s", witness->seat_token);
    else if (sim.has_tournaments && below(3) == 0)
        command(person, "%s %s password1", ONE_OF("register", "login"), any_name());
    else
        command(person, "name %s", any_name());
}

/* Usually a free one. */
static struct cell_name any_cell(const struct match *match)
{
    struct cell cell = cell_at(below(5), below(5));
    for (int tries = 0; match && tries < 6; tries++) {
        cell = cell_at(below(match->game.board.width), below(match->game.board.height));
        if (board_is_free(&match->game.board, cell))
            break;
    }
    return cell_name(cell);
}

static void ask_for_game(struct person *person)
{
    const char *terms =
        ONE_OF("", "", "tictactoe clock=0.2+1", "permove=3", "clock=1+0 rated=yes",
               "gomoku size=5 k=4 opening=swap2 clock=0.5+0", "renju size=6",
               "gomoku size=4 k=4 opening=swap", "connect6 size=6", "side=x", "connect4 size=4",
               "pente size=5", "opening=taraguchi10 clock=1+1", "opening=soosyrv8 fouls=lose");
    if (person - sim.people < RATED && below(3))
        command(person, "play gomoku size=5 k=4 clock=20+0 rated=yes %s",
                ONE_OF("", "", "opening=swap2"));
    else if (below(5) == 0)
        command(person, "play vs=%s %s", any_name(), terms);
    else
        command(person, "play %s %s", terms, ONE_OF("", "room=a", "room=a", "room=b", "bot=1"));
}

static void act_in_game(struct person *person, const struct match *match, enum seat seat)
{
    enum offer offer = match->offers[seat_other(seat)];
    int dice = below(100);
    if (offer != OFFER_NONE && dice < 60)
        command(person, "%s", (const char *[]){"", "draw", "undo", "restart", "rematch"}[offer]);
    else if (match_is_over(match) && dice < 50)
        ask_for_game(person);
    else if (match_is_over(match))
        command(person, "rematch");
    else if (match->terms.opening->is_championship && dice < 80)
        command(person, "%s", any_act(match));
    else if (match_turn(match).may_choose && dice < 70)
        command(person, "choose %s", ONE_OF("o", "x", "more"));
    else if (dice < 70)
        command(person, "move %s n=%d", any_cell(match).text, match->game.move_count + 1);
    else if (dice < 82)
        command(person, "queue %s %s timeout=4", any_cell(match).text, any_cell(match).text);
    else
        command(person, "%s", ONE_OF("undo", "undo", "draw", "restart", "decline", "claim"));
}

static void act_at_random(struct person *person)
{
    int64_t game = sim.last_game - below(8);
    switch (below(9)) {
    case 0:
        command(person, "%s %" PRId64 " room=a", ONE_OF("watch", "watch", "board", "unwatch"),
                game);
        break;
    case 1:
        command(person, "%s %s", ONE_OF("name", "history", "score", "decline"), any_name());
        break;
    case 2:
        command(person, "%s %s %s", ONE_OF("register", "login", "login"), any_name(),
                ONE_OF("password1", "password1", "password2"));
        break;
    case 3:
        command(person, "resume %s", sim.people[below(PEOPLE)].witness.seat_token);
        break;
    case 4:
        command(person, "wait %s timeout=%d", ONE_OF("turn", "end", "offer"), below(5));
        break;
    case 5:
        command(person, "record %" PRId64 " %s", game, ONE_OF("sgf", "psq", "moves"));
        break;
    default:
        command(person, "%s",
                ONE_OF("ping", "who", "seeks", "games", "top", "history", "board", "cancel",
                       "cancel", "resign", "rematch", "say hi", "mute", "unmute", "logout", "quit",
                       "strict", "nonsense", "password password1 password2", "move z99", "claim"));
    }
}

static void be_hostile(struct person *person)
{
    if (below(2)) {
        reconnect(person);
        command(person, "claim");
        return;
    }
    const char *verb = ONE_OF("draw", "undo", "restart", "say ha", "claim", "play vs=regular4");
    for (int i = 0; i < MAX_UNANSWERED / 2; i++) {
        command(person, "%s", verb);
        command(person, "cancel");
    }
}

/* The turns are of a few seconds, so that deadlines meet commands that are in flight. */
static void act_slowly(struct person *person)
{
    int64_t game = world_query("SELECT max(id) FROM slow_games") - below(2) * below(4);
    int dice = below(100);
    if (dice < 20)
        command(person, "play %s %s", ONE_OF("days=0.001", "days=0.001 rated=yes"),
                ONE_OF("", "", "", "vs=regular4"));
    else if (dice < 70)
        command(person, "move %s game=%" PRId64, cell_name(cell_at(below(3), below(3))).text, game);
    else if (dice < 85)
        command(person, "%s game=%" PRId64,
                ONE_OF("undo", "draw", "restart", "rematch", "resign", "say", "wait timeout=2"),
                game);
    else if (dice < 90)
        command(person, "%s %" PRId64, ONE_OF("watch", "board"), game);
    else
        command(person, "%s", ONE_OF("mine", "away 0.001", "away 0", "cancel days"));
}

/* The latest few, which are the likeliest to be unfinished. */
static void act_in_tournament(struct person *person)
{
    int64_t id = sim.server->tournaments->last_id - (below(4) == 0 ? below(3) : 0);
    const struct tournament *tournament = tournament_by_number(sim.server->tournaments, id);
    int dice = below(100);
    if (dice < 3 || (dice < 30 && (!tournament || tournament_is_over(tournament))))
        command(person, "tournament cup system=%s %s pause=%d noshow=%d",
                ONE_OF("swiss", "swiss rounds=4", "roundrobin", "roundrobin cycles=2"),
                ONE_OF("permove=5", "gomoku size=4 k=4 opening=swap clock=0.3+1 room=a",
                       "clock=0.5+0 rated=yes"),
                below(3), 1 + below(8));
    else if (dice < 55)
        command(person, "join %" PRId64 " room=a", id);
    else if (dice < 70)
        command(person, "begin %" PRId64, id);
    else if (dice < 78)
        command(person, "award %" PRId64 " %d %s %s", id, 1 + below(3), any_name(),
                ONE_OF("win", "draw", "loss", "void"));
    else if (dice < 80)
        command(person, "remove %" PRId64 " %s", id, any_name());
    else if (dice < 85)
        command(person, "export %" PRId64 " %s", id, ONE_OF("sgf", "trf", "csv"));
    else if (dice < 88)
        command(person, "%s", ONE_OF("watch room=a", "watch ann", "unwatch", "archive"));
    else
        command(person, "%s %" PRId64,
                ONE_OF("withdraw", "abandon", "follow", "unfollow", "standings", "pairings"), id);
}

static void act(struct person *person)
{
    struct conn *conn = person->witness.conn;
    enum seat seat;
    const struct match *match = witness_game(&person->witness, &seat);
    int dice = below(100);
    if (!conn->owner) {
        if (dice < 50)
            reconnect(person);
    } else if (dice < 2) {
        fake_conn_drop(conn);
    } else if (dice < 3) {
        fake_conn_end_input(conn, INPUT_CUT);
    } else if (dice < 4 || conn->is_congested) {
        conn->is_only_a_little_behind = below(2);
        fake_conn_set_congested(conn, !conn->is_congested);
    } else if (person - sim.people < HOSTILE && match &&
               (dice < 15 || match->gone[seat_other(seat)])) {
        be_hostile(person);
    } else if (dice < 24) {
        act_at_random(person);
    } else if (dice < 44 && sim.has_tournaments) {
        act_in_tournament(person);
    } else if (sim.has_slow_games && below(3) == 0) {
        act_slowly(person);
    } else if (match) {
        act_in_game(person, match, seat);
    } else {
        ask_for_game(person);
    }
}

/* Once the server has done all that it can, a command may be open only for a reason. */
static void check_answered(const struct person *person)
{
    const struct witness *witness = &person->witness;
    const struct session *session = witness->conn->owner;
    if (!session || witness->replies == person->sent || witness->conn->is_congested)
        return;
    const char *verb = person->verbs[witness->replies % MAX_UNANSWERED];
    bool is_waiting = strcmp(verb, "wait") == 0 || strcmp(verb, "queue") == 0;
    bool is_guess = strcmp(verb, "login") == 0 || strcmp(verb, "password") == 0;
    REQUIRE(((is_waiting || is_guess) && session->waiter) || session->timer.handle);
}

/* An account is gone from its live game only when all of its devices are, and each has it in hand.
 */
static void check_devices(void)
{
    for (const struct table *table = sim.server->tables.running; table; table = table->hh.next) {
        for (const struct table_seat *seat = table->seats; seat < table->seats + 2; seat++) {
            if (seat->user && seat->user->account != table_seat_account(seat))
                continue; /* a guest's seat, to which only its token leads */
            int devices = 0;
            for (int i = 0; i < PEOPLE; i++) {
                const struct session *session = sim.people[i].witness.conn->owner;
                if (!session || !seat->user || session->player.client.user != seat->user)
                    continue;
                REQUIRE(session->player.table == table && session->player.seat == seat->index);
                devices++;
            }
            REQUIRE(seat->agent || table->match.gone[seat->index] == (devices == 0));
            shared_seats += devices > 1;
        }
    }
}

static void check_slow_games(void)
{
    check_slow_tables_are_in_use(&sim.server->tables);
    check_slow_quotas();
    if (sim.disk_is_full || !store_has_worked_for(sim.server->store, 2000))
        return;
    sqlite3_stmt *late = db_query(world_database(), "SELECT id FROM slow_games WHERE deadline < ?",
                                  DB_WITH(DB_INT(slow_clock_now(&sim.server->tables.slow_clock))));
    while (db_next(world_database(), late)) {
        const struct table *table =
            table_by_number(&sim.server->tables, sqlite3_column_int64(late, 0));
        REQUIRE(table && match_deadline(&table->match) > now_ms());
    }
    db_end_queries(world_database());
}

static void listen_all(void)
{
    fair_play_check_tables(&sim.server->tables);
    for (int i = 0; i < PEOPLE; i++)
        witness_listen(&sim.people[i].witness);
}

/* What is in memory is what a restart would find. */
static void check_tournaments_are_stored(void)
{
    for (const struct tournament *each = sim.server->tournaments->by_id; each;
         each = each->hh.next) {
        struct stored_tournament stored;
        const struct stored_tournament *live = &each->rows;
        REQUIRE(tournament_load(world_database(), live->info.id, &stored));
        db_end_queries(world_database());
        REQUIRE(stored.info.status == live->info.status && stored.info.round == live->info.round &&
                stored.participant_count == live->participant_count &&
                stored.pairing_count == live->pairing_count);
        for (int i = 0; i < stored.participant_count; i++)
            REQUIRE(strcmp(stored.participants[i].key, live->participants[i].key) == 0 &&
                    stored.participants[i].status == live->participants[i].status);
        for (int i = 0; i < stored.pairing_count; i++)
            REQUIRE(stored.pairings[i].game == live->pairings[i].game &&
                    memcmp(stored.pairings[i].outcomes, live->pairings[i].outcomes, 2) == 0);
        stored_tournament_free(&stored);
    }
}

/* What was announced is there after a restart. */
static void restart(void)
{
    world_settle();
    listen_all();
    size_t count = HASH_COUNT(sim.server->tables.running);
    struct match *before = xcalloc(count, sizeof *before);
    size_t i = 0;
    for (const struct table *table = sim.server->tables.running; table; table = table->hh.next)
        before[i++] = table->match;

    bool disk_failed = sim.disk_is_full || !store_has_worked_for(sim.server->store, 2000);
    sim.server = world_restart(below(below(4) ? 100000 : 1000000));
    fair_play_note_restart(disk_failed);
    REQUIRE(HASH_COUNT(sim.server->tables.running) + world_query("SELECT count(*) FROM parked") ==
            world_query("SELECT count(*) FROM open_games"));
    for (i = 0; i < count; i++) {
        struct stored_game parked = {0};
        struct table *table = table_by_number(&sim.server->tables, before[i].id);
        REQUIRE(table || game_load(world_database(), before[i].id, &parked));
        const struct match *after = table ? &table->match : &parked.match;
        game_info_free(&parked.info);
        db_end_queries(world_database());
        before[i].standing = after->standing; /* the pair may have finished another game since */
        REQUIRE(matches_agree(after, &before[i]) && (!table || after->adjourned));
        for (int seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
            REQUIRE(after->offers[seat] == before[i].offers[seat] &&
                    after->acted[seat] == before[i].acted[seat] &&
                    after->clock.left_ms[seat] == before[i].clock.left_ms[seat]);
    }
    free(before);
}

static void step(void)
{
    for (int n = 1 + below(3); n > 0; n--)
        act(&sim.people[below(PEOPLE)]);

    /* Often the loop runs while a commit doesn't, so that commands meet changes in flight. */
    int dice = below(1000);
    if (dice < 300) {
        later_run();
    } else if (dice < 500) {
        fake_worker_step();
    } else if (dice < 503) {
        restart();
    } else if (dice < 508) {
        world_set_disk_full(sim.disk_is_full = true);
    } else if (dice < 600) {
        world_set_disk_full(sim.disk_is_full = false);
    } else {
        world_advance(dice < 990 ? below(400) : below(30000));
        listen_all();
        for (int i = 0; i < PEOPLE; i++)
            check_answered(&sim.people[i]);
        check_tournaments_are_stored();
        check_devices();
        check_slow_games();
    }
    listen_all();
}

/* Nobody is in a round twice, and each game has its pairing. */
static void check_tournaments(void)
{
    world_advance(8 * POLICY_MAX_ADJOURNED_MS); /* for those that were never begun */
    REQUIRE(!sim.server->tournaments->by_id);
    REQUIRE(world_query("SELECT count(*) FROM tournaments WHERE closed = 0") == 0);
    REQUIRE(world_query("SELECT count(*) FROM pairings WHERE outcome1 = 1") == 0);
    REQUIRE(world_query("SELECT count(*) FROM pairings a JOIN pairings b USING (tournament, round)"
                        " WHERE a.position != b.position AND (a.player1 IN (b.player1, b.player2)"
                        " OR (a.player2 = b.player2 AND a.player2 >= 0))") == 0);
    REQUIRE(world_query("SELECT count(*) FROM games WHERE terms LIKE '%tournament=%'"
                        " AND id NOT IN (SELECT game FROM pairings)") == 0);
    tournament_games += world_query("SELECT count(*) FROM pairings WHERE game");
}

/* With everyone gone and a day passed, every game has ended, and has been counted once. */
static void check_accounts(void)
{
    world_set_disk_full(false);
    for (int i = 0; i < PEOPLE; i++)
        fake_conn_free(sim.people[i].witness.conn);
    world_advance(POLICY_MAX_ADJOURNED_MS + 120000);
    check_tournaments();
    REQUIRE(!sim.server->tables.running && !lobby_seeks(sim.server->lobby)->by_player &&
            !sim.server->users.by_name && !sim.server->users.by_account);
    REQUIRE(world_query("SELECT count(*) FROM open_games") == 0);
    REQUIRE(world_query("SELECT count(*) FROM parked") == 0);
    REQUIRE(world_query("SELECT count(*) FROM slow_games") == 0 && !sim.server->tables.slow);
    slow_games += world_query("SELECT count(*) FROM games WHERE terms LIKE '%days=%'");
    int64_t counted = world_query("SELECT sum(low_wins + high_wins + draws) FROM scores");
    REQUIRE(counted == world_query("SELECT count(*) FROM games WHERE result != 'void'"));
    REQUIRE(counted > 10);
}

static void simulate(uint64_t seed)
{
    memset(&sim, 0, sizeof sim);
    sim.has_slow_games = seed % 3 != 1;
    sim.has_tournaments = seed % 4 >= 2;
    fair_play_reset();
    sim.server = world_open(
        &(struct server_settings){.games = {.grace_ms = 5000, .max_deserted = seed % 2 ? 0 : 1000},
                                  .limits.rate = seed % 3 == 0   ? 2
                                                 : seed % 3 == 1 ? 200
                                                                 : 0},
        seed);
    for (int i = 0; i < PEOPLE; i++)
        reconnect(&sim.people[i]);
    for (int i = 0; i < STEPS; i++)
        step();
    check_accounts();
    world_close();
    for (int i = 0; i <= MAX_GAMES; i++)
        free(sim.results[i]);
}

Test(simulation, everyone_agrees_and_every_command_has_one_reply)
{
    simulate_seeds(DEFAULT_SEEDS, simulate);
    cr_assert(slow_games > 10 && shared_seats > 10);
    cr_assert(fair_play_seen.rated_results > 20 && fair_play_seen.rated_returns > 5 &&
              stats.moves > 1000 && tournament_games > 10 && stats.errors[ERROR_STORAGE] > 0 &&
              stats.errors[ERROR_RATE] > 0);
}
