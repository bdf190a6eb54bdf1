#include "server/net/origin.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>

#include "common/net/interfaces.h"

static struct origin origin_of_ipv4(const void *address)
{
    struct origin origin = {""};
    inet_ntop(AF_INET, address, origin.text, sizeof origin.text);
    return origin;
}

static struct origin origin_of_ipv6(struct in6_addr address)
{
    if (IN6_IS_ADDR_V4MAPPED(&address))
        return origin_of_ipv4(address.s6_addr + 12);
    char network[INET6_ADDRSTRLEN] = "";
    memset(address.s6_addr + 8, 0, 8);
    inet_ntop(AF_INET6, &address, network, sizeof network);
    struct origin origin;
    snprintf(origin.text, sizeof origin.text, "%s/64", network);
    return origin;
}

struct origin origin_of(const struct sockaddr_storage *address)
{
    if (address->ss_family == AF_INET6)
        return origin_of_ipv6(((const struct sockaddr_in6 *)address)->sin6_addr);
    return origin_of_ipv4(&((const struct sockaddr_in *)address)->sin_addr);
}

bool origin_parse(const char *word, struct origin *origin)
{
    struct in_addr ipv4;
    if (inet_pton(AF_INET, word, &ipv4) == 1) {
        *origin = origin_of_ipv4(&ipv4);
        return true;
    }
    char bare[INET6_ADDRSTRLEN];
    word += word[0] == '[';
    size_t length = strcspn(word, "]/");
    const char *rest = word + length + (word[length] == ']');
    snprintf(bare, sizeof bare, "%.*s", (int)length, word);

    struct in6_addr ipv6;
    if ((*rest && strcmp(rest, "/64") != 0) || inet_pton(AF_INET6, bare, &ipv6) != 1)
        return false;
    *origin = origin_of_ipv6(ipv6);
    return true;
}

static struct ip_address spell_ipv6(const struct in6_addr *address)
{
    struct ip_address spelled = {""};
    if (IN6_IS_ADDR_V4MAPPED(address))
        inet_ntop(AF_INET, address->s6_addr + 12, spelled.text, sizeof spelled.text);
    else
        inet_ntop(AF_INET6, address, spelled.text, sizeof spelled.text);
    return spelled;
}

struct ip_address ip_address_of(const struct sockaddr_storage *address)
{
    if (address->ss_family == AF_INET6)
        return spell_ipv6(&((const struct sockaddr_in6 *)address)->sin6_addr);
    struct ip_address spelled = {""};
    inet_ntop(AF_INET, &((const struct sockaddr_in *)address)->sin_addr, spelled.text,
              sizeof spelled.text);
    return spelled;
}

bool ip_address_parse(const char *word, struct ip_address *address)
{
    struct in6_addr parsed;
    if (!parse_address(word, &parsed))
        return false;
    *address = spell_ipv6(&parsed);
    return true;
}
