/* Where a client comes from, as limits and bans see it: an IPv4 address, or an IPv6 /64. */
#pragma once

#include <netinet/in.h>
#include <stdbool.h>
#include <sys/socket.h>

struct origin {
    char text[INET6_ADDRSTRLEN + sizeof "/64"];
};

struct origin origin_of(const struct sockaddr_storage *address);

/* Reads a numeric address, or an origin as it is written. */
bool origin_parse(const char *word, struct origin *origin);
