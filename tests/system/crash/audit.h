/* Holds a new server to the ledger, and adds what was stored but never announced. */
#pragma once

#include "tests/support/server.h"

/* Games, ratings and tournaments. Nobody may be back yet, so that nothing changes meanwhile. */
void audit(struct server *server);

/* Likewise, and goes over those that earlier audits found finished. */
void audit_from_the_start(struct server *server);

/* These take the replies to what only a player can ask. */
void audit_score(int person, int opponent, const char *reply);
void audit_slow_game(const char *item);
void audit_offers(long standing);
