/* The rated games that each account has aborted lately. */
#pragma once

#include <stdint.h>

struct db;

struct abort_record {
    int64_t account;
    int32_t seat;  /* enum seat: where it must sit in its next rated game, or SEAT_NONE */
    int32_t count; /* 0 if there is nothing against it */
    int64_t latest_s;
};

/* A clean record if there is none. */
struct abort_record aborts_read(struct db *db, int64_t account);
void aborts_write(struct db *db, struct abort_record record);

void aborts_load_since(struct db *db, int64_t since_s,
                       void (*found)(struct abort_record record, void *context), void *context);
