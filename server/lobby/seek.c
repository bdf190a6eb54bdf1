#include "server/lobby/seek.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/rules/notation.h"
#include "common/wire/terms_text.h"

/* The seeks that one newcomer could take: of a room, of one set of terms, or to one player. */
struct pool {
    char *key;
    struct seek *seeks;
    UT_hash_handle hh;
};

/* For terms that are known to be valid. */
static struct terms settled(const struct asked_terms *asked)
{
    struct terms terms;
    struct refusal unused;
    terms_settle(asked, &terms, &unused);
    return terms;
}

/* The caller frees it. */
static char *pool_key(const struct asked_terms *asked, const struct player *target)
{
    if (target)
        return xasprintf("vs %" PRId64, target->client.number);
    if (asked->room[0])
        return xasprintf("room %s", asked->room);
    struct text key = {0};
    struct terms terms = settled(asked);
    terms_write(&key, &terms);
    return key.bytes;
}

static struct pool *find_pool(const struct seeks *seeks, const struct asked_terms *asked,
                              const struct player *target)
{
    if (!seeks->pools)
        return NULL;
    char *key = pool_key(asked, target);
    struct pool *pool;
    HASH_FIND_STR(seeks->pools, key, pool);
    free(key);
    return pool;
}

struct seek *seek_add(struct seeks *seeks, struct player *player, const struct asked_terms *asked,
                      struct player *target)
{
    struct pool *pool = find_pool(seeks, asked, target);
    if (!pool) {
        pool = xcalloc(1, sizeof *pool);
        pool->key = pool_key(asked, target);
        HASH_ADD_KEYPTR(hh, seeks->pools, pool->key, strlen(pool->key), pool);
    }
    struct seek *seek = xcalloc(1, sizeof *seek);
    *seek = (struct seek){.number = ++seeks->last_number,
                          .player = player,
                          .target = target,
                          .target_key = target ? xstrdup(target->client.user->key) : NULL,
                          .asked = *asked,
                          .pool = pool};
    HASH_ADD_PTR(seeks->by_player, player, seek);
    DL_APPEND2(pool->seeks, seek, pool_prev, pool_next);
    return seek;
}

void seek_remove(struct seeks *seeks, struct seek *seek)
{
    struct pool *pool = seek->pool;
    HASH_DEL(seeks->by_player, seek);
    DL_DELETE2(pool->seeks, seek, pool_prev, pool_next);
    if (!pool->seeks) {
        HASH_DEL(seeks->pools, pool);
        free(pool->key);
        free(pool);
    }
    free(seek->target_key);
    free(seek);
}

struct seek *seek_of(const struct seeks *seeks, const struct player *player)
{
    struct seek *seek;
    HASH_FIND_PTR(seeks->by_player, &player, seek);
    return seek;
}

struct seek *seeks_alike(const struct seeks *seeks, const struct asked_terms *asked)
{
    const struct pool *pool = find_pool(seeks, asked, NULL);
    return pool ? pool->seeks : NULL;
}

struct seek *seeks_challenging(const struct seeks *seeks, const struct player *target)
{
    const struct pool *pool = find_pool(seeks, &(struct asked_terms){0}, target);
    return pool ? pool->seeks : NULL;
}

struct seek *seek_of_user(const struct seeks *seeks, const struct user *user)
{
    struct seek *seek = NULL;
    for (struct client *client = user->clients; client && !seek; client = client->next_of_user)
        seek = seek_of(seeks, player_of(client));
    return seek;
}

struct seek *seeks_challenging_user(const struct seeks *seeks, const struct user *user)
{
    struct seek *seek = NULL;
    for (struct client *client = user->clients; client && !seek; client = client->next_of_user)
        seek = seeks_challenging(seeks, player_of(client));
    return seek;
}

bool seek_is_public(const struct seek *seek)
{
    return !seek->target && !seek->asked.room[0];
}

struct terms seek_public_terms(const struct seek *seek)
{
    return settled(&seek->asked);
}

void offered_terms_write(struct text *out, const struct asked_terms *offered, bool is_public)
{
    if (!is_public) {
        asked_terms_write(out, offered);
        return;
    }
    struct terms terms = settled(offered);
    terms_write(out, &terms);
    if (offered->wants_side)
        text_addf(out, " side=%s", side_name(offered->side));
}

void seek_write_terms(struct text *out, const struct seek *seek)
{
    offered_terms_write(out, &seek->asked, seek_is_public(seek));
}

bool offered_terms_agree(const struct asked_terms *offered, bool is_public, const char *name,
                         const struct asked_terms *asked, struct terms *terms,
                         struct refusal *refusal)
{
    if (offered->room[0] && asked->room[0] && strcmp(offered->room, asked->room) != 0)
        return refuse(refusal, ERROR_TERMS, "The challenge names another room; leave out room=.");
    if (!terms_merge(offered, asked, terms, refusal))
        return false;
    if (!is_public)
        return true;
    struct terms public_terms = settled(offered);
    return terms_equal(terms, &public_terms) ||
           refuse(refusal, ERROR_TERMS, "%s's offer has other terms; play vs=%s alone takes it.",
                  name, name);
}
