/* HOST[:PORT], with an IPv6 address in brackets when it has a port. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/problem.h"

struct address {
    char host[256]; /* without brackets */
    uint16_t port;
};

struct address_name {
    char text[256 + sizeof "[]:65535"];
};

/* Port 0 is accepted, as listeners use it to ask for a free one. */
bool address_parse(const char *word, uint16_t default_port, struct address *address,
                   struct problem *problem);

/* Always with the port. */
struct address_name address_name(const char *host, uint16_t port);
