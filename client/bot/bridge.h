/* The bot's talk with the server: signing in, finding games, playing them and coming back. */
#pragma once

#include "client/bot/mind.h"
#include "client/bot/series.h"
#include "client/model/request.h"
#include "client/net/target.h"

struct bridge_orders {
    struct target target;
    struct game_request request;
    const char *name;
    const char *account_token; /* NULL for a guest */
    struct mind_settings settings;
};

/* Plays the series, running the loop until it ends. Returns the exit status. */
int bridge_run(struct event_base *base, const struct bridge_orders *orders, struct mind *mind,
               struct series *series);
