/* The games that the player could start at once: challenges to them, and other people's offers. */
#pragma once

#include "client/model/request.h"
#include "common/wire/line.h"

/* Each has a digit for a key. */
enum { OPEN_OFFERS_MAX = 9 };

struct open_offer {
    struct game_request request; /* what takes it; the opponent is whose it is */
    bool is_challenge;
};

struct open_offers {
    int count;
    struct open_offer items[OPEN_OFFERS_MAX]; /* challenges first, and each kind oldest first */
};

/* The terms of the offer in that line, with the other side. */
void terms_to_take_offer(const struct line *line, struct asked_terms *asked);

/* Reads a `challenge` or `other` line. False if it has a name or a term that we can't take. */
bool open_offer_read(const struct line *line, struct open_offer *offer);

/* It replaces any by the same player. In a full list, a challenge pushes the last offer out. */
void open_offers_add(struct open_offers *offers, const struct open_offer *offer);
void open_offers_remove(struct open_offers *offers, const char *name);
void open_offers_keep_challenges(struct open_offers *offers);

/* NULL if there is none. */
const struct open_offer *open_offers_find(const struct open_offers *offers, const char *name);
const struct open_offer *open_offers_challenge(const struct open_offers *offers);

/* "bob is waiting for gomoku, 5+3" */
void describe_open_offer(struct text *out, const struct open_offer *offer);
