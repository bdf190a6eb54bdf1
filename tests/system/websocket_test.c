/* The line protocol over a WebSocket. The frames' own cases are in the unit tests. */
#include <poll.h>
#include <string.h>

#include "common/base/monotonic.h"
#include "tests/support/system.h"
#include "tests/system/web_client.h"

SYSTEM_SUITE(websocket);

/* The browser is o, and both have moved. Returns the browser's token. */
static const char *start_game(struct web_client *ann, struct peer *bob, const char *terms)
{
    expect_text(web_ask(ann, format("play side=o %s", terms)), "ok play");
    peer_ok(bob, "play %s", terms);
    const char *token = find_field(web_skip_to(ann, "start ..."), "token");
    expect_text(web_ask(ann, "a1"), "ok move");
    peer_ok(bob, "a2");
    web_skip_to(ann, "turn ...");
    return token;
}

Test(websocket, a_browser_plays_netcat_with_and_without_tls)
{
    struct server *server = server_start("--allow-http");
    for (enum web_scheme scheme = HTTP; scheme <= HTTPS; scheme++) {
        struct web_client *ann = web_join(server, scheme);
        struct peer *bob = peer_connect(server);
        start_game(ann, bob, "");
        web_say(ann, "say \u4e94\u5b50\u68cb\r\nqueue b1 c1\nquit\n");
        peer_skip_to(bob, "said ... \u4e94\u5b50\u68cb");
        peer_ok(bob, "queue b2");
        web_skip_to(ann, "ok queue result=o");
        web_skip_to(ann, "bye quit ...");
        expect_text(web_read_line(ann), "close 1000");
    }
}

Test(websocket, without_tls_there_are_only_guests)
{
    struct server *server = server_start("--allow-http");
    struct web_client *ann = web_join(server, HTTPS);
    const char *key = find_field(web_ask(ann, "register ann correct-horse"), "token");
    struct peer *bob = peer_connect(server);
    const char *seat = start_game(ann, bob, "");
    const char *guests_seat = peer_field(bob, "token");

    struct web_client *plain = web_upgrade(web_connect(server, HTTP, NULL), "");
    expect_text(web_read_line(plain), "hello inarow 1 ... accounts=no");
    const char *const commands[] = {"register eve correct-horse", "login ann correct-horse",
                                    format("auth %s", key), "password correct-horse other-horse",
                                    format("resume %s", seat)};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        expect_text(web_ask(plain, commands[i]), "err denied ...https://...");
    expect_text(web_ask(plain, format("resume %s", guests_seat)), "ok resume ...");
    expect_text(web_ask(ann, "resign"), "ok resign");
    expect_text(web_ask(web_join(server, HTTP), format("resume %s", seat)), "err denied ...");
}

Test(websocket, a_frame_may_ride_with_the_request_and_lines_keep_their_limit)
{
    struct web_client *client = web_connect(server_start(""), HTTPS, NULL);
    struct text both = {0};
    text_add(&both, web_request(client, "/ws", WEB_UPGRADE));
    frame_write(&both, FRAME_TEXT, "ping", 4);
    web_send_bytes(client, keep(both.bytes), both.length);
    expect_text(web_read_response(client), "HTTP/1.1 101 ...");
    web_skip_to(client, "ok ping");
    expect_text(web_ask(client, format("%05000d", 0)), "err too-long ...");
    expect_text(web_ask(client, "ping"), "ok ping");
}

Test(websocket, more_than_the_server_reads_ahead_all_runs_in_the_end)
{
    enum { MESSAGES = 10, LINES = 10 };
    struct web_client *client = web_join(server_start(""), HTTPS);
    web_say(client, "play\nwait timeout=0.3");
    struct text message = {0};
    for (int i = 0; i < LINES; i++)
        text_addf(&message, "%-2000s\n", "ping");
    for (int i = 0; i < MESSAGES; i++)
        web_say(client, message.bytes);
    text_free(&message);
    web_skip_to(client, "err timeout ...");
    for (int i = 0; i < MESSAGES * LINES; i++)
        expect_text(web_read_line(client), "ok ping");
}

Test(websocket, a_closed_socket_is_gone_even_while_it_waits)
{
    struct server *server = server_start("");
    for (int way = 0; way < 3; way++) {
        struct web_client *ann = web_join(server, HTTPS);
        struct peer *bob = peer_connect(server);
        start_game(ann, bob, "");
        web_say(ann, "wait end");
        if (way == 0)
            web_fin(ann);
        else
            web_send_frame(ann, way == 1 ? FRAME_CLOSE : FRAME_BINARY, "\x03\xe9", 2);
        peer_skip_to(bob, "gone ... o grace=60");
        if (way > 0)
            web_skip_to(ann, way == 1 ? "close 1001" : "close 1003");
    }
}

Test(websocket, the_command_just_before_a_close_runs)
{
    struct server *server = server_start("");
    struct web_client *ann = web_join(server, HTTPS);
    struct peer *bob = peer_connect(server);
    start_game(ann, bob, "");
    struct text both = {0};
    frame_write(&both, FRAME_TEXT, "resign", 6);
    frame_write(&both, FRAME_CLOSE, "", 0);
    web_send_bytes(ann, keep(both.bytes), both.length);
    peer_skip_to(bob, "over 1 x resign...");
}

Test(websocket, a_stopping_server_says_goodbye_and_the_game_resumes)
{
    struct server *server = server_start("");
    struct web_client *ann = web_join(server, HTTPS);
    const char *token = start_game(ann, peer_connect(server), "");
    struct web_client *idle = web_connect(server, HTTPS, NULL);
    web_get(idle, "/healthz", "");
    server_stop(server);
    expect_text(web_read_to_end(idle), "");
    expect_text(web_read_line(ann), "bye shutdown ...");
    expect_text(web_read_line(ann), "close 1000");

    server_launch(server);
    ann = web_join(server, HTTPS);
    web_say(ann, format("resume %s", token));
    web_skip_to(ann, "state 1 ... moves=a1,a2");
}

/* The silent socket's kernel goes on answering, as a proxy's would. */
Test(websocket, pings_find_a_silent_socket_and_spare_one_that_only_answers_them)
{
    struct server *server = server_start("");
    struct web_client *thinker = web_join(server, HTTPS), *sleeper = web_join(server, HTTPS);
    web_ask(thinker, "play side=x");
    web_ask(sleeper, "play");
    web_ask(sleeper, "b2");
    int64_t asleep_ms = monotonic_ms();
    web_skip_to(thinker, "gone 1 o grace=60");
    int64_t taken_ms = monotonic_ms() - asleep_ms;
    CHECK(taken_ms >= 19000 && taken_ms <= 30000, "%d ms", (int)taken_ms);
    expect_text(web_ask(thinker, "a1"), "ok move");
}

static struct frame await_ping(struct web_client *client)
{
    struct frame frame;
    while ((frame = web_read_frame(client)).first_byte != FRAME_PING)
        continue;
    return frame;
}

Test(websocket, nobody_is_paired_with_a_socket_that_has_stopped_answering)
{
    struct server *server = server_start("");
    struct web_client *sleeper = web_join(server, HTTPS);
    web_ask(sleeper, "name sleeper");
    web_ask(sleeper, "play");
    await_ping(sleeper);
    await_ping(sleeper);
    struct peer *bob = peer_connect(server);
    peer_ok(bob, "play");
    peer_send(bob, "seeks");
    peer_expect(bob, "item seek ...");
    peer_expect(bob, "ok seeks");
    CHECK(!strstr(peer_transcript(bob), "sleeper"), "%s", peer_transcript(bob));
}

/* Behind a proxy on loopback, the kernel would measure no round trip at all. */
Test(websocket, a_move_is_refunded_the_round_trip_of_a_ping)
{
    enum { LAG_MS = 2000, THINKING_MS = 100 };
    struct server *server = server_start("");
    struct web_client *ann = web_upgrade(web_connect(server, HTTPS, NULL), "");
    struct frame ping = await_ping(ann);
    poll(NULL, 0, LAG_MS);
    web_send_frame(ann, FRAME_PONG, ping.payload, ping.length);
    start_game(ann, peer_connect(server), "clock=10");

    poll(NULL, 0, THINKING_MS);
    web_say(ann, "b1");
    expect_text(find_field(web_skip_to(ann, "moved 1 3 ..."), "time"), "600000,600000");
}
