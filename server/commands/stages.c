#include "server/commands/stages.h"

#include <sodium.h>
#include <stdalign.h>
#include <stdlib.h>

#include "common/base/alloc.h"

struct staged_command {
    struct job job;
    struct session *session;   /* held until the end */
    const struct stage *stage; /* the one that is running */
    void (*clean_up)(void *data);
    size_t size;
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

/* Back on the loop, after a stage on another thread. */
static void resume(struct staged_command *command, bool succeeded)
{
    if (succeeded && command->session->player.client.conn) {
        command->stage++;
        proceed(command);
        return;
    }
    struct refusal refusal;
    refuse_storage(&refusal);
    finish(command, &refusal);
}

static void run_job(struct job *job, struct db *db)
{
    struct staged_command *command = CONTAINER_OF(job, struct staged_command, job);
    (command->stage->read ? command->stage->read : command->stage->write)(db, command->data);
}

static void finish_job(struct job *job, bool succeeded)
{
    resume(CONTAINER_OF(job, struct staged_command, job), succeeded);
}

static void finish_hashing(struct task *task)
{
    const struct password_task *hashing = CONTAINER_OF(task, struct password_task, task);
    resume(hashing->context, hashing->outcome != PASSWORD_FAILED);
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

/* Runs stages until one goes to another thread, or there are no more. */
static void proceed(struct staged_command *command)
{
    struct refusal refusal;
    for (; command->stage->loop; command->stage++) {
        if (!command->stage->loop(command->session, command->data, &refusal)) {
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
        {.run = run_job, .done = finish_job}, session, stages, clean_up, size};
    memcpy(command->data, data, size);
    session_hold(session);
    proceed(command);
    return true;
}
