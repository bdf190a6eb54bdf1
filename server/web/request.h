/* Reading the head of an HTTP/1 request as it comes. No request may have a body. */
#pragma once

#include <stdbool.h>

#include "common/base/text.h"
#include "common/tls/backlog.h"

enum { REQUEST_MAX_BYTES = 8192 };

/* The headers that are kept. */
enum header {
    HEADER_HOST,
    HEADER_ORIGIN,
    HEADER_UPGRADE,
    HEADER_WEBSOCKET_KEY,
    HEADER_WEBSOCKET_VERSION,
    HEADER_IF_NONE_MATCH,
    HEADER_ACCEPT_ENCODING,
    HEADER_FORWARDED_FOR,
    HEADER_TRANSFER_ENCODING,
    HEADER_COUNT,
};

enum method { METHOD_GET, METHOD_HEAD };

struct http_request {
    enum method method;
    const char *path;  /* from its slash, and not decoded */
    const char *query; /* after the question mark, or "" */
    /* NULL if it is absent. A repeated header's values are joined with commas. */
    const char *headers[HEADER_COUNT];
    bool keeps_alive;
    bool wants_upgrade; /* to whatever HEADER_UPGRADE names */
};

enum request_result {
    REQUEST_NONE, /* not a byte of one has come */
    REQUEST_PARTIAL,
    REQUEST_READY,
    REQUEST_NOT_HTTP, /* its first line is of some other protocol */
    REQUEST_MALFORMED,
    REQUEST_TOO_LARGE,
    REQUEST_HAS_BODY,
    REQUEST_WRONG_METHOD,
};

struct request_reader;

struct request_reader *request_reader_new(void);
void request_reader_free(struct request_reader *reader);

/*
 * Takes from `input` no further than the end of one request, whose strings last until the next
 * call. After any result beyond REQUEST_READY, the reader is of no more use.
 */
enum request_result request_read(struct request_reader *reader, struct backlog *input,
                                 struct http_request *request);

/* Whether a request's first line has come. */
bool request_has_begun(const struct request_reader *reader);

/*
 * Looks for an item in a header's list, which may be NULL, whatever its letter case. Returns what
 * follows the item, such as ";q=0, br", or NULL.
 */
const char *header_find(const char *list, const char *item);
