#include "server/play/identity.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/wire/name.h"
#include "server/play/hall.h"

static struct identity *find_by_key(const struct hall *hall, const char *key)
{
    struct identity *identity;
    HASH_FIND_STR(hall->identities, key, identity);
    return identity;
}

struct identity *identity_find(const struct hall *hall, const char *name)
{
    char *key = name_key(name);
    struct identity *identity = find_by_key(hall, key);
    free(key);
    return identity;
}

static void unlist(struct hall *hall, struct identity *identity)
{
    if (identity && identity->listed) {
        HASH_DEL(hall->identities, identity);
        identity->listed = false;
    }
}

struct identity *identity_new(struct hall *hall, const char *name, int64_t account)
{
    struct identity *identity = xcalloc(1, sizeof *identity);
    *identity = (struct identity){
        .name = xstrdup(name), .key = name_key(name), .account = account, .listed = true};
    unlist(hall, find_by_key(hall, identity->key));
    HASH_ADD_KEYPTR(hh, hall->identities, identity->key, strlen(identity->key), identity);
    return identity;
}

struct identity *identity_hold(struct identity *identity)
{
    identity->holders++;
    return identity;
}

void identity_release(struct hall *hall, struct identity **identity)
{
    struct identity *released = *identity;
    *identity = NULL;
    if (!released || --released->holders > 0)
        return;
    unlist(hall, released);
    free(released->name);
    free(released->key);
    free(released);
}
