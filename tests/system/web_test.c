/* The page's files and the rest of HTTP, on the game's port. */
#include <stdlib.h>
#include <string.h>

#include "common/base/monotonic.h"
#include "tests/support/system.h"
#include "tests/support/terminal.h"
#include "tests/system/stage.h"
#include "tests/system/web_client.h"

SYSTEM_SUITE(web);

#define CURL "curl --silent --show-error --insecure --noproxy '*'"

Test(web, each_embedded_file_comes_whole_with_and_without_gzip)
{
    char *files = read_file("build/web-files.txt", NULL);
    struct server *server = server_start("--allow-http");
    for (const char *file; (file = strsep(&files, " \n"));) {
        if (!file[0])
            continue;
        const char *url = format("%s/%s", server->address, strstr(file, "web/") + strlen("web/"));
        expect_status(
            run(NULL, CURL " --compressed https://%s | cmp - %s && " CURL " http://%s | cmp - %s",
                url, file, url, file),
            0);
    }
    struct web_client *browser = web_connect(server, HTTPS, NULL);
    const char *page = web_get(browser, "/", "Accept-Encoding: gzip\r\n");
    expect_text(page, "HTTP/1.1 200 ...Content-Encoding: gzip\r\n...text/html; charset=utf-8...");
    const char *tag = strstr(page, "ETag: ") + strlen("ETag: ");
    const char *again =
        format("Accept-Encoding: gzip\r\nIf-None-Match: %.*s\r\n", (int)strcspn(tag, "\r"), tag);
    expect_text(web_get(browser, "/", again), "HTTP/1.1 304 ...");
    expect_text(web_get(browser, "/key.pem", ""), "HTTP/1.1 404 ...");
}

Test(web, pipelined_requests_are_all_answered_after_the_input_has_ended)
{
    enum { REQUESTS = 500 };
    struct web_client *client = web_connect(server_start(""), HTTPS, NULL);
    struct text requests = {0};
    for (int i = 0; i < REQUESTS; i++)
        text_add(&requests, web_request(client, i % 2 ? "/healthz" : "/none", ""));
    web_send(client, keep(requests.bytes));
    web_fin(client);
    for (int i = 0; i < REQUESTS; i++)
        expect_text(web_read_response(client), i % 2 ? "HTTP/1.1 200 ..." : "HTTP/1.1 404 ...");
    expect_text(web_read_to_end(client), "");
}

Test(web, each_kind_of_client_is_told_apart_on_the_one_port)
{
    struct server *server = server_start("");
    expect_text(run(NULL, CURL " --location http://%s/healthz", server->address)->out, "ok\n");
    expect_text(web_get(web_connect(server, HTTP, NULL), "/", ""),
                format("HTTP/1.1 307 ...Location: https://%s/\r\n...", server->address));
    static const char *const typed[] = {"play\n", "HELP\n", "MOVE h8\r\n"};
    for (size_t i = 0; i < COUNT_OF(typed); i++) {
        struct web_client *netcat = web_connect(server, HTTP, NULL);
        web_send(netcat, typed[i]);
        expect_text(web_read_to_end(netcat), "bye tls ...ncat --ssl...\n");
    }
    const char *other =
        run("quit\n", "openssl s_client -quiet -alpn h2,other -connect %s", server->address)->out;
    expect_text(other, "hello inarow 1 ...");
}

Test(web, with_no_web_a_browser_meets_the_line_protocol)
{
    struct server *server = server_start("--no-web");
    struct web_client *secure = web_connect(server, HTTPS, NULL);
    web_send(secure, "quit\n");
    expect_text(web_read_to_end(secure), "hello inarow 1 ...");
    struct web_client *plain = web_connect(server, HTTP, NULL);
    web_send(plain, web_request(plain, "/", ""));
    expect_text(web_read_to_end(plain), "bye tls ...");
    server_stop(server);
    CHECK(!strstr(server->process->out, "browser"));
}

Test(web, flags_that_make_no_sense_are_named)
{
    static const char *const cases[][2] = {
        {"--proxy localhost", "--proxy takes a numeric address..."},
        {"--link club.example.org", "--link takes a URL..."},
        {"--allow-http --members-only", "--allow-http is for guests..."},
        {"--no-web --allow-http", "--no-web leaves nothing for --allow-http..."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(
            expect_status(run(NULL, "inarowd --listen 127.0.0.1 --port 0 %s", cases[i][0]), 2)->err,
            format("inarowd: %s", cases[i][1]));
}

Test(web, a_bad_request_is_refused_at_once_and_a_slow_one_in_ten_seconds)
{
    struct server *server = server_start("");
    int64_t start_ms = monotonic_ms();
    struct web_client *slow = web_connect(server, HTTPS, NULL);
    struct web_client *idle = web_connect(server, HTTPS, NULL);
    web_send(slow, "GET / HTTP/1.1\r\n");
    web_get(idle, "/healthz", "");

    const char *const cases[][2] = {
        {format("GET /%020000d", 0), "HTTP/1.1 431 ..."},
        {"GET / HTTP/1.1\r\nHost : a\r\n", "HTTP/1.1 400 ..."},
        {"POST / HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n", "HTTP/1.1 405 ..."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct web_client *client = web_connect(server, HTTPS, NULL);
        web_send(client, cases[i][0]);
        expect_text(web_read_to_end(client), cases[i][1]);
    }
    web_send(slow, "Host: more\r\n");
    expect_text(web_read_to_end(slow), "HTTP/1.1 408 ...");
    CHECK(monotonic_ms() - start_ms >= 9900);
    expect_text(web_read_to_end(idle), "");
}

static bool is_healthy(struct server *server)
{
    const char *response = web_get(web_connect(server, HTTPS, NULL), "/healthz", "");
    CHECK(text_matches(response, "HTTP/1.1 200 ...") || text_matches(response, "HTTP/1.1 503 ..."));
    return text_matches(response, "HTTP/1.1 200 ...");
}

Test(web, the_health_check_follows_the_disk_even_if_nobody_plays)
{
    struct server *server = server_start("--max-per-ip 0");
    struct stage *stage = stage_new(server);
    PLAY(stage, "game ann bob\ndisk fills\nann: b2 -> err storage ...");
    for (int second = 0; second < 3; second++) {
        CHECK(!is_healthy(server));
        PLAY(stage, "bob: wait timeout=1.1 -> err timeout ...");
    }
    PLAY(stage, "disk clears");
    for (struct patience patience = {0}; !is_healthy(server);)
        CHECK(be_patient(&patience));
    PLAY(stage, "ann: b2");
}

Test(web, over_a_limit_a_page_gets_503_and_a_socket_the_usual_line)
{
    struct server *server = server_start("--max-per-ip 1");
    peer_connect(server);
    expect_text(web_get(web_connect(server, HTTPS, NULL), "/healthz", ""),
                "HTTP/1.1 503 ...from your address...");
    struct web_client *socket = web_upgrade(web_connect(server, HTTPS, NULL), "");
    expect_text(web_read_line(socket), "bye busy ...your address...");
    expect_text(web_read_line(socket), "close 1000");
}

Test(web, browsers_behind_one_address_leave_room_for_each_others_sockets)
{
    enum { BROWSERS = 5, CONNECTIONS_EACH = 6 };
    struct server *server = server_start("--max-per-ip 16");
    for (int browser = 0; browser < BROWSERS; browser++) {
        for (int i = 0; i < CONNECTIONS_EACH; i++) {
            struct web_client *client = web_connect(server, HTTPS, NULL);
            const char *response = web_get(client, "/healthz", "");
            expect_text(response, "HTTP/1.1 200 ...");
            if (strstr(response, "Connection: close"))
                web_fin(client);
        }
        web_join(server, HTTPS);
    }
}

static bool is_block(const char *at)
{
    return text_matches(at, "\u2580...") || text_matches(at, "\u2584...") ||
           text_matches(at, "\u2588...");
}

/* Turns the half blocks on a screen into a bitmap, at four pixels a module, and scans that. */
static const char *scan(const char *screen)
{
    enum { SIDE = 128, SCALE = 4 };
    bool is_dark[SIDE][SIDE] = {0};
    for (int x = 0, y = 0; *screen; screen++) {
        if (is_block(screen)) {
            is_dark[y][x] = !text_matches(screen, "\u2584...");
            is_dark[y + 1][x] = !text_matches(screen, "\u2580...");
        }
        y += *screen == '\n' ? 2 : 0;
        x = *screen == '\n' ? 0 : x + ((*screen & 0xc0) != 0x80);
    }
    struct text bitmap = {0};
    text_addf(&bitmap, "P1 %d %d\n", SIDE * SCALE, SIDE * SCALE);
    for (int y = 0; y < SIDE * SCALE; y++)
        for (int x = 0; x < SIDE * SCALE; x++)
            text_add(&bitmap, is_dark[y / SCALE][x / SCALE] ? "1\n" : "0\n");
    const char *path = scratch_file("qr.pbm", keep(bitmap.bytes));
    return run(NULL, "zbarimg --quiet --raw --nodbus %s", path)->out;
}

Test(web, the_qr_code_on_a_terminal_reads_as_the_link)
{
    struct pty *terminal = pty_start(
        120, 60, "exec inarowd --listen 127.0.0.1 --port 0 --advertise " WEB_HOST ":7335");
    expect_text(scan(pty_await(terminal, "started on")), "https://" WEB_HOST ":7335/\n");

    struct server *server = server_start("--advertise " WEB_HOST ":7335");
    expect_text(web_get(web_connect(server, HTTPS, NULL), "/link.txt", ""),
                "...\r\n\r\nhttps://" WEB_HOST ":7335/\n");
    server_stop(server);
    expect_text(server->process->out, "...\n    https://" WEB_HOST ":7335/\n...warns once...");
    CHECK(!strchr(server->process->out, '\033'));
}

Test(web, a_hosts_qr_code_fits_80x24_and_leads_a_browser_to_the_board)
{
    struct pty *host = pty_start(
        80, 24,
        "exec inarow host --listen 127.0.0.1 --port 0 --advertise 192.168.100.100 --allow-http");
    const char *screen = pty_await(host, "Waiting...inarow play...unencrypted...Shift...quit");
    const char *link = scan(screen);
    expect_text(link, "http://192.168.100.100:.../#room=...\n");
    CHECK(strstr(screen, link), "%s", screen);

    struct server server = {.host = "127.0.0.1",
                            .address = "localhost",
                            .port = (int)strtol(strrchr(link, ':') + 1, NULL, 10)};
    struct web_client *friend = web_join(&server, HTTP);
    web_ask(friend, "name bob");
    web_say(friend, format("play %s", strchr(link, '#') + 1));
    pty_await(host, "O  ann...bob  X");
}

Test(web, the_terminal_client_takes_a_pasted_link)
{
    struct server *server = server_start("");
    struct peer *bob = peer_named(server, "bob");
    peer_ok(bob, "play room=\u4e94&b");
    expect_status(run("quit\n", "inarow pipe %s --pin %s", server->address, server->pin), 0);
    struct pty *ann = pty_start(80, 24, "exec inarow");
    pty_await(ann, "Play online");
    pty_step(ann, format("1https://%s/#room=%%E4%%BA%%94%%26b&rule=renju\r", server->address),
             "bob...renju");
}
