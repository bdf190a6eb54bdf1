/* What only a real process can show of a clock's fairness: freezing it, and killing it. */
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/monotonic.h"
#include "tests/support/system.h"
#include "tests/system/stage.h"

SYSTEM_SUITE(fairness);

Test(fairness, nobody_loses_on_time_while_the_server_is_frozen)
{
    struct server *server = server_start("");
    struct stage *stage = stage_new(server);
    PLAY(stage, "game ann bob permove=4\nmoves ann bob a1 a2 b1 b2");
    server_signal(server, SIGSTOP);
    PLAY(stage, "ann> c1");
    usleep(4500 * 1000);
    server_signal(server, SIGCONT);
    PLAY(stage, "bob<< over 1 o line ...");
    server_await_log(server, "...stood still for...");
}

Test(fairness, a_crash_gives_no_thinking_time_back)
{
    struct server *server = server_start("");
    struct stage *stage = stage_new(server);
    int64_t start_ms = monotonic_ms();
    PLAY(stage, "game ann bob clock=1+0\nmoves ann bob a1 a2\n"
                "bob: wait timeout=3.5 -> err timeout ...\n"
                "eve: register eve correct-horse"); /* a commit, which follows the heartbeats */
    server_kill(server);
    int64_t elapsed_ms = monotonic_ms() - start_ms;
    server_launch(server);
    struct peer *ann = peer_connect(server);
    peer_ok(ann, "resume %s", stage_value(stage, "ann"));
    long spent_ms = strtol(peer_field(ann, "spent"), NULL, 10);
    CHECK(spent_ms >= 1000 && spent_ms <= elapsed_ms, "%ld", spent_ms);
}
