/* A change to a tournament: the rows that it writes, which take effect once they are committed. */
#pragma once

#include "server/store/store.h"
#include "server/tournaments/tournament.h"

struct amendment {
    struct job job;
    struct tournament *tournament;
    struct stored_tournament rows;
    struct user **users; /* held: for each participant's row, their user if they are in */
    bool renumbers;      /* its participants are all that there will be */
    bool is_joining;     /* then its one participant is given a rating, and this token */
    struct token_hash token;
    const char *dropping; /* why its participants are out, if they haven't asked to be */
    /* If it isn't NULL, this is called last. */
    void (*done)(void *context, const struct refusal *refusal);
    void *context;
};

/* Its info starts as the tournament's. The tournament must have no job until this is committed. */
struct amendment *amendment_new(struct tournament *tournament);

/* These return the copy that will be written, which is valid until the next is added. */
struct participant *amendment_add_participant(struct amendment *amendment,
                                              const struct participant *participant,
                                              struct user *user);
struct pairing *amendment_add_pairing(struct amendment *amendment, const struct pairing *pairing);
struct pairing *amendment_new_pairing(struct amendment *amendment, int round, struct pair pair);

void amendment_end_early(struct amendment *amendment, enum early_end why);

/* Either of these takes it over. */
void amendment_commit(struct amendment *amendment);
void amendment_free(struct amendment *amendment);

/* For when one of the tournament's jobs is done. */
void tournament_end_job(struct tournament *tournament, bool succeeded);
