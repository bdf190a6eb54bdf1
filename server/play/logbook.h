/*
 * Keeps the journal short. A running game's anchor is its latest entry that stands alone; no game
 * needs an entry older than the oldest anchor. A slow game is asked for a new anchor now and then,
 * so that it doesn't hold the rest back.
 */
#pragma once

#include "server/play/table.h"

void logbook_add(struct table *table);
void logbook_remove(struct table *table);

/* Once that entry is committed. */
void logbook_move_anchor(struct table *table, int64_t entry);

/* Call it after each commit. */
void logbook_tidy(struct hall *hall);
