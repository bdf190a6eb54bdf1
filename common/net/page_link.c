#include "common/net/page_link.h"

#include <stdio.h>
#include <string.h>

struct page_link page_link_to(const struct address *place, bool allows_http)
{
    struct page_link link = {.is_encrypted =
                                 !allows_http || reach_of(place->host) == REACH_INTERNET};
    struct address_name name = address_name(place->host, place->port);
    if (place->port == (link.is_encrypted ? 443 : 80))
        *strrchr(name.text, ':') = '\0';
    snprintf(link.text, sizeof link.text, "http%s://%s/", link.is_encrypted ? "s" : "", name.text);
    return link;
}

struct own_addresses page_link_order(struct own_addresses own, bool wants_private)
{
    enum { IS_IPV6 = 1, IS_TOO_FAR = 2 };
    struct own_addresses ordered = {0};
    for (int drawbacks = 0; drawbacks <= IS_IPV6 + IS_TOO_FAR; drawbacks++) {
        for (int i = 0; i < own.count; i++) {
            const char *host = own.list[i].text;
            bool is_too_far = wants_private && reach_of(host) == REACH_INTERNET;
            if ((strchr(host, ':') ? IS_IPV6 : 0) + (is_too_far ? IS_TOO_FAR : 0) == drawbacks)
                ordered.list[ordered.count++] = own.list[i];
        }
    }
    return ordered;
}
