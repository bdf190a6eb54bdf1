/* A session on a server: the connection, and the files that outlive it. */
#pragma once

#include "client/base/target.h"
#include "client/session/session.h"

struct online_options {
    const char *name;       /* empty for the account that is signed in, or else the login name */
    const char *guest_name; /* if not NULL or empty, in place of the login name */
    const char *room;       /* if not NULL or empty, return only to a game in that room */
    bool only_watches;      /* as a guest, unless the server is for members */
    bool asks_about_key;    /* by online_unknown_key(), not on standard error */
    bool is_own_server;     /* so not one to list among the recent */
    bool ends_if_refused;   /* as the game that is first asked for is all that it is for */
};

struct session *online_open(struct event_base *base, const struct target *target,
                            const struct online_options *options);

/* HOST:PORT. */
struct address_name online_server_name(const struct session *session);

/* The key that the player must decide about, or NULL. */
const struct pin *online_unknown_key(const struct session *session);
void online_trust_key(struct session *session, bool trusted);

/* Runs the loop until the first connection is up and all is answered. False if it has ended. */
bool online_await(struct session *session);
