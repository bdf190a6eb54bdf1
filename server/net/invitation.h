/*
 * What the host reads at start-up: the commands and the link to give players, and where each works.
 */
#pragma once

#include "common/base/text.h"
#include "common/net/interfaces.h"
#include "common/wire/address.h"
#include "server/net/certificate.h"

struct invitation {
    const char *listen_host; /* the numeric address bound, or NULL for every address */
    uint16_t port;
    const struct address *advertised; /* or NULL; its port 0 means the forwarded one, or `port` */
    const struct address *forwarded;  /* the router's outer end, or NULL */
    bool has_asked_router;
    const struct certificate *certificate;
    const char *cert_file; /* the path that netcat users need */
    bool has_page;
    bool allows_http;
    const char *link; /* the page's address behind a proxy, or NULL */
    bool draws_qr;
};

/*
 * Returns the page's link for the caller to free, or NULL if it gave none that a friend could use.
 */
char *invitation_write(struct text *out, const struct invitation *invitation);

/* The same, for a machine with these addresses. */
char *invitation_write_for(struct text *out, const struct invitation *invitation,
                           const struct own_addresses *own);
