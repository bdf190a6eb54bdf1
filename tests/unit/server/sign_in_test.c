/* Tokens, and the limits on guessing and registering. */
#include "server/store/db.h"
#include "tests/unit/server/scenario.h"

SCENARIO_SUITE(sign_in);

Test(sign_in, one_address_makes_sixty_accounts_and_then_one_a_minute)
{
    server->users.limits.rate = 200;
    for (int i = 0; i < 60; i++)
        hear(arrive(format("register player%d correct-horse", i)), "ok register ...");
    hear(arrive("register late correct-horse"), "err rate ...");
    world_advance(MINUTE);
    hear(arrive("register late correct-horse"), "ok register ...");
    server->users.limits.rate = 0;
    hear(arrive("register later correct-horse"), "ok register ...");
}

Test(sign_in, an_accounts_ten_newest_tokens_work)
{
    const char *tokens[11] = {
        find_field(hear(arrive("register ann correct-horse"), "ok ..."), "token")};
    for (int i = 1; i < 11; i++)
        tokens[i] = find_field(hear(arrive("login ann correct-horse"), "ok ..."), "token");
    hear(arrive(format("auth %s", tokens[0])), "err denied ...");
    hear(arrive(format("auth %s", tokens[1])), "ok auth name=ann");
}

Test(sign_in, guessing_slows_a_name_but_never_locks_its_owner_out)
{
    fake_conn_drop(arrive("register ann correct-horse"));
    for (int i = 0; i < 20; i++)
        arrive_from("198.51.100.7", "login ann wrong-guess");
    world_advance(30 * SECOND);
    ann = arrive("login ann correct-horse");
    hear_after(4 * SECOND, ann, "ok login name=ann token=...");
}

Test(sign_in, guessers_at_the_owners_address_are_slowed_and_wait_behind_the_owner)
{
    fake_conn_drop(arrive("register ann correct-horse"));
    struct conn *guessers[4];
    for (size_t i = 0; i < COUNT_OF(guessers); i++) {
        guessers[i] = arrive("");
        for (int guess = 0; guess < 50; guess++)
            say(guessers[i], "login ann wrong-guess");
    }
    world_advance(2 * MINUTE);
    int guesses = 0;
    for (size_t i = 0; i < COUNT_OF(guessers); i++)
        guesses += count_lines(guessers[i], "err denied ...");
    CHECK(guesses > 20 && guesses < 45, "%d", guesses);

    ann = arrive("login ann correct-horse");
    for (int i = 0; i < 100; i++) /* those who give up keep no place in the queue */
        fake_conn_drop(arrive("login ann wrong-guess"));
    world_advance(8 * SECOND + 200);
    hear(ann, "ok login ...");
}

Test(sign_in, a_deleted_account_keeps_its_name_for_the_grace_of_its_game)
{
    ann = arrive("register ann correct-horse\nplay");
    bob = arrive("play");
    fake_conn_drop(ann);
    db_script(world_database(), "DELETE FROM accounts");
    hear(arrive("name ann"), "err name-taken ...");
    fake_conn_drop(bob);
    hear(arrive("name ann"), "ok name");
}

Test(sign_in, a_club_that_signs_in_at_once_from_one_address_is_not_taken_for_a_guesser)
{
    struct conn *members[12];
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        fake_conn_drop(arrive(format("register member%zu correct-horse", i)));
        members[i] = arrive_from("198.51.100.7", "");
    }
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        const char *login = format("login member%zu correct-horse\n", i);
        fake_conn_write(members[i], login, strlen(login));
    }
    world_settle();
    for (int i = 0; i < 10; i++)
        world_advance(SECOND / 10);
    for (size_t i = 0; i < COUNT_OF(members); i++)
        hear(members[i], "ok login ...");
}
