#include "tests/system/crash/crowd.h"

#include <stdio.h>
#include <string.h>

#include "common/base/text.h"
#include "tests/support/check.h"
#include "tests/support/peer.h"
#include "tests/system/crash/audit.h"
#include "tests/system/crash/ledger.h"

/* Everyone has one device, and Ann a second. Both of hers send each move. */
enum { ANNS_LAPTOP = PEOPLE, DEVICES };

enum { SLOW_GAMES_AT_ONCE = 4 };

struct device {
    int person;
    struct peer *peer;
    struct text unsent;
};

static struct device devices[DEVICES];
static char account_tokens[PEOPLE][WORD_SIZE];
static long latest_games[GUESTS];
static bool is_finishing;

/* Of the next tournament, on this server. */
static bool is_being_made;
static int entries;

static struct text *unsent(int device)
{
    return &devices[device].unsent;
}

static void move(struct device *device, long game, long number)
{
    const char *cell = script_of(game)->moves + 3 * (number - 1);
    text_addf(&device->unsent, "move %.2s n=%ld game=%ld\n", cell, number, game);
}

static void ask_for_live_game(int guest)
{
    if (!is_finishing)
        text_add(unsent(guest), "play clock=60+1\n");
}

/* Ann's makes an offer, and Bob's takes it. */
static void ask_for_slow_game(int person)
{
    text_addf(unsent(person), "play days=%d rated=yes\n", DAYS_A_MOVE);
}

static void open_entries(void)
{
    entries = 0;
    for (int entrant = FIRST_ENTRANT; entrant < ANN; entrant++)
        text_addf(unsent(entrant), "join %ld\n", ledger.last_tournament);
}

/* One offer at a time, so that none on its way can hide one that was counted twice. */
static void start_more(void)
{
    if (is_finishing)
        return;
    if (ledger.offers_sent == ledger.slow_games &&
        ledger.slow_games - ledger.slow_results < SLOW_GAMES_AT_ONCE) {
        ledger.offers_sent++;
        ask_for_slow_game(ANN);
    }
    long last = ledger.last_tournament;
    if (!is_being_made && (!last || ledger_tournament(last)->is_over)) {
        is_being_made = true;
        text_addf(unsent(ORGANISER),
                  "tournament Cup system=%s rated=yes permove=600 noshow=600 pause=0.001\n",
                  last % 2 ? "roundrobin" : "swiss");
    }
}

static void hear(struct device *device, const char *line)
{
    int person = device->person;
    ledger_note(line);
    if (text_matches(line, "turn ...")) {
        move(device, number_at(line, 1), number_at(line, 2));
    } else if (person < GUESTS && text_matches(line, "start ...")) {
        latest_games[person] = number_at(line, 1);
    } else if (person < GUESTS && text_matches(line, "over ...")) {
        ask_for_live_game(person);
    } else if (text_matches(line, "ok play id=...")) {
        expect_number(person, ANN);
        ledger.offers_stored++;
        ask_for_slow_game(BOB);
    } else if (text_matches(line, "ok tournament ...")) {
        expect_number(number_in(line, "tournament"), ledger.last_tournament + 1);
        ledger_tournament(ledger.last_tournament + 1);
        is_being_made = false;
        open_entries();
    } else if (text_matches(line, "ok join ...")) {
        ledger_tournament(ledger.last_tournament)->has_joined[person] = true;
        if (++entries == ENTRANTS)
            text_addf(unsent(ORGANISER), "begin %ld\n", ledger.last_tournament);
    } else if (text_matches(line, "ok begin ...")) {
        ledger_tournament(ledger.last_tournament)->has_begun = true;
    } else if (text_matches(line, "unpaired ...")) {
        ledger_note_pairing(number_at(line, 1), number_at(line, 2), person, NO_ONE, 0);
    } else if (text_matches(line, "err ...") || text_matches(line, "dropped ...")) {
        bool other_device_was_first =
            text_matches(line, "err stale ...") || text_matches(line, "err game-over ...");
        CHECK(person == ANN && other_device_was_first, "%s heard: %s", name_of(person), line);
    }
}

/* The next item of a list, or else the reply. */
static const char *next_answer(struct device *device)
{
    for (const char *line; (line = peer_read(device->peer)); hear(device, line))
        if (text_matches(line, "item ...") || text_matches(line, "ok ..."))
            return line;
    fail("the server has closed");
}

static const char *ask(struct device *device, const char *command)
{
    peer_send(device->peer, "%s", command);
    return next_answer(device);
}

/* A guest who never heard of a game's start has no token, so such a game stays adjourned. */
static bool can_go_on(const struct known_game *game)
{
    return game->exists && !game->is_over &&
           (game->is_rated || (game->tokens[0][0] && game->tokens[1][0]));
}

static void return_as_guest(struct device *device)
{
    int guest = device->person;
    const struct known_game *game = ledger_game(latest_games[guest]);
    if (can_go_on(game)) {
        ask(device, format("resume %s", game->tokens[game->players[1] == guest]));
    } else {
        ask(device, format("name %s", name_of(guest)));
        ask_for_live_game(guest);
    }
}

static void sign_in(struct device *device)
{
    char *token = account_tokens[device->person];
    ask(device, "can days devices");
    if (token[0]) {
        ask(device, format("auth %s", token));
    } else {
        const char *reply = ask(device, format("register %s password1", name_of(device->person)));
        snprintf(token, WORD_SIZE, "%s", find_field(reply, "token"));
    }
}

static int group_of(int person)
{
    return (person >= FIRST_ENTRANT) + (person >= ANN) + (person >= ORGANISER);
}

static void check_scores(struct device *device)
{
    for (int other = 0; other < device->person; other++) {
        if (group_of(other) != group_of(device->person))
            continue;
        const char *line = ask(device, format("score %s", name_of(other)));
        while (text_matches(line, "item ..."))
            line = next_answer(device);
        audit_score(device->person, other, line);
    }
}

static void return_to_slow_games(struct device *device)
{
    long count = 0;
    for (const char *item = ask(device, "mine"); text_matches(item, "item ...");
         item = next_answer(device), count++) {
        audit_slow_game(item);
        if (strstr(item, " turn=yes"))
            move(device, number_in(item, "game"), number_in(item, "moves") + 1);
    }
    expect_number(count, ledger.slow_games - ledger.slow_results);
}

static void return_to_offer(struct device *bob)
{
    long count = 0;
    for (const char *item = ask(bob, "seeks"); text_matches(item, "item ...");
         item = next_answer(bob), count++)
        ask_for_slow_game(BOB);
    audit_offers(count);
}

void crowd_arrive(struct server *server)
{
    for (int i = 0; i < DEVICES; i++) {
        struct device *device = &devices[i];
        *device = (struct device){.person = i == ANNS_LAPTOP ? ANN : i, peer_connect(server)};
        ask(device, "view none");
        (device->person < GUESTS ? return_as_guest : sign_in)(device);
        check_scores(device);
        if (device->person == ANN || device->person == BOB)
            return_to_slow_games(device);
    }
    return_to_offer(&devices[BOB]);
    is_being_made = false;
    if (ledger.last_tournament && !ledger_tournament(ledger.last_tournament)->has_begun)
        open_entries();
}

static void send_all(void)
{
    start_more();
    for (struct device *device = devices; device < devices + DEVICES; device++) {
        if (device->unsent.length)
            peer_send_bytes(device->peer, device->unsent.bytes, device->unsent.length);
        text_free(&device->unsent);
    }
}

/* Hears what has come, waiting for at least a line. Returns how many. */
static long hear_some(void)
{
    long count = 0;
    for (struct patience patience = {0};;) {
        for (struct device *device = devices; device < devices + DEVICES; device++)
            for (const char *line; (line = peer_read_if_any(device->peer)); count++)
                hear(device, line);
        if (count)
            return count;
        CHECK(be_patient(&patience), "play has come to a stop");
    }
}

void crowd_play(long lines)
{
    for (send_all(); lines > 0; send_all())
        lines -= hear_some();
}

static bool has_finished(void)
{
    for (long number = 1; number <= ledger.last_game; number++)
        if (can_go_on(ledger_game(number)))
            return false;
    return ledger.offers_sent == ledger.slow_games && !is_being_made &&
           ledger_tournament(ledger.last_tournament)->is_over;
}

void crowd_finish(void)
{
    send_all();
    for (is_finishing = true; !has_finished(); send_all())
        hear_some();
}

void crowd_hear_out(void)
{
    for (struct device *device = devices; device < devices + DEVICES; device++)
        for (const char *line; (line = peer_read(device->peer));)
            hear(device, line);
    for (struct device *device = devices; device < devices + DEVICES; device++)
        text_free(&device->unsent);
}
