/* Making a table, taking it from one state to the next (table.h), and freeing it. */
#pragma once

#include "server/games/table.h"

/* In TABLE_STARTING, with empty seats. It takes over the game's info. */
struct table *table_new(struct tables *tables, struct stored_game *game, enum saved_source source);

/* To TABLE_RUNNING. Observers hear of it from table_tell_opened(), once it is announced. */
void table_begin(struct table *table);
void table_tell_opened(struct table *table);

/* To TABLE_FINISHED: it leaves the running games, and lets its watchers and its users go. */
void table_finish(struct table *table);

/* No player may have it in hand, and no commit of it be in flight. */
void table_free(struct table *table);

/* A table for a game from the disk, adjourned unless it is over or slow. It takes its info. */
struct table *table_load(struct tables *tables, struct stored_game *game, enum saved_source source);

/* The same for a parked or slow game, unless another command has fetched it meanwhile. */
struct table *table_unpark(struct tables *tables, struct stored_game *game);
