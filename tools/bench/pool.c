#include "tools/bench/pool.h"

#include <err.h>
#include <errno.h>
#include <openssl/err.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/base/problem.h"
#include "tools/bench/framer.h"

enum { EVENTS_A_TURN = 256, RECORD_BYTES = 16 * 1024 };

static int64_t nanoseconds(struct timespec time)
{
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

int64_t wall_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return nanoseconds(now);
}

const char *after_prefix(const char *line, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(line, prefix, length) == 0 ? line + length : NULL;
}

void client_fail(const struct client *client, const char *format, ...)
{
    struct problem problem;
    va_list arguments;
    va_start(arguments, format);
    problem_vset(&problem, format, arguments);
    va_end(arguments);
    errx(EXIT_FAILURE, "%s, client %d: %s", SERVER_NAMES[client->pool->server->kind], client->index,
         problem.text);
}

/* The kernel's stamp keeps the time that we take to get round to a socket out of a latency. */
static ssize_t receive_with_time(struct client *client, char *bytes, size_t size)
{
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(struct timespec))];
    struct msghdr message = {
        .msg_iov = &(struct iovec){bytes, size},
        .msg_iovlen = 1,
        .msg_control = control,
        .msg_controllen = sizeof control,
    };
    ssize_t length = recvmsg(client->fd, &message, MSG_DONTWAIT);
    if (length <= 0)
        return length;
    struct timespec arrival;
    const struct cmsghdr *stamp = CMSG_FIRSTHDR(&message);
    if (stamp)
        memcpy(&arrival, CMSG_DATA(stamp), sizeof arrival);
    client->arrived_ns = stamp ? nanoseconds(arrival) : wall_ns();
    return length;
}

static int transport_read(BIO *bio, char *bytes, int size)
{
    struct client *client = BIO_get_data(bio);
    ssize_t length = client->pool->is_timed ? receive_with_time(client, bytes, (size_t)size)
                                            : recv(client->fd, bytes, (size_t)size, MSG_DONTWAIT);
    BIO_clear_retry_flags(bio);
    if (length < 0 && errno == EAGAIN)
        BIO_set_retry_read(bio);
    return (int)length;
}

/* Only a flood is enough to make this block. */
static int transport_write(BIO *bio, const char *bytes, int length)
{
    const struct client *client = BIO_get_data(bio);
    return (int)send(client->fd, bytes, (size_t)length, MSG_NOSIGNAL);
}

static long transport_control(BIO *bio, int command, long number, void *pointer)
{
    (void)bio, (void)number, (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

/* Tickets are copied, in and out: OpenSSL spoils one that was used, or whose connection broke. */
static int keep_ticket(SSL *ssl, SSL_SESSION *ticket)
{
    struct client *client = BIO_get_data(SSL_get_rbio(ssl));
    if (client->keeps_tickets) {
        SSL_SESSION_free(client->ticket);
        client->ticket = must_have(SSL_SESSION_dup(ticket));
    }
    return 0;
}

static void offer_ticket(const struct client *client)
{
    SSL_SESSION *copy = must_have(SSL_SESSION_dup(client->ticket));
    SSL_set_session(client->ssl, copy);
    SSL_SESSION_free(copy);
}

void pool_open(struct pool *pool, const struct subject *server, int size)
{
    *pool = (struct pool){
        .server = server,
        .tls = must_have(SSL_CTX_new(TLS_client_method())),
        .transport = must_have(BIO_meth_new(BIO_TYPE_SOURCE_SINK, "loopback")),
        .poller = epoll_create1(EPOLL_CLOEXEC),
        .size = size,
        .is_websocket = server->is_websocket,
        .clients = xcalloc((size_t)size, sizeof *pool->clients),
    };
    if (pool->poller < 0)
        err(EXIT_FAILURE, "cannot poll");
    for (int i = 0; i < size; i++)
        pool->clients[i] = (struct client){.pool = pool, .index = i};
    BIO_meth_set_read(pool->transport, transport_read);
    BIO_meth_set_write(pool->transport, transport_write);
    BIO_meth_set_ctrl(pool->transport, transport_control);

    /* With one choice of each, every server has to use the same. */
    if (!SSL_CTX_set_min_proto_version(pool->tls, TLS1_3_VERSION) ||
        !SSL_CTX_set_ciphersuites(pool->tls, BENCH_CIPHER) ||
        !SSL_CTX_set1_groups_list(pool->tls, BENCH_GROUP))
        errx(EXIT_FAILURE, "this OpenSSL lacks " BENCH_CIPHER " or " BENCH_GROUP);
    SSL_CTX_set_read_ahead(pool->tls, 1);
    SSL_CTX_set_session_cache_mode(pool->tls, SSL_SESS_CACHE_CLIENT | SSL_SESS_CACHE_NO_INTERNAL);
    SSL_CTX_sess_set_new_cb(pool->tls, keep_ticket);
}

/* A reset leaves no port in TIME_WAIT for the next run to avoid. */
void pool_close(struct pool *pool)
{
    for (int i = 0; i < pool->size; i++) {
        client_close(&pool->clients[i], PART_WITH_RESET);
        SSL_SESSION_free(pool->clients[i].ticket);
    }
    free(pool->clients);
    close(pool->poller);
    BIO_meth_free(pool->transport);
    SSL_CTX_free(pool->tls);
}

void client_await(struct client *client, const char *line_start)
{
    client->pool->waiting += (line_start != NULL) - (client->awaited != NULL);
    client->awaited = line_start;
}

void client_close(struct client *client, enum parting parting)
{
    if (client->state == LINK_CLOSED)
        return;
    if (parting == PART_WITH_RESET)
        setsockopt(client->fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0},
                   sizeof(struct linger));
    else if (client->ssl)
        SSL_shutdown(client->ssl);
    framer_free(client->framer);
    SSL_free(client->ssl);
    ERR_clear_error();
    close(client->fd);
    client_await(client, NULL);
    text_free(&client->unsent);
    text_free(&client->unread);
    *client = (struct client){.pool = client->pool,
                              .index = client->index,
                              .ticket = client->ticket,
                              .keeps_tickets = client->keeps_tickets};
}

static void write_bytes(void *context, const char *bytes, size_t length)
{
    const struct client *client = context;
    ssize_t written = client->ssl ? SSL_write(client->ssl, bytes, (int)length)
                                  : send(client->fd, bytes, length, MSG_NOSIGNAL);
    if (written != (ssize_t)length && !client->pool->expects_refusals)
        client_fail(client, "cannot send %zu bytes", length);
}

void client_send(struct client *client, const char *lines)
{
    if (client->state != LINK_OPEN)
        text_add(&client->unsent, lines);
    else if (client->framer)
        framer_send(client->framer, lines, strlen(lines));
    else
        write_bytes(client, lines, strlen(lines));
}

void client_sendf(struct client *client, const char *format, ...)
{
    struct text lines = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&lines, format, arguments);
    va_end(arguments);
    client_send(client, text_string(&lines));
    text_free(&lines);
}

static void lose(struct client *client)
{
    if (!client->may_be_lost)
        client_fail(client, "the connection was lost");
    client->pool->lost++;
    client_close(client, PART_WITH_RESET);
}

static void check_connection(struct client *client, int outcome)
{
    if (SSL_get_error(client->ssl, outcome) != SSL_ERROR_WANT_READ)
        lose(client);
}

static void open_link(struct client *client)
{
    client->state = LINK_OPEN;
    if (client->unsent.length)
        client_send(client, client->unsent.bytes);
}

static void ask_for_websocket(struct client *client)
{
    struct text requests = {0};
    browser_write_requests(&requests, client->pool->fetches, client->index / 2);
    write_bytes(client, requests.bytes, requests.length);
    text_free(&requests);
    client->state = LINK_UPGRADING;
}

static bool shake_hands(struct client *client)
{
    int outcome = SSL_connect(client->ssl);
    if (outcome != 1)
        check_connection(client, outcome);
    else if (client->pool->is_websocket)
        ask_for_websocket(client);
    else
        open_link(client);
    return outcome == 1;
}

static void start_tls(struct client *client)
{
    static const unsigned char HTTP[] = "\x08http/1.1";
    BIO *bio = must_have(BIO_new(client->pool->transport));
    BIO_set_data(bio, client);
    BIO_set_init(bio, 1);
    client->ssl = must_have(SSL_new(client->pool->tls));
    SSL_set_bio(client->ssl, bio, bio);
    if (client->pool->is_websocket)
        SSL_set_alpn_protos(client->ssl, HTTP, sizeof HTTP - 1);
    if (client->ticket)
        offer_ticket(client);
    client->state = LINK_SHAKING_HANDS;
    shake_hands(client);
}

/* NATS introduces itself in clear, and then waits. */
static void skip_introduction(const struct client *client)
{
    char bytes[1024];
    ssize_t length;
    do {
        length = read(client->fd, bytes, sizeof bytes);
        if (length <= 0)
            client_fail(client, "no INFO line came");
    } while (bytes[length - 1] != '\n');
}

void client_connect(struct client *client)
{
    struct pool *pool = client->pool;
    client->fd = loopback_dial(pool->server->port, pool->host);
    if (pool->server->kind == NATS)
        skip_introduction(client);
    if (pool->is_timed)
        setsockopt(client->fd, SOL_SOCKET, SO_TIMESTAMPNS, &(int){1}, sizeof(int));
    struct epoll_event readable = {EPOLLIN, {.ptr = client}};
    if (epoll_ctl(pool->poller, EPOLL_CTL_ADD, client->fd, &readable) != 0)
        err(EXIT_FAILURE, "cannot poll a connection");
    if (pool->server->kind == PLAIN_RELAY)
        open_link(client);
    else
        start_tls(client);
}

static void handle_line(struct client *client, const char *line)
{
    if (!client->pool->expects_refusals &&
        (after_prefix(line, "err ") || after_prefix(line, "-ERR")))
        client_fail(client, "%s", line);
    if (after_prefix(line, "PING"))
        client_send(client, "PONG\r\n");
    if (client->awaited && after_prefix(line, client->awaited))
        client_await(client, NULL);
    if (client->pool->on_line)
        client->pool->on_line(client, line);
}

static void split_lines(void *context, const char *bytes, size_t length)
{
    struct client *client = context;
    const char *end = bytes + length;
    for (const char *stop; (stop = memchr(bytes, '\n', (size_t)(end - bytes))); bytes = stop + 1) {
        text_add_bytes(&client->unread, bytes, (size_t)(stop - bytes));
        handle_line(client, text_string(&client->unread));
        text_clear(&client->unread);
    }
    if (bytes < end)
        text_add_bytes(&client->unread, bytes, (size_t)(end - bytes));
}

/* These two return false if the connection is of no more use. */
static bool take_responses(struct client *client, const char *bytes, size_t length)
{
    static const struct framer_handler HANDLER = {write_bytes, split_lines};
    text_add_bytes(&client->unread, bytes, length);
    client->pool->pages += browser_read_responses(&client->unread, &client->responses);
    size_t used = client->responses.length;
    if (client->responses.state == UPGRADE_REFUSED && !client->pool->expects_refusals)
        client_fail(client, "no WebSocket: %s", client->unread.bytes + used);
    if (client->responses.state != UPGRADE_DONE)
        return client->responses.state == UPGRADE_AWAITED;

    struct text received = client->unread;
    client->unread = (struct text){0};
    client->framer = framer_new(FRAMER_CLIENT, &HANDLER, client);
    open_link(client);
    handle_line(client, WEBSOCKET_OPENED);
    bool is_open = framer_read(client->framer, received.bytes + used, received.length - used);
    text_free(&received);
    return is_open;
}

static bool take_record(struct client *client, const char *bytes, size_t length)
{
    client->pool->records++;
    if (client->state == LINK_UPGRADING)
        return take_responses(client, bytes, length);
    if (client->framer)
        return framer_read(client->framer, bytes, length);
    split_lines(client, bytes, length);
    return true;
}

static void receive_plain(struct client *client)
{
    char bytes[RECORD_BYTES];
    ssize_t length = recv(client->fd, bytes, sizeof bytes, MSG_DONTWAIT);
    if (length > 0)
        split_lines(client, bytes, (size_t)length);
    else if (length == 0 || errno != EAGAIN)
        lose(client);
}

static void receive_tls(struct client *client)
{
    if (client->state == LINK_SHAKING_HANDS && !shake_hands(client))
        return;
    do {
        char bytes[RECORD_BYTES];
        int length = SSL_read(client->ssl, bytes, sizeof bytes);
        if (length <= 0) {
            check_connection(client, length);
            return;
        }
        if (!take_record(client, bytes, (size_t)length)) {
            lose(client);
            return;
        }
    } while (SSL_has_pending(client->ssl));
}

bool pool_turn(struct pool *pool, int timeout_ms)
{
    struct epoll_event events[EVENTS_A_TURN];
    int count = epoll_wait(pool->poller, events, EVENTS_A_TURN, timeout_ms);
    for (int i = 0; i < count; i++) {
        struct client *client = events[i].data.ptr;
        (client->ssl ? receive_tls : receive_plain)(client);
    }
    return count > 0;
}

void pool_settle(struct pool *pool, int still_waiting)
{
    int64_t progress_ms = monotonic_ms();
    while (pool->waiting > still_waiting) {
        int before = pool->waiting;
        pool_turn(pool, PATIENCE_MS);
        if (pool->waiting != before)
            progress_ms = monotonic_ms();
        bool is_stuck = monotonic_ms() - progress_ms >= PATIENCE_MS;
        for (int i = 0; is_stuck && i < pool->size; i++)
            if (pool->clients[i].awaited)
                client_fail(&pool->clients[i], "\"%s\" never came", pool->clients[i].awaited);
    }
}
