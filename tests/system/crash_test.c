/*
 * Kills a busy server at seeded moments, and holds each new one to all that the last had announced.
 * For a long run: CRASHES=200 make test-system ONLY='crash/?*'
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/random.h"
#include "common/base/text.h"
#include "tests/support/system.h"

SYSTEM_SUITE(crash);

/* Every game goes the same way, and o wins it. */
#define ALL_MOVES "a1,a2,b1,b2,c1,c2,d1,d2,e1"
static const char *const QUEUES[] = {"queue a1 b1 c1 d1 e1", "queue a2 b2 c2 d2"};

enum { PAIRS = 4, MOVES = 9, GAMES_SENT = 60 };

struct player {
    const char *name;
    struct peer *peer;
    long game; /* the latest that they were told of, and what they were told */
    const char *token;
    long moves;
    long wins; /* counted from the history */
};

struct tally {
    long moves, interrupted;
};

static long number_at(const char *line, int word)
{
    for (int i = 0; i < word; i++)
        line = strchr(line, ' ') + 1;
    return strtol(line, NULL, 10);
}

static void connect_pair(struct server *server, struct player pair[2])
{
    for (int i = 0; i < 2; i++) {
        pair[i].peer = peer_named(server, pair[i].name);
        pair[i].game = 0;
    }
}

static void send_series(struct player pair[2])
{
    for (int i = 0; i < 2; i++) {
        struct text script = {0};
        text_addf(&script, "view none\nplay gomoku room=%s side=%c\n", pair[0].name, "ox"[i]);
        for (int game = 0; game < GAMES_SENT; game++)
            text_addf(&script, "%s\nrematch\n", QUEUES[(game + i) % 2]);
        peer_send_bytes(pair[i].peer, keep(script.bytes), script.length);
    }
}

/* Reads what the dead server had sent. A game whose end it told must be stored whole. */
static void hear_out(struct player *player, struct peer *auditor, const char *room,
                     struct tally *tally)
{
    for (const char *line; (line = peer_read(player->peer));) {
        if (text_matches(line, "err ..."))
            fail("%s", line);
        if (text_matches(line, "start ...")) {
            player->game = number_at(line, 1);
            player->token = find_field(line, "token");
            player->moves = 0;
        } else if (text_matches(line, "moved ...")) {
            player->moves = number_at(line, 2);
            tally->moves++;
        } else if (text_matches(line, "over ...")) {
            peer_send(auditor, "board %ld room=%s", player->game, room);
            peer_skip_to(auditor, "state %ld ...", player->game);
            expect_text(peer_field(auditor, "result"), "o");
            expect_text(peer_field(auditor, "moves"), ALL_MOVES);
            peer_skip_to(auditor, "ok board");
        }
    }
    peer_drop(player->peer);
}

/* Takes the seat back. Returns whether the game is still running. */
static bool come_back(struct server *server, struct player *player)
{
    player->peer = peer_connect(server);
    if (!player->game)
        return false;
    peer_send(player->peer, "resume %s", player->token);
    const char *state = peer_expect(player->peer, "state %ld ...", player->game);
    const char *stored = find_field(state, "moves");
    CHECK(strncmp(stored, ALL_MOVES, strlen(stored)) == 0);
    if ((long)(strlen(stored) + 1) / 3 < player->moves)
        fail("%ld moves were announced, but: %s", player->moves, state);
    peer_skip_to(player->peer, "ok resume...");
    return !find_field(state, "result");
}

/* Both send all of their moves again; those that were stored do nothing. */
static void finish_game(struct player pair[2])
{
    int o = strcmp(peer_field(pair[0].peer, "you"), "o") == 0 ? 0 : 1;
    for (int i = 0; i < MOVES; i++)
        peer_ok(pair[(o + i) % 2].peer, "move %.2s n=%d", &ALL_MOVES[3 * i], i + 1);
}

/* Counts the wins in the games after `last_counted`, and compares the totals with the score. */
static void check_score(struct player pair[2], long *last_counted)
{
    struct peer *peer = pair[0].peer;
    peer_ok(peer, "name %s", pair[0].name);
    peer_send(peer, "history limit=100");
    long newest = *last_counted;
    for (const char *line; !text_matches(line = peer_read(peer), "ok history...");) {
        long game = strtol(find_field(line, "game"), NULL, 10);
        if (game > *last_counted && strcmp(find_field(line, "result"), "o") == 0)
            pair[strcmp(find_field(line, "o"), pair[0].name) != 0].wins++;
        newest = game > newest ? game : newest;
    }
    *last_counted = newest;
    expect_text(peer_ok(peer, "score %s", pair[1].name),
                format("ok score score=%ld-%ld-0", pair[0].wins, pair[1].wins));
}

static void recover(struct server *server, struct player pair[2], struct peer *auditor,
                    struct tally *tally)
{
    bool running[2];
    for (int i = 0; i < 2; i++) {
        hear_out(&pair[i], auditor, pair[0].name, tally);
        running[i] = come_back(server, &pair[i]);
    }
    if (running[0] && running[1]) {
        finish_game(pair);
        tally->interrupted++;
    } else if (running[0] || running[1]) { /* only one had been told of its start */
        peer_ok(pair[running[1]].peer, "claim");
    }
}

Test(crash, no_announced_move_is_lost_and_no_score_counts_twice)
{
    const char *wanted = getenv("CRASHES");
    long crashes = wanted ? strtol(wanted, NULL, 10) : 6;
    struct random random = {1};
    struct player pairs[PAIRS][2] = {0};
    long last_counted[PAIRS] = {0};
    struct tally tally = {0};
    for (int i = 0; i < 2 * PAIRS; i++)
        pairs[i / 2][i % 2].name = format("player%d", i);

    struct server *server = server_start("--rate 0");
    for (long crash = 1; crash <= crashes; crash++) {
        set_context(format("crash %ld", crash));
        for (int i = 0; i < PAIRS; i++)
            connect_pair(server, pairs[i]);
        struct peer *lookout = peer_connect(server);
        for (int i = 0; i < PAIRS; i++)
            send_series(pairs[i]);
        do
            peer_ok(lookout, "who limit=1");
        while (strcmp(peer_field(lookout, "status"), "playing") != 0);
        usleep((useconds_t)random_below(&random, 40000));
        server_kill(server);
        peer_drop(lookout);

        server->flags = crash % 2 ? "--rate 0 --sync normal" : "--rate 0";
        server_launch(server);
        struct peer *auditor = peer_connect(server);
        for (int i = 0; i < PAIRS; i++) {
            recover(server, pairs[i], auditor, &tally);
            check_score(pairs[i], &last_counted[i]);
            for (int j = 0; j < 2; j++) {
                peer_ok(pairs[i][j].peer, "quit");
                peer_drop(pairs[i][j].peer);
            }
        }
        peer_ok(auditor, "quit");
        peer_drop(auditor);
    }
    CHECK(tally.moves > 0 && tally.interrupted > 0);
    if (wanted)
        printf("%ld crashes, %ld moves announced, %ld games taken up again\n", crashes,
               tally.moves / 2, tally.interrupted);
}

enum { BOTS = 4, BOARDS = BOTS / 2, ROUNDS_A_CYCLE = BOTS - 1, MOST_CYCLES = 333 };

/* What a follower has been told of a tournament. */
struct announced {
    long round;
    const char *results[MOST_CYCLES * ROUNDS_A_CYCLE * BOARDS + 1]; /* by game */
};

/* Reads until the tournament or the server ends, or else until a result if one is enough. */
static void take_news(struct peer *follower, struct announced *announced, bool one_is_enough)
{
    for (const char *line; (line = peer_read(follower)) && !text_matches(line, "finished ...");) {
        if (text_matches(line, "round ...")) {
            CHECK(number_at(line, 2) > announced->round, "%s", line);
            announced->round = number_at(line, 2);
        } else if (text_matches(line, "over ...")) {
            const char *result = strchr(line + strlen("over "), ' ') + 1;
            CHECK(!announced->results[number_at(line, 1)], "%s", line);
            announced->results[number_at(line, 1)] =
                format("%.*s", (int)strcspn(result, " "), result);
            if (one_is_enough)
                return;
        }
    }
}

/* Each board of each round has had one game, with the result that was told. */
static void audit_tournament(struct peer *auditor, const struct announced *announced, long rounds)
{
    for (long round = 1; round <= rounds; round++) {
        peer_send(auditor, "pairings 1 round=%ld", round);
        for (long game = (round - 1) * BOARDS + 1; game <= round * BOARDS; game++) {
            const char *item = peer_skip_to(auditor, "item pairing ...");
            long number = strtol(find_field(item, "game"), NULL, 10);
            CHECK((number - 1) / BOARDS == round - 1 && !find_field(item, "forfeit"), "%s", item);
            if (announced->results[number])
                expect_text(find_field(item, "result"), announced->results[number]);
        }
        peer_expect(auditor, "ok pairings");
    }
}

Test(crash, a_tournament_pairs_no_round_twice_and_loses_no_result)
{
    static struct announced announced;
    const char *wanted = getenv("CRASHES");
    long crashes = wanted ? strtol(wanted, NULL, 10) : 6;
    long cycles = 2 * crashes < MOST_CYCLES ? 2 * crashes : MOST_CYCLES;
    struct random random = {1};
    struct server *server = server_start("--rate 0");
    struct peer *follower = peer_connect(server);
    peer_ok(follower, "register org password1");
    peer_ok(follower, "tournament Cup system=roundrobin cycles=%ld permove=60 pause=0.01", cycles);
    struct process *bots[BOTS];
    for (int i = 0; i < BOTS; i++) {
        bots[i] = process_start("exec inarow bot %s --pin %s --tournament 1 --level 1 --name b%d",
                                server->address, server->pin, i);
        process_await_err(bots[i], "inarow: in tournament 1 ...");
    }
    peer_ok(follower, "follow 1");
    peer_ok(follower, "begin 1");

    for (long crash = 1; crash <= crashes; crash++) {
        set_context(format("crash %ld", crash));
        take_news(follower, &announced, true);
        usleep((useconds_t)random_below(&random, 20000));
        server_kill(server);
        take_news(follower, &announced, false);
        peer_drop(follower);
        server_launch(server);
        follower = peer_connect(server);
        peer_send(follower, "follow 1");
    }
    take_news(follower, &announced, false);
    audit_tournament(follower, &announced, cycles * ROUNDS_A_CYCLE);
    for (int i = 0; i < BOTS; i++)
        expect_status(bots[i], 0);
}
