/*
 * Aborting a rated game gains nothing: whoever does it starts their next on the same side, and
 * whoever keeps doing it must wait.
 */
#pragma once

#include "server/games/table.h"

struct aborts;

/* At start-up, with the database to itself. From now on it observes the tables. */
struct aborts *aborts_new(struct tables *tables, struct db *db);
void aborts_free(struct aborts *aborts);
