/* What the client makes of names, times and invitations. */
#include "client/base/names.h"
#include "client/session/destination.h"
#include "common/words/describe.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"

SUITE(client_text);

Test(client_text, shortens_a_name_to_number_it)
{
    char name[NAME_SIZE];
    name_variant("ééééééééééééééééééé9", 12, name);
    expect_text(name, "éééééééééééééééééé12");
}

Test(client_text, shows_clocks)
{
    expect_text(clock_face(9999).text, "0:09.9");
    expect_text(clock_face(299999).text, "4:59");
    expect_text(clock_face(3600000).text, "1:00:00");
}

Test(client_text, reads_a_pasted_invitation)
{
    struct destination read;
    struct problem problem;
    const char *pin = "sha256//iSOD5fxn1TZ2dl29bah15m2/o6imIsuV16pPSSB3QK4=";
    CHECK(destination_parse(format(" $ inarow play '[::1]:70' --pin \\%s room=Ab", pin), &read,
                            &problem));
    expect_text(target_name(&read.target).text, "[::1]:70");
    expect_text(read.target.pin.text, pin);
    expect_text(read.request.asked.room, "Ab");
    CHECK(destination_parse("Example.ORG", &read, &problem) && !read.names_game);
    expect_text(target_name(&read.target).text, "example.org:7335");
    CHECK(!destination_parse("host --pin sha256//short", &read, &problem));
}
