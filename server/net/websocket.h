/*
 * Lines over a transport that has been upgraded to a WebSocket, and the pings that watch over it.
 */
#pragma once

#include "server/net/transport.h"

struct websocket;

/*
 * The handler hears what it would of a transport, but `closed` comes as soon as the peer closes or
 * stops answering. The websocket frees itself with its transport.
 */
struct websocket *websocket_open(struct transport *transport,
                                 const struct transport_handler *handler, void *context);

/* The lines that have come. Their input never ends: a closed socket means gone. */
struct inbox *websocket_inbox(struct websocket *websocket);

/* One message, of whole lines. */
void websocket_send(struct websocket *websocket, const char *bytes, size_t length,
                    enum phase phase);

/* Whether a ping has been unanswered for longer than any working link would take. */
bool websocket_is_late(const struct websocket *websocket);

/* Gives a late peer a last moment to answer, and returns when that ends. */
int64_t websocket_set_deadline(struct websocket *websocket);

/* Closes it if that moment has passed. Returns whether it is still open. */
bool websocket_check_deadline(struct websocket *websocket);

/* From pings, which reach the browser where the kernel would see only a proxy. */
int32_t websocket_round_trip_ms(const struct websocket *websocket);
int64_t websocket_silence_ms(const struct websocket *websocket);

/* Sends what is queued, then a close. */
void websocket_finish(struct websocket *websocket);
