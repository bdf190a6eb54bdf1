/* Finding the tournament that a command names, in memory or on disk. */
#pragma once

#include "server/commands/page.h"
#include "server/tournaments/tournaments.h"

/* What to do with the tournament, and whichever arguments that needs. */
struct tournament_query {
    /* As a command's handler. The tournament may be freed later in this turn. */
    bool (*use)(struct session *session, struct tournament *tournament,
                struct tournament_query *query, struct refusal *refusal);
    struct tournament_request request;
    struct page page; /* still empty */
    int choice;       /* a round, or a format */
};

/* The tournament is the one that the line's first word names. */
bool tournament_look_up(struct session *session, const struct line *line,
                        const struct tournament_query *query, struct refusal *refusal);

bool tournament_number_read(const struct session *session, const char *word, int64_t *id,
                            struct refusal *refusal);
