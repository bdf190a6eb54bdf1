/*
 * The secrets that let a client back in: the token of an account, a seat or a tournament's
 * entry. Each is in a file for
 * one server, and is held by one running client at a time, so that two terminals never fight.
 */
#pragma once

#include "client/base/target.h"
#include "client/base/token.h"
#include "common/match/match.h"

struct saved_token {
    const char *format;
    char *name;  /* of its file; NULL while we hold none */
    int lock_fd; /* the system unlocks it when we die */
    char owner[NAME_SIZE];
    char room[ROOM_SIZE];   /* of a seat or entry; stored with its next token */
    char token[TOKEN_SIZE]; /* empty if the file has none */
    bool has_newer_rules;   /* of a seat; likewise. An older client is then kept from finding it */
};

/*
 * Each takes hold of a file that no other client is using, if it can. With a `name`, a token that
 * was saved under another is left alone, and likewise with a `room`. Of several seats, the
 * newest is taken. False if a file was unreadable.
 */
bool saved_token_take_account(struct saved_token *held, const struct target *target,
                              const char *name, struct problem *problem);
bool saved_token_take_seat(struct saved_token *held, const struct target *target, const char *name,
                           const char *room, struct problem *problem);
bool saved_token_take_entry(struct saved_token *held, const struct target *target, const char *name,
                            struct problem *problem);

/* Only looks, whether or not a client holds it. The token is empty if there is none. */
bool saved_token_read_account(const struct target *target, char token[TOKEN_SIZE],
                              struct problem *problem);

/* Stores the token if it has changed. An empty one removes the file. */
bool saved_token_update(struct saved_token *held, const char *owner, const char *token,
                        struct problem *problem);
void saved_token_release(struct saved_token *held);
