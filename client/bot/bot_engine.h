/* Whatever finds the moves: the built-in engine on a thread, or a Gomocup engine in a process. */
#pragma once

#include <event2/event.h>

#include "common/match/step.h"

enum { ANSWER_MAX_ACTIONS = 3 };

enum answer_kind {
    ANSWER_ACTIONS, /* not yet judged */
    ANSWER_PASS,    /* it doesn't know this step of the opening */
    ANSWER_FAULT,   /* it crashed or hung */
    ANSWER_REFUSAL, /* it answered START with an error */
};

struct answer {
    enum answer_kind kind;
    int action_count;
    struct action actions[ANSWER_MAX_ACTIONS];
    struct problem why; /* of a fault or a refusal, worded to follow "the engine" */
};

struct bot_engine_settings {
    int64_t think_ms;     /* for a move, in a game with no clock */
    int64_t tolerance_ms; /* how much later than that an answer may come */
    bool verbose;
};

struct bot_engine {
    const struct bot_engine_methods *methods;

    /* Set by whoever asks. Called from the loop, never from inside a method. */
    void (*answered)(void *context, const struct answer *answer);
    void *context;
};

struct bot_engine_methods {
    /* NULL if it plays everything. */
    bool (*can_play)(struct variant variant, const struct opening *opening,
                     struct problem *problem);

    void (*new_game)(struct bot_engine *engine, struct variant variant);

    /*
     * Asks what the player on turn should do; false is a pass. The match is borrowed, and must
     * keep its position until the answer or halt().
     */
    bool (*ask)(struct bot_engine *engine, const struct match *match);

    /* Drops the question, if any, and starts afresh. Adds to `why` what it last complained of. */
    void (*halt)(struct bot_engine *engine, struct problem *why);

    void (*free)(struct bot_engine *engine);
};
