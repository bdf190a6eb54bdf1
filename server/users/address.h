/* What is counted for one IPv4 address or IPv6 /64. It outlasts the connections from there. */
#pragma once

#include "server/loop/hash.h"
#include "server/store/saved_game.h"
#include "server/users/usage.h"

struct address_record {
    char *origin;
    int holders;
    struct meter meters[ADDRESS_METER_COUNT];
    /* The most that any user had used when it left. New ones start there, so that redialling or
     * another name renews nothing. */
    struct user_usage inherited;
    int computer_games;
    int starting_games; /* against the computer, whose start is being committed */
    struct deserted_share deserted;
    struct address_record *prev, *next; /* while nothing holds it */
    UT_hash_handle hh;
};

struct address_records {
    struct address_record *by_origin;
    struct address_record *idle; /* the longest idle first */
    int idle_count;
};

/* The caller holds it. */
struct address_record *address_record_of(struct address_records *all, const char *origin);
struct address_record *address_record_hold(struct address_record *record);

/* Clears the pointer, which may already be NULL. */
void address_record_release(struct address_records *all, struct address_record **record);

/* Nothing may hold any. */
void address_records_free(struct address_records *all);
