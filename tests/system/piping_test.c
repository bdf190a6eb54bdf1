/* Input that ends at once, and input that is no use. */
#include <string.h>

#include "common/base/text.h"
#include "tests/support/system.h"
#include "tests/system/stage.h"

SYSTEM_SUITE(piping);

/* The match of the README. `ending` is for a tool that does not pass on the end of its input. */
static void play_piped_match(const char *tool, const char *ending)
{
    struct server *server = server_start("");
    const char *line = format("PORT=%d; cd %s; %s | grep --line-buffered -v '^#'", server->port,
                              server->data, tool);
    struct process *ann = process_start("%s", line);
    process_write(ann,
                  format("name ann\nplay tictactoe room=demo side=o\nqueue a1 b2 c3\n%s", ending));
    process_close_input(ann);
    process_await_out(ann, "ok play");
    struct process *bob =
        run(format("name bob\nplay room=demo\nqueue a2 a3\n%s", ending), "%s", line);
    expect_text(
        bob->out,
        format("hello inarow 1 name=guest2\n"
               "ok name\n"
               "start 1 rule=tictactoe size=3x3 k=3 o=ann x=bob you=x next=o score=0-0-0 token=%s\n"
               "ok play\n"
               "moved 1 1 o a1 next=x\n"
               "turn 1 2\n"
               "moved 1 2 x a2 next=o\n"
               "moved 1 3 o b2 next=x\n"
               "turn 1 4\n"
               "moved 1 4 x a3 next=o\n"
               "moved 1 5 o c3 next=none\n"
               "over 1 o line score=1-0-0 line=a1,b2,c3\n"
               "ok queue result=o\n%s",
               find_field(bob->out, "token"), *ending ? "ok quit\nbye quit ...\n" : ""));
    expect_text(expect_status(ann, 0)->out, "...\nok queue result=o\n...");
}

Test(piping, ncat_plays_a_match)
{
    play_piped_match("ncat --ssl localhost $PORT", "");
}

Test(piping, socat_plays_a_match)
{
    play_piped_match("socat -t 3600 - OPENSSL:127.0.0.1:$PORT,cafile=cert.pem", "");
}

Test(piping, s_client_plays_a_match_over_tls_1_2)
{
    play_piped_match("openssl s_client -connect 127.0.0.1:$PORT -quiet -tls1_2", "quit\n");
}

static void expect_pings(struct server *server, const char *input, void (*end)(struct peer *),
                         int count)
{
    /* Sent right behind the handshake, before the greeting is read. */
    struct peer *peer = peer_open(server, NULL);
    if (*input)
        peer_send_bytes(peer, input, strlen(input));
    end(peer);
    peer_expect(peer, "hello ...");
    for (int i = 0; i < count; i++)
        peer_expect(peer, "ok ping");
    peer_expect_closed(peer);
}

static const char *repeat(const char *piece, int count)
{
    struct text text = {0};
    for (int i = 0; i < count; i++)
        text_add(&text, piece);
    return keep(text.bytes);
}

Test(piping, every_whole_line_is_answered_however_the_input_ends)
{
    struct server *server = server_start("--rate 0");
    const struct {
        const char *input;
        int after_close_notify, after_fin;
    } cases[] = {
        {"", 0, 0},
        {"ping\nping\n", 2, 2},
        {"ping\nping", 2, 1},
        {"\xef\xbb\xbfPING\r\n\r\n# note\r\n \t\n\tping \r\n", 2, 2},
        {format("#%s\nping\nping", repeat("x", 4087)), 2, 1},
        {repeat("ping\n", 20000), 20000, 20000},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_context(format("case %zu", i));
        expect_pings(server, cases[i].input, peer_close_notify, cases[i].after_close_notify);
        expect_pings(server, cases[i].input, peer_fin, cases[i].after_fin);
    }
}

Test(piping, the_last_lines_arrive_though_input_follows_quit)
{
    struct server *server = server_start("");
    struct peer *peer = peer_connect(server);
    peer_send(peer, "help\nquit\n%s", repeat("ping\n", 20000));
    peer_expect(peer, "ok help");
    peer_expect(peer, "ok quit");
    peer_expect(peer, "bye quit ...");
    peer_expect_closed(peer);
}

Test(piping, a_series_of_a_thousand_games_runs_through)
{
    struct server *server = server_start("--rate 0 --sync normal");
    const char *wins = "queue a1 b2 c3\nrematch\n", *loses = "queue a2 a3\nrematch\n";
    const char *pairs[] = {format("%s%s", wins, loses), format("%s%s", loses, wins)};
    struct process *players[2];
    for (int i = 0; i < 2; i++) {
        const char *series = repeat(pairs[i], 500);
        players[i] = process_start("ncat --ssl 127.0.0.1 %d | grep '^over\\|^err'", server->port);
        process_write(players[i], format("strict\nplay room=series side=%c\n%.*s", "ox"[i],
                                         (int)(strlen(series) - strlen("rematch\n")), series));
        process_close_input(players[i]);
    }
    for (int i = 0; i < 2; i++) {
        const char *results = expect_status(players[i], 0)->out;
        expect_text(results, "over 1 o line ...\nover 1000 o line score=500-500-0 line=a1,b2,c3\n");
        CHECK(!strstr(results, "err "));
    }
}

Test(piping, strict_scripts_that_wait_for_each_other_can_be_kicked_together)
{
    struct server *server = server_start("");
    struct stage *stage = stage_new(server);
    PLAY(stage, "ann joins\nbob: strict\nbob> play vs=ann\nbob> wait\nann< challenge guest2");
    expect_status(run(NULL, "inarowd admin --data %s kick 127.0.0.1", server->data), 0);
    PLAY(stage, "ann<< bye kicked ...\nbob<< bye ...");
}

#define BYTES(literal) literal, sizeof(literal) - 1

Test(piping, bad_lines_get_one_error_each_and_disturb_nobody)
{
    static const struct {
        const char *bytes;
        size_t length;
        const char *reply;
    } cases[] = {
        {BYTES("b2\0\n"), "err encoding ..."},
        {BYTES("\0\n"), "err encoding ..."},
        {BYTES("say caf\xe9\n"), "err encoding ..."},
        {BYTES("say \xc0\x8a\n"), "err encoding ..."},
        {BYTES("say \xed\xa0\x80\n"), "err encoding ..."},
        {BYTES("say hi\rover 1 o line\n"), "err encoding ..."},
        {BYTES("say \033[2J\n"), "err encoding ..."},
        {BYTES("say \xc2\x9b\n"), "err encoding ..."},
        {BYTES("%s%n\n"), "err unknown-command ..."},
        {BYTES("=\n"), "err unknown-command ..."},
        {BYTES("move = =\n"), "err usage ..."},
        {BYTES("move a-1\n"), "err ..."},
        {BYTES("history ';--\n"), "err bad-name ..."},
    };
    struct stage *stage = stage_new(NULL);
    PLAY(stage, "game ann bob");
    struct peer *ann = stage_peer(stage, "ann");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        peer_send_bytes(ann, cases[i].bytes, cases[i].length);
        peer_expect(ann, "%s", cases[i].reply);
    }
    peer_ok(ann, "%-4096s\r", "ping");
    peer_refused(ann, "too-long", "%-4097s", "b2");
    peer_refused(ann, "too-long", "%100000s", "b2");
    peer_refused(ann, "usage", "move%s", repeat(" a", 2046));
    peer_refused(ann, "usage", "move%s", repeat(" =", 2046));
    peer_send(ann, "say %0501d", 0);
    peer_expect(ann, "err too-long ...");
    PLAY(stage, "ann hears nothing\n"
                "bob hears nothing\n"
                "ann: say a\u2028b\n"
                "bob< said 1 ann a\ufffdb\n"
                "ann: move b2 n=1");
}

Test(piping, plain_tcp_is_closed_and_disturbs_nobody)
{
    struct server *server = server_start("");
    struct peer *ann = peer_connect(server);
    static const char *const inputs[] = {"play\n", "GET / HTTP/1.0\r\n\r\n",
                                         "\x16\x03\x01\xff\xff"};
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        CHECK(!strstr(run(inputs[i], "ncat 127.0.0.1 %d", server->port)->out, "hello"));
    expect_text(run("play\n", "ncat 127.0.0.1 %d", server->port)->out, "bye ...ncat --ssl...");
    peer_ok(ann, "play");
    peer_expect_nothing(ann);
}

Test(piping, the_line_that_the_protocol_gives_for_a_bot_works_with_a_port)
{
    struct server *server = server_start("");
    const char *line =
        run(NULL, "sed -n 's/localhost/127.0.0.1/; s/7335/%d/; /^ *socat EXEC/p' protocol.md",
            server->port)
            ->out;
    const char *folder = scratch_folder();
    const char *bot = "read -r greeting; echo \"$greeting $*\" >&2; echo quit; cat >/dev/null";
    write_file(format("%s/bot.sh", folder), bot, strlen(bot));
    struct process *socat = process_start("cd %s && %s", folder, line);
    process_await_err(socat, "hello inarow 1 ... gomoku room=demo");
}
