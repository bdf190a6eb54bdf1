/* What each HTTP request is answered with, and who may ask without TLS. It has no socket. */
#pragma once

#include <stdint.h>

#include "server/net/origin.h"
#include "server/web/files.h"

struct site {
    const struct web_file *files;
    bool allows_http;
    const char *advertised_host; /* or NULL */
    const char *link;            /* the invitation's, or NULL */
    bool (*is_healthy)(void *context);
    void *context;

    /* Its own. */
    int64_t qr_second;
    int qr_count;
};

/* The other end of the socket. */
struct http_peer {
    struct ip_address address;
    bool is_encrypted;
    bool is_proxy;
};

/* With STATUS_SWITCHING, *client is whom the socket is for: the peer, or whom a proxy named. */
void site_respond(struct site *site, const struct http_peer *peer,
                  const struct http_request *request, struct response *response,
                  struct origin *client);
