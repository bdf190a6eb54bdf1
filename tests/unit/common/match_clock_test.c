#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/table.h"

SUITE(match_clock);

#define BOTH_ACT "ann a1; bob a2;"

Test(match_clock, each_has_a_minute_to_act_before_the_clocks_start)
{
    table_play("clock=0.1+1", "+59999 -> ; ann a1 -> ... time=6000,6000;"
                              "+59999 -> ; bob a2 -> ... time=6000,6000;");
    table_play("clock=5", "+60000 -> over 1 void aborted ...;");
    table_play("permove=1", "ann a1; +59999 -> ; +1 -> over 1 void aborted ...;");
    table_play("", "+86400000 -> ;");
}

Test(match_clock, a_move_costs_its_time_and_earns_the_increment)
{
    table_play("clock=1+2", BOTH_ACT "+5000; ann state -> ... time=55000,60000 spent=5000 ...;"
                                     "ann b1 -> ... time=57000,60000;"
                                     "+500; bob b2 -> ... time=57000,61500;"
                                     "+56999 -> ; +1 -> over 1 x time score=0-1-0 time=0,61500;");
    table_play("clock=0+2", BOTH_ACT "+1999; ann b1 -> ... time=2001,2000;");
}

Test(match_clock, permove_limits_each_move_with_or_without_a_bank)
{
    table_play("permove=2.5", BOTH_ACT "+2499; ann b1 -> ... time=2500,2500; +2499 -> ;"
                                       "+1 -> over 1 o time score=1-0-0 time=2500,0;");
    table_play("clock=1 permove=10", BOTH_ACT "+9999 -> ; +1 -> over 1 x time ...;");
    table_play("clock=0.1 permove=10", BOTH_ACT "+5999 -> ; +1 -> over 1 x time ...;");
}

Test(match_clock, offers_and_refused_moves_do_not_hold_the_clock)
{
    table_play("permove=1", BOTH_ACT "+600; ann a1 -> err occupied ...; ann a1 1 -> ; ann draw;"
                                     "bob decline; ann gone; ann back; +400 -> over 1 x time ...;");
}

Test(match_clock, an_undo_returns_no_time)
{
    table_play("clock=1", BOTH_ACT "+5000; ann b1; +3000; ann undo;"
                                   "bob undo -> undone 1 2 next=o time=55000,57000;");
}

Test(match_clock, the_round_trip_is_refunded_but_never_earns_time)
{
    table_play("clock=1", BOTH_ACT "ann lag 200; +1000; ann b1 -> ... time=59200,60000; bob b2;"
                                   "+50; ann c2 -> ... time=59200,60000; bob c1;"
                                   "+59399 -> ; +1 -> over 1 x time ...;");
}

/* In a one-minute game the quota gains 150 + 240 ms a move, starts at 3 gains and holds 7. */
Test(match_clock, a_slow_link_is_refunded_only_from_the_quota)
{
    table_play("gomoku clock=1", BOTH_ACT "ann lag 5000;"
                                          "+5000; ann c1 -> ... time=56560,60000; bob c2;"
                                          "+5000; ann e1 -> ... time=51950,60000;");
    table_play("gomoku clock=1", BOTH_ACT "ann c1; bob c2; ann e1; bob e2; ann g1; bob g2;"
                                          "ann i1; bob i2; ann k1; bob k2; ann m1; bob m2;"
                                          "ann lag 5000; +5000; ann o1 -> ... time=57730,60000;");
    table_play("gomoku clock=60", BOTH_ACT "ann lag 9000; +9000; ann c1 -> ... time=3595000,...;");
}

Test(match_clock, the_clock_runs_through_the_grace)
{
    table_play("clock=0.5", BOTH_ACT "ann gone; +30000 -> over 1 x time ...;");
    table_play("clock=0.5", BOTH_ACT "bob gone; +30000 -> over 1 x time ...;");
    table_play("clock=5", BOTH_ACT "ann gone; +60000 -> over 1 x left ... time=240000,300000;");
}

Test(match_clock, an_adjournment_is_charged_to_nobody)
{
    table_play("clock=1", BOTH_ACT "+1000; ann gone; bob gone; +3600000;"
                                   "ann back -> back 1 o time=59000,60000; +3600000;"
                                   "ann b1 -> ... time=59000,60000; +3600000;"
                                   "bob back; +2000; bob b2 -> ... time=59000,58000;");
}

Test(match_clock, an_outage_counts_from_when_the_lines_fell_silent)
{
    table_play("clock=1", BOTH_ACT "+26000; ann gone 25000; bob gone 25000; +5000; ann back;"
                                   "bob back -> back 1 x time=59000,60000;"
                                   "+58999 -> ; +1 -> over 1 x time ...;");
}

Test(match_clock, a_stall_holds_the_clock_and_gives_nothing_back)
{
    table_play("clock=1", BOTH_ACT "+59000; stall -> stalled 1 yes; +3600000 -> ;"
                                   "ann b1 -> ... time=1000,60000;"
                                   "+20000; stall; +3600000; unstall -> stalled 1 no;"
                                   "+39999 -> ; +1 -> over 1 o time ...;");
}

#define OPENED "ann h8; ann h9; ann j10;"

Test(match_clock, the_chooser_thinks_on_their_own_clock)
{
    table_play("gomoku opening=swap2 clock=30+10",
               "ann h8; +59000; ann h9; ann j10 -> ... time=1800000,1800000 clocks=running;"
               "+120000 -> ; bob state -> ... time=1800000,1680000 clocks=running ...;"
               "bob choose o -> sides 1 o=bob x=ann ... time=1680000,1800000;");
    table_play("gomoku opening=swap clock=0.1", OPENED "+5999 -> ; +1 -> over 1 o time ...;");
    table_play("gomoku opening=swap permove=90", OPENED "+89999 -> ; +1 -> over 1 o time ...;");
    table_play("gomoku opening=swap clock=0.1", "ann h8; +60000 -> over 1 void aborted ...;");
}
