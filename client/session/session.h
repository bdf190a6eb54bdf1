/* A model, and whatever keeps it going: a server (online.h) or the local referee (offline.h). */
#pragma once

#include <event2/event.h>

#include "client/model/dialogue.h"

struct session;

struct session_kind {
    void (*act)(struct session *session, const struct action *action);
    void (*hint)(struct session *session); /* NULL where there are no hints */

    /* Sends and stores what is due. */
    void (*flush)(struct session *session);
    void (*free)(struct session *session);
};

struct session {
    const struct session_kind *kind;
    struct event_base *base;
    struct dialogue *dialogue; /* NULL without a server */
    struct model model;
};

void session_free(struct session *session);

/* Acts for `you`. A refusal becomes a note; a move is checked before it goes anywhere. */
void session_act(struct session *session, struct action action);
void session_offer(struct session *session, enum offer offer);
void session_hint(struct session *session);
void session_say(struct session *session, const char *text);
void session_mute(struct session *session, bool muted);

/* Writes the game as SGF to a new file in the working folder. */
void session_save(struct session *session);

/* `registers` makes the account. The outcome is a note, and `signed_in`. */
void session_sign_in(struct session *session, const char *name, const char *password,
                     bool registers);

/* Whether nothing that was asked for is still to be answered. */
bool session_is_idle(const struct session *session);

/* Call it before the loop sleeps. */
void session_flush(struct session *session);

/* Resigns a running game, stops waiting or watching, and gives the server a moment to hear it. */
void session_leave(struct session *session);
