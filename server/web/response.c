#include "server/web/response.h"

#include <time.h>

/* The page runs only its own scripts, talks only to this server, and can't be framed. */
static const char SECURITY_HEADERS[] =
    "Content-Security-Policy: default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; "
    "style-src 'self'; img-src 'self' data: blob:; connect-src 'self'; worker-src 'self'; "
    "manifest-src 'self'; font-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "Referrer-Policy: same-origin\r\n";

static const char *reason_for(enum status status)
{
    switch (status) {
    case STATUS_SWITCHING:
        return "Switching Protocols";
    case STATUS_OK:
        return "OK";
    case STATUS_NOT_MODIFIED:
        return "Not Modified";
    case STATUS_REDIRECT:
        return "Temporary Redirect";
    case STATUS_BAD_REQUEST:
        return "Bad Request";
    case STATUS_FORBIDDEN:
        return "Forbidden";
    case STATUS_NOT_FOUND:
        return "Not Found";
    case STATUS_WRONG_METHOD:
        return "Method Not Allowed";
    case STATUS_TIMEOUT:
        return "Request Timeout";
    case STATUS_HAS_BODY:
        return "Content Too Large";
    case STATUS_UPGRADE_REQUIRED:
        return "Upgrade Required";
    case STATUS_TOO_MANY:
        return "Too Many Requests";
    case STATUS_TOO_LARGE:
        return "Request Header Fields Too Large";
    case STATUS_UNAVAILABLE:
        return "Service Unavailable";
    }
    return "";
}

void response_say(struct response *response, enum status status, const char *format, ...)
{
    response->status = status;
    response->type = "text/plain; charset=utf-8";
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&response->text, format, arguments);
    va_end(arguments);
    text_add_char(&response->text, '\n');
}

void response_refuse(struct response *response, enum request_result result)
{
    response->closes = true;
    if (result == REQUEST_PARTIAL) {
        response_say(response, STATUS_TIMEOUT, "The request took too long to arrive.");
    } else if (result == REQUEST_TOO_LARGE) {
        response_say(response, STATUS_TOO_LARGE, "A request may have %d bytes.", REQUEST_MAX_BYTES);
    } else if (result == REQUEST_HAS_BODY) {
        response_say(response, STATUS_HAS_BODY, "A request may have no body.");
    } else if (result == REQUEST_WRONG_METHOD) {
        text_add(&response->headers, "Allow: GET, HEAD\r\n");
        response_say(response, STATUS_WRONG_METHOD, "Only GET and HEAD are served.");
    } else {
        response_say(response, STATUS_BAD_REQUEST, "That is no well-formed HTTP/1 request.");
    }
}

/* The server never leaves the C locale, so the names of days and months are HTTP's. */
static void write_date(struct text *out)
{
    char line[48];
    struct tm utc;
    gmtime_r(&(time_t){time(NULL)}, &utc);
    text_add_bytes(out, line, strftime(line, sizeof line, "Date: %a, %d %b %Y %T GMT\r\n", &utc));
}

struct bytes response_write(const struct response *response, struct text *out)
{
    enum status status = response->status;
    text_addf(out, "HTTP/1.1 %d %s\r\n%s", status, reason_for(status),
              text_string(&response->headers));
    if (status != STATUS_SWITCHING) {
        write_date(out);
        /* A browser keeps a file, but asks by its ETag before each use. */
        text_addf(out, "Cache-Control: no-cache\r\n%s%s", SECURITY_HEADERS,
                  response->closes ? "Connection: close\r\n" : "");
    }
    bool has_body = status != STATUS_SWITCHING && status != STATUS_NOT_MODIFIED;
    if (has_body)
        text_addf(out, "Content-Type: %s\r\nContent-Length: %zu\r\n", response->type,
                  response->text.length + response->file.length);
    text_add(out, "\r\n");
    if (!has_body || response->omits_body)
        return (struct bytes){0};
    text_add(out, text_string(&response->text));
    return response->file;
}

void response_free(struct response *response)
{
    text_free(&response->headers);
    text_free(&response->text);
}
