/* An HTTP response, before it is written. */
#pragma once

#include <stdbool.h>

#include "common/base/text.h"
#include "server/web/request.h"

enum status {
    STATUS_SWITCHING = 101,
    STATUS_OK = 200,
    STATUS_NOT_MODIFIED = 304,
    STATUS_REDIRECT = 307,
    STATUS_BAD_REQUEST = 400,
    STATUS_FORBIDDEN = 403,
    STATUS_NOT_FOUND = 404,
    STATUS_WRONG_METHOD = 405,
    STATUS_TIMEOUT = 408,
    STATUS_HAS_BODY = 413,
    STATUS_UPGRADE_REQUIRED = 426,
    STATUS_TOO_MANY = 429,
    STATUS_TOO_LARGE = 431,
    STATUS_UNAVAILABLE = 503,
};

struct bytes {
    const void *start;
    size_t length;
};

struct response {
    enum status status;
    const char *type;
    struct text headers; /* whole lines, beyond those that every response has */
    struct text text;    /* the body, unless that is `file` */
    struct bytes file;   /* memory that never changes, and so needn't be copied */
    bool closes;
    bool omits_body; /* for HEAD */
};

/* A sentence for a person, which names the cause. */
PRINTF_LIKE(3, 4)
void response_say(struct response *response, enum status status, const char *format, ...);

/* Answers what request_read() refused, or what stayed partial for too long. */
void response_refuse(struct response *response, enum request_result result);

/* Adds all but `file`, and returns as much of that as is to follow. */
struct bytes response_write(const struct response *response, struct text *out);

void response_free(struct response *response);
