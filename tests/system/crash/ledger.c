#include "tests/system/crash/ledger.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "tests/support/check.h"

struct ledger ledger;

const char *name_of(int person)
{
    return format("p%d", person);
}

int person_named(const char *name)
{
    return (int)strtol(name + 1, NULL, 10);
}

const struct script *script_of(long game)
{
    static const struct script scripts[] = {
        {"a1,a2,b1,b2,c1", "o"},
        {"a1,a2,b1,b2,a3,c2", "x"},
        {"a1,b2,c3,b1,b3,a3,c1,c2,a2", "draw"},
    };
    return &scripts[game % (long)COUNT_OF(scripts)];
}

static const char *word_at(const char *line, int word)
{
    for (int i = 0; i < word; i++)
        line = strchr(line, ' ') + 1;
    return format("%.*s", (int)strcspn(line, " "), line);
}

long number_at(const char *line, int word)
{
    return strtol(word_at(line, word), NULL, 10);
}

long number_in(const char *line, const char *key)
{
    const char *value = find_field(line, key);
    return value ? strtol(value, NULL, 10) : 0;
}

static void *extend(void *items, size_t size, long *last, long wanted)
{
    if (items && wanted <= *last)
        return items;
    size_t had = items ? (size_t)*last + 1 : 0, needed = (size_t)wanted + 1;
    char *bytes = must_have(realloc(items, needed * size));
    memset(bytes + had * size, 0, (needed - had) * size);
    *last = wanted;
    return bytes;
}

struct known_game *ledger_game(long number)
{
    ledger.games = extend(ledger.games, sizeof *ledger.games, &ledger.last_game, number);
    return &ledger.games[number];
}

struct known_tournament *ledger_tournament(long number)
{
    ledger.tournaments =
        extend(ledger.tournaments, sizeof *ledger.tournaments, &ledger.last_tournament, number);
    return &ledger.tournaments[number];
}

static void note_opponent(struct known_pairing *pairing, int opponent, long game)
{
    CHECK(!pairing->exists || pairing->opponent == opponent, "a round was paired twice");
    CHECK(!game || !pairing->game || pairing->game == game, "a pairing has two games");
    *pairing = (struct known_pairing){true, opponent, game ? game : pairing->game};
}

static void note_round(long number, long round)
{
    struct known_tournament *tournament = ledger_tournament(number);
    CHECK(round <= MOST_ROUNDS);
    for (; tournament->round < round; tournament->round++)
        ledger.rounds++;
}

void ledger_note_pairing(long tournament, long round, int o, int x, long game)
{
    note_round(tournament, round);
    struct known_pairing *pairings = ledger_tournament(tournament)->pairings[round];
    note_opponent(&pairings[o], x, game);
    if (x != NO_ONE)
        note_opponent(&pairings[x], o, game);
}

static void note_moves(struct known_game *game, long count)
{
    for (; game->moves < count; game->moves++)
        ledger.moves++;
}

/* For a turn that began under this server. */
static void renew_deadline(struct known_game *game)
{
    game->earliest_deadline_s = ledger.launched_s + DAYS_A_MOVE * 24 * 60 * 60;
}

struct known_game *ledger_note_game(long number, const char *line)
{
    struct known_game *game = ledger_game(number);
    int o = person_named(find_field(line, "o")), x = person_named(find_field(line, "x"));
    if (!game->exists) {
        *game = (struct known_game){.exists = true,
                                    .is_slow = find_field(line, "days") != NULL,
                                    .is_rated = find_field(line, "rated") != NULL,
                                    .players = {o, x}};
        ledger.slow_games += game->is_slow;
    }
    CHECK(game->players[0] == o && game->players[1] == x, "other players had that game: %s", line);
    if (find_field(line, "tournament"))
        ledger_note_pairing(number_in(line, "tournament"), number_in(line, "round"), o, x, number);
    return game;
}

static void count_result(const struct known_game *game, const char *result)
{
    for (int side = 0; side < 2; side++) {
        int player = game->players[side], opponent = game->players[!side];
        ledger.wins[player][opponent] += strcmp(result, side ? "x" : "o") == 0;
        ledger.draws[player][opponent] += strcmp(result, "draw") == 0;
        ledger.rated_games[player] += game->is_rated;
    }
    ledger.results++;
    ledger.slow_results += game->is_slow;
}

static void note_end(long number, const char *result, const char *line)
{
    struct known_game *game = ledger_game(number);
    const char *score = find_field(line, "score");
    const char *ratings = game->is_rated ? find_field(line, "ratings") : "";
    CHECK(game->exists && score && ratings, "%s", line);
    expect_same_text(result, script_of(number)->result, "%s", line);
    if (!game->is_over) {
        game->is_over = true;
        snprintf(game->score, WORD_SIZE, "%s", score);
        snprintf(game->ratings, WORD_SIZE, "%s", ratings);
        count_result(game, result);
    }
    expect_same_text(score, game->score, "%s", line);
    expect_same_text(ratings, game->ratings, "%s", line);
}

static void note_start(long number, const char *line)
{
    struct known_game *game = ledger_note_game(number, line);
    const char *token = find_field(line, "token");
    if (token)
        snprintf(game->tokens[strcmp(find_field(line, "you"), "x") == 0], WORD_SIZE, "%s", token);
    renew_deadline(game);
}

static void note_state(long number, const char *line)
{
    const char *moves = find_field(line, "moves"), *all = script_of(number)->moves;
    const char *result = find_field(line, "result");
    CHECK(strncmp(moves, all, strlen(moves)) == 0, "%s", line);
    CHECK((strcmp(moves, all) == 0) == (result != NULL), "%s", line);
    note_moves(ledger_note_game(number, line), (long)(strlen(moves) + 1) / 3);
    if (result)
        note_end(number, result, line);
}

void ledger_note(const char *line)
{
    if (text_matches(line, "start ...")) {
        note_start(number_at(line, 1), line);
    } else if (text_matches(line, "state ...")) {
        note_state(number_at(line, 1), line);
    } else if (text_matches(line, "moved ...")) {
        note_moves(ledger_game(number_at(line, 1)), number_at(line, 2));
        renew_deadline(ledger_game(number_at(line, 1)));
    } else if (text_matches(line, "over ...")) {
        note_end(number_at(line, 1), word_at(line, 2), line);
    } else if (text_matches(line, "round ...")) {
        note_round(number_at(line, 1), number_at(line, 2));
    } else if (text_matches(line, "paired ...")) {
        ledger_note_pairing(number_at(line, 1), number_at(line, 2),
                            person_named(find_field(line, "o")),
                            person_named(find_field(line, "x")), 0);
    } else if (text_matches(line, "finished ...")) {
        ledger_tournament(number_at(line, 1))->is_over = true;
    }
}

void ledger_free(void)
{
    free(ledger.games);
    free(ledger.tournaments);
}
