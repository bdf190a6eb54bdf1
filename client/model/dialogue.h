/*
 * The client's half of the protocol, with no socket: the server's lines go in and change the
 * model, and commands collect in the outbox. After every greeting it works its way back to where
 * it was: signed in, in its seat, under its name, and waiting or watching.
 */
#pragma once

#include "client/base/token.h"
#include "client/model/model.h"
#include "common/match/step.h"

enum { DIALOGUE_MAX_UNANSWERED = 64 };

/* What a command was for, and so what to make of its reply. */
enum errand {
    ERRAND_OTHER,
    ERRAND_QUIET, /* nobody needs to hear if it fails */
    ERRAND_AUTH,
    ERRAND_RESUME,
    ERRAND_NAME,
    ERRAND_PLAY,
    ERRAND_WATCH,
    ERRAND_MOVE,
    ERRAND_SIGN_IN,
    ERRAND_SIGN_OUT,
    ERRAND_LIST,
    ERRAND_NEXT_PAGE,
    ERRAND_READ_OUT, /* a list that becomes notes */
};

/* The steps after a greeting, in order. */
enum stage { STAGE_GREETING, STAGE_ACCOUNT, STAGE_SEAT, STAGE_NAME, STAGE_GAME, STAGE_READY };

struct dialogue {
    struct model *model;
    struct text outbox; /* whole lines, for the owner to send and clear */

    /* The owner may set these at the start, and keeps the tokens on disk as they change. */
    char wanted_name[NAME_SIZE]; /* empty to stay a guest */
    char account_token[TOKEN_SIZE];
    char seat_token[TOKEN_SIZE];
    bool has_one_aim; /* if the game that it came for is refused, that is the end */

    enum stage stage;
    bool is_seated; /* on this connection */
    bool is_named;
    int name_attempts;
    int64_t watched;
    char watched_room[ROOM_SIZE];
    struct action sent_move;
    struct listing page;
    int first_errand;
    int errand_count;
    enum errand errands[DIALOGUE_MAX_UNANSWERED];
};

void dialogue_free(struct dialogue *dialogue);

/* Splits the line in place. */
void dialogue_read(struct dialogue *dialogue, char *string, int64_t now_ms);
void dialogue_disconnected(struct dialogue *dialogue);

/* Whether every command has had its reply. */
bool dialogue_is_idle(const struct dialogue *dialogue);

/* False, with a note, if it can't be sent now. */
PRINTF_LIKE(3, 4)
bool dialogue_send(struct dialogue *dialogue, enum errand errand, const char *format, ...);

/* A move is kept until the server has answered it, and sent again after a reconnection. */
void dialogue_act(struct dialogue *dialogue, const struct action *action);

/* These may be called before the greeting. */
void dialogue_seek(struct dialogue *dialogue, const struct game_request *request);
void dialogue_watch(struct dialogue *dialogue, int64_t game, const char *room);

/* Stops waiting or watching, resigns a running game, and clears the board. */
void dialogue_leave(struct dialogue *dialogue);
