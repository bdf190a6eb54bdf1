/* What the protocol tells its owner, once the model shows it. The words are the owner's choice. */
#pragma once

#include "client/model/open_offers.h"
#include "common/match/match.h"
#include "common/match/refusal.h"

/* What a command was for, and so what to make of its reply. */
enum command {
    COMMAND_NONE,
    COMMAND_OTHER,
    COMMAND_QUIET, /* nobody needs to hear if it fails */
    COMMAND_CAN,
    COMMAND_AUTH,
    COMMAND_REENTER, /* `resume`, with the token from `join` */
    COMMAND_RESUME,
    COMMAND_NAME,
    COMMAND_RESYNC, /* asks for the game's state, as we have fallen out of step with it */
    COMMAND_PLAY,
    COMMAND_WATCH,
    COMMAND_OPEN,    /* a slow game */
    COMMAND_REMATCH, /* of a slow game, which is a stored challenge */
    COMMAND_CANCEL_STORED,
    COMMAND_DECLINE, /* a challenge */
    COMMAND_DAYS_OFF,
    COMMAND_JOIN,
    COMMAND_WITHDRAW,
    COMMAND_FOLLOW,
    COMMAND_MAKE_TOURNAMENT,
    COMMAND_ORGANISE,
    COMMAND_PEEK,    /* at a board of the tournament */
    COMMAND_REFRESH, /* a page of the agenda or the tournament */
    COMMAND_MOVE,    /* or another act */
    COMMAND_ACTION,  /* any other action in the game */
    COMMAND_SIGN_IN,
    COMMAND_SIGN_OUT,
    COMMAND_PASSWORD,
    COMMAND_RENAME,
    COMMAND_LIST,
    COMMAND_NEXT_PAGE,
    COMMAND_TYPED_LIST, /* one that the player asked for in words, and expects in words */
};

/* Each comment names the fields of `struct protocol_event` that are set. */
enum protocol_event_kind {
    PROTOCOL_GREETED, /* the last moment to set the tokens */
    PROTOCOL_RECONNECTED,
    PROTOCOL_ACCEPTED,   /* command */
    PROTOCOL_REFUSED,    /* command, code, text */
    PROTOCOL_NOT_SENT,   /* command, text */
    PROTOCOL_NAME_TAKEN, /* name, which was wanted; the model has the one that we got */

    PROTOCOL_GAME,         /* the model has a new game, or the present state of its own */
    PROTOCOL_GAME_RESUMED, /* besides: it is one that an earlier run left unfinished */
    PROTOCOL_GAME_MISSED,  /* match: such a game has ended meanwhile, and isn't taken up */
    PROTOCOL_GAME_LOST,    /* the server no longer has ours */
    PROTOCOL_MATCH_EVENT,  /* match_event */

    PROTOCOL_CHAT,               /* name, text; number, if it is of a game that isn't shown */
    PROTOCOL_NOTICE,             /* text, from the operator */
    PROTOCOL_CHALLENGED,         /* name; offer, unless it can't be read */
    PROTOCOL_OTHER_WAITS,        /* offer, which is new to us */
    PROTOCOL_CHALLENGE_ENDED,    /* name, who had challenged us */
    PROTOCOL_CHALLENGE_DECLINED, /* name, whom we had challenged */
    PROTOCOL_CHALLENGED_LEFT,    /* likewise */

    PROTOCOL_AGENDA_KNOWN,              /* for the first time since signing in */
    PROTOCOL_OFFER_STORED,              /* number: when it lapses, in Unix time */
    PROTOCOL_STORED_CHALLENGE_DECLINED, /* name */

    /* Of a slow game that isn't shown. name: the opponent; number: the game */
    PROTOCOL_SLOW_GAME_BEGAN,
    PROTOCOL_SLOW_TURN,
    PROTOCOL_SLOW_GAME_ENDED,

    PROTOCOL_PAIRED,             /* name: the opponent; text: the seconds that there are to come */
    PROTOCOL_PAIRED_WHILE_BUSY,  /* likewise */
    PROTOCOL_PAIRED_WITH_LEAVER, /* name: the opponent, who has left, so no game will start */
    PROTOCOL_UNPAIRED,
    PROTOCOL_TOO_MANY_ROUNDS, /* for the players of the tournament that we have begun */

    /* The model has no entry any more. */
    PROTOCOL_TOURNAMENT_ENDED, /* text: the reason if that was early, or else "" */
    PROTOCOL_DROPPED,          /* text: "missed" or "removed" */
};

/* Its strings are the server's, and not yet safe for a terminal. */
struct protocol_event {
    enum protocol_event_kind kind;
    enum command command;
    enum error_code code; /* ERROR_CODE_COUNT for one that we don't know */
    const char *name;
    const char *text;
    int64_t number;
    const struct open_offer *offer;
    const struct match *match;
    const struct match_event *match_event;
};

/* Whether the server says that a token is no good, and not just that it can't take it now. */
static inline bool protocol_refuses_token(const struct protocol_event *refusal)
{
    return refusal->code == ERROR_DENIED || refusal->code == ERROR_NOT_FOUND;
}

/* Whether the same command may well succeed a little later. */
static inline bool protocol_refusal_is_passing(const struct protocol_event *refusal)
{
    return refusal->code == ERROR_RATE || refusal->code == ERROR_STORAGE;
}

/* It may send commands, or end the connection in the model. */
typedef void protocol_handler(void *context, const struct protocol_event *event);
