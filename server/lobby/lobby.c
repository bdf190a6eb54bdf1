#include "server/lobby/lobby.h"

#include <sodium.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "server/games/seat.h"
#include "server/games/start.h"
#include "server/games/tables.h"
#include "server/lobby/others.h"
#include "server/users/allowance.h"

/* How long a waiting script counts as alive after it has passed a probe. */
enum { PROBE_HOLDS_MS = 250 };

struct lobby {
    struct observer observer;
    struct tables *tables;
    struct seeks seeks;
    struct others others;
};

static const char *name_of(const struct player *player)
{
    return player->client.user->name;
}

static struct user *user_of(const struct player *player)
{
    return player->client.user;
}

/* To the player and their other devices, but for `spared`, which may be NULL. */
static void tell_cancelled(const struct player *player, const struct player *spared,
                           const char *name, const char *reason)
{
    struct client *client;
    DL_FOREACH2 (user_of(player)->clients, client, next_of_user)
        if (player_of(client) != spared &&
            (client == &player->client || clients_coexist(client, &player->client)))
            client_sendf(client, "cancelled %s %s", name, reason);
}

bool lobby_withdraw(struct lobby *lobby, struct player *player, const char *reason)
{
    struct seek *seek = seek_of(&lobby->seeks, player);
    if (!seek)
        return false;
    if (seek->target)
        tell_cancelled(seek->target, NULL, name_of(player), reason);
    if (seek_is_public(seek))
        others_changed(&lobby->others);
    seek_remove(&lobby->seeks, seek);
    return true;
}

void lobby_notify(const struct user *user)
{
    struct client *client;
    DL_FOREACH2 (user->clients, client, next_of_user)
        player_of(client)->changed(player_of(client));
}

static void turn_down(struct lobby *lobby, struct seek *challenge, const char *reason)
{
    struct player *challenger = challenge->player;
    if (!player_is_joining(challenger))
        tell_cancelled(challenger, NULL, name_of(challenge->target), reason);
    seek_remove(&lobby->seeks, challenge);
    lobby_notify(user_of(challenger));
}

static void lobby_forget(struct lobby *lobby, struct player *player, const char *reason)
{
    lobby_withdraw(lobby, player, reason);
    for (struct seek *challenge; (challenge = seeks_challenging(&lobby->seeks, player));)
        turn_down(lobby, challenge, reason);
}

void lobby_leave(struct lobby *lobby, struct player *player)
{
    struct client *heir = user_of(player)->clients;
    while (heir && (heir == &player->client || !clients_coexist(heir, &player->client)))
        heir = heir->next_of_user;
    bool was_waiting = seek_of(&lobby->seeks, player) != NULL;
    for (struct seek *seek; heir && (seek = seeks_challenging(&lobby->seeks, player));) {
        struct player *challenger = seek->player;
        const struct asked_terms asked = seek->asked;
        seek_remove(&lobby->seeks, seek);
        seek_add(&lobby->seeks, challenger, &asked, player_of(heir));
    }
    lobby_forget(lobby, player, "left");
    if (heir && was_waiting)
        lobby_notify(user_of(player));
}

/* The first seek of the pool, from this one on, that nobody has taken. */
static struct seek *first_free(struct seek *seek)
{
    while (seek && player_is_joining(seek->player))
        seek = seek->pool_next;
    return seek;
}

bool lobby_decline(struct lobby *lobby, struct player *player, const struct player *challenger)
{
    struct seek *challenge =
        challenger ? seek_of_user(&lobby->seeks, user_of(challenger))
                   : first_free(seeks_challenging_user(&lobby->seeks, user_of(player)));
    if (!challenge || !challenge->target || user_of(challenge->target) != user_of(player))
        return false;
    tell_cancelled(player, player, name_of(challenge->player), "withdrawn");
    turn_down(lobby, challenge, "declined");
    return true;
}

/* Whoever has sat down to a game waits no longer, and has declined every other challenge. */
static void on_opened(struct observer *observer, struct table *table)
{
    struct lobby *lobby = CONTAINER_OF(observer, struct lobby, observer);
    struct player *player;
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        DL_FOREACH (table->seats[seat].players, player) {
            struct seek *seek = seek_of(&lobby->seeks, player);
            if (seek && seek->target && seek->target->table == table) {
                allowance_refund_challenge(&player->client);
                seek_remove(&lobby->seeks, seek);
            }
            lobby_withdraw(lobby, player, "withdrawn");
        }
    }
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        DL_FOREACH (table->seats[seat].players, player)
            lobby_forget(lobby, player, "declined");
}

/* The seek that this request answers, if any. */
static struct seek *find_seek(const struct lobby *lobby, const struct play_request *play)
{
    const struct asked_terms *asked = &play->asked;
    if (play->target) {
        struct seek *seek = seek_of_user(&lobby->seeks, user_of(play->target));
        if (!seek || player_is_joining(play->target))
            return NULL;
        bool is_ours = seek->target ? user_of(seek->target) == user_of(play->player)
                                    : strcmp(seek->asked.room, asked->room) == 0;
        return is_ours ? seek : NULL;
    }

    /* In a room, sides that clash are an error. Among strangers they just don't pair. */
    struct seek *seek = first_free(seeks_alike(&lobby->seeks, asked));
    while (seek && !asked->room[0] && terms_sides_clash(&seek->asked, asked))
        seek = first_free(seek->pool_next);
    if (seek || !asked->room[0])
        return seek;

    /* Whoever challenges a player to a room waits there for them, like anyone else who names it. */
    seek = first_free(seeks_challenging_user(&lobby->seeks, user_of(play->player)));
    while (seek && strcmp(seek->asked.room, asked->room) != 0)
        seek = first_free(seek->pool_next);
    return seek;
}

bool lobby_has_seek_for(const struct lobby *lobby, const struct play_request *play)
{
    return find_seek(lobby, play) != NULL;
}

/* Whether the seek's player is known to be there. If not, they are probed, until *retry_ms. */
static bool is_present(struct seek *seek, int64_t *retry_ms)
{
    struct conn *conn = seek->player->client.conn;
    int64_t now = now_ms();
    enum presence presence = conn_presence(conn);
    if (presence == PEER_PRESENT)
        return true;
    if (!client_keeps_up(&seek->player->client))
        return presence != PEER_GONE; /* what it hasn't read is probe enough */
    if (!seek->probe_ends_ms || now > seek->probe_ends_ms + PROBE_HOLDS_MS)
        seek->probe_ends_ms = conn_probe(conn, "# Someone is joining.\n");
    *retry_ms = seek->probe_ends_ms;
    return now >= seek->probe_ends_ms && presence != PEER_GONE;
}

static void start_with(struct lobby *lobby, const struct play_request *play,
                       struct entrant opponent, enum side opponents_side, const struct terms *terms,
                       const char *room)
{
    struct entrant own = {.user = play->player->client.user};
    struct entrant entrants[2] = {own, own};
    entrants[opponents_side == SIDE_O ? SEAT_FIRST : SEAT_SECOND] = opponent;
    start_arrange(lobby->tables, terms, entrants);
    start_game(lobby->tables, terms, room, entrants, play->request);
}

/* A person who waits at a bare connection is told, once, why their friend can't join. */
static void hint_at_missing_features(struct seek *seek, const struct play_request *play)
{
    const struct client *waiting = &seek->player->client;
    if (seek->was_told_to_say_can || !(features_of_asked(&play->asked) & ~waiting->features))
        return;
    client_hint(waiting, "%s tried to join you.", name_of(play->player));
    client_hint_features(waiting, &play->asked);
    seek->was_told_to_say_can = true;
}

static bool take_seek(struct lobby *lobby, const struct play_request *play, struct seek *seek,
                      struct refusal *refusal)
{
    const struct asked_terms *asked = &play->asked;
    struct terms terms = {0};
    if (!offered_terms_agree(&seek->asked, seek_is_public(seek), name_of(seek->player), asked,
                             &terms, refusal))
        return false;
    if (!features_check_both(play->player->client.features, name_of(seek->player),
                             seek->player->client.features, &terms, refusal)) {
        hint_at_missing_features(seek, play);
        return false;
    }
    if (terms.rated && seek->target &&
        strcmp(seek->target_key, play->player->client.user->key) != 0)
        return refuse(refusal, ERROR_DENIED, "That rated challenge was made to another name.");
    enum side side =
        terms.rated ? (enum side)randombytes_uniform(2) : terms_waiting_side(&seek->asked, asked);
    start_with(lobby, play, (struct entrant){.user = seek->player->client.user}, side, &terms,
               asked->room[0] ? asked->room : seek->asked.room);
    return true;
}

static bool play_computer(struct lobby *lobby, const struct play_request *play,
                          struct refusal *refusal)
{
    const struct asked_terms *asked = &play->asked;
    struct terms terms;
    if (play->target)
        return refuse(refusal, ERROR_TERMS, "Ask for bot= or for vs=, not both.");
    if (!terms_settle(asked, &terms, refusal))
        return false;
    start_with(lobby, play, (struct entrant){.bot_level = (uint8_t)asked->bot_level},
               asked->wants_side ? side_other(asked->side) : SIDE_X, &terms, asked->room);
    return true;
}

static void send_challenge(const struct seek *seek)
{
    const char *name = name_of(seek->player);
    struct text terms = {0};
    seek_write_terms(&terms, seek);
    const struct client *client;
    DL_FOREACH2 (user_of(seek->target)->clients, client, next_of_user) {
        if (client->is_muted || !client_keeps_up(client))
            continue;
        client_sendf(client, "challenge %s%s", name, text_string(&terms));
        client_hint(client, "%s challenges you: type play vs=%s to accept, or decline %s.", name,
                    name, name);
        client_hint_features(client, &seek->asked);
    }
    text_free(&terms);
}

static bool wait_for_opponent(struct lobby *lobby, const struct play_request *play,
                              struct refusal *refusal)
{
    struct player *target = play->target;
    if (target && (player_is_playing(target) || player_is_joining(target) ||
                   !client_keeps_up(&target->client)))
        return refuse(refusal, ERROR_BUSY, "%s is busy; try again later.", name_of(target));
    if (target && target->client.is_muted)
        return refuse(refusal, ERROR_BUSY, "%s is taking no challenges.", name_of(target));
    if (!terms_are_possible(&play->asked, refusal) ||
        (target && !allowance_take_challenge(&play->player->client, refusal)))
        return false;
    seat_leave(play->player);
    const struct seek *seek = seek_add(&lobby->seeks, play->player, &play->asked, target);
    if (target)
        send_challenge(seek);
    others_changed(&lobby->others);
    return true;
}

enum lobby_outcome lobby_play(struct lobby *lobby, const struct play_request *play,
                              int64_t *retry_ms, struct refusal *refusal)
{
    const struct asked_terms *asked = &play->asked;
    const struct applicant applicant = {play->player, asked->rated,
                                        .against_computer = asked->bot_level != 0};
    if (!start_admit(lobby->tables, &applicant, refusal))
        return LOBBY_REFUSED;
    if (asked->bot_level)
        return play_computer(lobby, play, refusal) ? LOBBY_STARTING : LOBBY_REFUSED;
    if (!play->target && !asked->room[0] && !terms_settle(asked, &(struct terms){0}, refusal))
        return LOBBY_REFUSED;

    struct seek *seek = find_seek(lobby, play);
    if (!seek)
        return wait_for_opponent(lobby, play, refusal) ? LOBBY_WAITING : LOBBY_REFUSED;
    if (!is_present(seek, retry_ms))
        return LOBBY_PROBING;
    return take_seek(lobby, play, seek, refusal) ? LOBBY_STARTING : LOBBY_REFUSED;
}

struct lobby *lobby_new(struct tables *tables)
{
    struct lobby *lobby = xcalloc(1, sizeof *lobby);
    *lobby = (struct lobby){.observer.opened = on_opened, .tables = tables};
    others_init(&lobby->others, &lobby->seeks);
    tables_observe(tables, &lobby->observer);
    return lobby;
}

void lobby_free(struct lobby *lobby)
{
    others_stop(&lobby->others);
    free(lobby);
}

void lobby_catch_up(struct lobby *lobby, const struct player *player)
{
    if (seek_of(&lobby->seeks, player))
        others_changed(&lobby->others);
}

const struct seeks *lobby_seeks(const struct lobby *lobby)
{
    return &lobby->seeks;
}
