#include "common/tls/stream.h"

#include <errno.h>
#include <openssl/err.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/tls/socket_bio.h"

enum { RECORD_MAX_BYTES = SSL3_RT_MAX_PLAIN_LENGTH };

static _Thread_local const char *last_failure = "";

void stream_configure(SSL_CTX *context)
{
    SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
    SSL_CTX_set_cipher_list(context, "ECDHE+AESGCM:ECDHE+CHACHA20");
    SSL_CTX_set_ciphersuites(
        context, "TLS_AES_128_GCM_SHA256:TLS_AES_256_GCM_SHA384:TLS_CHACHA20_POLY1305_SHA256");
    /* ncat ends its input with a bare FIN, which OpenSSL would otherwise treat as fatal. */
    SSL_CTX_set_options(context, SSL_OP_IGNORE_UNEXPECTED_EOF | SSL_OP_NO_RENEGOTIATION |
                                     SSL_OP_NO_COMPRESSION);
    SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    /* One read() then fetches a record's header and its body. */
    SSL_CTX_set_read_ahead(context, 1);
}

void stream_open(struct stream *stream, SSL_CTX *context, int fd)
{
    *stream = (struct stream){
        .ssl = must_have(SSL_new(context)),
        .socket = socket_bio_new(fd),
    };
    BIO_up_ref(stream->socket);
    SSL_set_bio(stream->ssl, stream->socket, stream->socket);
    if (SSL_is_server(stream->ssl))
        SSL_set_accept_state(stream->ssl);
    else
        SSL_set_connect_state(stream->ssl);
}

void stream_close(struct stream *stream)
{
    SSL_free(stream->ssl);
    BIO_free(stream->socket);
    backlog_free(&stream->inbox.bytes);
    backlog_free(&stream->outbox);
    *stream = (struct stream){0};
}

/* Leaves OpenSSL's error queue empty: a stale entry would be blamed on the next stream. */
static enum stream_status status_of(int error)
{
    if (error == SSL_ERROR_WANT_READ)
        return STREAM_WANTS_READ;
    if (error == SSL_ERROR_WANT_WRITE)
        return STREAM_WANTS_WRITE;
    last_failure = ERR_reason_error_string(ERR_peek_error());
    if (!last_failure)
        last_failure =
            error == SSL_ERROR_SYSCALL && errno ? strerror(errno) : "the connection was closed";
    ERR_clear_error();
    return STREAM_FAILED;
}

const char *stream_failure(void)
{
    return last_failure;
}

/*
 * OpenSSL keeps both halves of the key exchange for as long as the connection lasts, and never uses
 * them again. Giving a key its type anew empties it, which frees that memory and wipes the secret.
 * That is how OpenSSL 3.0 behaves; where it does not, nothing is lost but the saving.
 */
static void forget_key_exchange(SSL *ssl)
{
    EVP_PKEY *keys[2] = {NULL, NULL};
    SSL_get_tmp_key(ssl, &keys[0]);
    SSL_get_peer_tmp_key(ssl, &keys[1]);
    for (int i = 0; i < 2; i++) {
        if (keys[i])
            EVP_PKEY_set_type(keys[i], EVP_PKEY_X25519);
        EVP_PKEY_free(keys[i]);
    }
}

enum stream_status stream_handshake(struct stream *stream)
{
    errno = 0;
    int outcome = SSL_do_handshake(stream->ssl);
    if (outcome == 1)
        forget_key_exchange(stream->ssl);
    return outcome == 1 ? STREAM_DONE : status_of(SSL_get_error(stream->ssl, outcome));
}

void stream_skip_tls(struct stream *stream)
{
    SSL_free(stream->ssl);
    stream->ssl = NULL;
}

static enum stream_status fill_plain(struct stream *stream)
{
    char bytes[RECORD_MAX_BYTES];
    int length = BIO_read(stream->socket, bytes, sizeof bytes);
    if (length > 0)
        backlog_add(&stream->inbox.bytes, bytes, (size_t)length);
    else if (length == 0)
        stream->inbox.end = INPUT_CUT;
    else if (!BIO_should_retry(stream->socket))
        return status_of(SSL_ERROR_SYSCALL);
    return STREAM_DONE;
}

enum stream_status stream_fill(struct stream *stream)
{
    if (!stream->ssl)
        return fill_plain(stream);
    /* What OpenSSL has read ahead would never wake the loop, so all of that is taken now. */
    do {
        char record[RECORD_MAX_BYTES];
        int length = SSL_read(stream->ssl, record, sizeof record);
        if (length > 0) {
            backlog_add(&stream->inbox.bytes, record, (size_t)length);
            continue;
        }
        int error = SSL_get_error(stream->ssl, length);
        if (error != SSL_ERROR_ZERO_RETURN)
            return status_of(error) == STREAM_FAILED ? STREAM_FAILED : STREAM_DONE;
        stream->inbox.end = BIO_eof(stream->socket) ? INPUT_CUT : INPUT_CLOSED;
        break;
    } while (SSL_has_pending(stream->ssl));
    return STREAM_DONE;
}

static enum stream_status failed_write(const struct stream *stream, int outcome)
{
    if (stream->ssl)
        return status_of(SSL_get_error(stream->ssl, outcome));
    return BIO_should_retry(stream->socket) ? STREAM_WANTS_WRITE : status_of(SSL_ERROR_SYSCALL);
}

void stream_add(struct stream *stream, const void *bytes, size_t length)
{
    backlog_add(&stream->outbox, stream->attachment, stream->attachment_length);
    stream->attachment_length = 0;
    backlog_add(&stream->outbox, bytes, length);
}

void stream_add_lasting(struct stream *stream, const void *bytes, size_t length)
{
    /* The first piece joins what is before it, so that a small file leaves in one write. */
    size_t copied = length < RECORD_MAX_BYTES / 2 ? length : RECORD_MAX_BYTES / 2;
    stream_add(stream, bytes, copied);
    stream->attachment = (const char *)bytes + copied;
    stream->attachment_length = length - copied;
}

enum stream_status stream_flush(struct stream *stream)
{
    while (stream_unsent(stream) > 0) {
        bool is_outbox = stream->outbox.length > 0;
        const char *bytes = is_outbox ? backlog_bytes(&stream->outbox) : stream->attachment;
        size_t length = is_outbox ? stream->outbox.length : stream->attachment_length;
        if (length > RECORD_MAX_BYTES)
            length = RECORD_MAX_BYTES;
        int written = stream->ssl ? SSL_write(stream->ssl, bytes, (int)length)
                                  : BIO_write(stream->socket, bytes, (int)length);
        if (written <= 0)
            return failed_write(stream, written);
        if (is_outbox) {
            backlog_drop(&stream->outbox, (size_t)written);
        } else {
            stream->attachment += written;
            stream->attachment_length -= (size_t)written;
        }
    }
    return STREAM_DONE;
}

enum stream_status stream_end_output(struct stream *stream)
{
    int outcome = stream->ssl ? SSL_shutdown(stream->ssl) : 0;
    return outcome >= 0 ? STREAM_DONE : status_of(SSL_get_error(stream->ssl, outcome));
}
