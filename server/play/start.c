#include "server/play/start.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/wire/name.h"
#include "server/access/token.h"
#include "server/loop/log.h"
#include "server/loop/stats.h"
#include "server/play/audience.h"
#include "server/play/change.h"
#include "server/play/computer.h"
#include "server/play/lobby.h"
#include "server/play/seat.h"
#include "server/store/store.h"

/* The table's match and booking are the store thread's until the job is done. */
struct start {
    struct job job;
    struct table *table;
    struct table *previous; /* does nothing else meanwhile */
    struct request *request;
    struct token tokens[2];
};

static void store_start(struct job *job, struct db *db)
{
    struct table *table = CONTAINER_OF(job, struct start, job)->table;
    game_store_start(db, &table->match, &table->booking);
}

static void begin_play(struct start *start)
{
    struct table *table = start->table;
    const struct match *match = &table->match;
    table->match.clock.since_ms = now_ms();
    table_list(table);
    computer_sit(table);
    stats.games_started++;
    log_info("game %" PRId64 " started: %s against %s at %s", match->id, match->names[SEAT_FIRST],
             match->names[SEAT_SECOND], match->terms.variant.rule->name);

    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        struct player *player = table->players[seat];
        if (player) {
            lobby_drop_seek(player);
            seat_take_new(player, table, seat);
            audience_send_start(table, seat, start->tokens[seat].text);
        }
    }
    audience_prompt(table);
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        if (table->players[seat])
            lobby_forget(table->players[seat], "declined");
        else if (!table->booking.bot_levels[seat])
            seat_mark_gone(table, seat, 0);
    }
}

static void finish_start(struct job *job, bool succeeded)
{
    struct start *start = CONTAINER_OF(job, struct start, job);
    struct table *table = start->table;
    struct refusal refusal;
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        if (table->players[seat])
            table->players[seat]->joining = NULL;
    if (start->previous) {
        start->previous->commits_in_flight--;
        table_wake(start->previous);
    }

    if (succeeded)
        begin_play(start);
    else
        refuse_storage(&refusal);
    start->request->done(start->request, succeeded ? NULL : &refusal);
    table_notify(table);
    if (succeeded)
        table_wake(table);
    else
        table_destroy(table);
    free(start);
}

static void enter(struct start *start, enum seat seat, struct entrant entrant)
{
    struct table *table = start->table;
    const struct identity *identity = entrant.player ? entrant.player->identity : NULL;
    const char *name = identity ? identity->name : COMPUTER_NAME;
    snprintf(table->match.names[seat], NAME_SIZE, "%s", name);
    table->booking.players[seat] = player_key_new(identity ? identity->account : 0, name);
    table->booking.bot_levels[seat] = entrant.bot_level;
    table->players[seat] = entrant.player;
    if (entrant.player) {
        entrant.player->joining = table;
        start->tokens[seat] = token_for_seat(table->match.id);
        table->booking.tokens[seat] = token_hash(start->tokens[seat].text);
    }
}

static struct start *submit(struct hall *hall, const struct terms *terms, const char *room,
                            const struct entrant entrants[2], struct request *request)
{
    struct table *table = table_new(hall);
    match_start(&table->match, terms, now_ms());
    table->match.id = ++hall->last_game;
    table->booking = (struct booking){.room = xstrdup(room), .started_s = wall_seconds()};

    struct start *start = xcalloc(1, sizeof *start);
    *start = (struct start){
        .job = {.run = store_start, .done = finish_start}, .table = table, .request = request};
    enter(start, SEAT_FIRST, entrants[SEAT_FIRST]);
    enter(start, SEAT_SECOND, entrants[SEAT_SECOND]);
    store_write(hall->store, &start->job);
    return start;
}

void start_game(struct hall *hall, const struct terms *terms, const char *room,
                const struct entrant entrants[2], struct request *request)
{
    submit(hall, terms, room, entrants, request);
}

bool start_check_sequel(const struct table *table, struct refusal *refusal)
{
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        const struct player *player = table->players[seat];
        const char *name = table->match.names[seat];
        if (table->booking.bot_levels[seat])
            continue;
        if (!player && !match_is_over(&table->match))
            return refuse(refusal, ERROR_BUSY, "%s is away; try again when they are back.", name);
        if (!player || player->joining)
            return refuse(refusal, ERROR_NO_GAME, "%s has left; play finds a new opponent.", name);
        if (table->match.terms.rated && !player->identity->account)
            return refuse(refusal, ERROR_DENIED, "%s is no longer signed in.", name);
    }
    return true;
}

void start_sequel(struct table *table, enum next_game next_game, struct request *request)
{
    struct entrant entrants[2];
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        entrants[next_game == NEXT_GAME_SAME_SEATS ? seat : seat_other(seat)] =
            (struct entrant){table->players[seat], table->booking.bot_levels[seat]};
    submit(table->hall, &table->match.terms, table->booking.room, entrants, request)->previous =
        table;
    table->commits_in_flight++;
}
