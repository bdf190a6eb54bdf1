/* What players and organisers ask of a tournament. Each is judged when its turn comes. */
#pragma once

#include "server/tournaments/tournament.h"

enum tournament_action {
    TOURNAMENT_CREATE,
    TOURNAMENT_JOIN,
    TOURNAMENT_WITHDRAW,
    TOURNAMENT_BEGIN, /* this and the rest are the organiser's */
    TOURNAMENT_AWARD,
    TOURNAMENT_REMOVE,
    TOURNAMENT_ABANDON,
};

/* It must stay in memory, and its user be held, until it is done. */
struct tournament_request {
    enum tournament_action action;
    struct user *user;
    struct token_hash token; /* join */
    char name[NAME_SIZE];    /* award, remove */
    int round;               /* award */
    enum outcome outcome;    /* award: a win, draw, loss or void */
    struct tournament *tournament;
    /* `refusal` is NULL if it went through. */
    void (*done)(struct tournament_request *request, const struct refusal *refusal);
    struct tournament_request *prev, *next;
};

void tournament_submit(struct tournament *tournament, struct tournament_request *request);

/* Refuses the first that is waiting, or sets about committing it. There must be no job. */
void tournament_serve_request(struct tournament *tournament);
