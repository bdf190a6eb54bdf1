#include "server/users/address.h"

#include <assert.h>
#include <stdlib.h>

#include "common/base/alloc.h"

/* Beyond this many that nothing holds, the longest idle is forgotten. They take about 4 MiB. */
enum { MAX_IDLE = 16384 };

static void forget_oldest(struct address_records *all)
{
    struct address_record *record = all->idle;
    assert(all->by_origin && (record != all->by_origin || !record->hh.prev)); /* for the analyser */
    DL_DELETE(all->idle, record);
    all->idle_count--;
    HASH_DEL(all->by_origin, record);
    free(record->origin);
    free(record);
}

struct address_record *address_record_hold(struct address_record *record)
{
    record->holders++;
    return record;
}

struct address_record *address_record_of(struct address_records *all, const char *origin)
{
    struct address_record *record;
    HASH_FIND_STR(all->by_origin, origin, record);
    if (!record) {
        record = xcalloc(1, sizeof *record);
        record->origin = xstrdup(origin);
        HASH_ADD_KEYPTR(hh, all->by_origin, record->origin, strlen(origin), record);
    } else if (record->holders == 0) {
        DL_DELETE(all->idle, record);
        all->idle_count--;
    }
    return address_record_hold(record);
}

void address_record_release(struct address_records *all, struct address_record **record)
{
    struct address_record *released = *record;
    *record = NULL;
    if (!released || --released->holders > 0)
        return;
    DL_APPEND(all->idle, released);
    if (++all->idle_count > MAX_IDLE)
        forget_oldest(all);
}

void address_records_free(struct address_records *all)
{
    while (all->idle)
        forget_oldest(all);
}
