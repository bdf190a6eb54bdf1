/* Someone who is connected, as the games see them. */
#pragma once

#include "common/base/text.h"
#include "common/rules/opening.h"
#include "server/play/hall.h"
#include "server/play/identity.h"

enum view { VIEW_PICTURE, VIEW_LINE, VIEW_NONE };

/* What the games ask of the layer that runs a player's commands. */
struct player_handler {
    /* Their game or search has changed, and they have been told how. It makes nobody leave. */
    void (*changed)(struct player *player);
    /* Say `bye`, and call player_leave(). */
    void (*dismiss)(struct player *player, const char *code, const char *text);
};

/* All its pointers are borrowed; player_leave() undoes each link. */
struct player {
    struct hall *hall;
    const struct player_handler *handler;
    struct conn *conn;   /* NULL once they have left */
    struct table *table; /* the game in hand, running or finished */
    enum seat seat;
    enum view view;
    struct table *joining; /* a game whose start is being committed */
    struct seek *seek;
    bool mutes_opponents;
    bool rematch_fell_through;
    struct identity *identity;
    struct watch *watches;
    int64_t number;
    struct player *prev, *next;
};

/* They start as a guest. */
void player_join(struct player *player, struct hall *hall, struct conn *conn,
                 const struct player_handler *handler);
void player_leave(struct player *player);

/* Whoever was connected under this identity is dismissed. */
void player_assume(struct player *player, struct identity *identity);
void player_become_guest(struct player *player, int64_t number);

bool player_is_playing(const struct player *player);
bool player_awaits_rematch(const struct player *player);

/* For an opponent, or for a game to start. */
bool player_is_waiting(const struct player *player);

/* These send whole lines, and do nothing once the player has left. The last two add the LF. */
void player_send(const struct player *player, const struct text *lines);
PRINTF_LIKE(2, 3) void player_sendf(const struct player *player, const char *format, ...);

/* A `#` line, sent under `view picture` only. */
PRINTF_LIKE(2, 3) void player_hint(const struct player *player, const char *format, ...);

/* Whether they keep up with their reading. If not, chat and invitations pass them by. */
bool player_has_room(const struct player *player);
