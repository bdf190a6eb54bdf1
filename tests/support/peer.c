#include "tests/support/peer.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/base/text.h"
#include "tests/support/check.h"

struct peer {
    struct server *server;
    int socket; /* -1 once dropped */
    SSL *tls;
    bool closed; /* by the server */
    struct text received;
    size_t consumed; /* of `received` */
    struct text transcript;
};

static const char *last_lines(const char *text, int count)
{
    const char *start = text + strlen(text);
    while (start > text && (start[-1] != '\n' || count-- > 0))
        start--;
    return start;
}

static _Noreturn void give_up(const struct peer *peer, const char *why, const char *what)
{
    fail("%s: %s\n--- the conversation:\n%s--- the server's log:\n%s", why, what,
         last_lines(peer_transcript(peer), 40), last_lines(server_log(peer->server), 60));
}

PRINTF_LIKE(1, 0) static const char *vformat(const char *pattern, va_list arguments)
{
    struct text text = {0};
    text_vaddf(&text, pattern, arguments);
    return keep(text.bytes);
}

/* Replaces a function's last named parameter with the text that it and the rest spell. */
#define EXPAND(parameter)                                                                          \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, parameter);                                                            \
        const char *expanded = vformat(parameter, arguments);                                      \
        va_end(arguments);                                                                         \
        (parameter) = expanded;                                                                    \
    } while (0)

static struct addrinfo *resolve(const char *host, int port)
{
    struct addrinfo hints = {.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM}, *found;
    CHECK(getaddrinfo(host, format("%d", port), &hints, &found) == 0);
    return found;
}

static int dial(const struct server *server, const char *source)
{
    struct addrinfo *to = resolve(server->host, server->port);
    int descriptor = socket(to->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (source) {
        struct addrinfo *from = resolve(source, 0);
        CHECK(bind(descriptor, from->ai_addr, from->ai_addrlen) == 0);
        freeaddrinfo(from);
    }
    int error = connect(descriptor, to->ai_addr, to->ai_addrlen) == 0 ? 0 : errno;
    freeaddrinfo(to);
    if (error && error != ECONNRESET)
        fail("can't connect to %s: %s\n%s", server->address, strerror(error), server_log(server));
    return descriptor;
}

static void close_socket(void *descriptor)
{
    close(*(int *)descriptor);
}

int tcp_connect(const struct server *server, const char *source)
{
    int *descriptor = keep(xcalloc(1, sizeof *descriptor));
    *descriptor = dial(server, source);
    at_test_end(close_socket, descriptor);
    return *descriptor;
}

/* Says what poll() should wait for after a TLS call returned `result`; 0 if all is over. */
static short blocked_on(struct peer *peer, int result)
{
    int error = SSL_get_error(peer->tls, result);
    ERR_clear_error();
    return (short)(error == SSL_ERROR_WANT_READ    ? POLLIN
                   : error == SSL_ERROR_WANT_WRITE ? POLLOUT
                                                   : 0);
}

static bool await_socket(const struct peer *peer, short events, int64_t timeout_ms)
{
    struct pollfd watched = {.fd = peer->socket, .events = events};
    return timeout_ms > 0 && poll(&watched, 1, (int)timeout_ms) != 0;
}

static void release(void *thing)
{
    struct peer *peer = thing;
    peer_drop(peer);
    text_free(&peer->received);
    text_free(&peer->transcript);
    free(peer);
}

static SSL_CTX *tls_context(void)
{
    static SSL_CTX *context;
    if (!context) {
        context = must_have(SSL_CTX_new(TLS_client_method()));
        SSL_CTX_set1_groups_list(context, "X25519:P-256"); /* the cheapest first */
        SSL_CTX_set_options(context, SSL_OP_IGNORE_UNEXPECTED_EOF);
    }
    return context;
}

struct peer *peer_open(struct server *server, const char *source)
{
    int descriptor = dial(server, source);
    fcntl(descriptor, F_SETFL, O_NONBLOCK);
    struct peer *peer = xcalloc(1, sizeof *peer);
    *peer = (struct peer){.server = server, .socket = descriptor};
    peer->tls = must_have(SSL_new(tls_context()));
    at_test_end(release, peer);
    SSL_set_fd(peer->tls, descriptor);
    for (int result; (result = SSL_connect(peer->tls)) != 1;) {
        short events = blocked_on(peer, result);
        if (!events) {
            peer_drop(peer);
            return NULL;
        }
        if (!await_socket(peer, events, PATIENCE_MS))
            give_up(peer, "waited in vain for", "the handshake");
    }
    return peer;
}

struct peer *peer_connect(struct server *server)
{
    struct peer *peer = peer_open(server, NULL);
    if (!peer)
        fail("the handshake failed\n%s", server_log(server));
    peer_expect(peer, "hello inarow 1 ...");
    return peer;
}

struct peer *peer_named(struct server *server, const char *name)
{
    struct peer *peer = peer_connect(server);
    peer_ok(peer, "name %s", name);
    return peer;
}

/* Takes in one TLS record if there is one; otherwise returns what to wait for. */
static short receive(struct peer *peer)
{
    char record[16384];
    int count = SSL_read(peer->tls, record, sizeof record);
    if (count > 0) {
        text_add_bytes(&peer->received, record, (size_t)count);
        return 0;
    }
    short events = blocked_on(peer, count);
    peer->closed = !events;
    return events;
}

bool peer_push(struct peer *peer, const void *bytes, size_t length, int stall_ms)
{
    for (int result; (result = SSL_write(peer->tls, bytes, (int)length)) <= 0;) {
        short events = blocked_on(peer, result);
        if (!events || !await_socket(peer, events, stall_ms))
            return false;
    }
    return true;
}

/* Reads meanwhile, as netcat does: a long script would otherwise choke on its own replies. */
void peer_send_bytes(struct peer *peer, const void *bytes, size_t length)
{
    text_addf(&peer->transcript, "> %.*s", (int)(length < 200 ? length : 200), (const char *)bytes);
    if (peer->transcript.bytes[peer->transcript.length - 1] != '\n')
        text_add(&peer->transcript, " [...]\n");
    for (int result; (result = SSL_write(peer->tls, bytes, (int)length)) <= 0;) {
        if (!blocked_on(peer, result) || peer->closed)
            give_up(peer, "can't send", "the server has closed");
        if (receive(peer) && !await_socket(peer, POLLIN | POLLOUT, PATIENCE_MS))
            give_up(peer, "can't send", "the server doesn't read");
    }
}

void peer_send(struct peer *peer, const char *line, ...)
{
    EXPAND(line);
    peer_send_bytes(peer, format("%s\n", line), strlen(line) + 1);
}

/* The next whole line of those received, or NULL. */
static const char *take_line(struct peer *peer)
{
    const char *start = text_string(&peer->received) + peer->consumed;
    const char *end = memchr(start, '\n', peer->received.length - peer->consumed);
    if (!end)
        return NULL;
    size_t length = (size_t)(end - start);
    peer->consumed += length + 1;
    text_add(&peer->transcript, "< ");
    text_add_bytes(&peer->transcript, start, length + 1);
    return keep(memcpy(xcalloc(1, length + 1), start, length));
}

const char *peer_read_if_any(struct peer *peer)
{
    for (;;) {
        const char *line = take_line(peer);
        if (line && line[0] != '#')
            return line;
        if (!line && (peer->closed || receive(peer)))
            return NULL;
    }
}

static const char *read_any_line(struct peer *peer, const char *awaited, int64_t deadline_ms)
{
    for (;;) {
        const char *line = take_line(peer);
        if (line || peer->closed)
            return line;
        short events = receive(peer);
        if (events && !await_socket(peer, events, deadline_ms - monotonic_ms()))
            give_up(peer, "waited in vain for", awaited);
    }
}

static const char *read_line(struct peer *peer, const char *awaited)
{
    int64_t deadline_ms = monotonic_ms() + PATIENCE_MS;
    const char *line;
    do
        line = read_any_line(peer, awaited, deadline_ms);
    while (line && line[0] == '#');
    return line;
}

const char *peer_read(struct peer *peer)
{
    return read_line(peer, "any line");
}

static const char *must_read(struct peer *peer, const char *awaited)
{
    const char *line = read_line(peer, awaited);
    if (!line)
        give_up(peer, "the server closed before", awaited);
    return line;
}

static const char *must_match(const struct peer *peer, const char *line, const char *pattern)
{
    if (!text_matches(line, pattern))
        give_up(peer, "expected", pattern);
    return line;
}

const char *peer_expect(struct peer *peer, const char *pattern, ...)
{
    EXPAND(pattern);
    return must_match(peer, must_read(peer, pattern), pattern);
}

const char *peer_skip_to_comment(struct peer *peer, const char *pattern)
{
    int64_t deadline_ms = monotonic_ms() + PATIENCE_MS;
    for (const char *line; (line = read_any_line(peer, pattern, deadline_ms));)
        if (text_matches(line, pattern))
            return line;
    give_up(peer, "the server closed before", pattern);
}

const char *peer_skip_to(struct peer *peer, const char *pattern, ...)
{
    EXPAND(pattern);
    for (;;) {
        const char *line = must_read(peer, pattern);
        if (text_matches(line, pattern))
            return line;
    }
}

const char *peer_ask(struct peer *peer, const char *command, ...)
{
    EXPAND(command);
    peer_send(peer, "%s", command);
    for (;;) {
        const char *line = must_read(peer, "a reply");
        if (text_matches(line, "ok ...") || text_matches(line, "err ..."))
            return line;
    }
}

const char *peer_ok(struct peer *peer, const char *command, ...)
{
    EXPAND(command);
    return must_match(peer, peer_ask(peer, "%s", command), "ok ...");
}

const char *peer_refused(struct peer *peer, const char *code, const char *command, ...)
{
    EXPAND(command);
    return must_match(peer, peer_ask(peer, "%s", command), format("err %s ...", code));
}

const char *peer_field(struct peer *peer, const char *key)
{
    const char *start = peer_transcript(peer);
    for (const char *end = start + peer->transcript.length; end > start;) {
        const char *line = end - 1;
        while (line > start && line[-1] != '\n')
            line--;
        bool for_programs = line[0] == '<' && line[2] != '#';
        const char *value =
            for_programs ? find_field(format("%.*s", (int)(end - line), line), key) : NULL;
        if (value)
            return value;
        end = line;
    }
    give_up(peer, "no line had the field", key);
}

void peer_expect_nothing(struct peer *peer)
{
    peer_send(peer, "ping");
    peer_expect(peer, "ok ping");
}

void peer_expect_closed(struct peer *peer)
{
    if (read_line(peer, "the server to close"))
        give_up(peer, "expected", "the server to close");
}

const char *peer_transcript(const struct peer *peer)
{
    return text_string(&peer->transcript);
}

void peer_close_notify(struct peer *peer)
{
    text_add(&peer->transcript, "> [close_notify]\n");
    for (int result; (result = SSL_shutdown(peer->tls)) < 0;)
        if (blocked_on(peer, result) != POLLOUT || !await_socket(peer, POLLOUT, PATIENCE_MS))
            give_up(peer, "can't send", "close_notify");
}

void peer_fin(struct peer *peer)
{
    text_add(&peer->transcript, "> [FIN]\n");
    shutdown(peer->socket, SHUT_WR);
}

void peer_drop(struct peer *peer)
{
    if (peer->socket < 0)
        return;
    SSL_free(peer->tls);
    close(peer->socket);
    peer->tls = NULL;
    peer->socket = -1;
    peer->closed = true;
}

void peer_reset(struct peer *peer)
{
    struct linger at_once = {.l_onoff = 1};
    setsockopt(peer->socket, SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
    peer_drop(peer);
}
