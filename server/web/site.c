#include "server/web/site.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "common/base/keyword.h"
#include "common/net/interfaces.h"
#include "common/net/percent.h"
#include "common/net/qr.h"
#include "common/wire/address.h"
#include "common/wire/unicode.h"
#include "server/loop/timer.h"
#include "server/web/upgrade.h"

/* A QR code is the one answer that costs more than a move. */
enum { QR_MAX_BYTES = 300, QR_CODES_A_SECOND = 30 };

enum { HTTP_PORT = 80 };

/* Whether `name` is this machine's, bare or as multicast DNS spells it. */
static bool is_machine_name(const char *name)
{
    char own[256] = "";
    gethostname(own, sizeof own - 1);
    size_t length = strlen(own);
    return strncasecmp(name, own, length) == 0 &&
           (!name[length] || keyword_is(name + length, ".local"));
}

/*
 * A hostile site can point its own name at a private address (DNS rebinding), and its page then
 * passes the Origin check. With TLS the certificate stops that; without, only known names are
 * served.
 */
static bool is_known_host(const struct site *site, const char *host)
{
    return is_numeric_address(host) || keyword_is(host, "localhost") || is_machine_name(host) ||
           (site->advertised_host && keyword_is(host, site->advertised_host));
}

/* Temporary, because a browser would remember a permanent one after the flags have changed. */
static void redirect(const struct address *host, const struct http_request *request,
                     struct response *response)
{
    struct text url = {0};
    text_addf(&url, "https://%s%s%s%s", address_name(host->host, host->port).text, request->path,
              request->query[0] ? "?" : "", request->query);
    text_addf(&response->headers, "Location: %s\r\n", url.bytes);
    response_say(response, STATUS_REDIRECT, "This server speaks TLS: go to %s", url.bytes);
    response->closes = true;
    text_free(&url);
}

/* Returns false, with the response made, unless the request may be served without TLS. */
static bool check_plain(const struct site *site, const struct http_peer *peer,
                        const struct address *host, const struct http_request *request,
                        struct response *response)
{
    bool is_forwarded = request->headers[HEADER_FORWARDED_FOR] != NULL;
    bool is_known = is_known_host(site, host->host);
    if (peer->is_proxy && (is_forwarded || is_known))
        return true;
    if (peer->is_proxy)
        response_say(response, STATUS_BAD_REQUEST, "The proxy must send X-Forwarded-For.");
    else if (is_forwarded)
        response_say(response, STATUS_FORBIDDEN,
                     "This came through a proxy that the server doesn't know. If it is yours, "
                     "start inarowd with --proxy %s.",
                     peer->address.text);
    else if (site->allows_http && is_known && reach_of(peer->address.text) != REACH_INTERNET)
        return true;
    else
        redirect(host, request, response);
    return false;
}

/* Only the last entry is the proxy's own; the client may have written those before it. */
static bool read_forwarded(const char *list, struct origin *client)
{
    const char *last = strrchr(list, ',') ? strrchr(list, ',') + 1 : list;
    struct address address;
    return address_parse(last + strspn(last, " \t"), 0, &address, &(struct problem){0}) &&
           origin_parse(address.host, client);
}

static bool may_draw_qr(struct site *site)
{
    int64_t second = now_ms() / 1000;
    if (second != site->qr_second)
        site->qr_count = 0;
    site->qr_second = second;
    return site->qr_count++ < QR_CODES_A_SECOND;
}

static void respond_with_qr(struct site *site, const char *query, struct response *response)
{
    struct text text = {0};
    if (!percent_decode(&text, query) || text.length == 0 || text.length > QR_MAX_BYTES ||
        unicode_check(text.bytes, text.length) != TEXT_CLEAN) {
        response_say(response, STATUS_BAD_REQUEST,
                     "Put up to %d bytes of percent-encoded text after the question mark.",
                     QR_MAX_BYTES);
    } else if (!may_draw_qr(site)) {
        text_add(&response->headers, "Retry-After: 1\r\n");
        response_say(response, STATUS_TOO_MANY, "Too many QR codes are being asked for.");
    } else {
        response->status = STATUS_OK;
        response->type = "image/svg+xml";
        qr_write_svg(&response->text, text.bytes);
    }
    text_free(&text);
}

/* A host who has opened the page as localhost needs an address that a friend can reach. */
static void respond_with_link(const struct site *site, const struct http_peer *peer,
                              const struct http_request *request, struct response *response)
{
    bool is_host =
        reach_of(peer->address.text) == REACH_MACHINE && !request->headers[HEADER_FORWARDED_FOR];
    response_say(response, STATUS_OK, "%s", is_host && site->link ? site->link : "");
}

static void route(struct site *site, const struct http_peer *peer,
                  const struct http_request *request, struct response *response)
{
    const char *path = request->path;
    if (strcmp(path, "/ws") == 0)
        upgrade_respond(request, response);
    else if (strcmp(path, "/healthz") == 0 && site->is_healthy(site->context))
        response_say(response, STATUS_OK, "ok");
    else if (strcmp(path, "/healthz") == 0)
        response_say(response, STATUS_UNAVAILABLE, "Moves can't be stored.");
    else if (strcmp(path, "/qr.svg") == 0)
        respond_with_qr(site, request->query, response);
    else if (strcmp(path, "/link.txt") == 0)
        respond_with_link(site, peer, request, response);
    else
        files_respond(site->files, request, response);
}

void site_respond(struct site *site, const struct http_peer *peer,
                  const struct http_request *request, struct response *response,
                  struct origin *client)
{
    *response = (struct response){.closes = !request->keeps_alive,
                                  .omits_body = request->method == METHOD_HEAD};
    const char *forwarded = peer->is_proxy ? request->headers[HEADER_FORWARDED_FOR] : NULL;
    struct address host;
    if (!request->headers[HEADER_HOST] ||
        !address_parse(request->headers[HEADER_HOST], HTTP_PORT, &host, &(struct problem){0}))
        response_say(response, STATUS_BAD_REQUEST, "A request needs one well-formed Host.");
    else if (!read_forwarded(forwarded ? forwarded : peer->address.text, client))
        response_say(response, STATUS_BAD_REQUEST, "X-Forwarded-For must end in an address.");
    else if (peer->is_encrypted || check_plain(site, peer, &host, request, response))
        route(site, peer, request, response);
}
