/* A connection that speaks HTTP: one request after another, until it becomes a WebSocket. */
#pragma once

#include "server/net/service.h"

/* For service_settings.serve_http, whose context is a `struct site`. */
void http_serve(struct service *service, struct transport *transport, void *site);
