/*
 * Glickman's Glicko-2 ratings, with lichess's constants. Time widens a deviation; a game doesn't.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct rating {
    double value;
    double deviation;
    double volatility;
};

struct encounter {
    struct rating opponent;
    double score; /* 1, 0.5 or 0 */
};

extern const struct rating NEW_RATING;

/* One rating period, in which `elapsed_periods` of doubt (1, in Glickman's paper) are added. */
struct rating glicko_period(struct rating player, const struct encounter *games, size_t count,
                            double tau, double elapsed_periods);

struct rating rating_after_game(struct rating player, struct encounter game);
struct rating rating_after_rest(struct rating player, double days);
bool rating_is_provisional(struct rating rating);

/* Whether the functions above could have made it. */
bool rating_is_possible(struct rating rating);
