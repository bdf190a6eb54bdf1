#include "tests/fake/witness.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/number.h"
#include "common/wire/message.h"
#include "common/wire/unicode.h"
#include "server/commands/session.h"

static char latest_line[MESSAGE_MAX_BYTES];

_Noreturn void witness_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: not true: %s\nThe latest line read: %s\n", file, line, condition,
            latest_line);
    abort();
}

bool matches_agree(const struct match *a, const struct match *b)
{
    bool agree = a->id == b->id && terms_equal(&a->terms, &b->terms) && a->result == b->result &&
                 a->reason == b->reason && a->game.act_count == b->game.act_count &&
                 game_leads_to(&a->game, &b->game) && a->standing.draws == b->standing.draws;
    for (int seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        agree = agree && strcmp(a->names[seat], b->names[seat]) == 0 &&
                a->standing.wins[seat] == b->standing.wins[seat] &&
                a->standing.ratings[seat] == b->standing.ratings[seat];
    return agree;
}

/* A muted client isn't told of offers. */
static void require_same_as_server(const struct match *copy, const struct match *real,
                                   bool has_offers)
{
    REQUIRE(matches_agree(copy, real));
    REQUIRE(copy->adjourned == real->adjourned && copy->stalled == real->stalled &&
            copy->after_grace == real->after_grace);
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        REQUIRE(copy->gone[seat] == real->gone[seat]);
        if (!match_is_over(real))
            REQUIRE((!has_offers || copy->offers[seat] == real->offers[seat]) &&
                    copy->acted[seat] == real->acted[seat]);
        if (time_is_limited(real->terms.time))
            REQUIRE(copy->clock.left_ms[seat] == real->clock.left_ms[seat] ||
                    match_time_left(real, seat, now_ms()) == 0);
    }
}

static const struct player *player_at(const struct witness *witness)
{
    return witness->conn->owner ? &((struct session *)witness->conn->owner)->player : NULL;
}

/* The table at which the server has this connection for that game, or NULL. */
static const struct table *table_of(const struct witness *witness, int64_t id)
{
    const struct player *player = player_at(witness);
    if (player && player->table && player->table->match.id == id)
        return player->table;
    const struct table *table =
        player ? table_by_number(&((struct session *)witness->conn->owner)->server->tables, id)
               : NULL;
    return table && watch_exists(player, table) ? table : NULL;
}

static struct match *find_game(struct witness *witness, int64_t id)
{
    for (int i = 0; i < WITNESS_GAMES; i++)
        if (witness->games[i].id == id)
            return &witness->games[i];
    return NULL;
}

static void introduce(struct witness *witness, const struct line *line)
{
    struct match match;
    enum seat you;
    REQUIRE(message_read_match(line, &match, &you, now_ms()));
    struct match *copy = find_game(witness, match.id);
    for (int i = 0; !copy && i < WITNESS_GAMES; i++)
        if (!witness->games[i].id || !table_of(witness, witness->games[i].id))
            copy = &witness->games[i];
    if (copy)
        *copy = match;
    if (witness->on_game)
        witness->on_game(&match);
}

static void follow(struct witness *witness, const struct line *line)
{
    int64_t id;
    struct match *copy = NULL;
    if (line->word_count > 0 && number_parse(line->words[0], 1, INT64_MAX, &id))
        copy = find_game(witness, id);
    struct match_event event;
    enum message_reading reading = copy ? message_read_event(line, copy, &event) : MESSAGE_OTHER;
    REQUIRE(reading != MESSAGE_MALFORMED);
    if (reading != MESSAGE_EVENT)
        return;
    REQUIRE(match_apply(copy, &event, now_ms()));
    /* A follower is told the result of a game whose moves it may have missed. */
    if (witness->on_game && !(witness->has_followed && copy->terms.fixture.tournament))
        witness->on_game(copy);
}

static void read_line(struct witness *witness, char *text)
{
    size_t length = strlen(text);
    REQUIRE(length < MESSAGE_MAX_BYTES);
    memcpy(latest_line, text, length + 1);
    REQUIRE(!witness->said_bye && unicode_check(text, length) == TEXT_CLEAN);
    struct line line;
    REQUIRE(line_split_message(text, &line));

    bool is_start = strcmp(line.verb, "start") == 0;
    const char *token = line_field(&line, "token");
    bool is_ok = strcmp(line.verb, "ok") == 0;
    witness->has_followed |= is_ok && strcmp(line.words[0], "follow") == 0;
    if (token)
        snprintf(is_start                             ? witness->seat_token
                 : strcmp(line.words[0], "join") == 0 ? witness->entry_token
                                                      : witness->account_token,
                 sizeof witness->seat_token, "%s", token);
    witness->said_bye = strcmp(line.verb, "bye") == 0;
    if (is_ok || strcmp(line.verb, "err") == 0) {
        if (witness->on_reply)
            witness->on_reply(witness, &line);
        witness->replies++;
    } else if ((is_start && token) || strcmp(line.verb, "state") == 0) {
        introduce(witness, &line);
    } else {
        follow(witness, &line);
    }
}

/* Whether it was behind with its reading, and the server has yet to send it what it missed. */
static bool is_owed_state(const struct witness *witness, const struct table *table)
{
    const struct player *player = player_at(witness);
    bool is_owed = player->table == table && player->missed_events;
    for (const struct watch *watch = player->watches; watch; watch = watch->next_of_player)
        is_owed |= watch->table == table && watch->missed_events;
    REQUIRE(!is_owed || witness->conn->is_congested || later_is_pending());
    return is_owed;
}

void witness_listen(struct witness *witness)
{
    for (char *text; (text = fake_conn_read(witness->conn));)
        read_line(witness, text);
    for (struct match *copy = witness->games; copy < witness->games + WITNESS_GAMES; copy++) {
        const struct table *table = copy->id ? table_of(witness, copy->id) : NULL;
        /* Unless it is watched, a slow game's events may stop and start with no new `state`. */
        if (!table && copy->terms.time.is_slow)
            copy->id = 0;
        if (table && !is_owed_state(witness, table))
            require_same_as_server(copy, &table->match, !player_at(witness)->client.is_muted);
    }
}

const struct match *witness_game(const struct witness *witness, enum seat *seat)
{
    const struct player *player = player_at(witness);
    for (int i = 0; player && player->table && i < WITNESS_GAMES; i++) {
        if (witness->games[i].id == player->table->match.id) {
            *seat = player->seat;
            return &witness->games[i];
        }
    }
    return NULL;
}
