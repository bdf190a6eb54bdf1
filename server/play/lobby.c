#include "server/play/lobby.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/rules/notation.h"
#include "common/wire/terms_text.h"
#include "server/net/conn.h"
#include "server/play/computer.h"
#include "server/play/seat.h"
#include "server/play/start.h"

/* How long a waiting script counts as alive after it has passed a probe. */
enum { PROBE_HOLDS_MS = 250 };

/* The seeks that one newcomer could take: those of a room, of one set of terms, or to one player.
 */
struct pool {
    char *key;
    struct seek *seeks;
    UT_hash_handle hh;
};

static bool is_open_offer(const struct seek *seek)
{
    return !seek->target && !seek->asked.room[0];
}

/* For terms that are known to be valid. */
static struct terms settled(const struct asked_terms *asked)
{
    struct terms terms;
    struct refusal unused;
    terms_settle(asked, &terms, &unused);
    return terms;
}

static const char *pool_key(struct hall *hall, const struct asked_terms *asked,
                            const struct player *target)
{
    struct text *key = &hall->scratch;
    text_clear(key);
    if (target) {
        text_addf(key, "vs %" PRId64, target->number);
    } else if (asked->room[0]) {
        text_addf(key, "room %s", asked->room);
    } else {
        struct terms terms = settled(asked);
        terms_write(key, &terms);
    }
    return key->bytes;
}

static struct pool *find_pool(const struct hall *hall, const char *key)
{
    struct pool *pool;
    HASH_FIND_STR(hall->pools, key, pool);
    return pool;
}

void seek_write_terms(struct text *out, const struct seek *seek)
{
    if (!is_open_offer(seek)) {
        asked_terms_write(out, &seek->asked);
        return;
    }
    struct terms terms = settled(&seek->asked);
    terms_write(out, &terms);
    if (seek->asked.wants_side)
        text_addf(out, " side=%s", side_name(seek->asked.side));
}

static void invite(const struct seek *seek)
{
    const char *name = seek->player->identity->name;
    struct text line = {0};
    text_addf(&line, "challenge %s", name);
    seek_write_terms(&line, seek);
    text_add_char(&line, '\n');
    player_send(seek->target, &line);
    player_hint(seek->target, "%s challenges you: type play vs=%s to accept, or decline %s.", name,
                name, name);
    text_free(&line);
}

static void add_seek(const struct lobby_entry *entry)
{
    struct hall *hall = entry->player->hall;
    seat_leave(entry->player);
    const char *key = pool_key(hall, &entry->asked, entry->target);
    struct pool *pool = find_pool(hall, key);
    if (!pool) {
        pool = xcalloc(1, sizeof *pool);
        pool->key = xstrdup(key);
        HASH_ADD_KEYPTR(hh, hall->pools, pool->key, strlen(pool->key), pool);
    }
    struct seek *seek = xcalloc(1, sizeof *seek);
    *seek = (struct seek){.number = ++hall->last_seek,
                          .player = entry->player,
                          .target = entry->target,
                          .asked = entry->asked,
                          .pool = pool};
    DL_APPEND(hall->seeks, seek);
    DL_APPEND2(pool->seeks, seek, pool_prev, pool_next);
    entry->player->seek = seek;
    if (seek->target)
        invite(seek);
}

void lobby_drop_seek(struct player *player)
{
    struct seek *seek = player->seek;
    if (!seek)
        return;
    struct pool *pool = seek->pool;
    DL_DELETE(player->hall->seeks, seek);
    DL_DELETE2(pool->seeks, seek, pool_prev, pool_next);
    if (!pool->seeks) {
        HASH_DEL(player->hall->pools, pool);
        free(pool->key);
        free(pool);
    }
    free(seek);
    player->seek = NULL;
}

void lobby_withdraw(struct player *player, const char *reason)
{
    if (player->seek && player->seek->target)
        player_sendf(player->seek->target, "cancelled %s %s", player->identity->name, reason);
    lobby_drop_seek(player);
}

/* The oldest challenge to this player, other than one that they are accepting. */
static struct seek *first_challenge(const struct player *target, bool even_if_taken)
{
    const struct pool *pool = find_pool(target->hall, pool_key(target->hall, NULL, target));
    struct seek *seek = pool ? pool->seeks : NULL;
    while (seek && seek->player->joining && !even_if_taken)
        seek = seek->pool_next;
    return seek;
}

static void turn_down(const struct seek *challenge, const char *reason)
{
    struct player *challenger = challenge->player;
    if (!challenger->joining)
        player_sendf(challenger, "cancelled %s %s", challenge->target->identity->name, reason);
    lobby_drop_seek(challenger);
    challenger->handler->changed(challenger);
}

void lobby_forget(struct player *player, const char *reason)
{
    lobby_withdraw(player, reason);
    for (const struct seek *challenge; (challenge = first_challenge(player, true));)
        turn_down(challenge, reason);
}

bool lobby_decline(struct player *player, const struct player *challenger)
{
    const struct seek *challenge = challenger ? challenger->seek : first_challenge(player, false);
    if (!challenge || challenge->target != player)
        return false;
    turn_down(challenge, "declined");
    return true;
}

/* Whoever challenges a player to a room waits there for them, like anyone else who names it. */
static struct seek *challenge_to_room(const struct player *target, const char *room)
{
    struct seek *seek = first_challenge(target, false);
    while (seek && (seek->player->joining || strcmp(seek->asked.room, room) != 0))
        seek = seek->pool_next;
    return seek;
}

/* The seek that this entry answers, if any. */
static struct seek *find_seek(const struct lobby_entry *entry)
{
    const struct asked_terms *asked = &entry->asked;
    if (entry->target) {
        struct seek *seek = entry->target->joining ? NULL : entry->target->seek;
        bool same_room = seek && strcmp(seek->asked.room, asked->room) == 0;
        return seek && (seek->target ? seek->target == entry->player : same_room) ? seek : NULL;
    }
    struct hall *hall = entry->player->hall;
    const struct pool *pool = find_pool(hall, pool_key(hall, asked, NULL));
    struct seek *seek = pool ? pool->seeks : NULL;
    while (seek &&
           (seek->player->joining || (!asked->room[0] && terms_sides_clash(&seek->asked, asked))))
        seek = seek->pool_next;
    return seek || !asked->room[0] ? seek : challenge_to_room(entry->player, asked->room);
}

/*
 * A script that has ended its input looks the same alive as killed, until something is written to
 * it. Returns whether it has just been found alive.
 */
static bool probe(struct seek *seek, int64_t *retry_ms)
{
    struct conn *conn = seek->player->conn;
    int64_t now = now_ms();
    enum presence presence = conn_presence(conn);
    if (presence == PEER_PRESENT)
        return true;
    if (!seek->probe_ends_ms || now > seek->probe_ends_ms + PROBE_HOLDS_MS)
        seek->probe_ends_ms = conn_probe(conn, "# Someone is joining.\n");
    *retry_ms = seek->probe_ends_ms;
    return now >= seek->probe_ends_ms && presence != PEER_GONE;
}

static bool agree_on_terms(const struct seek *seek, const struct asked_terms *asked,
                           struct terms *terms, struct refusal *refusal)
{
    if (seek->asked.room[0] && asked->room[0] && strcmp(seek->asked.room, asked->room) != 0)
        return refuse(refusal, ERROR_TERMS, "The challenge names another room; leave out room=.");
    if (!terms_merge(&seek->asked, asked, terms, refusal))
        return false;
    if (!is_open_offer(seek))
        return true;
    struct terms offered = settled(&seek->asked);
    return terms_equal(terms, &offered) ||
           refuse(refusal, ERROR_TERMS, "%s's offer has other terms; play vs=%s alone takes it.",
                  seek->player->identity->name, seek->player->identity->name);
}

static void start_with(const struct lobby_entry *entry, struct entrant opponent,
                       enum side opponents_side, const struct terms *terms, const char *room)
{
    struct entrant entrants[2] = {{.player = entry->player}, {.player = entry->player}};
    entrants[opponents_side == SIDE_O ? SEAT_FIRST : SEAT_SECOND] = opponent;
    start_game(entry->player->hall, terms, room, entrants, entry->request);
}

static bool play_computer(const struct lobby_entry *entry, struct refusal *refusal)
{
    const struct asked_terms *asked = &entry->asked;
    struct terms terms;
    if (entry->target)
        return refuse(refusal, ERROR_TERMS, "Ask for bot= or for vs=, not both.");
    if (!terms_settle(asked, &terms, refusal) ||
        !computer_check_room(entry->player->hall->computer, refusal))
        return false;
    start_with(entry, (struct entrant){.bot_level = asked->bot_level},
               asked->wants_side ? side_other(asked->side) : SIDE_X, &terms, asked->room);
    return true;
}

/* Whether the entry could wait for an opponent. */
static bool check_seek(const struct lobby_entry *entry, struct refusal *refusal)
{
    const struct player *target = entry->target;
    if (target && (player_is_playing(target) || target->joining || !player_has_room(target)))
        return refuse(refusal, ERROR_BUSY, "%s is busy; try again later.", target->identity->name);
    return terms_are_possible(&entry->asked, refusal);
}

enum lobby_outcome lobby_enter(const struct lobby_entry *entry, int64_t *retry_ms,
                               struct refusal *refusal)
{
    const struct asked_terms *asked = &entry->asked;
    struct terms terms = {0};
    if (asked->bot_level)
        return play_computer(entry, refusal) ? LOBBY_STARTING : LOBBY_REFUSED;
    if (!entry->target && !asked->room[0] && !terms_settle(asked, &terms, refusal))
        return LOBBY_REFUSED;

    struct seek *seek = find_seek(entry);
    if (!seek) {
        if (!check_seek(entry, refusal))
            return LOBBY_REFUSED;
        add_seek(entry);
        return LOBBY_WAITING;
    }
    *retry_ms = now_ms();
    if (!probe(seek, retry_ms))
        return LOBBY_PROBING;
    if (!agree_on_terms(seek, asked, &terms, refusal))
        return LOBBY_REFUSED;

    enum side side =
        terms.rated ? (enum side)randombytes_uniform(2) : terms_waiting_side(&seek->asked, asked);
    start_with(entry, (struct entrant){.player = seek->player}, side, &terms,
               asked->room[0] ? asked->room : seek->asked.room);
    return LOBBY_STARTING;
}
