#include "client/saved/keys.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/model/phrases.h"
#include "client/saved/ledger.h"
#include "common/base/alloc.h"

/* How many games one user can have on one server, and still return to each after a crash. */
enum { MAX_SEATS = 32 };

static struct ledger_file file_of(const struct saved_key *key)
{
    return (struct ledger_file){XDG_STATE, key->format, key->name};
}

void saved_key_release(struct saved_key *key)
{
    if (key->name && key->lock_fd >= 0)
        close(key->lock_fd);
    free(key->name);
    key->name = NULL;
    explicit_bzero(key->token, sizeof key->token);
}

static bool load(struct saved_key *key, struct problem *problem)
{
    struct ledger_file file = file_of(key);
    struct ledger ledger;
    bool loaded = ledger_read(&file, &ledger, problem);
    const char *owner = ledger_get(&ledger, "name");
    const char *token = ledger_get(&ledger, "token");
    const char *room = ledger_get(&ledger, "room");
    if (loaded && owner && token) {
        copy_safely(key->room, sizeof key->room, room ? room : "");
        copy_safely(key->owner, sizeof key->owner, owner);
        copy_safely(key->token, sizeof key->token, token);
    }
    ledger_free(&ledger);
    return loaded;
}

/* Takes over `name`. The key is left released if another client has it. */
static bool take(struct saved_key *key, const char *format, char *name, struct problem *problem)
{
    *key = (struct saved_key){.format = format, .name = name, .lock_fd = -1};
    char *lock_name = xasprintf("%s.lock", name);
    char *path = saved_path(XDG_STATE, lock_name, problem);
    if (path && (key->lock_fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600)) < 0)
        problem_set(problem, "cannot write %s: %s", path, strerror(errno));
    free(path);
    free(lock_name);

    bool is_busy = key->lock_fd >= 0 && flock(key->lock_fd, LOCK_EX | LOCK_NB) != 0;
    bool loaded = key->lock_fd >= 0 && !is_busy && load(key, problem);
    if (!loaded)
        saved_key_release(key);
    return loaded || is_busy;
}

static bool is_someone_elses(const struct saved_key *key, const char *name)
{
    return key->token[0] && name[0] && strcasecmp(key->owner, name) != 0;
}

bool saved_key_take_account(struct saved_key *key, const struct target *target, const char *name,
                            struct problem *problem)
{
    bool taken = take(key, "token", xasprintf("tokens/%s", target_name(target).text), problem);
    if (is_someone_elses(key, name))
        saved_key_release(key);
    return taken;
}

/* When the file was written, in nanoseconds; 0 if there is none. */
static int64_t age_mark(const char *name)
{
    char *path = saved_path(XDG_STATE, name, &(struct problem){0});
    struct stat status;
    bool found = path && stat(path, &status) == 0;
    free(path);
    return found ? (int64_t)status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec : 0;
}

static char *seat_name(const struct target *target, int index)
{
    return xasprintf("seats/%s.%d", target_name(target).text, index + 1);
}

bool saved_key_take_seat(struct saved_key *key, const struct target *target, const char *name,
                         const char *room, struct problem *problem)
{
    int64_t written[MAX_SEATS];
    for (int i = 0; i < MAX_SEATS; i++) {
        char *file = seat_name(target, i);
        written[i] = age_mark(file);
        free(file);
    }
    /* The newest first, and so the empty places last. */
    for (int attempt = 0; attempt < MAX_SEATS && !key->name; attempt++) {
        int newest = 0;
        for (int i = 1; i < MAX_SEATS; i++)
            if (written[i] > written[newest])
                newest = i;
        written[newest] = INT64_MIN;
        if (!take(key, "seat", seat_name(target, newest), problem))
            return false;
        if (is_someone_elses(key, name) ||
            (key->token[0] && room[0] && strcmp(key->room, room) != 0))
            saved_key_release(key);
    }
    return true;
}

static void write_key(struct ledger *ledger, void *context)
{
    const struct saved_key *key = context;
    ledger_set(ledger, "name", key->owner);
    ledger_set(ledger, "token", key->token);
    ledger_set(ledger, "room", key->room[0] ? key->room : NULL);
}

bool saved_key_update(struct saved_key *key, const char *owner, const char *token,
                      struct problem *problem)
{
    if (!key->name || strcmp(key->token, token) == 0)
        return true;
    snprintf(key->owner, sizeof key->owner, "%s", owner);
    snprintf(key->token, sizeof key->token, "%s", token);
    struct ledger_file file = file_of(key);
    if (token[0])
        return ledger_update(&file, write_key, key, problem);

    char *path = saved_path(XDG_STATE, key->name, problem);
    bool removed = path && (unlink(path) == 0 || errno == ENOENT ||
                            problem_set(problem, "cannot remove %s: %s", path, strerror(errno)));
    free(path);
    return removed;
}
