#include "tests/system/web_client.h"

#include <errno.h>
#include <openssl/ssl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "common/base/alloc.h"
#include "tests/support/check.h"
#include "tests/support/peer.h"

struct web_client {
    struct server *server;
    int socket;
    SSL *tls; /* or NULL */
    struct text received;
    size_t consumed;
    char *lines; /* the rest of the latest message */
};

static void release(void *thing)
{
    struct web_client *client = thing;
    SSL_free(client->tls);
    text_free(&client->received);
    free(client);
}

static void shake_hands(struct web_client *client)
{
    static const unsigned char protocols[] = "\x08http/1.1";
    SSL_CTX *context = must_have(SSL_CTX_new(TLS_client_method()));
    SSL_CTX_set_options(context, SSL_OP_IGNORE_UNEXPECTED_EOF);
    client->tls = must_have(SSL_new(context));
    SSL_CTX_free(context);
    SSL_set_fd(client->tls, client->socket);
    SSL_set_tlsext_host_name(client->tls, WEB_HOST);
    SSL_set_alpn_protos(client->tls, protocols, sizeof protocols - 1);
    CHECK(SSL_connect(client->tls) == 1, "%s", server_log(client->server));
}

struct web_client *web_connect(struct server *server, enum web_scheme scheme, const char *source)
{
    struct web_client *client = xcalloc(1, sizeof *client);
    *client = (struct web_client){.server = server, .socket = tcp_connect(server, source)};
    at_test_end(release, client);
    struct timeval patience = {.tv_sec = PATIENCE_MS / 1000};
    setsockopt(client->socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    if (scheme == HTTPS)
        shake_hands(client);
    return client;
}

void web_send_bytes(struct web_client *client, const void *bytes, size_t length)
{
    ssize_t sent = client->tls ? SSL_write(client->tls, bytes, (int)length)
                               : send(client->socket, bytes, length, MSG_NOSIGNAL);
    CHECK(sent == (ssize_t)length, "%s", server_log(client->server));
}

void web_send(struct web_client *client, const char *bytes)
{
    web_send_bytes(client, bytes, strlen(bytes));
}

/* False once the server has closed. */
static bool receive(struct web_client *client)
{
    char bytes[16384];
    ssize_t length;
    do {
        errno = 0;
        length = client->tls ? SSL_read(client->tls, bytes, sizeof bytes)
                             : recv(client->socket, bytes, sizeof bytes, 0);
    } while (length <= 0 && errno == EINTR);
    CHECK(length > 0 || errno != EAGAIN, "nothing came\n%s", server_log(client->server));
    if (length > 0)
        text_add_bytes(&client->received, bytes, (size_t)length);
    return length > 0;
}

static const char *unread(const struct web_client *client)
{
    return text_string(&client->received) + client->consumed;
}

static size_t unread_length(const struct web_client *client)
{
    return client->received.length - client->consumed;
}

static void receive_more(struct web_client *client)
{
    CHECK(receive(client), "closed after: %s\n%s", unread(client), server_log(client->server));
}

const char *web_request(const struct web_client *client, const char *path, const char *headers)
{
    return format("GET %s HTTP/1.1\r\nHost: %s\r\n%s\r\n", path,
                  client->tls ? WEB_HOST : client->server->address, headers);
}

const char *web_read_response(struct web_client *client)
{
    static const char label[] = "\r\nContent-Length: ";
    while (!strstr(unread(client), "\r\n\r\n"))
        receive_more(client);
    size_t length = (size_t)(strstr(unread(client), "\r\n\r\n") + 4 - unread(client));
    const char *stated = memmem(unread(client), length, label, sizeof label - 1);
    length += stated ? strtoul(stated + sizeof label - 1, NULL, 10) : 0;
    while (unread_length(client) < length)
        receive_more(client);
    const char *response = format("%.*s", (int)length, unread(client));
    client->consumed += length;
    return response;
}

const char *web_get(struct web_client *client, const char *path, const char *headers)
{
    web_send(client, web_request(client, path, headers));
    return web_read_response(client);
}

struct web_client *web_upgrade(struct web_client *client, const char *headers)
{
    expect_text(web_get(client, "/ws", format(WEB_UPGRADE "%s", headers)), "HTTP/1.1 101 ...");
    return client;
}

struct web_client *web_join(struct server *server, enum web_scheme scheme)
{
    struct web_client *client = web_upgrade(web_connect(server, scheme, NULL), "");
    expect_text(web_read_line(client), "hello inarow 1 ...");
    return client;
}

void web_send_frame(struct web_client *client, int first_byte, const void *payload, size_t length)
{
    struct text frame = {0};
    frame_write(&frame, first_byte, payload, length);
    web_send_bytes(client, keep(frame.bytes), frame.length);
}

void web_say(struct web_client *client, const char *message)
{
    web_send_frame(client, FRAME_TEXT, message, strlen(message));
}

struct frame web_read_frame(struct web_client *client)
{
    struct frame frame;
    size_t size;
    while ((size = frame_read(unread(client), unread_length(client), &frame)) == 0)
        receive_more(client);
    client->consumed += size;
    return frame;
}

const char *web_read_line(struct web_client *client)
{
    for (;;) {
        while (client->lines && *client->lines) {
            const char *line = strsep(&client->lines, "\n");
            if (line[0] != '#')
                return line;
        }
        struct frame frame = web_read_frame(client);
        if (frame.first_byte == FRAME_PING) {
            web_send_frame(client, FRAME_PONG, frame.payload, frame.length);
        } else if (frame.first_byte == FRAME_TEXT) {
            expect_text(frame.payload, "...\n");
            client->lines = format("%s", frame.payload);
        } else {
            return frame_describe(&frame);
        }
    }
}

const char *web_skip_to(struct web_client *client, const char *pattern)
{
    const char *line;
    while (!text_matches(line = web_read_line(client), pattern))
        CHECK(!text_matches(line, "close..."), "%s came before %s", line, pattern);
    return line;
}

const char *web_ask(struct web_client *client, const char *command)
{
    web_say(client, command);
    for (;;) {
        const char *line = web_read_line(client);
        if (text_matches(line, "ok ...") || text_matches(line, "err ..."))
            return line;
    }
}

const char *web_read_to_end(struct web_client *client)
{
    while (receive(client))
        continue;
    return unread(client);
}

void web_fin(struct web_client *client)
{
    shutdown(client->socket, SHUT_WR);
}
