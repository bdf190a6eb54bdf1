/* A row of the table of commands (verbs.c). */
#pragma once

#include "common/match/refusal.h"
#include "common/wire/line.h"

struct session;

enum command_flags {
    ABOUT_GAME = 1 << 0, /* takes game=: the game in hand, or a slow game of theirs */
    NEEDS_GAME = 1 << 1, /* and there must be one */
    READS = 1 << 2,      /* takes room= */
    OPTIONAL = 1 << 3,   /* over the rate limit it is refused, where others are slowed */
    FOR_ANYONE = 1 << 4, /* even on a server for members only */
    BARE_WORDS = 1 << 5, /* '=' is nothing special in its words */
    FREE_TEXT = 1 << 6,  /* the rest of its line is text */
    OWN_FIELDS = 1 << 7, /* it checks its fields itself */
    WAITS = 1 << 8,      /* it may overdraw the rate limit by one */
    SECRET = 1 << 9,     /* it carries an account's secret, and so needs TLS */
    ACTS = 1 << 10, /* in the player's own turn, only their own use of the rate limit can slow it */
    SHOWS_GAME = 1 << 11, /* it is `board`, whose word picks a slow game too */
    OR_WATCHED = 1 << 15, /* its game= may also be one that they watch */
};

/* Returns false to refuse. Otherwise it has replied, or has arranged to. */
typedef bool command_handler(struct session *session, const struct line *line,
                             struct refusal *refusal);

struct command {
    const char *verb;
    const char *usage; /* what follows the verb; the keys that it shows are those that it takes */
    int min_words;
    int max_words;
    unsigned flags;
    command_handler *handler;
    const char *help;
};
