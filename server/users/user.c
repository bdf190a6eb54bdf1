#include "server/users/user.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/wire/name.h"
#include "server/store/accounts.h"

static struct user *find_by_key(const struct users *users, const char *key)
{
    struct user *user;
    HASH_FIND(by_name, users->by_name, key, strlen(key), user);
    return user;
}

struct user *user_find(const struct users *users, const char *name)
{
    char *key = name_key(name);
    struct user *user = find_by_key(users, key);
    free(key);
    return user;
}

static void give_up_name(struct user *user)
{
    if (user && user->has_name) {
        HASH_DELETE(by_name, user->users->by_name, user);
        user->has_name = false;
    }
}

void user_take_name(struct user *user)
{
    give_up_name(find_by_key(user->users, user->key));
    HASH_ADD_KEYPTR(by_name, user->users->by_name, user->key, strlen(user->key), user);
    user->has_name = true;
}

static struct user *user_new(struct users *users, int64_t account, const char *name)
{
    struct user *user = xcalloc(1, sizeof *user);
    *user = (struct user){.users = users,
                          .name = xstrdup(name),
                          .key = name_key(name),
                          .account = account,
                          .holders = 1};
    return user;
}

struct user *user_new_guest(struct users *users, const char *name)
{
    struct user *user = user_new(users, 0, name);
    user_take_name(user);
    return user;
}

struct user *user_find_account(const struct users *users, int64_t account)
{
    struct user *user;
    HASH_FIND(by_account, users->by_account, &account, sizeof account, user);
    return user;
}

struct user *user_of_account(struct users *users, int64_t account, const char *name)
{
    struct user *user = user_find_account(users, account);
    if (user)
        return user_hold(user);
    user = user_new(users, account, name);
    HASH_ADD(by_account, users->by_account, account, sizeof account, user);
    return user;
}

struct user *user_hold(struct user *user)
{
    user->holders++;
    return user;
}

void user_release(struct user **user)
{
    struct user *released = *user;
    *user = NULL;
    if (!released || --released->holders > 0)
        return;
    give_up_name(released);
    if (released->account)
        HASH_DELETE(by_account, released->users->by_account, released);
    free(released->name);
    free(released->key);
    free(released);
}

char *user_player_key(const struct user *user)
{
    return player_key_new(user->account, user->name);
}
