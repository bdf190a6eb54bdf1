#include "common/net/page_link.h"

#include <stdio.h>
#include <string.h>

#include "common/net/interfaces.h"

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
