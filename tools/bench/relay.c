/*
 * The least that a two-player relay can do: pair connections in order of arrival, and answer each
 * line with 40 bytes to both players. A yardstick, not a server: it listens on loopback only, and
 * has no back-pressure.
 */
#include <arpa/inet.h>
#include <err.h>
#include <event2/event.h>
#include <event2/listener.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/version.h"

enum { LINE_BYTES = 32, REPLY_BYTES = 40 };

struct conn {
    struct conn *peer;
    struct event *readable;
    SSL *ssl;
    int fd;
    bool greeted;
    size_t length;
    char line[LINE_BYTES];
};

static struct conn *unpaired;

static void drop(struct conn *conn)
{
    if (conn->peer)
        conn->peer->peer = NULL;
    if (unpaired == conn)
        unpaired = NULL;
    event_free(conn->readable);
    SSL_free(conn->ssl);
    close(conn->fd);
    ERR_clear_error();
    free(conn);
}

/* Taking turns never fills a socket's buffer, so a write that fails ends the connection. */
static void put(struct conn *conn, const char *bytes, int length)
{
    if (SSL_write(conn->ssl, bytes, length) != length)
        shutdown(conn->fd, SHUT_RDWR);
}

static void consume(struct conn *conn, const char *bytes, int length)
{
    for (int i = 0; i < length; i++) {
        if (bytes[i] != '\n') {
            if (conn->length < sizeof conn->line)
                conn->line[conn->length++] = bytes[i];
            continue;
        }
        char reply[REPLY_BYTES];
        memset(reply, '.', sizeof reply);
        memcpy(reply, conn->line, conn->length);
        reply[sizeof reply - 1] = '\n';
        conn->length = 0;
        if (conn->peer && conn->peer->greeted)
            put(conn->peer, reply, sizeof reply);
        put(conn, reply, sizeof reply);
    }
}

/*
 * Read-ahead fetches a record's header and body in one read(), and the event is level-triggered,
 * so there is no need for a last read() that finds nothing.
 */
static void on_readable(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct conn *conn = context;
    char bytes[4096];
    int outcome = 1;
    if (!conn->greeted && (outcome = SSL_accept(conn->ssl)) == 1) {
        conn->greeted = true;
        put(conn, "OK\n", 3);
        if (!SSL_has_pending(conn->ssl))
            return;
    }
    while (outcome > 0 && (outcome = SSL_read(conn->ssl, bytes, sizeof bytes)) > 0) {
        consume(conn, bytes, outcome);
        if (!SSL_has_pending(conn->ssl))
            return;
    }
    if (SSL_get_error(conn->ssl, outcome) != SSL_ERROR_WANT_READ)
        drop(conn);
}

static void on_accept(struct evconnlistener *listener, evutil_socket_t fd, struct sockaddr *address,
                      int address_size, void *tls)
{
    (void)address, (void)address_size;
    struct conn *conn = xcalloc(1, sizeof *conn);
    *conn = (struct conn){.peer = unpaired, .ssl = must_have(SSL_new(tls)), .fd = fd};
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    SSL_set_fd(conn->ssl, fd);
    conn->readable = must_have(
        event_new(evconnlistener_get_base(listener), fd, EV_READ | EV_PERSIST, on_readable, conn));
    event_add(conn->readable, NULL);

    if (unpaired)
        unpaired->peer = conn;
    unpaired = unpaired ? NULL : conn;
}

static SSL_CTX *load_tls(const char *cert_file, const char *key_file)
{
    SSL_CTX *tls = must_have(SSL_CTX_new(TLS_server_method()));
    if (SSL_CTX_use_certificate_chain_file(tls, cert_file) != 1 ||
        SSL_CTX_use_PrivateKey_file(tls, key_file, SSL_FILETYPE_PEM) != 1)
        errx(EXIT_FAILURE, "cannot load %s and %s", cert_file, key_file);
    SSL_CTX_set_min_proto_version(tls, TLS1_3_VERSION);
    SSL_CTX_set_session_cache_mode(tls, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_num_tickets(tls, 0);
    SSL_CTX_set_mode(tls, SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_read_ahead(tls, 1);
    return tls;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        errx(EXIT_USAGE, "usage: bench-relay CERT KEY");
    signal(SIGPIPE, SIG_IGN);

    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct event_base *base = must_have(event_base_new());
    struct evconnlistener *listener =
        evconnlistener_new_bind(base, on_accept, load_tls(argv[1], argv[2]), 0, SOMAXCONN,
                                (struct sockaddr *)&address, sizeof address);
    if (!listener || getsockname(evconnlistener_get_fd(listener), (struct sockaddr *)&address,
                                 &(socklen_t){sizeof address}) != 0)
        err(EXIT_FAILURE, "cannot listen");
    printf("listening on 127.0.0.1:%u\n", ntohs(address.sin_port));
    fflush(stdout);
    return event_base_dispatch(base) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
