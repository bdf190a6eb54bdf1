/* What the bot does on a server: it finds games, plays them, and answers offers and challenges. */
#pragma once

#include "client/base/target.h"
#include "client/bot/bot_engine.h"
#include "client/bot/series.h"
#include "client/model/request.h"

struct bridge_options {
    struct target target;
    struct game_request request;
    int64_t tournament; /* if it isn't 0, the request has at most a room */
    const char *name;
    const char *account_token; /* NULL for a guest */
    struct bot_engine_settings settings;
};

/* Plays the series, running the loop until it ends. Returns the exit status. */
int bridge_run(struct event_base *base, const struct bridge_options *options,
               struct bot_engine *engine, struct series *series);
