/*
 * What a table does when it is woken. It has one change in flight: requests and deadlines wait
 * their turn, and nobody hears of a change until it is committed.
 */
#pragma once

#include "server/games/table.h"

/* This may free the table. */
void table_run(struct table *table);
