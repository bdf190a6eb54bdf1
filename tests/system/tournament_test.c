/* Tournaments and a club's tools, with the real programs. */
#include <string.h>

#include "tests/support/system.h"

SYSTEM_SUITE(tournament);

Test(tournament, the_league_example_prints_its_table)
{
    struct process *league = run(NULL, "sh docs/examples/league.sh %s", programs_folder());
    expect_text(expect_status(league, 0)->out, "round 1 1\n...round 1 6\nrank  name ...");
    static const char *const names[] = {"first-free", "greedy", "greedy-too", "level2-bot"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        expect_text(run(league->out, "awk '$2 == \"%s\" { print $5 }'", names[i])->out, "6\n");
    CHECK(!strstr(league->err, "err "), "%s", league->err);
}

Test(tournament, bots_come_back_to_it_after_a_crash)
{
    struct server *server = server_start("--rate 0");
    struct peer *organiser = peer_connect(server);
    peer_ok(organiser, "register org password1");
    peer_ok(organiser, "tournament Cup system=roundrobin cycles=3 permove=60 pause=0.3");
    struct process *bots[2];
    for (size_t i = 0; i < COUNT_OF(bots); i++) {
        bots[i] = process_start("exec inarow bot %s --pin %s --tournament 1 --level 1 --name b%zu",
                                server->address, server->pin, i);
        process_await_err(bots[i], "inarow: in tournament 1 ...");
    }
    peer_ok(organiser, "begin 1");
    peer_skip_to(organiser, "round 1 1");
    server_kill(server);
    server_launch(server);
    for (size_t i = 0; i < COUNT_OF(bots); i++)
        expect_status(bots[i], 0);
    struct peer *reader = peer_connect(server);
    peer_send(reader, "standings 1");
    for (size_t i = 0; i < COUNT_OF(bots); i++)
        peer_expect(reader, "item standing ... played=3 ...");
}

Test(tournament, a_bot_says_why_it_cannot_enter)
{
    struct server *server = server_start("");
    const char *bot = format("inarow bot %s --pin %s --tournament 7", server->address, server->pin);
    expect_text(expect_status(run(NULL, "%s", bot), 1)->err, "...There is no tournament 7...");
    expect_text(expect_status(run(NULL, "%s renju", bot), 2)->err, "...give only room=WORD...");
}

Test(tournament, a_piped_watcher_stays_to_the_end_and_the_operator_exports_the_game)
{
    struct server *server = server_start("");
    struct peer *ann = peer_named(server, "ann"), *bob = peer_named(server, "bob");
    peer_ok(ann, "play gomoku opening=swap2 clock=5+3");
    peer_ok(bob, "play vs=ann");
    struct process *watcher =
        process_start("inarow pipe %s --pin %s --strict", server->address, server->pin);
    process_write(watcher, "view none\n\n# log it\nWATCH 1");
    process_close_input(watcher);
    process_await_out(watcher, "ok watch");
    peer_ok(ann, "h8");
    const char *admin = format("inarowd admin --data %s", server->data);
    expect_status(run(NULL, "%s result 1 x", admin), 0);
    expect_status(watcher, 0);
    expect_text(run(watcher->out, "grep -v '^#' | tail -n 2")->out,
                "moved 1 1 o h8 ...\nover 1 x adjudicated score=0-1-0 time=300000,300000\n");

    const char *sgf = expect_status(run(NULL, "%s export sgf since=2020-01-01", admin), 0)->out;
    expect_text(sgf, "(;...PB[ann]PW[bob]DT[...]TM[300]OT[3 fischer]...RE[W+]...;B[hh])\n");
    expect_text(sgf, "...swap2...");
    server_stop(server);
    expect_same_text(expect_status(run(NULL, "%s export sgf", admin), 0)->out, sgf);
    expect_text(expect_status(run(NULL, "%s export sgf since=2999-01-01", admin), 0)->out, "");
    expect_status(run(NULL, "%s export sgf since=soon", admin), 2);
}
