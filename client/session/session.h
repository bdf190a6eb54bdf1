/*
 * A model, and whatever keeps it going: a server (online.h) or the local referee (offline.h). The
 * screens and the plain client read the model, and do everything else through these functions.
 */
#pragma once

#include <event2/event.h>

#include "client/protocol/protocol.h"

struct session;

struct session_methods {
    void (*act)(struct session *session, const struct action *action);
    void (*hint)(struct session *session); /* NULL where there are no hints */

    /* Sends and stores what is due. */
    void (*flush)(struct session *session);
    void (*free)(struct session *session);
};

struct session {
    const struct session_methods *methods;
    struct event_base *base;
    struct protocol *protocol; /* NULL without a server */
    struct model model;

    /* Moves that were typed in one go. Each is played when its turn comes. */
    struct move_queue {
        struct cell_list cells;
        int next;
        int64_t game_count, turn_count; /* the model's, when the last one was played */
    } queue;

    /* What the player was waiting for, to go back to if an offer that they took is gone. */
    bool has_earlier_request;
    struct game_request earlier_request;

    bool has_stepped_out; /* of a live game, to go on at another device; every screen closes */
};

void session_free(struct session *session);

/* Acts for `you`. A refusal becomes a note; an act is checked before it goes anywhere.
 * Where a pick is due, a move is taken for one. */
void session_act(struct session *session, struct action action);
/* Plays the first now. The rest are dropped at a refusal, the game's end, or any other action. */
void session_queue_moves(struct session *session, const struct cell_list *cells);

/* Plays the next of those if its turn has come, and says whether it did. */
bool session_play_queued(struct session *session);

void session_offer(struct session *session, enum offer offer);
void session_hint(struct session *session);
void session_say(struct session *session, const char *text);

/* Tells the player something of the front end's own. */
void session_note(struct session *session, enum note_kind kind, const char *text);

/* Each new note is also handed to this, until it is called with NULL. */
void session_listen(struct session *session,
                    void (*on_note)(void *context, const struct note *note), void *context);

/* Writes the game as SGF to a new file in the working folder. */
void session_save(struct session *session);

/* Whether nothing that was asked for is still to be answered. */
bool session_is_idle(const struct session *session);

/* Call it before the loop sleeps. */
void session_flush(struct session *session);

/* Resigns a running live game, stops waiting or watching, and gives the server a moment to hear it.
 */
void session_leave(struct session *session);

static inline bool session_is_online(const struct session *session)
{
    return session->protocol != NULL;
}

/* The rest are for online sessions only. */

void session_seek(struct session *session, const struct game_request *request);
void session_take_offer(struct session *session, const struct open_offer *offer);
void session_watch(struct session *session, int64_t game, const char *room);
void session_open(struct session *session, int64_t game);           /* a slow one of the player's */
void session_cancel_stored(struct session *session, int64_t offer); /* 0 for all */
void session_take_days_off(struct session *session, const char *days); /* "" only asks */
void session_refresh_agenda(struct session *session);
void session_decline_challenge(struct session *session, const char *name);
void session_mute(struct session *session, bool muted);

/* Joining a tournament follows it too. Following 0 is following none. */
void session_follow(struct session *session, int64_t tournament, const char *room);
void session_join(struct session *session, int64_t tournament, const char *room);
void session_withdraw(struct session *session, int64_t tournament);
void session_peek(struct session *session, const int64_t games[], int count);

/* `words` are those that follow the verb in the protocol. */
void session_make_tournament(struct session *session, const char *words, const char *room);
void session_organise(struct session *session, const char *verb, const char *words);

/* Gives the server a moment to answer what has been sent. */
void session_await_replies(struct session *session);

/* `registers` makes the account. The outcome is a note, and `signed_in`. */
void session_sign_in(struct session *session, const char *name, const char *password,
                     bool registers);
void session_sign_out(struct session *session);
void session_change_password(struct session *session, const char *old, const char *fresh);

/* The name must be valid. */
void session_rename(struct session *session, const char *name);

/* The name that was asked for, which the model may have only a variant of. */
const char *session_wanted_name(const struct session *session);

/* Fills the model's listing, or with a cursor adds to it. `rule` may be NULL. */
void session_fetch_list(struct session *session, enum list_kind kind, const struct rule *rule,
                        const char *cursor);
void session_clear_list(struct session *session);
