#include "server/users/password.h"

#include <assert.h>
#include <sodium.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/alloc.h"

static_assert(PASSWORD_HASH_SIZE == crypto_pwhash_STRBYTES, "a hash fits its column");

enum { NICENESS = 10 };

struct passwords {
    struct worker *worker;
    bool cheap;
    atomic_bool stopped;
};

/* libsodium answers alike for a wrong password and for a lack of memory. */
static bool has_memory_to_hash(void)
{
    void *volatile memory = malloc(crypto_pwhash_MEMLIMIT_INTERACTIVE);
    bool has_it = memory != NULL;
    free(memory);
    return has_it;
}

static enum password_outcome check_and_hash(struct password_task *task)
{
    bool cheap = task->passwords->cheap;
    if (atomic_load(&task->passwords->stopped))
        return PASSWORD_FAILED;
    if (task->hash[0] &&
        crypto_pwhash_str_verify(task->hash, task->given, strlen(task->given)) != 0)
        return cheap || has_memory_to_hash() ? PASSWORD_WRONG : PASSWORD_FAILED;
    if (task->chosen[0] &&
        crypto_pwhash_str_alg(
            task->chosen_hash, task->chosen, strlen(task->chosen),
            cheap ? crypto_pwhash_OPSLIMIT_MIN : crypto_pwhash_OPSLIMIT_INTERACTIVE,
            cheap ? crypto_pwhash_MEMLIMIT_MIN : crypto_pwhash_MEMLIMIT_INTERACTIVE,
            crypto_pwhash_ALG_ARGON2ID13) != 0)
        return PASSWORD_FAILED;
    return PASSWORD_DONE;
}

static void run(struct task *base)
{
    struct password_task *task = CONTAINER_OF(base, struct password_task, task);
    task->outcome = check_and_hash(task);
    sodium_memzero(task->given, sizeof task->given);
    sodium_memzero(task->chosen, sizeof task->chosen);
}

struct passwords *passwords_new(bool cheap)
{
    struct passwords *passwords = xcalloc(1, sizeof *passwords);
    passwords->worker = worker_new("passwords", NICENESS);
    passwords->cheap = cheap;
    return passwords;
}

void passwords_free(struct passwords *passwords)
{
    worker_free(passwords->worker);
    free(passwords);
}

void passwords_stop(struct passwords *passwords)
{
    atomic_store(&passwords->stopped, true);
}

bool passwords_are_idle(const struct passwords *passwords)
{
    return worker_backlog(passwords->worker) == 0;
}

bool passwords_submit(struct passwords *passwords, struct password_task *task,
                      struct refusal *refusal)
{
    if (worker_backlog(passwords->worker) >= PASSWORDS_MAX_WAITING)
        return refuse(refusal, ERROR_RATE, "Too many people are signing in; try again shortly.");
    task->passwords = passwords;
    task->task.run = run;
    worker_submit(passwords->worker, &task->task);
    return true;
}

bool password_read(const char *word, char password[PASSWORD_MAX_BYTES + 1], struct refusal *refusal)
{
    char *composed = must_have(utf8proc_NFC((const uint8_t *)word));
    size_t length = strlen(composed);
    bool fits = length >= PASSWORD_MIN_BYTES && length <= PASSWORD_MAX_BYTES;
    if (fits)
        memcpy(password, composed, length + 1);
    sodium_memzero(composed, length);
    free(composed);
    return fits || refuse(refusal, ERROR_USAGE, "A password is one word of %d to %d bytes.",
                          PASSWORD_MIN_BYTES, PASSWORD_MAX_BYTES);
}
