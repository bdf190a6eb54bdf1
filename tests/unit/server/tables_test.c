/* What the floor of games offers to the floors above it, used as a tournament would use it. */
#include "server/games/start.h"
#include "server/store/db.h"
#include "tests/unit/server/scenario.h"

SCENARIO_SUITE(tables);

/* For the accounts ann and bob, who needn't be connected. */
static void start_for_accounts(void)
{
    struct entrant entrants[2] = {{.user = user_of_account(&server->users, 1, "ann")},
                                  {.user = user_of_account(&server->users, 2, "bob")}};
    const struct terms terms = {.variant = variant_default(rule_find("gomoku")),
                                .opening = &OPENINGS[0]};
    start_game(&server->tables, &terms, "", entrants, NULL);
    user_release(&entrants[SEAT_FIRST].user);
    user_release(&entrants[SEAT_SECOND].user);
    world_settle();
}

static void register_both(void)
{
    ann = arrive("register ann correct-horse");
    bob = arrive("register bob correct-horse");
}

Test(tables, a_game_starts_for_two_users_who_are_not_connected)
{
    register_both();
    abandon();
    start_for_accounts();
    server = world_restart(0);
    ann = arrive("login ann correct-horse\nh8");
    hear(ann, "state 1 ... o=ann x=bob you=o ... gone=x adjourned=yes moves=");
    hear(arrive("login bob correct-horse"), "state 1 ... you=x ... moves=h8");
    hear(ann, "back 1 x");
}

Test(tables, a_user_who_is_connected_is_seated_unasked_and_stops_waiting)
{
    register_both();
    fake_conn_drop(bob);
    say(ann, "play renju");
    start_for_accounts();
    hear(ann, "start 1 ... you=o ...");
    hear(ann, "gone 1 x grace=60");
    CHECK(!lobby_seeks(server->lobby)->by_player);
}

Test(tables, a_user_in_another_game_is_left_in_it)
{
    register_both();
    say(bob, "play bot=1");
    start_for_accounts();
    hear(ann, "gone 2 x grace=60");
    say(bob, "a1");
    hear(bob, "moved 1 1 o a1 ...");
}

static int ends_heard;
static bool spoils_end;

static void store_end(const struct observer *observer, struct db *db,
                      const struct stored_game *game)
{
    (void)observer;
    db_run(db, "INSERT INTO counters (name, value) VALUES ('ended', ?)",
           DB_WITH(DB_INT(game->match.id)));
    if (spoils_end)
        db_fail(db, "the observer fails");
}

static void note_end(struct observer *observer, struct table *table)
{
    (void)observer;
    CHECK(table->match.result == RESULT_X && table->seats[SEAT_FIRST].user);
    ends_heard++;
}

Test(tables, what_an_observer_stores_shares_the_fate_of_the_result)
{
    static struct observer observer = {.store_end = store_end, .ended = note_end};
    static const char stored[] = "SELECT value FROM counters WHERE name = 'ended'";
    tables_observe(&server->tables, &observer);
    begin("");

    spoils_end = true;
    say(ann, "resign");
    hear(ann, "err storage ...");
    CHECK(!world_query("SELECT count(*) FROM games") && !world_query(stored) && !ends_heard);

    spoils_end = false;
    say(ann, "resign");
    hear(bob, "over 1 x resign ...");
    CHECK(world_query(stored) == 1 && ends_heard == 1);
}
