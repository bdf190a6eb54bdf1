#include "server/net/service.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "server/net/listener.h"
#include "server/net/transport.h"

struct service {
    struct service_settings settings;
    struct listener *listener;
    struct transport_group clients;
    const struct conn_handler *handler;
    void *context;
};

static void open_conn(const struct service *service, struct transport *transport,
                      enum framing framing, const struct origin *client)
{
    bool is_proxy = transport_slot(transport)->is_proxy;
    if (is_proxy)
        transport_reassign(transport, client);
    conn_open(transport, framing, is_proxy || transport_is_encrypted(transport), service->handler,
              service->context);
}

static void on_opened(struct transport_group *group, struct transport *transport)
{
    struct service *service = CONTAINER_OF(group, struct service, clients);
    if (transport_speaks_http(transport)) {
        service->settings.serve_http(service, transport, service->settings.http_context);
        return;
    }
    /* A line client on a proxy's machine speaks for itself. */
    struct origin own = {""};
    snprintf(own.text, sizeof own.text, "%s", slot_origin(transport_slot(transport)));
    open_conn(service, transport, FRAMING_LINES, &own);
}

void service_open_websocket(struct service *service, struct transport *transport,
                            const struct origin *client)
{
    open_conn(service, transport, FRAMING_WEBSOCKET, client);
}

static void on_accepted(int fd, const struct sockaddr_storage *peer, void *context)
{
    struct service *service = context;
    transport_accept(&service->clients, fd, peer);
}

struct service *service_open(const struct service_settings *settings, struct address *bound,
                             struct problem *problem)
{
    struct service *service = xcalloc(1, sizeof *service);
    service->settings = *settings;
    service->clients = (struct transport_group){
        .admission = {.max_clients = settings->max_clients,
                      .max_per_origin = settings->max_per_origin,
                      .proxies = settings->proxies},
        .opened = on_opened,
    };
    service->listener =
        listener_open(settings->host, settings->port, on_accepted, service, bound, problem);
    if (!service->listener) {
        free(service);
        return NULL;
    }
    service->clients.handshaker = handshaker_new(settings->serve_http != NULL);
    return service;
}

void service_set_handler(struct service *service, const struct conn_handler *handler, void *context)
{
    service->handler = handler;
    service->context = context;
}

/*
 * The server speaks first in the line protocol, so it can't wait to see a request. Browsers offer
 * http/1.1 in the handshake (ALPN), and line clients offer nothing. No offer fails the handshake.
 */
static int choose_protocol(SSL *ssl, const unsigned char **chosen, unsigned char *chosen_length,
                           const unsigned char *offered, unsigned offered_length, void *context)
{
    (void)ssl, (void)context;
    static const unsigned char ours[] = "\x08http/1.1";
    unsigned char *match;
    if (SSL_select_next_proto(&match, chosen_length, ours, sizeof ours - 1, offered,
                              offered_length) != OPENSSL_NPN_NEGOTIATED)
        return SSL_TLSEXT_ERR_NOACK;
    *chosen = match;
    return SSL_TLSEXT_ERR_OK;
}

void service_set_tls(struct service *service, SSL_CTX *tls)
{
    service->clients.tls = tls;
    if (service->settings.serve_http)
        SSL_CTX_set_alpn_select_cb(tls, choose_protocol, NULL);
}

void service_stop_accepting(struct service *service)
{
    listener_close(service->listener);
    service->listener = NULL;
    transport_drop_group(&service->clients, false);
}

void service_drop_all(struct service *service)
{
    transport_drop_group(&service->clients, true);
}

bool service_has_clients(const struct service *service)
{
    return service->clients.list != NULL;
}

void service_free(struct service *service)
{
    if (service)
        handshaker_free(service->clients.handshaker);
    free(service);
}
