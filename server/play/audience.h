/* Telling a table's players and watchers. A line is written once, however many hear it. */
#pragma once

#include "server/play/table.h"

enum { WATCHES_MAX = 16 };

/* Each is in its table's list and in its player's. */
struct watch {
    struct table *table;
    struct player *player;
    struct watch *prev, *next;
    struct watch *next_of_player;
};

/* False if they are watching too many already. */
bool audience_watch(struct player *player, struct table *table);

/* A NULL table is every one. */
void audience_unwatch(struct player *player, const struct table *table);
bool audience_is_watching(const struct player *player, const struct table *table);
void audience_disperse(struct table *table);

/* The table's match is as the event left it. */
void audience_announce(const struct table *table, const struct match_event *event);

/* Sends `turn` to the player who must act. */
void audience_prompt(const struct table *table);

void audience_send_start(const struct table *table, enum seat seat, const char *token);

/* `state`, then the board as the player views it, then `over` if it is. */
void audience_send_state(const struct player *player, const struct match *match, enum seat you);

/* `state`, `board`, and the picture if that is their view. */
void audience_send_board(const struct player *player, const struct match *match, enum seat you);

/* The text must be safe. Players don't hear watchers, who could otherwise advise them. */
void audience_say(const struct table *table, const struct player *speaker, const char *text);
