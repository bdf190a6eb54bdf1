/* The thread that owns the database. Jobs that arrive while it commits share the next commit. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/match/refusal.h"

struct db;
struct store;

struct job {
    void (*run)(struct job *job, struct db *db);   /* on the store's thread */
    void (*done)(struct job *job, bool succeeded); /* then on the loop's */
    bool needs_previous; /* a write that must share the fate of the one submitted before it */
    bool succeeded;
    struct job *prev, *next;
};

/*
 * Until the loop turns, the caller may still use the database itself. Under load, a write waits up
 * to `max_delay_us` for others; see commit_delay.h.
 */
struct store *store_new(struct db *db, int32_t max_delay_us);

/* The store must be idle. The database stays open. */
void store_free(struct store *store);

/*
 * Writes run in order. If one meets bad data, it alone fails, and the others of its batch are run
 * again without it: so `run` must be safe to repeat. A write that has failed never takes effect.
 */
void store_write(struct store *store, struct job *job);

/* Reads see only what is committed, and work on a full disk. */
void store_read(struct store *store, struct job *job);

bool store_is_idle(const struct store *store);

/* Whether the latest write failed. */
bool store_is_failing(const struct store *store);

/* Whether no write has failed for that long. */
bool store_has_worked_for(const struct store *store, int64_t duration_ms);

/* For a job that has failed. Returns false, as refuse() does. */
bool refuse_storage(struct refusal *refusal);
