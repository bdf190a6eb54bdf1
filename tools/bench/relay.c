/*
 * The least that a two-player relay can do: pair connections in order of arrival, and answer each
 * line with 40 bytes to both players. A yardstick, not a server: it listens on loopback only, and
 * has no back-pressure. It speaks TLS, WebSocket over TLS, or plain TCP.
 */
#include <arpa/inet.h>
#include <err.h>
#include <errno.h>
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
#include "common/base/keyword.h"
#include "common/base/version.h"
#include "server/web/upgrade.h"
#include "tools/bench/framer.h"

enum { LINE_BYTES = 32, REPLY_BYTES = 40, READ_BYTES = 4096 };

enum mode { MODE_TLS, MODE_WEBSOCKET, MODE_PLAIN, MODES };
static const char *const MODE_NAMES[MODES] = {"tls", "websocket", "plain"};

struct conn {
    struct conn *peer;
    struct event *readable;
    SSL *ssl;
    struct framer *framer;
    int fd;
    bool has_shaken_hands, greeted;
    size_t length;
    char line[LINE_BYTES];
};

static enum mode mode;
static struct conn *unpaired;

static void drop(struct conn *conn)
{
    if (conn->peer)
        conn->peer->peer = NULL;
    if (unpaired == conn)
        unpaired = NULL;
    event_free(conn->readable);
    framer_free(conn->framer);
    SSL_free(conn->ssl);
    close(conn->fd);
    ERR_clear_error();
    free(conn);
}

/* Taking turns never fills a socket's buffer, so a write that fails ends the connection. */
static void write_bytes(void *context, const char *bytes, size_t length)
{
    const struct conn *conn = context;
    ssize_t written =
        conn->ssl ? SSL_write(conn->ssl, bytes, (int)length) : write(conn->fd, bytes, length);
    if (written != (ssize_t)length)
        shutdown(conn->fd, SHUT_RDWR);
}

static void put(struct conn *conn, const char *bytes, size_t length)
{
    if (conn->framer)
        framer_send(conn->framer, bytes, length);
    else
        write_bytes(conn, bytes, length);
}

static void greet(struct conn *conn)
{
    conn->greeted = true;
    put(conn, "OK\n", 3);
}

static void consume(void *context, const char *bytes, size_t length)
{
    struct conn *conn = context;
    for (size_t i = 0; i < length; i++) {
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

/* The request must come whole. Opening isn't measured, so it borrows inarowd's code. */
static bool open_websocket(struct conn *conn, const char *bytes, size_t length)
{
    static const struct framer_handler HANDLER = {write_bytes, consume};
    struct request_reader *reader = request_reader_new();
    struct backlog input = {0};
    struct http_request request;
    struct response response = {0};
    backlog_add(&input, bytes, length);
    if (request_read(reader, &input, &request) == REQUEST_READY && request.headers[HEADER_HOST])
        upgrade_respond(&request, &response);
    if (response.status == STATUS_SWITCHING) {
        struct text head = {0};
        response_write(&response, &head);
        write_bytes(conn, head.bytes, head.length);
        text_free(&head);
        conn->framer = framer_new(FRAMER_SERVER, &HANDLER, conn);
        greet(conn);
    }
    response_free(&response);
    backlog_free(&input);
    request_reader_free(reader);
    return conn->greeted;
}

static bool take_record(struct conn *conn, const char *bytes, size_t length)
{
    if (conn->framer)
        return framer_read(conn->framer, bytes, length);
    if (mode == MODE_WEBSOCKET)
        return open_websocket(conn, bytes, length);
    consume(conn, bytes, length);
    return true;
}

/*
 * Read-ahead fetches a record's header and body in one read(), and the event is level-triggered,
 * so there is no need for a last read() that finds nothing.
 */
static void read_tls(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct conn *conn = context;
    char bytes[READ_BYTES];
    int outcome = 1;
    if (!conn->has_shaken_hands && (outcome = SSL_accept(conn->ssl)) == 1) {
        conn->has_shaken_hands = true;
        if (mode == MODE_TLS)
            greet(conn);
        if (!SSL_has_pending(conn->ssl))
            return;
    }
    while (outcome > 0 && (outcome = SSL_read(conn->ssl, bytes, sizeof bytes)) > 0 &&
           take_record(conn, bytes, (size_t)outcome))
        if (!SSL_has_pending(conn->ssl))
            return;
    if (SSL_get_error(conn->ssl, outcome) != SSL_ERROR_WANT_READ)
        drop(conn);
}

static void read_plain(evutil_socket_t fd, short what, void *conn)
{
    (void)what;
    char bytes[READ_BYTES];
    ssize_t length = read(fd, bytes, sizeof bytes);
    if (length > 0)
        consume(conn, bytes, (size_t)length);
    else if (length == 0 || errno != EAGAIN)
        drop(conn);
}

static void on_accept(struct evconnlistener *listener, evutil_socket_t fd, struct sockaddr *address,
                      int address_size, void *tls)
{
    (void)address, (void)address_size;
    struct conn *conn = xcalloc(1, sizeof *conn);
    *conn = (struct conn){.peer = unpaired, .fd = fd};
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (mode == MODE_PLAIN) {
        greet(conn);
    } else {
        conn->ssl = must_have(SSL_new(tls));
        SSL_set_fd(conn->ssl, fd);
    }
    conn->readable =
        must_have(event_new(evconnlistener_get_base(listener), fd, EV_READ | EV_PERSIST,
                            conn->ssl ? read_tls : read_plain, conn));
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
    int found = argc == 4 ? keyword_find(argv[1], MODE_NAMES, MODES) : -1;
    if (found < 0)
        errx(EXIT_USAGE, "usage: bench-relay tls|websocket|plain CERT KEY");
    mode = (enum mode)found;
    signal(SIGPIPE, SIG_IGN);

    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct event_base *base = must_have(event_base_new());
    struct evconnlistener *listener =
        evconnlistener_new_bind(base, on_accept, load_tls(argv[2], argv[3]), 0, SOMAXCONN,
                                (struct sockaddr *)&address, sizeof address);
    if (!listener || getsockname(evconnlistener_get_fd(listener), (struct sockaddr *)&address,
                                 &(socklen_t){sizeof address}) != 0)
        err(EXIT_FAILURE, "cannot listen");
    printf("listening on 127.0.0.1:%u\n", ntohs(address.sin_port));
    fflush(stdout);
    return event_base_dispatch(base) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
