/* A command's trip to the store's thread and back. Specific errands start with this struct. */
#pragma once

#include "server/commands/session.h"
#include "server/store/store.h"

struct errand;

/* On the store's thread, where it must not touch the session. */
typedef void errand_work(struct errand *errand, struct db *db);

/* On the loop's, if the player is still there. Like a handler, it refuses, replies or goes on. */
typedef bool errand_sequel(struct errand *errand, struct refusal *refusal);

struct errand {
    struct job job;
    struct session *session;
    errand_work *work;
    errand_sequel *sequel;
    void (*clean_up)(struct errand *errand); /* may be NULL */
    int trips;                               /* it is freed when none is under way */
};

/* `size` is that of the specific errand. It must be sent on a trip. */
void *errand_new(struct session *session, size_t size);

void errand_read(struct errand *errand, errand_work *work, errand_sequel *sequel);
void errand_write(struct errand *errand, errand_work *work, errand_sequel *sequel);

/* For a trip to some other thread. */
void errand_depart(struct errand *errand, errand_sequel *sequel);
void errand_return(struct errand *errand, bool succeeded);
