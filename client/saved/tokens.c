#include "client/saved/tokens.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/base/names.h"
#include "client/saved/rows.h"
#include "common/base/alloc.h"
#include "common/platform/libc.h"
#include "common/wire/unicode.h"

/* How many games one user can have on one server, and still return to each after a crash. */
enum { MAX_SEATS = 32 };

static struct saved_file file_of(const struct saved_token *held)
{
    return (struct saved_file){XDG_STATE, held->format, .name = held->name};
}

void saved_token_release(struct saved_token *held)
{
    if (held->name && held->lock_fd >= 0)
        close(held->lock_fd);
    free(held->name);
    held->name = NULL;
    wipe(held->token, sizeof held->token);
}

static bool load(struct saved_token *held, struct problem *problem)
{
    struct saved_file file = file_of(held);
    struct saved_rows saved;
    bool loaded = saved_rows_read(&file, &saved, problem);
    const char *owner = saved_rows_get(&saved, "name");
    const char *token = saved_rows_get(&saved, "token");
    if (!token)
        token = saved_rows_get(&saved, "newer-token");
    const char *room = saved_rows_get(&saved, "room");
    if (loaded && owner && token) {
        copy_safely(held->room, sizeof held->room, room ? room : "");
        copy_safely(held->owner, sizeof held->owner, owner);
        copy_safely(held->token, sizeof held->token, token);
    }
    saved_rows_free(&saved);
    return loaded;
}

/* Takes over `name`. The file is left released if another client has it. */
static bool take(struct saved_token *held, const char *format, char *name, struct problem *problem)
{
    *held = (struct saved_token){.format = format, .name = name, .lock_fd = -1};
    char *lock_name = xasprintf("%s.lock", name);
    char *path = saved_path(XDG_STATE, lock_name, problem);
    if (path && (held->lock_fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600)) < 0)
        problem_set(problem, "cannot write %s: %s", path, strerror(errno));
    free(path);
    free(lock_name);

    bool is_busy = held->lock_fd >= 0 && flock(held->lock_fd, LOCK_EX | LOCK_NB) != 0;
    bool loaded = held->lock_fd >= 0 && !is_busy && load(held, problem);
    if (!loaded)
        saved_token_release(held);
    return loaded || is_busy;
}

static bool is_someone_elses(const struct saved_token *held, const char *name)
{
    return held->token[0] && name[0] && !names_are_same(held->owner, name);
}

static char *account_name(const struct target *target)
{
    return xasprintf("tokens/%s", target_name(target).text);
}

bool saved_token_read_account(const struct target *target, char token[TOKEN_SIZE],
                              struct problem *problem)
{
    struct saved_token held = {.format = "token", .name = account_name(target), .lock_fd = -1};
    bool loaded = load(&held, problem);
    memcpy(token, held.token, TOKEN_SIZE);
    saved_token_release(&held);
    return loaded;
}

bool saved_token_take_account(struct saved_token *held, const struct target *target,
                              const char *name, struct problem *problem)
{
    bool taken = take(held, "token", account_name(target), problem);
    if (is_someone_elses(held, name))
        saved_token_release(held);
    return taken;
}

/* When the file was written, in nanoseconds; 0 if there is none. */
static int64_t modified_ns(const char *name)
{
    char *path = saved_path(XDG_STATE, name, &(struct problem){0});
    struct stat status;
    bool found = path && stat(path, &status) == 0;
    free(path);
    return found ? modified_ns_of(&status) : 0;
}

/* A kind of token of which one user may have several on a server. */
struct numbered_kind {
    const char *format, *folder;
};

static char *numbered_name(struct numbered_kind kind, const struct target *target, int index)
{
    return xasprintf("%s/%s.%d", kind.folder, target_name(target).text, index + 1);
}

static bool take_newest(struct saved_token *held, struct numbered_kind kind,
                        const struct target *target, const char *name, const char *room,
                        struct problem *problem)
{
    int64_t written[MAX_SEATS];
    for (int i = 0; i < MAX_SEATS; i++) {
        char *file = numbered_name(kind, target, i);
        written[i] = modified_ns(file);
        free(file);
    }
    /* The newest first, and so the empty places last. */
    for (int attempt = 0; attempt < MAX_SEATS && !held->name; attempt++) {
        int newest = 0;
        for (int i = 1; i < MAX_SEATS; i++)
            if (written[i] > written[newest])
                newest = i;
        written[newest] = INT64_MIN;
        if (!take(held, kind.format, numbered_name(kind, target, newest), problem))
            return false;
        if (is_someone_elses(held, name) ||
            (held->token[0] && room[0] && strcmp(held->room, room) != 0))
            saved_token_release(held);
    }
    return true;
}

bool saved_token_take_seat(struct saved_token *held, const struct target *target, const char *name,
                           const char *room, struct problem *problem)
{
    return take_newest(held, (struct numbered_kind){"seat", "seats"}, target, name, room, problem);
}

bool saved_token_take_entry(struct saved_token *held, const struct target *target, const char *name,
                            struct problem *problem)
{
    return take_newest(held, (struct numbered_kind){"entry", "entries"}, target, name, "", problem);
}

static void write_token(struct saved_rows *saved, void *context)
{
    const struct saved_token *held = context;
    saved_rows_set(saved, "name", held->owner);
    saved_rows_set(saved, "token", held->has_newer_rules ? NULL : held->token);
    saved_rows_set(saved, "newer-token", held->has_newer_rules ? held->token : NULL);
    saved_rows_set(saved, "room", held->room[0] ? held->room : NULL);
}

bool saved_token_update(struct saved_token *held, const char *owner, const char *token,
                        struct problem *problem)
{
    if (!held->name || strcmp(held->token, token) == 0)
        return true;
    snprintf(held->owner, sizeof held->owner, "%s", owner);
    snprintf(held->token, sizeof held->token, "%s", token);
    struct saved_file file = file_of(held);
    if (token[0])
        return saved_rows_update(&file, write_token, held, problem);

    char *path = saved_path(XDG_STATE, held->name, problem);
    bool removed = path && (unlink(path) == 0 || errno == ENOENT ||
                            problem_set(problem, "cannot remove %s: %s", path, strerror(errno)));
    free(path);
    return removed;
}
