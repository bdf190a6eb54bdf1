/* What a signed-in player has going on a server: slow games, stored offers, and days off. */
#pragma once

#include "client/model/listing.h"
#include "client/model/open_offers.h"
#include "common/base/text.h"

struct agenda {
    /* Games at the player's turn, the most urgent first; challenges; other games; own offers. */
    struct listing listing; /* of kind LIST_NONE until the server has said */

    char days_off_left[16]; /* a decimal; empty until the server has said */
    int64_t away_until_s;   /* Unix time; 0 if not away */
};

/* Takes the games and stored offers out of `items`, which is left empty. */
void agenda_set(struct agenda *agenda, struct listing *items);
void agenda_clear(struct agenda *agenda);

/* Reads the reply to `away`. */
void agenda_read_days_off(struct agenda *agenda, const struct line *line);

/* NULL if it isn't among them. */
const struct list_item *agenda_find(const struct agenda *agenda, int64_t game);
int agenda_count_turns(const struct agenda *agenda);

/* False if that player has no stored challenge to ours. */
bool agenda_challenge(const struct agenda *agenda, const char *name, struct open_offer *offer);

/* The game after `current` in which it is the player's turn, going round; 0 if there is none. */
int64_t agenda_next_turn(const struct agenda *agenda, int64_t current);

/* "You are away until 2026-03-09 18:00. You have 27 days off left this year." */
void describe_days_off(struct text *out, const struct agenda *agenda);
