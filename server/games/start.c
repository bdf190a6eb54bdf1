#include "server/games/start.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/wire/name.h"
#include "server/games/audience.h"
#include "server/games/away.h"
#include "server/games/lifecycle.h"
#include "server/games/seat.h"
#include "server/loop/log.h"
#include "server/loop/stats.h"
#include "server/users/token.h"

struct start {
    struct commit commit;
    struct table *table;
    struct request *request;
    struct address_record *address; /* held, for a game against the computer */
    struct token tokens[2];         /* only their hashes outlast the start */
};

static void seat_clients(struct table_seat *seat, const struct token *token)
{
    struct client *client;
    DL_FOREACH2 (seat->user->clients, client, next_of_user) {
        struct player *player = player_of(client);
        if (player_is_playing(player))
            continue;
        if (client_understands(client, &seat->table->match.terms)) {
            seat_take_new(player, seat);
            audience_send_start(player, token->text);
        } else {
            seat_leave(player); /* or a rematch of its last game could start a second one */
        }
    }
}

static void announce(struct start *start)
{
    struct table *table = start->table;
    struct match *match = &table->match;
    match->standing = start->commit.standing;
    if (!table_is_slow(table))
        clock_start(&match->clock, match->terms.time, now_ms());
    table_begin(table);
    stats.games_started++;
    log_info("game %" PRId64 " started: %s against %s at %s", match->id, match->names[SEAT_FIRST],
             match->names[SEAT_SECOND], match->terms.variant.rule->name);

    if (table_is_slow(table)) {
        audience_send_slow_start(table);
        table_tell_opened(table);
        return;
    }
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        if (table->seats[seat].user)
            seat_clients(&table->seats[seat], &start->tokens[seat]);
    audience_prompt(table);
    table_tell_opened(table);
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        if (!table->seats[seat].players && !table->info.bot_levels[seat])
            seat_mark_gone(&table->seats[seat], 0);
}

/* They ran no commands while they were joining. */
static void notify_entrants(const struct table *table)
{
    struct client *client;
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        if (table->seats[seat].user)
            DL_FOREACH2 (table->seats[seat].user->clients, client, next_of_user)
                player_of(client)->changed(player_of(client));
}

static void finish(struct commit *commit, bool succeeded)
{
    struct start *start = CONTAINER_OF(commit, struct start, commit);
    struct table *table = start->table;
    struct refusal refusal;
    if (start->address)
        start->address->starting_games--;
    address_record_release(&table->tables->users->addresses, &start->address);
    if (succeeded) {
        announce(start);
    } else {
        table->state = TABLE_FINISHED;
        refuse_storage(&refusal);
    }
    if (start->request)
        start->request->done(start->request, succeeded ? NULL : &refusal);
    notify_entrants(table);
    if (!succeeded)
        table_free(table);
    free(start);
}

/* Nobody takes its seats, so whoever is here pays for its storage. */
static void prepare_slow(struct table *table)
{
    struct game_clock *clock = &table->match.clock;
    away_update_clock(table);
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        const struct client *client = table->seats[seat].user->clients;
        clock->left_ms[seat] += clock->days_off_ms[seat];
        table_seat_set_address(&table->seats[seat], client ? client->address : NULL);
    }
}

static int64_t submit(struct tables *tables, const struct terms *terms, const char *room,
                      const struct entrant entrants[2], struct table *previous,
                      struct request *request)
{
    struct start *start = xcalloc(1, sizeof *start);
    *start = (struct start){.commit.done = finish, .request = request};
    struct stored_game game = {.info = {.room = xstrdup(room), .started_s = wall_seconds()}};
    match_start(&game.match, terms, now_ms());
    game.match.id = saved_games_next_id(tables->saved);
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        const struct user *user = entrants[seat].user;
        snprintf(game.match.names[seat], NAME_SIZE, "%s", user ? user->name : COMPUTER_NAME);
        game.info.player_keys[seat] =
            user ? user_player_key(user) : player_key_new(0, COMPUTER_NAME);
        game.info.bot_levels[seat] = entrants[seat].bot_level;
        if (user && user->clients && entrants[seat_other(seat)].bot_level) {
            start->address = address_record_hold(user->clients->address);
            start->address->starting_games++;
        }
        if (user && !terms->time.is_slow) {
            start->tokens[seat] = token_for_seat(game.match.id);
            game.info.tokens[seat] = token_hash(start->tokens[seat].text);
        }
    }

    struct table *table = start->table = table_new(tables, &game, SAVED_NOT_YET);
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        table_seat_set_user(&table->seats[seat], entrants[seat].user);
    if (table_is_slow(table))
        prepare_slow(table);
    saved_game_start(table->saved, &table->match, &table->info, previous ? previous->saved : NULL,
                     &start->commit);
    return table->match.id;
}

int64_t start_game(struct tables *tables, const struct terms *terms, const char *room,
                   const struct entrant entrants[2], struct request *request)
{
    return submit(tables, terms, room, entrants, NULL, request);
}

bool start_admit(const struct tables *tables, const struct applicant *applicant,
                 struct refusal *refusal)
{
    const struct observer *observer;
    LL_FOREACH (tables->observers, observer)
        if (observer->admit && !observer->admit(observer, applicant, refusal))
            return false;
    return true;
}

void start_arrange(const struct tables *tables, const struct terms *terms,
                   struct entrant entrants[2])
{
    const struct observer *observer;
    LL_FOREACH (tables->observers, observer) {
        const struct entrant first = entrants[SEAT_FIRST], second = entrants[SEAT_SECOND];
        if (observer->wants_swap &&
            observer->wants_swap(observer, terms, (struct user *[]){first.user, second.user})) {
            entrants[SEAT_FIRST] = second;
            entrants[SEAT_SECOND] = first;
        }
    }
}

bool start_check_next(const struct table *table, const struct player *asker,
                      struct refusal *refusal)
{
    for (enum seat seat = SEAT_FIRST; !table_is_slow(table) && seat <= SEAT_SECOND; seat++) {
        const struct player *player = table->seats[seat].players;
        const char *name = table->match.names[seat];
        if (table->info.bot_levels[seat])
            continue;
        if (!player && !match_is_over(&table->match))
            return refuse(refusal, ERROR_BUSY, "%s is away; try again when they are back.", name);
        if (!player || player_is_joining(player))
            return refuse(refusal, ERROR_NO_GAME, "%s has left; play finds a new opponent.", name);
        if (table->match.terms.rated &&
            player->client.user->account != table_seat_account(&table->seats[seat]))
            return refuse(refusal, ERROR_DENIED, "%s is no longer signed in.", name);
    }
    if (!asker || player_table(asker) != table)
        return true;
    const struct applicant applicant = {
        asker, table->match.terms.rated,
        .against_computer = table->info.bot_levels[seat_other(player_seat(asker))] != 0};
    return start_admit(table->tables, &applicant, refusal);
}

void start_next(struct table *table, enum next_game next_game, struct request *request)
{
    struct entrant entrants[2];
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        const struct player *player = table->seats[seat].players;
        entrants[next_game == NEXT_GAME_SAME_SEATS ? seat : seat_other(seat)] = (struct entrant){
            player ? player->client.user : table->seats[seat].user, table->info.bot_levels[seat]};
    }
    start_arrange(table->tables, &table->match.terms, entrants);
    submit(table->tables, &table->match.terms, table->info.room, entrants, table, request);
}
