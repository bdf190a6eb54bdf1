/* A name that is in use: by a connection, or by a seat that waits for one to come back. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "server/loop/hash.h"

struct hall;

struct identity {
    char *name;
    char *key;             /* name_key() of the name */
    int64_t account;       /* 0 for a guest */
    struct player *player; /* borrowed; NULL while nobody is connected under it */
    int holders;
    bool listed;
    UT_hash_handle hh;
};

/* By any spelling of a valid name. */
struct identity *identity_find(const struct hall *hall, const char *name);

/* Takes the name from whoever had it. The new identity has no holder yet. */
struct identity *identity_new(struct hall *hall, const char *name, int64_t account);

struct identity *identity_hold(struct identity *identity);

/* Clears the pointer, which may already be NULL. The last holder frees the name. */
void identity_release(struct hall *hall, struct identity **identity);
