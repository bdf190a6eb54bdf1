/* Requests in, responses out, with no socket. The addresses here are only text. */
#include <string.h>
#include <unistd.h>

#include "server/web/site.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"

SUITE(site);

static const struct web_file FILES[] = {
    {"/index.html", "text/html", "h1", {"<p>the page", 11}, {"GZ", 2}},
    {"/a/b.png", "image/png", "h2", {"PNG", 3}, {"longer", 6}},
    {0},
};

static bool is_healthy = true;

static bool check_health(void *context)
{
    (void)context;
    return is_healthy;
}

static struct site site = {.files = FILES, .is_healthy = check_health};
static struct http_peer peer = {{"203.0.113.5"}, .is_encrypted = true};
static struct origin client;

static const char *answer_in_steps(const char *bytes, size_t step)
{
    struct request_reader *reader = request_reader_new();
    struct backlog *input = &(struct backlog){0};
    struct http_request request;
    enum request_result result = REQUEST_NONE;
    for (size_t at = 0, length = strlen(bytes); at < length && result < REQUEST_READY; at += step) {
        backlog_add(input, bytes + at, strnlen(bytes + at, step));
        result = request_read(reader, input, &request);
    }
    struct response response = {0};
    if (result == REQUEST_READY)
        site_respond(&site, &peer, &request, &response, &client);
    else
        response_refuse(&response, result);
    struct text out = {0};
    struct bytes file = response_write(&response, &out);
    if (file.length)
        text_add_bytes(&out, file.start, file.length);
    response_free(&response);
    backlog_free(input);
    request_reader_free(reader);
    return keep(out.bytes);
}

/* However it is chopped up, the status is the same. */
static const char *answer(const char *request)
{
    set_context(request);
    const char *whole = answer_in_steps(request, strlen(request));
    expect_text(answer_in_steps(request, 1), format("%.12s...", whole));
    return whole;
}

static const char *get_from(const char *host, const char *path, const char *headers)
{
    return answer(format("GET %s HTTP/1.1\r\nHost: %s\r\n%s\r\n", path, host, headers));
}

static const char *get(const char *path, const char *headers)
{
    return get_from("club.example.org:7335", path, headers);
}

#define expect_code(response, code) expect_text(response, format("HTTP/1.1 %d ...", code))

#define UPGRADE "Upgrade: WebSocket\r\nConnection: keep-alive, Upgrade\r\n"
#define KEY "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n"
#define VERSION "Sec-WebSocket-Version: 13\r\n"
#define SOCKET UPGRADE KEY VERSION

Test(site, a_file_is_gzipped_for_whoever_accepts_that_and_only_if_it_helps)
{
    static const char *const takers[] = {"gzip", "br, GZIP", "gzip;q=0.5",
                                         "br\r\nAccept-Encoding: gzip"};
    for (size_t i = 0; i < COUNT_OF(takers); i++)
        expect_text(get("/", format("Accept-Encoding: %s\r\n", takers[i])),
                    "...Vary: Accept-Encoding\r\nContent-Encoding: gzip\r\n...Length: 2\r\n\r\nGZ");
    static const char *const others[] = {"", "identity", "gzip;q=0", "gzip ; q=0.0, br", "gzipped"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        expect_text(get("/?from=chat", format("Accept-Encoding: %s\r\n", others[i])),
                    "...text/html\r\nContent-Length: 11\r\n\r\n<p>the page");
    expect_text(get("/a/b.png", "Accept-Encoding: gzip\r\n"), "...image/png...\r\n\r\nPNG");
    expect_text(answer("HEAD / HTTP/1.1\r\nHost: h\r\n\r\n"), "...Length: 11\r\n\r\n");
}

Test(site, each_encoding_has_its_own_etag)
{
    expect_text(get("/", ""), "...ETag: \"h1\"\r\n...Cache-Control: no-cache\r\n...");
    const char *unchanged = get("/", "If-None-Match: \"old\", W/\"h1\"\r\n");
    expect_text(unchanged, "HTTP/1.1 304 ...ETag: \"h1\"...\r\n\r\n");
    CHECK(!strstr(unchanged, "Content-Length"));
    expect_code(get("/", "If-None-Match: \"h1\"\r\nAccept-Encoding: gzip\r\n"), 200);
    expect_code(get("/", "If-None-Match: \"h1-gzip\"\r\nAccept-Encoding: gzip\r\n"), 304);
    expect_code(get("/a/b.png", "If-None-Match: \"h1\"\r\n"), 200);
}

Test(site, only_the_listed_paths_exist_and_every_answer_has_the_policy)
{
    static const char *const paths[] = {"/a/",      "/a/../index.html", "//index.html",
                                        "/key.pem", "/%69ndex.html",    "/ws/"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        expect_text(get(paths[i], ""), "HTTP/1.1 404 ...Policy: default-src 'none'...nosniff...");
    const char *page = get("/", "");
    expect_text(page, "...script-src 'self' 'wasm-unsafe-eval';...frame-ancestors 'none'...");
    CHECK(!strstr(page, "unsafe-inline") && !strstr(page, "Cookie") && !strstr(page, "close"));
    expect_text(get("/", "Connection: close\r\n"), "...Connection: close...");
    expect_text(answer("\r\nGET / HTTP/1.0\nHost: h\n\n"), "HTTP/1.1 200 ...Connection: close...");
}

Test(site, a_malformed_request_is_refused)
{
    static const struct {
        const char *request;
        int code;
    } cases[] = {
        {"GET / HTTP/1.1\r\n\r\n", 400},
        {"GET / HTTP/1.1\r\nHost:\r\n\r\n", 400},
        {"GET / HTTP/1.1\r\nHost: a\r\nHost: a\r\n\r\n", 400},
        {"GET / HTTP/1.1\r\nHost : a\r\n\r\n", 400},
        {"GET / HTTP/1.1\r\nHost: a/b\r\n\r\n", 400},
        {"GET / HTTP/1.1\r\nHost: a\r\nX: 1\r\n folded\r\n\r\n", 400},
        {"GET / HTTP/1.1\r\nHost: a\r\nX: 1\rY: 2\r\n\r\n", 400},
        {"GET / HTTP/1.1\r\nHost: a\r\nno colon\r\n\r\n", 400},
        {"GET /\r\n", 400},
        {"GET / HTTP/0.9\r\nHost: a\r\n\r\n", 400},
        {"GET / HTTP/2.0\r\nHost: a\r\n\r\n", 400},
        {"PRI * HTTP/2.0\r\n", 400},
        {"GET http://a/ HTTP/1.1\r\nHost: a\r\n\r\n", 400},
        {"GET /\xe4 HTTP/1.1\r\nHost: a\r\n\r\n", 400},
        {"GET / HTTP/1.1\r\nHost: a\r\nContent-Length: -1\r\n\r\n", 400},
        {"GET / HTTP/1.1\r\nHost: a\r\nContent-Length: 5\r\n\r\n", 413},
        {"GET / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n", 413},
        {"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 5\r\n\r\n", 405},
        {"CONNECT a:25 HTTP/1.1\r\nHost: a\r\n\r\n", 405},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_code(answer(cases[i].request), cases[i].code);
    expect_code(get("/", "Content-Length: 0\r\n"), 200);
    expect_code(get("/", format("Cookie: %08000d\r\n", 0)), 200);
    expect_code(get("/", format("A: %05000d\r\nB: %05000d\r\n", 0, 0)), 431);
    expect_code(answer(format("GET /%09000d", 0)), 431);
}

Test(site, the_upgrade_is_that_of_rfc_6455_without_compression)
{
    expect_same_text(get("/ws", SOCKET "Sec-WebSocket-Extensions: permessage-deflate\r\n"),
                     "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade"
                     "\r\nSec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n\r\n");
    expect_code(get("/ws", KEY VERSION), 426);
    expect_code(get("/ws", "Upgrade: h2c\r\nConnection: Upgrade\r\n" KEY VERSION), 426);
    expect_code(get("/", "Upgrade: h2c\r\nConnection: Upgrade\r\n"), 200);
    expect_text(get("/ws", UPGRADE KEY "Sec-WebSocket-Version: 8\r\n"),
                "HTTP/1.1 426 ...Sec-WebSocket-Version: 13\r\n...");
    expect_code(answer("GET /ws HTTP/1.0\r\nHost: h\r\n" SOCKET "\r\n"), 426);
    expect_code(get("/ws", UPGRADE VERSION), 400);
    expect_code(get("/ws", UPGRADE VERSION "Sec-WebSocket-Key: c2hvcnQ=\r\n"), 400);
    expect_code(get("/ws", SOCKET KEY), 400);
}

Test(site, only_its_own_page_may_open_a_socket)
{
    static const struct {
        const char *host, *origin;
        int code;
    } cases[] = {
        {"club.example.org:7335", "https://CLUB.example.org:7335", 101},
        {"club.example.org:443", "https://club.example.org", 101},
        {"club.example.org", "https://club.example.org", 101},
        {"[fd00::5]:7335", "http://[fd00::5]:7335", 101},
        {"club.example.org:7335", "https://club.example.org", 403},
        {"club.example.org", "https://club.example.org.evil.example", 403},
        {"club.example.org", "https://club.example.org@evil.example", 403},
        {"club.example.org", "null", 403},
        {"club.example.org", "", 403},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_code(
            get_from(cases[i].host, "/ws", format(SOCKET "Origin: %s\r\n", cases[i].origin)),
            cases[i].code);
}

Test(site, plain_http_needs_the_flag_a_private_peer_and_a_known_name)
{
    peer = (struct http_peer){.address = {"192.168.1.9"}};
    expect_text(get_from("192.168.1.5:7335", "/a?b", ""),
                "HTTP/1.1 307 ...Location: https://192.168.1.5:7335/a?b\r\n...");
    expect_text(get_from("[::1]", "/ws", SOCKET), "...Location: https://[::1]:80/ws\r\n...");

    site.allows_http = true;
    site.advertised_host = "den.lan";
    char machine[256] = "";
    gethostname(machine, sizeof machine - 1);
    const char *const known[] = {"192.168.1.5:7335", "localhost", "DEN.lan:7335",
                                 format("%s.local", machine)};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        expect_code(get_from(known[i], "/ws", SOCKET), 101);
    expect_code(get_from("rebound.example", "/ws", SOCKET "Origin: http://rebound.example\r\n"),
                307);
    expect_text(get_from("localhost", "/", "X-Forwarded-For: 203.0.113.7\r\n"),
                "HTTP/1.1 403 ...--proxy 192.168.1.9.\n");
    peer = (struct http_peer){.address = {"203.0.113.7"}};
    expect_code(get_from("192.168.1.5:7335", "/", ""), 307);
}

Test(site, only_a_proxy_is_believed_and_only_its_own_entry)
{
    static const struct {
        const char *list, *client;
    } cases[] = {
        {"198.51.100.7", "198.51.100.7"},
        {"10.0.0.1, forged,\t198.51.100.7 ", "198.51.100.7"},
        {"10.0.0.1\r\nX-Forwarded-For: 198.51.100.7:4711", "198.51.100.7"},
        {"::ffff:198.51.100.7", "198.51.100.7"},
        {"[2001:db8::7]:4711", "2001:db8::/64"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *headers = format(SOCKET "X-Forwarded-For: %s\r\n", cases[i].list);
        peer = (struct http_peer){{"127.0.0.1"}, .is_proxy = true};
        expect_code(get("/ws", headers), 101);
        expect_text(client.text, cases[i].client);
        peer = (struct http_peer){{"127.0.0.1"}, .is_encrypted = true};
        expect_code(get("/ws", headers), 101);
        expect_text(client.text, "127.0.0.1");
    }
    peer = (struct http_peer){{"127.0.0.1"}, .is_proxy = true};
    expect_code(get("/ws", SOCKET "X-Forwarded-For: 198.51.100.7, unknown\r\n"), 400);
    expect_text(get("/ws", SOCKET), "HTTP/1.1 400 ...must send X-Forwarded-For.\n");
    expect_code(get_from("localhost:7335", "/healthz", ""), 200);
    is_healthy = false;
    expect_code(get_from("localhost:7335", "/healthz", ""), 503);
}

Test(site, only_the_host_is_told_the_invitations_link)
{
    site.link = "https://192.168.1.5:7335/";
    expect_text(get("/link.txt", ""), "...\r\n\r\n\n");
    peer.address = (struct ip_address){"::1"};
    expect_text(get("/link.txt", ""), "...\r\n\r\nhttps://192.168.1.5:7335/\n");
    expect_text(get("/link.txt", "X-Forwarded-For: 198.51.100.7\r\n"), "...\r\n\r\n\n");
}

Test(site, qr_codes_are_bounded_in_size_and_in_number)
{
    static const char *const bad[] = {"", "%", "%4", "%zz", "%00", "%ff"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        expect_code(get(format("/qr.svg?%s", bad[i]), ""), 400);
    expect_code(get(format("/qr.svg?%0301d", 0), ""), 400);
    for (int i = 0; i < 15; i++) /* each asks twice, and the clock stands still */
        expect_text(get("/qr.svg?%3Cscript%3E", ""), "...image/svg+xml...<svg ...</svg>\n");
    expect_code(get("/qr.svg?a", ""), 429);
}
