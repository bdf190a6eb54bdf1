/* The names and origins that are turned away, as the database has them. */
#pragma once

#include <stdbool.h>

#include "server/loop/hash.h"

struct ban {
    char *target; /* a name's key, or an origin */
    UT_hash_handle hh;
};

bool ban_exists(struct ban *bans, const char *target);
bool ban_covers_name(struct ban *bans, const char *name);
void ban_set(struct ban **bans, const char *target, bool banned);
void bans_free(struct ban **bans);
