/*
 * Keeps abandoned games from filling the memory. An adjourned game with nobody at it is deserted;
 * beyond a number of those, each further one is parked: kept in the database alone, until someone
 * asks for it or its day is up.
 */
#pragma once

#include "server/play/table.h"

struct parking *parking_new(struct hall *hall);
void parking_free(struct parking *parking);

/* For an idle table. Returns true if it is being parked, or is already freed. */
bool parking_consider(struct table *table);

/* For a table that is no longer one of the hall's. */
void parking_forget(struct table *table);

/* The table of an unfinished game that was just read from the database. */
struct table *parking_retrieve(struct hall *hall, struct stored_game *game);
