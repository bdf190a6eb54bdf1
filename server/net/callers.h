/*
 * A socket for the operator's tools: a caller sends one request, gets one answer, and is closed.
 * Only a few are let in at a time, so they can't take the descriptors that players need.
 */
#pragma once

#include <event2/buffer.h>
#include <stdbool.h>

#include "server/net/listener.h"

enum { MAX_CALLERS = 16 };

struct caller;
struct callers;

struct callers_handler {
    bool (*admits)(int fd); /* optional */
    /*
     * `input` has grown. Returns false to wait for more. After true, the caller lives until it has
     * been given caller_answer(), now or later.
     */
    bool (*take_request)(struct caller *caller, struct evbuffer *input, void *context);
};

struct callers *callers_new(const struct callers_handler *handler, void *context);

/* For listener_open() or listener_adopt(), with the callers as its context. */
accept_callback callers_accept;

/* Takes over that listener. */
void callers_set_listener(struct callers *callers, struct listener *listener);

void caller_answer(struct caller *caller, const char *text);

/* Closes the listener. Those that are in may still be answered. */
void callers_stop(struct callers *callers);

/* No answer may be outstanding. */
void callers_free(struct callers *callers);
