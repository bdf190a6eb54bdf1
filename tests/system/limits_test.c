#include <ctype.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "common/base/monotonic.h"
#include "common/base/text.h"
#include "tests/support/system.h"
#include "tests/system/stage.h"

SYSTEM_SUITE(limits);

#define KIB INT64_C(1024)

/* The number after `label` in one of the server's files in /proc. */
static int64_t statistic(const struct server *server, const char *file, const char *label)
{
    const char *at =
        strstr(read_file(format("/proc/%d/%s", server->process->pid, file), NULL), label);
    if (!at)
        cr_skip_test("this kernel doesn't report %s", label);
    return strtoll(at + strlen(label), NULL, 10);
}

/* The first number in the second column of the row of hosting.md's limits that starts thus. */
static int documented(const char *row)
{
    const char *table = strstr(read_file("docs/hosting.md", NULL), "\n## Limits\n");
    const char *at = table ? strstr(table, format("\n| %s", row)) : NULL;
    CHECK(at, "docs/hosting.md has no limit for %s", row);
    at = strstr(at, " | ");
    int number = 0;
    for (at += strcspn(at, "0123456789\n"); isdigit(*at) || (*at == ',' && isdigit(at[1])); at++)
        number = *at == ',' ? number : 10 * number + *at - '0';
    CHECK(number > 0, "%s", row);
    return number;
}

Test(limits, a_handshake_has_its_time_and_a_player_has_for_ever)
{
    struct server *server = server_start("");
    struct peer *thinker = peer_connect(server);
    int64_t start_ms = monotonic_ms();
    struct pollfd idlers[] = {{tcp_connect(server, NULL), POLLRDHUP, 0},
                              {tcp_connect(server, NULL), POLLRDHUP, 0}};
    CHECK(write(idlers[1].fd, "\x16\x03\x01\x02\x00\x01", 6) == 6);
    for (size_t i = 0; i < COUNT_OF(idlers); i++) {
        CHECK(poll(&idlers[i], 1, PATIENCE_MS) == 1);
        CHECK(monotonic_ms() - start_ms >= 1000 * documented("a TLS handshake") - 100);
    }
    peer_expect_nothing(thinker);
}

static void await_admission(struct server *server, const char *source)
{
    for (struct patience patience = {0};; CHECK(be_patient(&patience))) {
        struct peer *peer = peer_open(server, source);
        if (peer && text_matches(peer_read(peer), "hello ..."))
            return;
        if (peer)
            peer_drop(peer);
    }
}

Test(limits, clients_are_limited_in_all_and_by_address)
{
    struct server *server = server_start("--max-clients 3 --max-per-ip 2");
    struct peer *first = peer_connect(server);
    peer_connect(server);
    struct peer *refused = peer_open(server, NULL);
    peer_expect(refused, "bye busy ...your address...");
    peer_expect_closed(refused);
    peer_expect(peer_open(server, "127.0.0.2"), "hello ...");
    peer_expect(peer_open(server, "127.0.0.3"), "bye busy ...full...");
    peer_drop(first);
    await_admission(server, NULL);
}

/* Lists are refused beyond the burst, and pings are only slowed. */
Test(limits, the_default_rate_is_the_documented_one)
{
    int rate = documented("commands"), burst = 5 * rate;
    struct peer *peer = peer_connect(server_start(""));
    int64_t start_ms = monotonic_ms();
    for (int i = 0; i < burst + rate; i++)
        peer_send(peer, i < burst ? "seeks" : "ping");
    for (int i = 0; i < burst + rate; i++)
        peer_expect(peer, "ok ...");
    CHECK(monotonic_ms() - start_ms >= 990);
}

Test(limits, the_default_for_one_address_is_the_documented_one)
{
    struct server *server = server_start("");
    for (int left = documented("connections from one"); left > 1; left--)
        tcp_connect(server, NULL);
    peer_connect(server);
    peer_expect(peer_open(server, NULL), "bye busy ...");
}

Test(limits, a_line_a_chat_message_and_the_grace_are_as_long_as_documented)
{
    struct stage *stage = stage_new(NULL);
    PLAY(stage, "game ann bob\nmoves ann bob a1 a2");
    struct peer *ann = stage_peer(stage, "ann");
    peer_ok(ann, "%*s", documented("a line"), "ping");
    peer_refused(ann, "too-long", "%*s", documented("a line") + 1, "ping");
    peer_ok(ann, "say %0*d", documented("a chat message"), 0);
    peer_refused(ann, "too-long", "say %0*d", documented("a chat message") + 1, 0);
    PLAY(stage, format("bob resets\nann< gone 1 x grace=%d", documented("a missing player")));
}

Test(limits, a_watcher_has_as_many_games_as_documented)
{
    struct server *server = server_start("--sync normal");
    struct peer *eve = peer_named(server, "eve");
    int most = documented("games that a connection watches");
    for (int game = 1; game <= most + 1; game++) {
        peer_ok(peer_connect(server), "play bot=1");
        expect_text(peer_ask(eve, "watch %d", game), game <= most ? "ok watch" : "err busy ...");
    }
    peer_ok(eve, "unwatch");
    peer_ok(eve, "watch %d", most + 1);
}

Test(limits, a_page_has_fifty_items)
{
    struct peer *eve = peer_named(server_start("--sync normal"), "eve");
    for (int i = 0; i < 51; i++) {
        peer_ok(eve, "play bot=1");
        peer_ok(eve, "resign");
    }
    peer_send(eve, "history");
    for (int i = 0; i < 50; i++)
        peer_expect(eve, "item game game=%d ...", 51 - i);
    peer_send(eve, "history after=%s", find_field(peer_expect(eve, "ok history ..."), "more"));
    peer_expect(eve, "item game game=1 ...");
    peer_expect(eve, "ok history");
}

static int64_t cpu_ms(const struct server *server)
{
    clockid_t clock;
    struct timespec used;
    CHECK(clock_getcpuclockid(server->process->pid, &clock) == 0 && !clock_gettime(clock, &used));
    return used.tv_sec * 1000 + used.tv_nsec / 1000000;
}

/* Growing it later would stop the loop. */
Test(limits, the_table_of_descriptors_is_grown_at_the_start)
{
    struct server *server = server_new("");
    server->wrapper = "prlimit --nofile=100:1000";
    server_launch(server);
    CHECK(statistic(server, "status", "FDSize:") >= 1000);
}

Test(limits, running_out_of_descriptors_causes_no_spin)
{
    struct server *server = server_new("--max-clients 0");
    server->wrapper = "prlimit --nofile=20:40";
    server_launch(server);
    expect_number(statistic(server, "limits", "Max open files"), 40);
    struct stage *stage = stage_new(server);
    PLAY(stage, "game ann bob\neve joins");

    int crowd[40];
    for (size_t i = 0; i < COUNT_OF(crowd); i++)
        crowd[i] = tcp_connect(server, NULL);
    server_await_log(server, "...cannot accept...");
    int64_t before_ms = cpu_ms(server);
    PLAY(stage, "ann: a1\nann: wait timeout=1 -> err timeout ...");
    CHECK(cpu_ms(server) - before_ms < 200);
    PLAY(stage, "eve: play bot=1\neve: queue a1");

    for (size_t i = 0; i < COUNT_OF(crowd); i++)
        shutdown(crowd[i], SHUT_RDWR);
    await_admission(server, NULL);
}

Test(limits, beyond_the_rate_play_is_slowed_and_the_rest_refused)
{
    struct stage *stage = stage_new(server_start("--rate 4"));
    PLAY(stage, "game ann bob");
    struct peer *ann = stage_peer(stage, "ann");
    int burst = 0;
    while (text_matches(peer_ask(ann, "who"), "ok ..."))
        CHECK(++burst < 1000);
    CHECK(burst >= 15);
    expect_text(peer_transcript(ann), "...< err rate ...");

    int64_t start_ms = monotonic_ms();
    PLAY(stage, "ann> a1\nann> draw\nann> cancel\nann> wait timeout=0\n"
                "ann<< ok move\nann<< ok draw\nann<< ok cancel\nann< err timeout ...\n"
                "bob: who");
    CHECK(monotonic_ms() - start_ms >= 500);
}

static int64_t time_to_fail(struct peer *peer, const char *name)
{
    int64_t start_ms = monotonic_ms();
    peer_refused(peer, "denied", "login %s guess", name);
    return monotonic_ms() - start_ms;
}

static struct peer *connect_from(struct server *server, int host)
{
    struct peer *peer = peer_open(server, format("127.0.0.%d", host));
    peer_expect(peer, "hello ...");
    return peer;
}

Test(limits, failed_logins_are_slowed_but_never_lock_the_owner_out)
{
    struct server *server = server_start("");
    peer_ok(peer_connect(server), "register ann correct-horse");
    struct peer *guesser = connect_from(server, 2);
    for (int i = 0; i < 4; i++)
        time_to_fail(guesser, format("victim%d", i));
    CHECK(time_to_fail(guesser, "another") >= 400);
    for (int host = 3; host < 7; host++)
        time_to_fail(connect_from(server, host), "ann");
    CHECK(time_to_fail(connect_from(server, 7), "ANN") >= 400);
    peer_ok(connect_from(server, 8), "login ann correct-horse");
}

/* Without its quarantine, ASan reuses freed memory as the C library would. */
static struct server *start_for_weighing(void)
{
    if (getenv("TSAN_OPTIONS"))
        cr_skip_test("ThreadSanitizer's shadow memory would be weighed too");
    struct server *server = server_new("--rate 0");
    server->wrapper = "env ASAN_OPTIONS=$ASAN_OPTIONS:quarantine_size_mb=0";
    server_launch(server);
    return server;
}

/* Sends copies of the line until the server stops reading, or 4 MiB have gone. */
static void flood(struct peer *peer, const char *line)
{
    char block[16 * KIB];
    for (size_t i = 0; i < sizeof block; i++)
        block[i] = line[i % strlen(line)];
    for (int i = 0; i < 256 && peer_push(peer, block, sizeof block, 50);)
        i++;
}

/* The first peer pays for what the server allocates only once. */
static void expect_cheap_flood(const char *prelude, const char *line)
{
    enum { PEERS = 8 };
    struct server *server = start_for_weighing();
    struct peer *bystander = peer_connect(server);
    /* The sanitizer gives the handshake thread fresh memory until its caches have filled. */
    for (int i = 0; i < 100; i++)
        peer_drop(peer_connect(server));
    int64_t before_kib = 0;
    for (int i = 0; i <= PEERS; i++) {
        struct peer *peer = peer_connect(server);
        peer_send(peer, "play room=%d\n%s", i, prelude);
        flood(peer, line);
        peer_expect_nothing(bystander);
        if (i == 0)
            before_kib = statistic(server, "status", "RssAnon:");
    }
    int64_t each_kib = (statistic(server, "status", "RssAnon:") - before_kib) / PEERS;
    if (each_kib > 256)
        fail("each peer cost %d KiB", (int)each_kib);
}

Test(limits, input_behind_a_wait_is_cheap)
{
    expect_cheap_flood("wait", "ping   \n");
}

Test(limits, an_endless_line_is_cheap)
{
    expect_cheap_flood("", "a");
}

Test(limits, a_peer_that_never_reads_is_cheap)
{
    expect_cheap_flood("", "help   \n");
}

Test(limits, a_watcher_who_falls_far_behind_is_brought_up_to_date)
{
    struct stage *stage = stage_new(server_start("--rate 0 --sync normal"));
    PLAY(stage, "game ann bob size=26 k=26\nann: view none\nbob: view none\neve: watch 1");
    /* Each round sends the watcher two drawings of the board, of 1.6 KiB each. */
    for (int rounds = 0; rounds < 300; rounds++)
        PLAY(stage, "ann: a1\nann: undo\nbob: undo");
    PLAY(stage, "ann: b2\neve<< state 1 ... moves=b2\nbob: c3\neve< moved 1 2 x c3 next=o");
}

/* Thirty bots behind one address, and a thousand games between two of them. */
Test(limits, honest_scripts_meet_no_refusal_under_the_default_limits)
{
    enum { PAIRS = 15, LONG_SERIES = 1000, SHORT_SERIES = 20 };
    struct server *server = server_start("--sync normal");
    struct process *bots[2 * PAIRS];
    for (int i = 0; i < 2 * PAIRS; i++) {
        struct text script = {0};
        text_addf(&script, "strict\nview none\nplay room=%d side=%c\n", i / 2, "ox"[i % 2]);
        for (int game = 0; game < (i < 2 ? LONG_SERIES : SHORT_SERIES); game++)
            text_addf(&script, "%squeue %s\n", game ? "rematch\n" : "",
                      (i + game) % 2 ? "a2 a3" : "a1 b2 c3");
        bots[i] = process_start("ncat --ssl --no-shutdown 127.0.0.1 %d < %s", server->port,
                                scratch_file("script", format("%squit\n", script.bytes)));
        text_free(&script);
    }
    for (int i = 2 * PAIRS - 1; i >= 0; i--) {
        expect_status(bots[i], 0);
        expect_text(bots[i]->out, i < 2 ? "... score=500-500-0 line=...ok quit..."
                                        : "... score=10-10-0 ...ok quit...");
    }
}

Test(limits, the_engine_has_its_stack_where_threads_get_little)
{
    struct server *server = server_new("");
    server->wrapper = "prlimit --stack=262144"; /* which glibc makes every thread's default */
    server_launch(server);
    PLAY(stage_new(server), "ann: play gomoku bot=5 side=o permove=4\nann: queue h8 a1 o15");
}

Test(limits, a_player_who_never_reads_does_not_delay_the_other)
{
    struct stage *stage = stage_new(server_start("--rate 0"));
    PLAY(stage, "game ann bob\nmoves ann bob a1 a2 b1 b2");
    flood(stage_peer(stage, "bob"), "help   \n");
    PLAY(stage, "ann: say are you there?\nann: queue c1 -> ok queue result=o");
}
