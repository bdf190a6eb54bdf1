#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/table.h"

SUITE(match);

Test(match, moves_are_judged)
{
    table_play("", "bob a1 -> err not-your-turn It is ann's turn...;"
                   "ann d1 -> err off-board There is no column d...c3.;"
                   "ann a4 -> err off-board There is no such row...;"
                   "ann a0 -> err off-board ...;"
                   "ann a1 -> moved 1 1 o a1 next=x;"
                   "bob a1 -> err occupied a1 is taken by o...;"
                   "bob a2; ann b2; bob a3;"
                   "ann c3 -> moved 1 5 o c3 next=none | over 1 o line score=1-0-0 line=a1,b2,c3;"
                   "bob c1 -> err game-over ...; bob resign -> err game-over ...;"
                   "bob draw -> err game-over ...; bob claim -> err game-over ...;");
    table_play("", "ann 1; bob 2; ann 3; bob 5; ann 4; bob 6; ann 8; bob 7;"
                   "ann 9 -> ... | over 1 draw full score=0-0-1;");
}

Test(match, a_numbered_move_is_played_once)
{
    table_play("", "ann a1 2 -> err stale ...; ann a1 1; ann a1 1 -> ;"
                   "bob a1 1 -> err stale ...; ann b1 1 -> err stale ...;"
                   "bob a2 2; ann a1 1 -> ; ann b2; bob a3; ann c3 5 -> ... | over ...;"
                   "ann c3 5 -> ; bob c1 6 -> err game-over ...;");
}

Test(match, an_ending_before_both_have_acted_is_void)
{
    table_play("", "ann resign -> over 1 void aborted score=0-0-0;");
    table_play("", "ann a1; bob resign -> over 1 void aborted score=0-0-0;");
    table_play("", "ann a1; ann draw; bob draw -> over 1 void aborted score=0-0-0;");
    table_play("", "ann a1; bob gone; +60000 -> over 1 void aborted score=0-0-0;");
    table_play("", "ann a1; bob a2; bob resign -> over 1 o resign score=1-0-0;");
    /* An undo is no way out of a lost game. */
    table_play("", "ann a1; bob a2; ann undo; bob undo; ann resign -> over 1 x resign ...;");
}

Test(match, an_offer_stands_until_it_is_answered)
{
    table_play("", "ann a1; bob a2; bob decline -> err not-found ...;"
                   "ann draw -> offer 1 o draw; ann draw -> ; ann decline -> err not-found ...;"
                   "bob decline -> declined 1 x draw;"
                   "ann draw; ann cancel -> withdrawn 1 o draw; ann cancel -> err not-found ...;"
                   "ann draw; ann b1 -> moved ...;"
                   "bob b1 -> err occupied ...; ann state -> ... offer=o:draw ...;"
                   "bob b2 -> declined 1 x draw | moved ...;"
                   "ann draw; ann restart -> offer 1 o restart; bob draw -> offer 1 x draw;"
                   "ann state -> ... offer=o:restart,x:draw ...;"
                   "ann draw -> over 1 draw agreed score=0-0-1;");
}

Test(match, restart_and_rematch_ask_for_another_game)
{
    struct table *table = table_play("", "ann a1; bob a2; ann rematch -> err busy ...; bob restart;"
                                         "ann restart -> over 1 void restart score=0-0-0;");
    expect_number(table->next_game, NEXT_GAME_SAME_SEATS);
    table =
        table_play("", "ann resign; ann rematch -> offer 1 o rematch; bob decline; bob rematch;");
    expect_number(table->next_game, NEXT_GAME_NONE);
    table_do(table, "ann rematch");
    expect_number(table->next_game, NEXT_GAME_OTHER_SEATS);
}

Test(match, undo_goes_back_to_before_the_askers_last_move)
{
    table_play("", "ann undo -> err denied ...; ann a1; bob undo -> err denied ...;"
                   "ann undo; bob undo -> undone 1 0 next=o;"
                   "ann a1; bob a2; ann b1; bob b2; ann undo; bob undo -> undone 1 2 next=o;"
                   "ann undo; ann b1 -> withdrawn 1 o undo | moved ...;"
                   "ann draw; bob undo; ann undo -> undone 1 1 next=x;"
                   "bob draw -> offer 1 x draw;");
    table_play("connect6", "ann a1; bob b1 -> ... next=x; bob c1 -> ... next=o; ann d1;"
                           "bob undo; ann undo -> undone 1 2 next=x; bob c2 -> ... next=o;");
}

Test(match, rated_games_allow_no_undo_or_restart)
{
    table_play("clock=1 rated=yes", "ann a1; bob a2; ann undo -> err denied ...;"
                                    "ann restart -> err denied ...; ann draw; bob draw;");
}

Test(match, a_leaver_loses_when_the_grace_runs_out)
{
    table_play("", "ann a1; bob a2; bob gone -> gone 1 x grace=60; +59999 -> ;"
                   "ann state -> ... gone=x grace=1 ...; bob back -> back 1 x; +100000 -> ;"
                   "bob gone; ann b1; +59999 -> ; +1 -> over 1 o left score=1-0-0;");
}

Test(match, a_game_that_both_have_left_is_adjourned_for_a_day)
{
    table_play("", "ann a1; bob a2; ann gone; bob gone -> gone 1 x grace=60 adjourned=yes;"
                   "+3600000 -> ; ann back; +82799999 -> ; +1 -> over 1 void aborted score=0-0-0;");
    table_play("", "ann a1; bob a2; ann gone; bob gone; +3600000; ann back; bob back;"
                   "+86400000 -> ; ann gone; +60000 -> over 1 x left ...;");
}

Test(match, claim_frees_a_player_who_is_kept_waiting)
{
    table_play("", "ann a1; bob a2; +599000; bob claim -> err denied ... 1 more seconds.; +1000;"
                   "ann claim -> err denied ...; bob claim -> over 1 void aborted score=0-0-0;");
    table_play("clock=60", "ann a1; bob a2; +700000; bob claim -> err denied ...;"
                           "ann gone; bob claim -> err denied ...;"
                           "bob gone; ann back; ann claim -> over 1 void aborted ...;");
}

Test(match, fouls_and_zones_are_refused_by_kind)
{
    table_play("gomoku opening=pro", "ann a1 -> err forbidden opening: ...h8.; ann h8; bob h9;"
                                     "ann turn -> turn 1 3 forbidden=f6,...,j10;"
                                     "ann j10 -> err forbidden opening...; ann k8;"
                                     "bob turn -> turn 1 4;");
    table_play("gomoku opening=longpro", "ann h8; bob h9; ann k8 -> err forbidden ...; ann l8;");
    table_play("renju", "ann f8; bob a1; ann g8; bob a3; ann h6; bob a5; ann h7; bob a7;"
                        "ann turn -> turn 1 9 forbidden=h8;"
                        "ann h8 -> err forbidden double-three...;");
}

#define THREE_STONES "ann h8 -> ... next=o...; ann h9 -> moved 1 2 x h9 next=o...; ann j10;"

Test(match, a_swap_changes_sides_and_the_score_follows_the_players)
{
    table_play("gomoku opening=swap",
               "ann turn -> turn 1 1 do=move stone=o; ann choose o -> err usage ...;" THREE_STONES
               "bob turn -> turn 1 4 do=move,choose stone=x options=o,x;"
               "ann choose o -> err not-your-turn ...; bob choose more -> err usage ...;"
               "bob choose o -> sides 1 o=bob x=ann you=x next=x score=0-0-0 choice=o;"
               "ann turn -> turn 1 4; bob resign -> over 1 x resign score=0-1-0;");
    table_play("gomoku opening=swap",
               THREE_STONES "bob h8 -> err occupied ...;"
                            "bob a1 -> sides 1 o=ann x=bob ... choice=x | moved 1 4 x a1 next=o;");
}

Test(match, swap2_can_pass_the_choice_back)
{
    table_play("gomoku opening=swap2",
               THREE_STONES "bob choose more -> chose 1 x more next=x;"
                            "bob turn -> turn 1 4 do=move stone=x;"
                            "bob a1; bob a2 -> moved 1 5 o a2 next=o;"
                            "ann turn -> turn 1 6 do=move,choose stone=x options=o,x;"
                            "ann a3 -> sides 1 o=bob x=ann ... | moved 1 6 x a3 next=o;"
                            "ann state -> ... choices=more,x ...;"
                            "bob undo; ann undo -> undone 1 4 next=x | sides 1 o=ann x=bob ...;"
                            "ann state -> ... choices=more ...;");
}

Test(match, an_undo_can_take_a_swap_back_and_the_clocks_stay_with_their_players)
{
    table_play("gomoku opening=swap clock=1",
               THREE_STONES "+30000; bob choose o -> ... time=30000,60000;"
                            "+7000; ann undo;"
                            "bob undo -> undone 1 2 next=o time=53000,30000"
                            " | sides 1 o=ann x=bob you=o next=o score=0-0-0 time=53000,30000;"
                            "+1000; ann j11; +2000; bob choose o -> ... time=28000,52000;");
}
