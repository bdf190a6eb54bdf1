/* The one file that knows http-parser, so that llhttp can take its place. */
#include "server/web/request.h"

#include <http_parser.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/alloc.h"
#include "common/base/keyword.h"

static const char *const HEADER_NAMES[HEADER_COUNT] = {
    [HEADER_HOST] = "host",
    [HEADER_ORIGIN] = "origin",
    [HEADER_UPGRADE] = "upgrade",
    [HEADER_WEBSOCKET_KEY] = "sec-websocket-key",
    [HEADER_WEBSOCKET_VERSION] = "sec-websocket-version",
    [HEADER_IF_NONE_MATCH] = "if-none-match",
    [HEADER_ACCEPT_ENCODING] = "accept-encoding",
    [HEADER_FORWARDED_FOR] = "x-forwarded-for",
    [HEADER_TRANSFER_ENCODING] = "transfer-encoding",
};

/* The parser is fed whole lines, so its callbacks get whole names and values. */
struct request_reader {
    http_parser parser;
    size_t length; /* of this request so far */
    int header;    /* whose value comes next, or -1 if that isn't kept */
    bool is_complete;
    struct text target;
    struct text headers[HEADER_COUNT];
};

static int on_target(http_parser *parser, const char *bytes, size_t length)
{
    struct request_reader *reader = parser->data;
    for (size_t i = 0; i < length; i++)
        if (bytes[i] <= ' ' || bytes[i] > '~')
            return -1;
    text_add_bytes(&reader->target, bytes, length);
    return 0;
}

static int on_name(http_parser *parser, const char *bytes, size_t length)
{
    struct request_reader *reader = parser->data;
    char name[32] = "";
    if (length < sizeof name)
        memcpy(name, bytes, length);
    reader->header = keyword_find(name, HEADER_NAMES, HEADER_COUNT);
    return memchr(bytes, ' ', length) ? -1 : 0;
}

static int on_value(http_parser *parser, const char *bytes, size_t length)
{
    struct request_reader *reader = parser->data;
    if (reader->header < 0)
        return 0;
    if (memchr(bytes, '\0', length))
        return -1;
    while (length > 0 && (bytes[length - 1] == ' ' || bytes[length - 1] == '\t'))
        length--;
    struct text *value = &reader->headers[reader->header];
    if (value->bytes)
        text_add_char(value, ',');
    text_add_bytes(value, bytes, length);
    return 0;
}

static int on_head_end(http_parser *parser)
{
    struct request_reader *reader = parser->data;
    reader->is_complete = true;
    return 0;
}

static void reset(struct request_reader *reader)
{
    text_free(&reader->target);
    for (enum header header = 0; header < HEADER_COUNT; header++)
        text_free(&reader->headers[header]);
    *reader = (struct request_reader){.parser.data = reader, .header = -1};
    http_parser_init(&reader->parser, HTTP_REQUEST);
}

struct request_reader *request_reader_new(void)
{
    struct request_reader *reader = xcalloc(1, sizeof *reader);
    reset(reader);
    return reader;
}

void request_reader_free(struct request_reader *reader)
{
    reset(reader);
    free(reader);
}

bool request_has_begun(const struct request_reader *reader)
{
    return reader->target.length > 0;
}

static bool is_blank(const char *line, size_t length)
{
    return length == 1 || (length == 2 && line[0] == '\r');
}

static enum request_result parse_line(struct request_reader *reader, const char *line,
                                      size_t length)
{
    static const http_parser_settings callbacks = {
        .on_url = on_target,
        .on_header_field = on_name,
        .on_header_value = on_value,
        .on_headers_complete = on_head_end,
    };
    static const char version[] = " HTTP/";
    if (!request_has_begun(reader) && !is_blank(line, length) &&
        !memmem(line, length, version, sizeof version - 1))
        return REQUEST_NOT_HTTP;
    /* Proxies disagree about a folded line and a lone CR, which is how requests get smuggled. */
    const char *carriage_return = memchr(line, '\r', length);
    if (line[0] == ' ' || line[0] == '\t' || (carriage_return && carriage_return[1] != '\n'))
        return REQUEST_MALFORMED;
    http_parser_execute(&reader->parser, &callbacks, line, length);
    if (HTTP_PARSER_ERRNO(&reader->parser) != HPE_OK)
        return REQUEST_MALFORMED;
    return reader->is_complete ? REQUEST_READY : REQUEST_PARTIAL;
}

static enum request_result finish(struct request_reader *reader, struct http_request *request)
{
    const http_parser *parser = &reader->parser;
    if (parser->http_major != 1)
        return REQUEST_MALFORMED;
    if (parser->method != HTTP_GET && parser->method != HTTP_HEAD)
        return REQUEST_WRONG_METHOD;
    if (reader->headers[HEADER_TRANSFER_ENCODING].bytes ||
        (parser->content_length != 0 && parser->content_length != ULLONG_MAX))
        return REQUEST_HAS_BODY;
    if (text_string(&reader->target)[0] != '/')
        return REQUEST_MALFORMED;

    char *query = reader->target.bytes + strcspn(reader->target.bytes, "?");
    if (*query)
        *query++ = '\0';
    *request = (struct http_request){
        .method = parser->method == HTTP_GET ? METHOD_GET : METHOD_HEAD,
        .path = reader->target.bytes,
        .query = query,
        .keeps_alive = parser->http_minor > 0 && http_should_keep_alive(parser),
        .wants_upgrade = parser->http_minor > 0 && parser->upgrade,
    };
    for (enum header header = 0; header < HEADER_COUNT; header++)
        request->headers[header] = reader->headers[header].bytes;
    return REQUEST_READY;
}

enum request_result request_read(struct request_reader *reader, struct backlog *input,
                                 struct http_request *request)
{
    if (reader->is_complete)
        reset(reader);
    for (;;) {
        size_t whole = backlog_first_line(input);
        size_t length = whole ? whole : input->length;
        if (reader->length + length > REQUEST_MAX_BYTES)
            return REQUEST_TOO_LARGE;
        if (!whole)
            return reader->length + length > 0 ? REQUEST_PARTIAL : REQUEST_NONE;

        enum request_result result = parse_line(reader, backlog_bytes(input), length);
        backlog_drop(input, length);
        reader->length += length;
        if (result != REQUEST_PARTIAL)
            return result == REQUEST_READY ? finish(reader, request) : result;
    }
}

const char *header_find(const char *list, const char *item)
{
    size_t length = strlen(item);
    for (const char *at = list; at && *at; at += strcspn(at, ",")) {
        at += strspn(at, ", \t");
        if (strncasecmp(at, item, length) == 0 && strchr(",; \t", at[length]))
            return at + length;
    }
    return NULL;
}
