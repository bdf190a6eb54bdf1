/* The link that opens a server's page, as invitations give it. */
#pragma once

#include <stdbool.h>

#include "common/wire/address.h"

struct page_link {
    char text[sizeof "https:///" + sizeof(struct address_name)];
    bool is_encrypted;
};

/* With `allows_http`, a place that only a private network reaches gets an http:// link. */
struct page_link page_link_to(const struct address *place, bool allows_http);
