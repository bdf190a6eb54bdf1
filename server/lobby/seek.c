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

bool seek_is_public(const struct seek *seek)
{
    return !seek->target && !seek->asked.room[0];
}

struct terms seek_public_terms(const struct seek *seek)
{
    return settled(&seek->asked);
}

void seek_write_terms(struct text *out, const struct seek *seek)
{
    if (!seek_is_public(seek)) {
        asked_terms_write(out, &seek->asked);
        return;
    }
    struct terms terms = seek_public_terms(seek);
    terms_write(out, &terms);
    if (seek->asked.wants_side)
        text_addf(out, " side=%s", side_name(seek->asked.side));
}
