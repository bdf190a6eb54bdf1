/* The request that opens a WebSocket (RFC 6455, section 4). */
#pragma once

#include "server/web/response.h"

/* Answers with STATUS_SWITCHING, or says why not. The request has a valid Host. */
void upgrade_respond(const struct http_request *request, struct response *response);
