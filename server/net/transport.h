/* A client's socket, from its handshake to its close: bytes in, bytes out. */
#pragma once

#include <openssl/ssl.h>

#include "common/tls/inbox.h"
#include "server/loop/later.h"
#include "server/net/admission.h"
#include "server/net/handshake.h"

/* For someone who came with plain netcat or telnet. */
#define NEEDS_TLS_LINE "bye tls This server speaks TLS. Try: ncat --ssl HOST PORT\n"

struct transport;

/* The transports of one port, and what they share. */
struct transport_group {
    SSL_CTX *tls; /* for new connections; the old keep theirs */
    struct handshaker *handshaker;
    struct admission admission;
    /* The handshake is done. This must give the transport a handler, or finish it. */
    void (*opened)(struct transport_group *group, struct transport *transport);
    struct transport *list;
};

/* Called from the loop, never from inside one of the functions below. */
struct transport_handler {
    void (*received)(void *context); /* the inbox has grown, or its input has ended */
    void (*drained)(void *context);  /* it is no longer congested */
    void (*closed)(void *context);   /* the transport is freed after this */
    /* Not a player's: its output yields to the games', and it is dropped when the port closes. */
    bool is_background;
};

/* Takes over the socket. */
void transport_accept(struct transport_group *group, int fd, const struct sockaddr_storage *peer);

/* Drops those that are in the background or still shaking hands or, with `all`, every one. */
void transport_drop_group(struct transport_group *group, bool all);

void transport_set_handler(struct transport *transport, const struct transport_handler *handler,
                           void *context);

/* False once it has been finished, or has failed. */
bool transport_is_open(const struct transport *transport);

bool transport_is_encrypted(const struct transport *transport);

/* Whether it came without TLS, or chose HTTP in the handshake. */
bool transport_speaks_http(const struct transport *transport);

/* Of the socket's other end, which may be a proxy. */
struct ip_address transport_address(const struct transport *transport);

const struct slot *transport_slot(const struct transport *transport);
bool transport_is_crowded(const struct transport *transport); /* see admission_is_crowded() */

/* See admission_reassign(). It may drop the transport. */
void transport_reassign(struct transport *transport, const struct origin *client);

/* Hands on what is already in the inbox, for a handler that has taken over from another. */
void transport_redeliver(struct transport *transport);

struct inbox *transport_inbox(struct transport *transport);

/* Pauses or resumes reading, by how much waits in this inbox: its own, or one filled from that. */
void transport_pace(struct transport *transport, const struct inbox *inbox);
bool transport_is_reading(const struct transport *transport);

/* The bytes leave in that phase of the loop. A peer that leaves too much unread is dropped. */
void transport_send(struct transport *transport, const void *bytes, size_t length,
                    enum phase phase);

/* For memory that outlives the transport. It isn't copied, and may be of any length. */
void transport_send_static(struct transport *transport, const void *bytes, size_t length);

bool transport_sends_in(const struct transport *transport, enum phase phase);
bool transport_is_congested(const struct transport *transport);
bool transport_is_far_behind(const struct transport *transport);
bool transport_is_nearly_full(const struct transport *transport);

/*
 * Asks the kernel whether the peer has neither closed its side nor reset, or whether it has reset.
 */
bool transport_is_established(const struct transport *transport);
bool transport_check_reset(struct transport *transport);

/* Checks again at that time: a socket that isn't being read doesn't report a reset by itself. */
void transport_check_reset_at(struct transport *transport, int64_t due_ms);

/* As the kernel measures them. */
int32_t transport_round_trip_ms(struct transport *transport);
int64_t transport_silence_ms(const struct transport *transport);

/* How long the link may answer nothing before the kernel gives it up. */
void transport_set_link_timeout(struct transport *transport, int timeout_ms);

/* Sends what is queued, and closes. */
void transport_finish(struct transport *transport);

/* Closes at the end of this turn, and sends nothing more. */
void transport_drop(struct transport *transport, const char *why);
