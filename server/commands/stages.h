/*
 * A command that needs other threads is written as a list of stages, which run in order. Each stage
 * is given the command's data, which only one thread has at a time. If a stage refuses or fails, or
 * the client leaves, the rest are skipped.
 */
#pragma once

#include "server/commands/session.h"
#include "server/users/password.h"

/* Exactly one of these is set. The list ends with a stage that has none. */
struct stage {
    /* On the loop. It returns false to refuse. The last stage is one of these, and replies. */
    bool (*loop)(struct session *session, void *data, struct refusal *refusal);
    /* On the loop: returns 0 to go on, or else the time at which to ask it again. */
    int64_t (*wait)(void *data);
    /* On the store's thread. The next stage comes once a write is committed. */
    void (*read)(struct db *db, void *data);
    void (*write)(struct db *db, void *data);
    /* On the loop: says what to hash or check. The next stage comes once that is done. */
    struct password_task *(*hash)(void *data);
};

/*
 * Runs them on a copy of `data`, which is wiped afterwards. `clean_up`, which may be NULL, is
 * called however they end. Returns true, for a handler to return.
 */
bool stages_run(struct session *session, const struct stage *stages, const void *data, size_t size,
                void (*clean_up)(void *data));
