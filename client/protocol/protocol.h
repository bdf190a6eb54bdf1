/*
 * The client's half of the protocol, for the screen, the plain client and the bot. It has no socket
 * and no clock: the server's lines go in and change the model, and commands collect in the outbox.
 *
 *   commands.c    what the player asks for
 *   reader.c      the server's lines
 *   handshake.c   after each greeting, the way back to where we were
 *   slow.c        slow games
 *   tournament.c  joining, following and organising
 *   refresh.c     reading the agenda and the tournament again when they change
 *   outbox.c      commands that await their replies
 *   connection.c  all this over a link
 */
#pragma once

#include "client/base/token.h"
#include "client/model/model.h"
#include "client/protocol/events.h"
#include "common/match/step.h"

enum { PROTOCOL_MAX_UNANSWERED = 64, PROTOCOL_RETRY_MS = 500 };

/* The steps of the handshake, in order. */
enum stage { STAGE_GREETING, STAGE_ACCOUNT, STAGE_ENTRY, STAGE_SEAT, STAGE_NAME, STAGE_READY };

/* The lists that make up the agenda, and then those of a tournament, in order. */
enum refresh_step {
    REFRESH_NONE,
    REFRESH_GAMES,
    REFRESH_OFFERS,
    REFRESH_DAYS_OFF,
    REFRESH_SUMMARY,
    REFRESH_STANDINGS,
    REFRESH_PAIRINGS,
};

struct refresh {
    bool has_agenda, has_tournament; /* as they now are, once a running reading is done */
    enum refresh_step step;
    int pages;      /* of this reading */
    int64_t due_ms; /* the earliest for the next */
};

struct protocol {
    /* The owner sets these, leaves the rest zero, and may keep the tokens on disk. */
    struct model *model;
    protocol_handler *handler;
    void *context;
    char wanted_name[NAME_SIZE]; /* empty to stay a guest */
    char account_token[TOKEN_SIZE];
    char seat_token[TOKEN_SIZE];
    char entry_token[TOKEN_SIZE]; /* from `join` */
    bool is_for_person; /* who hears of others waiting, and has slow games and other devices */
    bool is_unattended; /* nobody will type a password, or tire of retries */
    const char *can;    /* a bot's words for the newer rules that it plays; may be NULL */

    struct text outbox; /* whole lines, for the owner to send and clear */

    char watched_room[ROOM_SIZE];
    char asked_name[NAME_SIZE]; /* of a rename that is on its way */
    char made_room[ROOM_SIZE];  /* likewise, of a new tournament */
    struct action sent_act;
    int acts_before_sent;
    struct listing page; /* the items that have come ahead of their reply */
    struct listing agenda_draft;
    struct tournament_view tournament_draft;

    /* What holds for the present connection only. */
    struct protocol_link_state {
        enum stage stage;
        bool is_seated;
        bool is_entered; /* in the tournament */
        int names_taken;
        struct refresh refresh;

        /* A refusal that should pass by itself: the command is sent again at `retry_ms`. */
        enum command retry;
        int64_t retry_ms;
        int retry_count;

        /* Replies come in the order of their commands, so a ring of these matches them up. */
        int first_unanswered;
        int unanswered_count;
        enum command unanswered[PROTOCOL_MAX_UNANSWERED];
    } current;
};

void protocol_free(struct protocol *protocol);

/* Splits the line in place. */
void protocol_read(struct protocol *protocol, char *string, int64_t now_ms);
void protocol_disconnected(struct protocol *protocol);

/* When protocol_tick() has something to do, or NEVER. */
int64_t protocol_deadline(const struct protocol *protocol);
void protocol_tick(struct protocol *protocol, int64_t now_ms);

/* Whether the server has greeted us, and every command has had its reply. */
bool protocol_is_idle(const struct protocol *protocol);

/* These hold across connections: they are sent now if they can be, and after each handshake. */
void protocol_seek(struct protocol *protocol, const struct game_request *request);
void protocol_watch(struct protocol *protocol, int64_t game, const char *room);
void protocol_open(struct protocol *protocol, int64_t game); /* a slow one of the player's */
void protocol_join(struct protocol *protocol, int64_t tournament, const char *room);

/* So does this, which keeps the model's tournament up to date. 0 is none. */
void protocol_follow(struct protocol *protocol, int64_t tournament, const char *room);

/* Leaves the tournament, if there is one, but not a game of it that is running. */
void protocol_withdraw(struct protocol *protocol);

/* Stops coming back to it, and tells the server nothing. */
void protocol_forget_entry(struct protocol *protocol);

/* So does an act, until the server has answered it. Any other action is sent once at most. */
void protocol_act(struct protocol *protocol, const struct action *action);

/* Stops waiting or watching, resigns a running live game, and clears the board. */
void protocol_leave(struct protocol *protocol);

/* The last command, after which nothing more is read. It too resigns a running game. */
void protocol_quit(struct protocol *protocol);

/* If one of these can't be sent now, the handler hears why. */
void protocol_say(struct protocol *protocol, const char *text);
bool protocol_mute(struct protocol *protocol, bool muted);
void protocol_decline_challenge(struct protocol *protocol, const char *name);
void protocol_sign_in(struct protocol *protocol, const char *name, const char *password,
                      bool registers);
void protocol_sign_out(struct protocol *protocol);
void protocol_change_password(struct protocol *protocol, const char *old, const char *fresh);
void protocol_rename(struct protocol *protocol, const char *name);
void protocol_cancel_stored(struct protocol *protocol, int64_t offer);    /* 0 for all */
void protocol_take_days_off(struct protocol *protocol, const char *days); /* "" only asks */
void protocol_withdraw_from(struct protocol *protocol, int64_t tournament);

/* `words` follow the verb. A tournament that is made is then followed, in that room. */
void protocol_make_tournament(struct protocol *protocol, const char *words, const char *room);
void protocol_organise(struct protocol *protocol, const char *verb, const char *words);

/* Fills the model's boards with those games of its tournament, once. */
void protocol_peek(struct protocol *protocol, const int64_t games[], int count);

/* For what changes with no word from the server, such as the time that is left. */
void protocol_refresh_agenda(struct protocol *protocol, int64_t now_ms);

/* Fills the model's listing, or with a cursor adds to it. `rule` may be NULL. */
void protocol_list(struct protocol *protocol, enum list_kind kind, const struct rule *rule,
                   const char *cursor);

/* Fills it too, with whatever words the player put after the list's name. */
void protocol_typed_list(struct protocol *protocol, enum list_kind kind, const char *words);
