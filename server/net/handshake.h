/* The steps of a new connection's TLS handshake, and the thread that keeps them from the moves. */
#pragma once

#include "common/tls/stream.h"

/* What the handshakes of a port share. */
struct handshaker;

struct handshake;

/* With `takes_http`, a peer that starts with a plain request goes without TLS. */
struct handshaker *handshaker_new(bool takes_http);

/* Its handshakes must have been freed. */
void handshaker_free(struct handshaker *handshaker);

/* What a step led to. `failure` is for STREAM_FAILED. This may free the handshake. */
typedef void handshake_callback(void *context, enum stream_status status, const char *failure);

struct handshake *handshake_new(struct handshaker *handshaker, struct stream *stream, int fd,
                                handshake_callback *stepped, void *context);

/* For when the socket is ready. Returns true if the step has gone to the thread, false if done. */
bool handshake_step(struct handshake *handshake);

/*
 * While a step is on the thread, neither the stream nor the handshake may be touched or freed.
 * These two take NULL too.
 */
bool handshake_is_on_thread(const struct handshake *handshake);
void handshake_free(struct handshake *handshake);
