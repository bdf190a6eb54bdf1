/* The servers that were last played on. They are a convenience, so losing one is no error. */
#pragma once

#include "client/base/target.h"
#include "client/saved/rows.h"

enum { RECENT_SERVERS_KEPT = 8 };

/* Rows of HOST:PORT, oldest first. */
void recent_servers_read(struct saved_rows *servers);
void recent_servers_add(const struct target *target);
