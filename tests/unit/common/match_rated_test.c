/* What a rated game holds its players to, and a casual one doesn't. */
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/table.h"

SUITE(match_rated);

#define RATED "gomoku clock=30+0 rated=yes"
#define BOTH_ACT "ann a1; bob a2;"
#define OPENED "ann h8; ann h9; ann j10;"

Test(match_rated, dropping_while_the_opponent_is_away_voids_nothing)
{
    table_play(RATED, BOTH_ACT "bob gone; ann gone; ann back -> back 1 o ... grace=60;"
                               "ann claim -> err denied ...; +59999 -> ; +1 -> over 1 o left ...;");
    table_play(RATED, BOTH_ACT "bob gone; ann gone; ann claim -> err denied ...;");
    table_play("gomoku clock=30", BOTH_ACT "bob gone; ann gone; ann back;"
                                           "ann claim -> over 1 void aborted ...;");
}

Test(match_rated, dropping_gives_no_time_back_and_the_clocks_run_once_one_is_back)
{
    table_play(RATED, BOTH_ACT "+26000; bob gone 25000; ann gone 25000; +5000;"
                               "bob back -> back 1 x time=1774000,1800000 grace=60; +4000;"
                               "ann back -> back 1 o time=1770000,1800000;");
}

Test(match_rated, after_a_restart_the_absent_player_has_five_minutes_and_a_standing_clock)
{
    table_play(RATED,
               BOTH_ACT "reboot; +600000; bob back -> ... grace=300 adjourned=yes then=forfeit;"
                        "+299999 -> ; bob claim -> err denied ann has 1 more seconds ...;"
                        "+1 -> over 1 x left ... time=1800000,1800000;");
    table_play(RATED,
               BOTH_ACT "reboot; bob back; +299999; ann back -> back 1 o time=1800000,1800000;"
                        "bob gone; ann gone; ann back -> ... grace=60;");
    table_play(RATED, BOTH_ACT "reboot; bob back; bob gone; +3600000 -> ;");
}

Test(match_rated, a_game_that_stood_for_over_ten_minutes_can_only_be_voided)
{
    table_play(RATED, BOTH_ACT "bob gone; ann gone; +600001;"
                               "ann back -> ... grace=60 adjourned=yes then=claim;"
                               "+59999; ann claim -> err denied ...; +3600000 -> ;"
                               "ann claim -> over 1 void aborted ...;");
    table_play(RATED, BOTH_ACT "reboot; +600001; ann back; +299999; ann claim -> err denied ...;"
                               "+1; bob back; ann claim -> err denied ...;");
}

Test(match_rated, an_opening_cannot_be_dodged)
{
    table_play(RATED " opening=swap2", OPENED "bob resign -> over 1 o resign ...;");
    table_play(RATED " opening=swap2", OPENED "ann resign -> over 1 x resign ...;");
    table_play(RATED " opening=swap", OPENED "bob gone; +60000 -> over 1 o left ...;");
    table_play("gomoku clock=30 opening=swap2", OPENED "bob resign -> over 1 void aborted ...;");
    table_play("gomoku clock=30 opening=swap", OPENED "bob gone; +60000 -> over 1 void ...;");
}

Test(match_rated, an_abort_is_laid_to_whoever_caused_it)
{
    static const struct {
        const char *script;
        enum seat culprit;
    } cases[] = {
        {"bob resign;", SEAT_SECOND},
        {"ann a1; ann resign;", SEAT_FIRST},
        {"+60000;", SEAT_FIRST},
        {"ann a1; +60000;", SEAT_SECOND},
        {"bob gone; +1000; ann a1; +59000;", SEAT_SECOND},
        {"ann draw; bob draw;", SEAT_NONE},
        {"reboot; ann back; +300000;", SEAT_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct match *match = &table_play(RATED, cases[i].script)->match;
        CHECK(match->result == RESULT_VOID && match->aborted_by == cases[i].culprit, "%s",
              cases[i].script);
    }
}
