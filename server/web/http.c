#include "server/web/http.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "server/loop/log.h"
#include "server/loop/timer.h"
#include "server/net/transport.h"
#include "server/web/site.h"

/* For a whole request, from the handshake or from the last response. */
enum { REQUEST_MS = 10000 };

struct http {
    struct service *service;
    struct site *site;
    struct transport *transport;
    struct http_peer peer;
    struct request_reader *reader;
    enum request_result progress;
    bool has_spoken_http;
    struct later work;
    struct timer timer;
};

static void http_free(void *context)
{
    struct http *http = context;
    later_cancel(&http->work);
    timer_stop(&http->timer);
    request_reader_free(http->reader);
    free(http);
}

static void finish(struct http *http)
{
    timer_stop(&http->timer);
    transport_finish(http->transport);
}

/* Frees the response's parts. */
static void send_response(struct http *http, struct response *response)
{
    struct text head = {0};
    struct bytes file = response_write(response, &head);
    transport_send(http->transport, head.bytes, head.length, PHASE_OUTPUT);
    if (file.length > 0)
        transport_send_static(http->transport, file.start, file.length);
    text_free(&head);
    response_free(response);
    if (response->closes)
        finish(http);
}

static void refuse_request(struct http *http, enum request_result result)
{
    /* Someone typing at plain netcat or telnet is told what to use instead. */
    bool is_typed = result == REQUEST_NOT_HTTP || result == REQUEST_PARTIAL;
    if (is_typed && !http->peer.is_encrypted && !http->has_spoken_http &&
        !request_has_begun(http->reader)) {
        transport_send(http->transport, NEEDS_TLS_LINE, strlen(NEEDS_TLS_LINE), PHASE_OUTPUT);
        finish(http);
        return;
    }
    struct response response = {0};
    response_refuse(&response, result);
    log_debug("refused a request from %s: %d", http->peer.address.text, response.status);
    send_response(http, &response);
}

/*
 * A socket is let through to get the refusal as a line, since a page can't read a failed upgrade.
 */
static void apply_limits(const struct http *http, struct response *response)
{
    const char *refusal = transport_slot(http->transport)->refusal;
    if (response->status == STATUS_SWITCHING)
        return;
    /* Each browser would keep six connections idle, and a class shares one address. */
    response->closes |= transport_is_crowded(http->transport);
    if (!refusal)
        return;
    response_free(response);
    *response = (struct response){.closes = true, .omits_body = response->omits_body};
    response_say(response, STATUS_UNAVAILABLE, "%s", refusal);
}

static void answer(struct http *http, const struct http_request *request)
{
    struct response response;
    struct origin client;
    site_respond(http->site, &http->peer, request, &response, &client);
    apply_limits(http, &response);
    if (strcmp(request->path, "/ws") == 0 && response.status >= STATUS_BAD_REQUEST)
        log_info("refused a socket from %s: %.*s", http->peer.address.text,
                 (int)response.text.length - 1, response.text.bytes);
    http->has_spoken_http = true;
    timer_set(&http->timer, now_ms() + REQUEST_MS);
    send_response(http, &response);

    if (response.status == STATUS_SWITCHING) {
        service_open_websocket(http->service, http->transport, &client);
        http_free(http);
    } else {
        later_schedule(&http->work, PHASE_BACKGROUND);
    }
}

/* One request at a time, in the background, so that no game waits for a page. */
static void work(struct later *later)
{
    struct http *http = CONTAINER_OF(later, struct http, work);
    if (!transport_is_open(http->transport) || transport_is_congested(http->transport))
        return;
    struct inbox *inbox = transport_inbox(http->transport);
    struct http_request request;
    http->progress = request_read(http->reader, &inbox->bytes, &request);
    transport_pace(http->transport, inbox);
    if (http->progress == REQUEST_READY)
        answer(http, &request);
    else if (http->progress == REQUEST_NONE && inbox->end != INPUT_OPEN)
        finish(http);
    else if (http->progress > REQUEST_READY || inbox->end != INPUT_OPEN)
        refuse_request(http, http->progress);
}

static void wake(void *context)
{
    struct http *http = context;
    later_schedule(&http->work, PHASE_BACKGROUND);
}

static void on_timeout(struct timer *timer)
{
    struct http *http = CONTAINER_OF(timer, struct http, timer);
    if (http->progress == REQUEST_PARTIAL)
        refuse_request(http, http->progress);
    else
        finish(http);
}

void http_serve(struct service *service, struct transport *transport, void *site)
{
    static const struct transport_handler events = {
        .received = wake, .drained = wake, .closed = http_free, .is_background = true};
    struct http *http = xcalloc(1, sizeof *http);
    *http = (struct http){
        .service = service,
        .site = site,
        .transport = transport,
        .peer = {transport_address(transport), transport_is_encrypted(transport),
                 transport_slot(transport)->is_proxy},
        .reader = request_reader_new(),
        .work.run = work,
        .timer.fire = on_timeout,
    };
    transport_set_handler(transport, &events, http);
    timer_set(&http->timer, now_ms() + REQUEST_MS);
}
