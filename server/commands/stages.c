#include "server/commands/stages.h"

#include <sodium.h>
#include <stdalign.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "server/loop/log.h"
#include "server/loop/stopwatch.h"
#include "server/users/allowance.h"

struct staged_command {
    struct job job;
    struct session *session;   /* held until the end */
    const struct stage *stage; /* the one that is running */
    void (*clean_up)(void *data);
    size_t size;
    int64_t slow_us;      /* of the store's thread, not yet charged */
    struct waiter waiter; /* these two are for a stage that waits */
    struct timer timer;
    alignas(max_align_t) unsigned char data[];
};

static void proceed(struct staged_command *command);

/* `refusal` is NULL if the command has had its reply, or needs none. */
static void finish(struct staged_command *command, const struct refusal *refusal)
{
    if (session_release(command->session) && refusal)
        reply_error(command->session, refusal);
    if (command->clean_up)
        command->clean_up(command->data);
    sodium_memzero(command->data, command->size);
    free(command);
}

/* Back on the loop, after a stage on another thread. `failure` is NULL if that succeeded. */
static void resume(struct staged_command *command, const struct refusal *failure)
{
    const struct client *client = &command->session->player.client;
    if (failure || !client->conn) {
        finish(command, failure);
        return;
    }
    allowance_charge_work(client, command->slow_us);
    command->slow_us = 0;
    command->stage++;
    proceed(command);
}

static void run_job(struct job *job, struct db *db)
{
    struct staged_command *command = CONTAINER_OF(job, struct staged_command, job);
    struct stopwatch stopwatch = stopwatch_start();
    (command->stage->read ? command->stage->read : command->stage->write)(db, command->data);
    command->slow_us += stopwatch_slow_us(stopwatch);
}

static void finish_job(struct job *job, bool succeeded)
{
    struct refusal refusal;
    if (!succeeded)
        refuse_storage(&refusal);
    resume(CONTAINER_OF(job, struct staged_command, job), succeeded ? NULL : &refusal);
}

static void finish_hashing(struct task *task)
{
    const struct password_task *hashing = CONTAINER_OF(task, struct password_task, task);
    struct staged_command *command = hashing->context;
    bool failed = hashing->outcome == PASSWORD_FAILED;
    struct refusal refusal;
    if (failed && !server_is_stopping(command->session->server))
        log_error("there is too little memory to hash a password, which takes 64 MiB");
    refuse(&refusal, ERROR_RATE, "The server can't check passwords just now; try again shortly.");
    resume(command, failed ? &refusal : NULL);
}

static void on_timer(struct timer *timer)
{
    struct staged_command *command = CONTAINER_OF(timer, struct staged_command, timer);
    if (server_is_stopping(command->session->server))
        return; /* it is abandoned soon */
    command->session->waiter = NULL;
    proceed(command);
}

static void abandon(struct waiter *waiter)
{
    struct staged_command *command = CONTAINER_OF(waiter, struct staged_command, waiter);
    command->session->waiter = NULL;
    timer_stop(&command->timer);
    finish(command, NULL);
}

static void start_hashing(struct staged_command *command)
{
    struct password_task *hashing = command->stage->hash(command->data);
    hashing->context = command;
    hashing->task.done = finish_hashing;
    struct refusal refusal;
    if (!passwords_submit(command->session->server->users.passwords, hashing, &refusal))
        finish(command, &refusal);
}

/* Runs stages until one waits or goes to another thread, or there are no more. */
static void proceed(struct staged_command *command)
{
    const struct client *client = &command->session->player.client;
    for (; command->stage->loop || command->stage->wait; command->stage++) {
        int64_t ready_ms = command->stage->wait ? command->stage->wait(command->data) : 0;
        if (ready_ms) {
            command->session->waiter = &command->waiter;
            timer_set(&command->timer, ready_ms);
            return;
        }
        struct refusal refusal;
        struct stopwatch stopwatch = stopwatch_start();
        bool goes_on = !command->stage->loop ||
                       command->stage->loop(command->session, command->data, &refusal);
        if (client->conn)
            allowance_charge_work(client, stopwatch_slow_us(stopwatch));
        if (!goes_on) {
            finish(command, &refusal);
            return;
        }
    }
    struct store *store = command->session->server->store;
    if (command->stage->read)
        store_read(store, &command->job);
    else if (command->stage->write)
        store_write(store, &command->job);
    else if (command->stage->hash)
        start_hashing(command);
    else
        finish(command, NULL);
}

bool stages_run(struct session *session, const struct stage *stages, const void *data, size_t size,
                void (*clean_up)(void *data))
{
    struct staged_command *command = xrealloc(NULL, sizeof *command + size);
    *command = (struct staged_command){
        .job = {.run = run_job, .done = finish_job},
        .session = session,
        .stage = stages,
        .clean_up = clean_up,
        .size = size,
        .waiter.abandon = abandon,
        .timer.fire = on_timer,
    };
    memcpy(command->data, data, size);
    session_hold(session);
    proceed(command);
    return true;
}
