/* Single numbers that are stored under a name. */
#pragma once

#include <stdint.h>

struct db;

/* 0 if it was never set. An absurd value fails the database. */
int64_t counter_get(struct db *db, const char *name);
void counter_set(struct db *db, const char *name, int64_t value);
