/* Argon2id, one hash at a time on a thread of its own: each takes 64 MiB. */
#pragma once

#include <stdbool.h>

#include "common/match/refusal.h"
#include "server/loop/worker.h"
#include "server/store/accounts.h"

enum { PASSWORD_MIN_BYTES = 8, PASSWORD_MAX_BYTES = 256, PASSWORDS_MAX_WAITING = 64 };

struct passwords;

/* It fails for lack of memory, or because the server is stopping. */
enum password_outcome { PASSWORD_DONE, PASSWORD_WRONG, PASSWORD_FAILED };

/* Checks `given` against `hash`, if there is one; then hashes `chosen`, if there is one. */
struct password_task {
    struct task task;
    void *context; /* for task.done */
    const struct passwords *passwords;
    char given[PASSWORD_MAX_BYTES + 1];
    char hash[PASSWORD_HASH_SIZE];
    char chosen[PASSWORD_MAX_BYTES + 1];
    char chosen_hash[PASSWORD_HASH_SIZE];
    enum password_outcome outcome;
};

struct passwords *passwords_new(bool cheap);
void passwords_free(struct passwords *passwords);

/* From now on every task fails at once. */
void passwords_stop(struct passwords *passwords);
bool passwords_are_idle(const struct passwords *passwords);

/* Refuses if too many wait. The caller sets task.done, by when the passwords are wiped. */
bool passwords_submit(struct passwords *passwords, struct password_task *task,
                      struct refusal *refusal);

/* Checks the length, and writes it in one Unicode form, whatever keyboard typed it. */
bool password_read(const char *word, char password[PASSWORD_MAX_BYTES + 1],
                   struct refusal *refusal);
