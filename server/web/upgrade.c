#include "server/web/upgrade.h"

#include <openssl/evp.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/base/keyword.h"
#include "common/wire/address.h"
#include "common/wire/unicode.h"

#define BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
#define KEY_SUFFIX "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"

/* Sixteen bytes in base64. */
enum { KEY_LENGTH = 24 };

/* A browser lets any site's page open a socket to us, but says in Origin which site that is. */
static bool is_same_origin(const char *origin, const char *host)
{
    bool is_https = strncasecmp(origin, "https://", strlen("https://")) == 0;
    if (!is_https && strncasecmp(origin, "http://", strlen("http://")) != 0)
        return false;
    uint16_t usual_port = is_https ? 443 : 80;
    struct address page, server;
    struct problem unused;
    return address_parse(strstr(origin, "//") + 2, usual_port, &page, &unused) &&
           address_parse(host, usual_port, &server, &unused) && page.port == server.port &&
           keyword_is(page.host, server.host);
}

static bool is_valid_key(const char *key)
{
    return key && strspn(key, BASE64_DIGITS) == KEY_LENGTH - 2 &&
           strcmp(key + KEY_LENGTH - 2, "==") == 0;
}

/* It names no extension, and so declines compression. */
static void accept_key(const char *key, struct response *response)
{
    char joined[KEY_LENGTH + sizeof KEY_SUFFIX];
    snprintf(joined, sizeof joined, "%s" KEY_SUFFIX, key);
    unsigned char digest[SHA_DIGEST_LENGTH], proof[2 * SHA_DIGEST_LENGTH];
    SHA1((const unsigned char *)joined, strlen(joined), digest);
    EVP_EncodeBlock(proof, digest, sizeof digest);
    response->status = STATUS_SWITCHING;
    response->closes = false;
    text_addf(&response->headers,
              "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n", proof);
}

void upgrade_respond(const struct http_request *request, struct response *response)
{
    const char *const *headers = request->headers;
    const char *version = headers[HEADER_WEBSOCKET_VERSION];
    if (request->method != METHOD_GET || !request->wants_upgrade ||
        !header_find(headers[HEADER_UPGRADE], "websocket") || !version ||
        strcmp(version, "13") != 0) {
        text_add(&response->headers,
                 "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n");
        response_say(response, STATUS_UPGRADE_REQUIRED,
                     "This is a WebSocket, of version 13. A proxy must speak HTTP/1.1, and pass on "
                     "Upgrade and Connection.");
    } else if (!is_valid_key(headers[HEADER_WEBSOCKET_KEY])) {
        response_say(response, STATUS_BAD_REQUEST, "Sec-WebSocket-Key is missing or malformed.");
    } else if (headers[HEADER_ORIGIN] &&
               !is_same_origin(headers[HEADER_ORIGIN], headers[HEADER_HOST])) {
        response_say(response, STATUS_FORBIDDEN,
                     "A page from %s may not open a socket to %s. A proxy must pass on Host "
                     "unchanged.",
                     excerpt(headers[HEADER_ORIGIN]).text, excerpt(headers[HEADER_HOST]).text);
    } else {
        accept_key(headers[HEADER_WEBSOCKET_KEY], response);
    }
}
