#include "common/wire/address.h"

#include <stdio.h>
#include <string.h>

#include "common/base/number.h"
#include "common/wire/unicode.h"

#define HOST_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:%"

bool address_parse(const char *word, uint16_t default_port, struct address *address,
                   struct problem *problem)
{
    bool bracketed = word[0] == '[';
    const char *host = word + bracketed;
    size_t length = strspn(host, HOST_CHARACTERS);
    const char *colon = strchr(host, ':');
    if (!bracketed && colon && colon == strrchr(host, ':') && colon < host + length)
        length = (size_t)(colon - host);

    const char *rest = host + length;
    bool closed = !bracketed || *rest == ']';
    rest += bracketed && closed;
    if (!closed || length == 0 || length >= sizeof address->host || (*rest && *rest != ':'))
        return problem_set(problem, "\"%s\" is no address; write HOST, HOST:PORT or [IPV6]:PORT",
                           excerpt(word).text);
    int64_t port = default_port;
    if (*rest && !number_parse(rest + 1, 0, UINT16_MAX, &port))
        return problem_set(problem, "\"%s\" is no port; ports run from 1 to 65535",
                           excerpt(rest + 1).text);
    memcpy(address->host, host, length);
    address->host[length] = '\0';
    address->port = (uint16_t)port;
    return true;
}

struct address_name address_name(const char *host, uint16_t port)
{
    struct address_name name;
    snprintf(name.text, sizeof name.text, strchr(host, ':') ? "[%s]:%u" : "%s:%u", host, port);
    return name;
}
