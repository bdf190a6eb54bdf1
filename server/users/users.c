#include "server/users/users.h"

#include "server/users/ban.h"
#include "server/users/password.h"
#include "server/users/throttle.h"

static void found_ban(const char *target, void *users)
{
    ban_set(&((struct users *)users)->bans, target, true);
}

void users_open(struct users *users, struct limits limits, struct store *store, struct db *db,
                bool cheap_passwords)
{
    *users = (struct users){.limits = limits, .passwords = passwords_new(cheap_passwords)};
    bans_load(db, found_ban, users);
    guest_numbers_open(&users->guest_numbers, store, db);
}

void users_stop(struct users *users)
{
    passwords_stop(users->passwords);
    guest_numbers_close(&users->guest_numbers);
}

void users_close(struct users *users)
{
    address_records_free(&users->addresses);
    bans_free(&users->bans);
    throttles_free(&users->throttles);
    passwords_free(users->passwords);
}
