/* The floor of tournaments: bringing each into memory, keeping it going, and letting it go. */
#pragma once

#include "server/tournaments/requests.h"

/* Before tables_recover(), with the database to itself. It only reads. */
struct tournaments *tournaments_new(struct tables *tables, struct db *db);

bool tournaments_are_idle(const struct tournaments *all);

/* They must be idle, and have no followers. */
void tournaments_free(struct tournaments *all);

/* Gives it its number and its date. Unless it refuses, the request will be done. */
bool tournament_create(struct tournaments *all, const struct tournament_info *info,
                       struct tournament_request *request, struct refusal *refusal);

/*
 * Takes over rows from the disk, unless it is in memory by now. It stays to the end of this turn.
 */
struct tournament *tournament_adopt(struct tournaments *all, struct stored_tournament *rows);

/* For when pairing_store_result() has been committed. */
void tournaments_note_result(struct tournaments *all, const struct match *match,
                             bool is_correction);
