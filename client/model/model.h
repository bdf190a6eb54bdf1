/*
 * All that a player can be shown. The protocol or the local referee changes it, and the session
 * adds notes; the screens and the plain client hold it as const. Every string in it is safe for a
 * terminal.
 */
#pragma once

#include "client/model/agenda.h"
#include "client/model/listing.h"
#include "client/model/open_offers.h"
#include "client/model/request.h"
#include "client/model/server_features.h"
#include "client/model/tournament_view.h"
#include "common/base/macros.h"
#include "common/match/match.h"

enum note_kind {
    NOTE_PLAY, /* what a board shows by itself: a move, a new game, an offer */
    NOTE_RESULT,
    NOTE_NEWS,
    NOTE_CHAT,
    NOTE_ERROR,
};

/* Something that happened, in words. */
struct note {
    enum note_kind kind;
    char text[1024];
};

enum { NOTES_KEPT = 48 };

enum connection_state {
    CONNECTION_LOCAL,
    CONNECTION_STARTING,
    CONNECTION_UP,
    CONNECTION_DOWN, /* and being made again */
    CONNECTION_ENDED,
};

/* The tournament that the player has asked to be in. */
struct entry {
    int64_t tournament; /* 0 for none */
    char room[ROOM_SIZE];
    bool was_granted;
};

/* One of the games of a tournament that are shown side by side. */
struct live_board {
    int64_t game;
    bool is_known;
    struct match match;
};

/* Fifth stones that the player has chosen, and not yet proposed. */
struct draft {
    bool is_begun; /* which matters where one stone could be placed instead */
    struct proposal chosen;
};

struct model {
    enum connection_state connection;
    bool server_stopped;    /* it said so before the connection went down */
    int64_t retry_ms;       /* when the next attempt is due, while it is down */
    struct problem failure; /* why it is down, or has ended */

    struct server_features features;

    char name[NAME_SIZE];
    bool signed_in;
    int64_t sign_in_count; /* goes up with each sign-in, and each new password */
    bool must_sign_in;
    bool muted;

    bool seeking;
    struct game_request request;
    struct open_offers open_offers;
    int64_t watched; /* the game that was asked to be watched, or 0 */
    int64_t opened;  /* likewise, one of the player's slow games */
    struct entry entry;

    bool has_game;
    struct match match;
    enum seat you;      /* SEAT_NONE when watching */
    bool shares_keys;   /* two people play here, so `you` follows the turn */
    bool is_kept;       /* a local game is on disk as it stands, to be continued */
    bool would_be_lost; /* or it should be, and that has failed */
    bool move_is_sent;  /* or any other act, and not yet confirmed */
    int64_t game_count; /* goes up with each new game, */
    int64_t turn_count; /* and this with each change of the position */
    int64_t bell_count; /* and this whenever the player is wanted */

    struct draft draft;

    bool is_thinking;
    bool has_hint;
    struct cell hint;

    struct listing listing;
    struct agenda agenda;
    struct tournament_view tournament;
    struct live_board boards[VIEW_MAX_BOARDS];

    int64_t note_count;
    int64_t first_note; /* those before it don't belong beside this game's board */
    struct note notes[NOTES_KEPT];
    void (*on_note)(void *context, const struct note *note); /* may be NULL */
    void *note_context;
};

void model_free(struct model *model);

PRINTF_LIKE(3, 4)
void model_note(struct model *model, enum note_kind kind, const char *format, ...);

/* Counting from 0 over all time. NULL if that one is no longer kept, or is yet to come. */
const struct note *model_note_at(const struct model *model, int64_t index);

/* Takes up a new game, or the game in hand as it now stands. */
void model_set_game(struct model *model, const struct match *match, enum seat you);
void model_drop_game(struct model *model);

/* False, with nothing changed, if the event can't happen. */
bool model_apply(struct model *model, const struct match_event *event, int64_t now_ms);

bool model_is_playing(const struct model *model);

/* Playing a game that needs the player to stay, as a slow one doesn't. */
bool model_is_playing_live(const struct model *model);
bool model_is_in_slow_game(const struct model *model);

/* Whether the player can have slow games here. */
bool model_has_slow_games(const struct model *model);

/* Whether there is a game to show, or one that has been asked for. */
bool model_expects_game(const struct model *model);
bool model_is_your_turn(const struct model *model);

/* What the player may do now: nothing, unless it is their turn. */
struct turn model_your_turn(const struct model *model);

/* Whether discs fall in this game, so that a move is a column. */
bool model_is_by_column(const struct model *model);

/* Whether a cell that the player names goes into the draft, and not on the board. */
bool model_is_drafting(const struct model *model);
bool model_draft_is_full(const struct model *model);

/* The cells that are symmetric to one in the draft. */
void model_list_ruled_out(const struct model *model, struct cell_list *cells);

/* What the opponent has offered, and what you have. */
enum offer model_their_offer(const struct model *model);
enum offer model_your_offer(const struct model *model);
