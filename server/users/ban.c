#include "server/users/ban.h"

#include <assert.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/wire/name.h"

static struct ban *find(struct ban *bans, const char *target)
{
    struct ban *ban;
    HASH_FIND_STR(bans, target, ban);
    return ban;
}

bool ban_exists(struct ban *bans, const char *target)
{
    return find(bans, target) != NULL;
}

bool ban_covers_name(struct ban *bans, const char *name)
{
    char *key = name_key(name);
    bool banned = ban_exists(bans, key);
    free(key);
    return banned;
}

static void lift(struct ban **bans, struct ban *ban)
{
    assert(ban != *bans || !ban->hh.prev); /* for the static analyser */
    HASH_DEL(*bans, ban);
    free(ban->target);
    free(ban);
}

void ban_set(struct ban **bans, const char *target, bool banned)
{
    struct ban *ban = find(*bans, target);
    if (ban && !banned) {
        lift(bans, ban);
    } else if (!ban && banned) {
        ban = xcalloc(1, sizeof *ban);
        ban->target = xstrdup(target);
        HASH_ADD_KEYPTR(hh, *bans, ban->target, strlen(ban->target), ban);
    }
}

void bans_free(struct ban **bans)
{
    struct ban *ban, *next;
    HASH_ITER (hh, *bans, ban, next)
        lift(bans, ban);
}
