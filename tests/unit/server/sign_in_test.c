/* Tokens, and the limits on guessing and registering. */
#include "tests/unit/server/scenario.h"

SCENARIO_SUITE(sign_in);

Test(sign_in, one_address_makes_sixty_accounts_and_then_one_a_minute)
{
    server->settings.rate = 200;
    for (int i = 0; i < 60; i++)
        hear(arrive(format("register player%d correct-horse", i)), "ok register ...");
    hear(arrive("register late correct-horse"), "err rate ...");
    world_advance(MINUTE);
    hear(arrive("register late correct-horse"), "ok register ...");
    server->settings.rate = 0;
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
    struct conn *last = NULL;
    for (int i = 0; i < 20; i++)
        last = arrive_from("198.51.100.7", "login ann wrong-guess");
    hear(last, "err rate ...");
    ann = arrive("login ann correct-horse");
    hear_after(4 * SECOND, ann, "ok login name=ann token=...");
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
