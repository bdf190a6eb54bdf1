/* Any bytes get well-formed responses, the same ones however they are chopped up. */

#include "server/web/site.h"
#include "tests/fuzz/fuzz.h"

static const struct web_file FILES[] = {
    {"/index.html", "text/html", "hash", {"the page", 8}, {"gz", 2}}, {0}};

static bool is_healthy(void *context)
{
    (void)context;
    return true;
}

/* Nothing that the client sent may end a line of the head, or the head itself. */
static void check_written(const struct response *response)
{
    struct text out = {0};
    response_write(response, &out);
    const char *end = strstr(out.bytes, "\r\n\r\n");
    require(end && strlen(out.bytes) == out.length);
    for (const char *at = out.bytes; at < end; at++)
        require((*at >= ' ' && *at <= '~') || memcmp(at, "\r\n", 2) == 0 ||
                memcmp(at - 1, "\r\n", 2) == 0);
    require(strcmp(end + 4, response->omits_body ? "" : text_string(&response->text)) == 0);
    text_free(&out);
}

/* Adds each response's status to `statuses`. Returns whether the connection goes on. */
static bool answer(struct request_reader *reader, struct backlog *input, struct site *site,
                   const struct http_peer *peer, struct text *statuses)
{
    struct http_request request;
    for (enum request_result result;
         (result = request_read(reader, input, &request)) >= REQUEST_READY;) {
        struct response response = {0};
        struct origin client;
        if (result == REQUEST_READY)
            site_respond(site, peer, &request, &response, &client);
        else
            response_refuse(&response, result);
        check_written(&response);
        if (!peer->is_encrypted && !peer->is_proxy && !site->allows_http)
            require(response.status >= STATUS_REDIRECT);
        text_addf(statuses, "%d ",
                  response.status == STATUS_TOO_MANY ? STATUS_OK : response.status);
        response_free(&response);
        if (response.closes || response.status == STATUS_SWITCHING)
            return false;
    }
    return true;
}

/* The length picks the peer and the flag, so that every seed stays a plain request. */
static struct text serve(const uint8_t *bytes, size_t length, size_t step)
{
    struct site site = {.files = FILES, .allows_http = length & 1, .is_healthy = is_healthy};
    const struct http_peer peer = {{"127.0.0.1"}, length & 2, length & 4};
    struct request_reader *reader = request_reader_new();
    struct backlog *input = &(struct backlog){0};
    struct text statuses = {0};
    for (size_t at = 0; at < length; at += step) {
        backlog_add(input, bytes + at, step < length - at ? step : length - at);
        if (!answer(reader, input, &site, &peer, &statuses))
            break;
    }
    backlog_free(input);
    request_reader_free(reader);
    return statuses;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct text whole = serve(bytes, length, length), chopped = serve(bytes, length, 7);
    require(strcmp(text_string(&whole), text_string(&chopped)) == 0);
    text_free(&whole);
    text_free(&chopped);
    return 0;
}
