/* A step's way to the disk, and from there to everyone at the table. */
#pragma once

#include "server/games/table.h"

/*
 * `after` is the match as the step would leave it. If the commit fails, the table's match is as it
 * was. The request, which may be NULL, is done either way: at once if there is nothing to store.
 */
void change_commit(struct table *table, const struct match *after, const struct step *step,
                   struct request *request);

/* Stores the game as it stands. */
void change_commit_as_is(struct table *table);
