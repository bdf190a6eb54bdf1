/* The HTTP with which a client opens a WebSocket. */
#pragma once

#include "common/base/text.h"

/* Asks for the page that many times, and then for a socket. nchan and ws pair by `room`. */
void browser_write_requests(struct text *requests, int fetches, int room);

enum upgrade_state { UPGRADE_AWAITED, UPGRADE_DONE, UPGRADE_REFUSED };

struct responses {
    enum upgrade_state state;
    size_t length; /* of those that are whole and welcome; frames or the refusal follow */
};

/* Reads on from `responses`, which starts as {0}. Returns how many more pages it found. */
int browser_read_responses(const struct text *received, struct responses *responses);
