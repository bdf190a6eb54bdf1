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

/* One numeric address, always spelled in the same way. IPv4 is never mapped into IPv6. */
struct ip_address {
    char text[INET6_ADDRSTRLEN];
};

struct ip_address ip_address_of(const struct sockaddr_storage *address);
bool ip_address_parse(const char *word, struct ip_address *address);
