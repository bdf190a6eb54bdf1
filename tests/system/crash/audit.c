#include "tests/system/crash/audit.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/utc.h"
#include "tests/support/check.h"
#include "tests/support/peer.h"
#include "tests/system/crash/ledger.h"

/* Dates are in whole seconds, and worked out from two clocks. */
enum { ROUNDING_S = 1 };

static const char *next_item(struct peer *auditor)
{
    const char *line = peer_read(auditor);
    CHECK(line && !text_matches(line, "err ..."), "%s", line ? line : "the server has closed");
    return text_matches(line, "ok ...") ? NULL : line;
}

static void audit_game(struct peer *auditor, long number)
{
    peer_send(auditor, "board %ld", number);
    const char *state = peer_expect(auditor, "state %ld ...", number);
    peer_skip_to(auditor, "ok board");
    struct known_game *game = ledger_game(number);
    CHECK((long)(strlen(find_field(state, "moves")) + 1) / 3 >= game->moves,
          "%ld moves were announced, but: %s", game->moves, state);
    CHECK(!game->is_over || find_field(state, "result"), "its end was announced: %s", state);
    ledger_note(state);
    game->is_audited = game->is_over;
}

/* Of those who play one game at a time, so that the last to start was the last to be rated. */
static long rating_after_last_game(int person)
{
    for (long number = ledger.last_game;; number--) {
        const struct known_game *game = ledger_game(number);
        if (game->is_over && game->players[0] == person)
            return strtol(game->ratings, NULL, 10);
        if (game->is_over && game->players[1] == person)
            return strtol(strchr(game->ratings, ',') + 1, NULL, 10);
    }
}

static void audit_ratings(struct peer *auditor)
{
    long games[PEOPLE] = {0};
    peer_send(auditor, "top tictactoe");
    for (const char *item; (item = next_item(auditor));) {
        int person = person_named(find_field(item, "name"));
        games[person] = number_in(item, "games");
        if (person < ANN && ledger.rated_games[person] > 0)
            expect_number(number_in(item, "rating"), rating_after_last_game(person));
    }
    for (int person = 0; person < PEOPLE; person++)
        expect_number(games[person], ledger.rated_games[person]);
}

struct standing {
    long rounds, played;
    double points;
};

static void audit_pairing(long tournament, const char *item, struct standing standings[PEOPLE + 1])
{
    const char *bye = find_field(item, "bye");
    int o = person_named(bye ? bye : find_field(item, "o"));
    int x = bye ? NO_ONE : person_named(find_field(item, "x"));
    long round = number_in(item, "round"), game = number_in(item, "game");
    ledger_note_pairing(tournament, round, o, x, game);
    expect_number(game, ledger_tournament(tournament)->pairings[round][o].game);
    standings[o].rounds++;
    standings[x].rounds++;
    standings[o].points += (double)number_in(item, "points");

    const char *result = find_field(item, "result");
    if (!ledger_game(game)->is_over) {
        CHECK(!result, "%s", item);
        return;
    }
    expect_same_text(result, script_of(game)->result, "%s", item);
    double points_of_o = result[0] == 'o' ? 1 : result[0] == 'x' ? 0 : 0.5;
    standings[o].points += points_of_o;
    standings[x].points += 1 - points_of_o;
    standings[o].played++;
    standings[x].played++;
}

static void audit_standings(struct peer *auditor, long number, const struct standing *standings)
{
    struct known_tournament *tournament = ledger_tournament(number);
    bool is_listed[PEOPLE] = {0};
    peer_send(auditor, "standings %ld", number);
    for (const char *item; (item = next_item(auditor));) {
        int person = person_named(find_field(item, "name"));
        CHECK(!is_listed[person] && !find_field(item, "out"), "%s", item);
        is_listed[person] = true;
        expect_text(item, format("... points=%g ... played=%ld ...", standings[person].points,
                                 standings[person].played));
        expect_number(standings[person].rounds, tournament->round);
    }
    for (int person = 0; person < PEOPLE; person++)
        CHECK(is_listed[person] || !tournament->has_joined[person], "an entry is lost");
}

static void audit_tournament(struct peer *auditor, long number)
{
    peer_send(auditor, "tournaments %ld", number);
    const char *item = peer_expect(auditor, "item tournament ...");
    peer_expect(auditor, "ok tournaments");
    struct known_tournament *tournament = ledger_tournament(number);
    bool has_begun = !strstr(item, " status=open"), is_over = strstr(item, " status=finished");
    CHECK(has_begun >= tournament->has_begun && is_over >= tournament->is_over, "%s", item);
    CHECK(number_in(item, "round") >= tournament->round, "%s", item);
    CHECK(!is_over || number_in(item, "round") == number_in(item, "rounds") ||
              strstr(item, " reason=unpairable"),
          "%s", item);
    tournament->has_begun = has_begun;
    tournament->is_over = tournament->is_audited = is_over;

    struct standing standings[PEOPLE + 1] = {0};
    peer_send(auditor, "pairings %ld round=all", number);
    while ((item = next_item(auditor)))
        audit_pairing(number, item, standings);
    audit_standings(auditor, number, standings);
}

void audit(struct server *server)
{
    struct peer *auditor = peer_connect(server);
    peer_ok(auditor, "view none");
    for (long number = 1; number <= ledger.last_game; number++)
        if (ledger_game(number)->exists && !ledger_game(number)->is_audited)
            audit_game(auditor, number);
    audit_ratings(auditor);

    peer_send(auditor, "tournaments limit=1");
    for (const char *item; (item = next_item(auditor));)
        ledger_tournament(number_in(item, "tournament"));
    for (long number = 1; number <= ledger.last_tournament; number++)
        if (!ledger_tournament(number)->is_audited)
            audit_tournament(auditor, number);
    peer_drop(auditor);
}

void audit_from_the_start(struct server *server)
{
    for (long number = 1; number <= ledger.last_game; number++)
        ledger_game(number)->is_audited = false;
    for (long number = 1; number <= ledger.last_tournament; number++)
        ledger_tournament(number)->is_audited = false;
    audit(server);
}

void audit_score(int person, int opponent, const char *reply)
{
    expect_text(reply, format("ok score score=%ld-%ld-%ld", ledger.wins[person][opponent],
                              ledger.wins[opponent][person], ledger.draws[person][opponent]));
}

void audit_slow_game(const char *item)
{
    struct known_game *game = ledger_note_game(number_in(item, "game"), item);
    int64_t deadline_s;
    CHECK(!game->is_over && number_in(item, "moves") == game->moves, "%s", item);
    CHECK(utc_parse(find_field(item, "deadline"), &deadline_s));
    CHECK(deadline_s >= game->earliest_deadline_s - ROUNDING_S, "%s", item);
    game->earliest_deadline_s = deadline_s;
}

void audit_offers(long standing)
{
    long found = ledger.slow_games + standing;
    CHECK(found >= ledger.offers_stored, "an offer is lost");
    CHECK(found <= ledger.offers_sent, "an offer is both taken and left");
    ledger.offers_sent = ledger.offers_stored = found;
}
