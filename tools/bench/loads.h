/* Ways in which the clients of one address can make work for a server, as scripts. */
#pragma once

#include "common/base/random.h"
#include "common/base/text.h"

/* One client of a load. Where they play each other, clients 2n and 2n + 1 are o and x. */
struct neighbour {
    int index;
    int step;       /* how many batches it has sent on this connection, or since its game ended */
    char token[64]; /* of its latest seat; it outlasts the connection */
    int64_t first_game;   /* the game of client 0, once that has begun */
    int64_t newest_game;  /* of any client */
    int64_t watched_game; /* the newest that this one has asked to watch */
    struct random random;
};

/* What a client does when the server has answered its batch. */
enum next { GO_ON, REDIAL, STOP_READING };

struct load {
    const char *name;
    /* Writes the client's next batch of commands. With none, it is asked again later. */
    enum next (*script)(struct neighbour *self, struct text *batch);
    int clients;
    int idle_sockets; /* on the metrics port, and as many on the admin socket */
    int fetches;      /* of the page on each connection; if any, that then becomes a WebSocket */
};

extern const struct load LOADS[];
extern const size_t LOAD_COUNT;
