#include "server/store/guest_numbers.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "server/loop/log.h"
#include "server/store/counters.h"
#include "server/store/db.h"

enum { RESERVE = 2000 };

struct reservation {
    struct job job;
    struct guest_numbers *numbers;
    int64_t last;
};

void guest_numbers_open(struct guest_numbers *numbers, struct store *store, struct db *db)
{
    *numbers = (struct guest_numbers){.store = store, .last = counter_get(db, "guest")};
}

void guest_numbers_reserve_now(struct guest_numbers *numbers, struct db *db)
{
    int64_t last = numbers->last;
    struct problem problem;
    counter_set(db, "guest", last + RESERVE);
    if (db_take_error(db, &problem))
        log_error("cannot write to the database: %s", problem.text);
    else
        numbers->reserved = last + RESERVE;
}

static void store_reservation(struct job *job, struct db *db)
{
    counter_set(db, "guest", CONTAINER_OF(job, struct reservation, job)->last);
}

static void finish_reservation(struct job *job, bool succeeded)
{
    struct reservation *reservation = CONTAINER_OF(job, struct reservation, job);
    if (!succeeded)
        reservation->numbers->reserved = 0; /* the next guest tries again */
    free(reservation);
}

static void reserve(struct guest_numbers *numbers, int64_t last)
{
    struct reservation *reservation = xcalloc(1, sizeof *reservation);
    *reservation =
        (struct reservation){{.run = store_reservation, .done = finish_reservation}, numbers, last};
    numbers->reserved = last;
    store_write(numbers->store, &reservation->job);
}

int64_t guest_numbers_next(struct guest_numbers *numbers)
{
    if (++numbers->last > numbers->reserved - RESERVE / 2)
        reserve(numbers, numbers->last + RESERVE);
    return numbers->last;
}

void guest_numbers_close(struct guest_numbers *numbers)
{
    reserve(numbers, numbers->last);
}
