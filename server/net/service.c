#include "server/net/service.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "server/net/listener.h"
#include "server/net/transport.h"

struct service {
    struct listener *listener;
    struct transport_group clients;
    const struct conn_handler *handler;
    void *context;
};

static void on_opened(struct transport_group *group, struct transport *transport)
{
    const struct service *service = CONTAINER_OF(group, struct service, clients);
    conn_open(transport, service->handler, service->context);
}

static void on_accepted(int fd, const struct sockaddr_storage *peer, void *context)
{
    struct service *service = context;
    struct origin origin = origin_of(peer);
    transport_accept(&service->clients, fd, &origin);
}

struct service *service_open(const struct service_settings *settings, struct address *bound,
                             struct problem *problem)
{
    struct service *service = xcalloc(1, sizeof *service);
    service->clients = (struct transport_group){
        .admission = {.max_clients = settings->max_clients,
                      .max_per_origin = settings->max_per_origin},
        .opened = on_opened,
    };
    service->listener =
        listener_open(settings->host, settings->port, on_accepted, service, bound, problem);
    if (service->listener)
        return service;
    free(service);
    return NULL;
}

void service_set_handler(struct service *service, const struct conn_handler *handler, void *context)
{
    service->handler = handler;
    service->context = context;
}

void service_set_tls(struct service *service, SSL_CTX *tls)
{
    service->clients.tls = tls;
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
    free(service);
}
