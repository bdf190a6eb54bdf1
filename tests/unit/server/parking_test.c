/* Abandoned games leave the memory, and come back. */
#include "tests/unit/server/scenario.h"

SCENARIO_SUITE(parking);

Test(parking, abandoned_games_leave_memory_and_come_back_whole)
{
    for (int i = 0; i < 100; i++) {
        begin("clock=1+0");
        world_advance(SECOND);
        say(ann, "a1\ndraw");
        abandon();
    }
    expect_number(HASH_COUNT(server->tables.running), 1);
    hear(arrive("board 50"), "state 50 ... adjourned=yes moves=h8,h9,a1");
    expect_number(HASH_COUNT(server->tables.running), 1);

    server = world_restart(HOUR);
    ann = arrive(format("resume %s", ann_token));
    hear(ann, "state 100 ... time=59000,60000 offer=o:draw ... moves=h8,h9,a1");
    hear(ann, "ok resume name=ann");
    bob = arrive(format("resume %s\nb1", bob_token));
    hear(ann, "moved 100 4 x b1 ...");
    server = world_restart(0);
    hear(arrive("board 100"), "state 100 ... moves=h8,h9,a1,b1");

    world_advance(22 * HOUR);
    expect_number(world_query("SELECT count(*) FROM open_games"), 100);
    world_advance(HOUR + 2 * MINUTE);
    expect_number(world_query("SELECT count(*) FROM games WHERE result = 'void'"), 99);
}

Test(parking, signing_in_returns_to_a_parked_game)
{
    begin("");
    abandon();
    ann = arrive("register ann correct-horse\nplay");
    bob = arrive("play");
    abandon();
    expect_number(world_query("SELECT game FROM parked"), 2);
    hear(arrive("login ann correct-horse"), "state 2 ... you=o ...");
}

Test(parking, a_game_that_comes_back_from_the_disk_has_its_place_in_the_list)
{
    const char *tokens[3];
    for (int i = 0; i < 3; i++) {
        begin("");
        tokens[i] = ann_token;
        abandon();
    }
    arrive(format("resume %s", tokens[2]));
    struct conn *conn = arrive(format("resume %s\ngames limit=2\ngames after=2", tokens[1]));
    for (int game = 1; game <= 3; game++)
        hear(conn, format("item game game=%d ...", game));
}

static void park_rated_game(void)
{
    abandon();
    expect_number(world_query("SELECT count(*) FROM parked WHERE game = 2"), 1);
}

Test(parking, only_a_restart_gives_a_parked_rated_game_the_long_grace_and_standing_clocks)
{
    begin("");
    abandon();
    meet_rated("");
    park_rated_game();
    ann = arrive(format("resume %s", ann_token));
    CHECK(!text_matches(hear(ann, "state 2 ... grace=60 ..."), "... adjourned=yes ..."));

    park_rated_game();
    server = world_restart(SECOND);
    ann = arrive(format("resume %s", ann_token));
    hear(ann, "state 2 ... grace=300 adjourned=yes then=forfeit ...");

    bob = arrive(format("resume %s", bob_token));
    world_advance(SECOND);
    park_rated_game();
    ann = arrive(format("resume %s\nresign", ann_token));
    hear(ann, "state 2 ... grace=60 ...");
    expect_number(world_query("SELECT count(*) FROM aborts"), 1);
}

Test(parking, an_account_that_returns_by_a_tournaments_token_gets_its_parked_game_back)
{
    begin("");
    abandon(); /* which takes the only place in memory */
    ann = arrive("register ann correct-horse\ntournament Cup system=swiss permove=5\njoin 1");
    const char *token = find_field(hear(ann, "ok join ..."), "token");
    say(ann, "play");
    bob = arrive("play");
    abandon();
    expect_number(world_query("SELECT game FROM parked"), 2);
    ann = arrive(format("resume %s\nplay", token));
    hear(ann, "state 2 ...");
    hear(ann, "err busy ...");
}
