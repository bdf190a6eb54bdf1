/* What to measure, and at what size. The benchmark works inside its folder, by relative paths. */
#pragma once

#include <stdbool.h>

enum server_kind {
    RELAY,
    INAROWD,
    BASELINE, /* another build of inarowd, to compare this one with */
    REDIS,
    NATS,
    PLAIN_RELAY, /* without TLS */
    WSLAY_RELAY, /* this one and the rest speak only WebSocket */
    NCHAN,
    NODE_WS,
    SERVER_KINDS,
};

static inline bool is_relay(enum server_kind kind)
{
    return kind == RELAY || kind == PLAIN_RELAY || kind == WSLAY_RELAY;
}

static inline bool is_inarowd(enum server_kind kind)
{
    return kind == INAROWD || kind == BASELINE;
}

/* Whose turn is at that place in a run. The two builds take turns to go first. */
static inline enum server_kind in_turn(enum server_kind place, int run)
{
    return run % 2 == 0 || !is_inarowd(place) ? place : place == INAROWD ? BASELINE : INAROWD;
}

/* Whatever is awaited for this long is taken to be lost. */
enum { PATIENCE_MS = 60 * 1000 };

struct sizes {
    int fast_games, fast_moves;       /* at full speed */
    int web_warm_up_moves, web_moves; /* in as many games, over WebSocket */
    int sparse_games, calm_interval_ms, calm_phase_ms;
    int seated_games; /* for memory and latency */
    int move_interval_ms, phase_ms;
    int storm_clients, bot_games;
    int handshakes;
    int restart_games;
    int watchers, watched_moves;
    int tournament_players, tournament_rounds; /* an even number; up to 30 */
    int stored_games, stored_queries;          /* the smaller database has a tenth of the games */
    int slow_games;                            /* and here a hundredth */
    int bystander_games, bystander_interval_ms, bystander_phase_ms;
    int most_neighbours, neighbours_set_up_ms; /* bounds on each load */
    int soak_games, soak_seconds, soak_grace_ms;
};

struct plan {
    struct sizes sizes;
    char *programs[SERVER_KINDS]; /* NULL for a server that is left out */
    char *ws_script;              /* what Node runs */
    int runs;                     /* of the row in hand */
};

extern struct plan plan;

void row_cpu(void);
void row_calm(void);
void row_syscalls(void);
void row_memory(void);
void row_websocket(void);
void row_latency(void);
void row_neighbours(void);
void row_handshakes(void);
void row_restart(void);
void row_watchers(void);
void row_tournament(void);
void row_stored(void);
void row_slow(void);
void row_soak(void);
