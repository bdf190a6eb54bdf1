/* The link that opens a server's page, as invitations give it. */
#pragma once

#include <stdbool.h>

#include "common/net/interfaces.h"
#include "common/wire/address.h"

struct page_link {
    char text[sizeof "https:///" + sizeof(struct address_name)];
    bool is_encrypted;
};

/* With `allows_http`, a place that only a private network reaches gets an http:// link. */
struct page_link page_link_to(const struct address *place, bool allows_http);

/*
 * Puts the addresses that suit a link first. That is IPv4: every phone has it, and home routers
 * shut IPv6 off from outside. With `wants_private`, private addresses go before even that.
 */
struct own_addresses page_link_order(struct own_addresses own, bool wants_private);
