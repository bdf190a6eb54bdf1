#include "server/commands/errand.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "server/play/change.h"

static void run(struct job *job, struct db *db)
{
    struct errand *errand = CONTAINER_OF(job, struct errand, job);
    errand->work(errand, db);
}

static void done(struct job *job, bool succeeded)
{
    errand_return(CONTAINER_OF(job, struct errand, job), succeeded);
}

void *errand_new(struct session *session, size_t size)
{
    struct errand *errand = xcalloc(1, size);
    *errand = (struct errand){.job = {.run = run, .done = done}, .session = session};
    return errand;
}

void errand_depart(struct errand *errand, errand_sequel *sequel)
{
    errand->sequel = sequel;
    errand->trips++;
    session_hold(errand->session);
}

void errand_return(struct errand *errand, bool succeeded)
{
    struct refusal refusal;
    if (session_release(errand->session) &&
        !(succeeded ? errand->sequel(errand, &refusal) : refuse_storage(&refusal)))
        reply_error(errand->session, &refusal);
    if (--errand->trips > 0)
        return;
    if (errand->clean_up)
        errand->clean_up(errand);
    free(errand);
}

void errand_read(struct errand *errand, errand_work *work, errand_sequel *sequel)
{
    errand->work = work;
    errand_depart(errand, sequel);
    store_read(errand->session->player.hall->store, &errand->job);
}

void errand_write(struct errand *errand, errand_work *work, errand_sequel *sequel)
{
    errand->work = work;
    errand_depart(errand, sequel);
    store_write(errand->session->player.hall->store, &errand->job);
}
