/*
 * Kills a server again and again in the midst of live games, slow games and tournaments, and holds
 * each new one to all that the earlier ones had announced. CRASHES says how often.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "common/base/random.h"
#include "tests/support/system.h"
#include "tests/system/crash/audit.h"
#include "tests/system/crash/crowd.h"
#include "tests/system/crash/ledger.h"

/* It has no time limit, for the sake of long runs. Each wait in it has one. */
TestSuite(crash, .fini = end_test);

enum { USUAL_CRASHES = 20, MOST_LINES_BEFORE_ONE = 600, MOST_DELAY_US = 2000 };

/* Crashes that fell between a commit and its announcement. */
static long close_calls;

static long facts_known(void)
{
    return ledger.moves + ledger.results + ledger.rounds + ledger.slow_games;
}

/* Returns the mark for kill_server(). */
static const struct chore *launch(struct server *server, long crashes)
{
    set_context(format("after %ld crashes", crashes));
    server->flags = crashes % 2 ? "--rate 0 --sync normal" : "--rate 0";
    ledger.launched_s = time(NULL);
    server_launch(server);
    return mark_chores();
}

static void kill_server(struct server *server, const struct chore *mark)
{
    server_kill(server);
    crowd_hear_out();
    const char *log = server_log(server);
    CHECK(!strstr(log, "Z warning ") && !strstr(log, "Z error "), "%s", log);
    release_since(mark);
}

static void come_back(struct server *server)
{
    long before = facts_known();
    audit(server);
    close_calls += facts_known() > before;
    crowd_arrive(server);
}

Test(crash, nothing_that_was_announced_is_lost_or_counted_twice)
{
    const char *wanted = getenv("CRASHES");
    long crashes = wanted ? strtol(wanted, NULL, 10) : USUAL_CRASHES;
    struct random random = {1};
    struct server *server = server_new("");
    for (long crash = 1; crash <= crashes; crash++) {
        const struct chore *mark = launch(server, crash - 1);
        come_back(server);
        if (crash < crashes)
            crowd_play(random_below(&random, MOST_LINES_BEFORE_ONE));
        else
            crowd_finish();
        usleep((useconds_t)random_below(&random, MOST_DELAY_US));
        kill_server(server, mark);
    }
    launch(server, crashes);
    audit_from_the_start(server);

    CHECK(ledger.slow_results > 0 && ledger.rounds > 0 && ledger.results > ledger.slow_results);
    if (wanted)
        printf("%ld crashes, %ld of them between a commit and its announcement; %ld moves, %ld "
               "results (%ld of slow games), %ld rounds of %ld tournaments\n",
               crashes, close_calls, ledger.moves, ledger.results, ledger.slow_results,
               ledger.rounds, ledger.last_tournament);
    ledger_free();
}
