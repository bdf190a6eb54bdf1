/*
 * Kills a server in the midst of slow games, stored offers and an account's two devices.
 * For a long run: CRASHES=200 make test-system ONLY='slow_crash/?*'
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/random.h"
#include "common/base/text.h"
#include "common/base/utc.h"
#include "tests/support/system.h"

SYSTEM_SUITE(slow_crash);

/* Before each crash, ann leaves that many offers, bob takes them, and ann moves in earlier games.
 */
enum { OFFERS = 12, PHONE = 0, LAPTOP, BOB, PEERS };

/* Dates are in whole seconds, and worked out from two clocks. */
enum { ROUNDING_S = 1 };

struct game {
    long number;
    int64_t deadline_s;
    bool was_moved_in; /* as the dead server told anyone */
};

/* Each offer has a board of its own width, by which its game is known too. */
struct offer {
    bool was_stored, was_taken; /* likewise */
    int found;                  /* as an offer or as a game */
};

static struct peer *peers[PEERS];
static const char *tokens[2];
static struct game games[OFFERS];
static struct offer offers[OFFERS];
static struct {
    long moves, taken, left, cut_short;
} tally;

enum { LEAST_WIDTH = 6 };

static long number_in(const char *line, const char *key)
{
    return strtol(find_field(line, key), NULL, 10);
}

static int64_t deadline_in(const char *item)
{
    int64_t seconds;
    CHECK(utc_parse(find_field(item, "deadline"), &seconds));
    return seconds;
}

static struct offer *offer_in(const char *line)
{
    return &offers[number_in(line, "size") - LEAST_WIDTH];
}

static struct game *game_numbered(long number)
{
    for (struct game *game = games; game < games + OFFERS; game++)
        if (game->number == number)
            return game;
    return NULL;
}

static void sign_in(struct server *server, long crash)
{
    for (int i = 0; i < PEERS; i++) {
        const char **token = &tokens[i == BOB];
        peers[i] = peer_connect(server);
        peer_ok(peers[i], "view none");
        peer_ok(peers[i], "can days devices");
        if (*token)
            peer_ok(peers[i], "auth %s", *token);
        else
            *token = find_field(
                peer_ok(peers[i], "register %s%ld password1", i == BOB ? "bob" : "ann", crash),
                "token");
    }
}

static void start_games(void)
{
    for (int i = 0; i < OFFERS; i++) {
        peer_ok(peers[PHONE], "play gomoku days=3 side=o");
        games[i] =
            (struct game){.number = number_in(peer_ok(peers[BOB], "play gomoku days=3"), "game")};
        offers[i] = (struct offer){0};
    }
    peer_send(peers[PHONE], "mine");
    for (int i = 0; i < OFFERS; i++) {
        const char *item = peer_skip_to(peers[PHONE], "item game ...");
        game_numbered(number_in(item, "game"))->deadline_s = deadline_in(item);
    }
    for (int i = 0; i < PEERS; i++)
        peer_ok(peers[i], "ping");
}

/* If bob comes first, his is the offer and ann takes it. Both devices send each move. */
static void send_all(void)
{
    for (int i = 0; i < OFFERS; i++) {
        peer_send(peers[PHONE], "play gomoku size=%d days=2", LEAST_WIDTH + i);
        peer_send(peers[PHONE], "move h8 n=1 game=%ld", games[i].number);
        peer_send(peers[LAPTOP], "move h8 n=1 game=%ld", games[OFFERS - 1 - i].number);
        peer_send(peers[BOB], "play gomoku size=%d days=2", LEAST_WIDTH + i);
    }
}

/* Reads until the connection ends, or until that many of its `play` commands have been answered. */
static void take_news(struct peer *peer, int *answered, int enough)
{
    for (const char *line; *answered < enough && (line = peer_read(peer));) {
        if (text_matches(line, "err ..."))
            fail("%s", line);
        if (text_matches(line, "ok play ..."))
            offers[(*answered)++].was_stored = true;
        else if (text_matches(line, "start ..."))
            offer_in(line)->was_taken = true;
        else if (text_matches(line, "moved ..."))
            game_numbered(strtol(line + strlen("moved "), NULL, 10))->was_moved_in = true;
    }
}

/* Returns the games' numbers and moves, which each device must be told alike. */
static const char *audit_games(struct peer *peer, bool counts_offers)
{
    struct text list = {0};
    int earlier_games = 0;
    peer_send(peer, "mine");
    for (const char *item; !text_matches(item = peer_read(peer), "ok mine");) {
        const struct game *game = game_numbered(number_in(item, "game"));
        text_addf(&list, "%ld:%ld ", number_in(item, "game"), number_in(item, "moves"));
        if (game) {
            CHECK(number_in(item, "moves") >= game->was_moved_in, "%s", item);
            CHECK(deadline_in(item) >= game->deadline_s - ROUNDING_S, "%s", item);
            tally.moves += game->was_moved_in;
            earlier_games++;
        } else if (counts_offers) {
            offer_in(item)->found++;
            offer_in(item)->was_taken = false;
            tally.taken++;
        }
    }
    expect_number(earlier_games, OFFERS);
    return keep(list.bytes);
}

static void audit_offers(void)
{
    peer_send(peers[PHONE], "seeks");
    for (const char *item; !text_matches(item = peer_read(peers[PHONE]), "ok seeks...");) {
        offer_in(item)->found++;
        tally.left++;
    }
    for (const struct offer *offer = offers; offer < offers + OFFERS; offer++) {
        CHECK(!offer->was_taken, "a game that had started is lost");
        CHECK(offer->found <= 1, "an offer is both taken and left");
        CHECK(offer->found >= offer->was_stored, "an offer is lost");
        tally.cut_short += !offer->found;
    }
}

/* Their games stay, and the next crash has new accounts. */
static void leave(void)
{
    for (int i = 0; i < PEERS; i++) {
        peer_ask(peers[i], "cancel days");
        peer_drop(peers[i]);
    }
    tokens[0] = tokens[1] = NULL;
}

Test(slow_crash, no_move_or_offer_is_lost_and_no_deadline_comes_earlier)
{
    const char *wanted = getenv("CRASHES");
    long crashes = wanted ? strtol(wanted, NULL, 10) : 4;
    struct random random = {1};
    struct server *server = server_start("--rate 0");
    for (long crash = 1; crash <= crashes; crash++) {
        set_context(format("crash %ld", crash));
        sign_in(server, crash);
        start_games();
        send_all();
        int answered[PEERS] = {0};
        take_news(peers[PHONE], &answered[PHONE], 2 + random_below(&random, OFFERS / 2));
        take_news(peers[BOB], &answered[BOB], 1);
        usleep((useconds_t)random_below(&random, 2000));
        server_kill(server);
        for (int i = 0; i < PEERS; i++) {
            take_news(peers[i], &answered[i], OFFERS + 1);
            peer_drop(peers[i]);
        }

        server_launch(server);
        sign_in(server, crash);
        const char *list = audit_games(peers[PHONE], true);
        audit_offers();
        expect_text(audit_games(peers[LAPTOP], false), list);
        leave();
    }
    CHECK(tally.moves > 0 && tally.taken > 0);
    if (wanted)
        printf("%ld crashes; of the offers, %ld were taken, %ld left and %ld not yet made\n",
               crashes, tally.taken, tally.left, tally.cut_short);
}
