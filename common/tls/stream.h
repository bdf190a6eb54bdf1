/*
 * TLS over a non-blocking socket. The stream does the reading and writing; its owner watches the
 * socket and says when. Going straight to OpenSSL takes three system calls a move where libevent's
 * bufferevents take eight, and lets us go on writing after the peer's input has ended.
 */
#pragma once

#include <openssl/ssl.h>
#include <stdbool.h>

#include "common/tls/inbox.h"

struct stream {
    SSL *ssl; /* NULL after stream_skip_tls() */
    BIO *socket;
    struct inbox inbox;
    struct backlog outbox;
    /* Goes out after the outbox. It belongs to someone else, and is too large to copy. */
    const char *attachment;
    size_t attachment_length;
};

enum stream_status {
    STREAM_DONE,
    STREAM_WANTS_READ,
    STREAM_WANTS_WRITE,
    STREAM_FAILED, /* stream_failure() says why */
};

/* Sets what a stream relies on: TLS 1.2 or later, forward-secret AEAD suites, and its modes. */
void stream_configure(SSL_CTX *context);

/* The socket stays the caller's to close. */
void stream_open(struct stream *stream, SSL_CTX *context, int fd);
void stream_close(struct stream *stream);

enum stream_status stream_handshake(struct stream *stream);

/* In place of the handshake: the bytes then pass as they are. */
void stream_skip_tls(struct stream *stream);

/*
 * Reads what has come into the inbox, and notes there if the input has ended. Call it when the
 * socket is readable, and once after the handshake if SSL_has_pending().
 */
enum stream_status stream_fill(struct stream *stream);

static inline size_t stream_unsent(const struct stream *stream)
{
    return stream->outbox.length + stream->attachment_length;
}

/* Adds to the outbox, behind all that is unsent. */
void stream_add(struct stream *stream, const void *bytes, size_t length);

/* The same, for memory that outlives the stream. */
void stream_add_lasting(struct stream *stream, const void *bytes, size_t length);

/* Writes as much as the socket takes. */
enum stream_status stream_flush(struct stream *stream);

/* Sends close_notify. The peer may go on sending, and the stream on reading. */
enum stream_status stream_end_output(struct stream *stream);

/* Why the last call on this thread failed, in OpenSSL's or the system's words. */
const char *stream_failure(void);
