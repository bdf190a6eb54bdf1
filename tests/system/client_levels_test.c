/* Half levels wherever a level is named, and the terms that are only for local games. */
#include "tests/support/system.h"

SYSTEM_SUITE(client_levels);

#define DATA "$XDG_DATA_HOME/inarow"
#define LOCAL "inarow local --name Ann --seed 1 "
#define LOSE "a1\nresign\n"

static const char *stored(const char *file)
{
    return expect_status(run(NULL, "cat " DATA "/%s", file), 0)->out;
}

Test(client_levels, a_half_level_has_its_own_score_and_is_continued_with_its_time)
{
    expect_status(run("h8\n", LOCAL "gomoku bot=2,5 think=0.25"), 0);
    expect_text(stored("unfinished"), "... 2.5 state ... think=0.25\n");
    expect_status(run("a1\n", "inarow local --continue"), 0);
    expect_text(stored("unfinished"), "... 2.5 state ...,a1... think=0.25\n");
    expect_status(run("resign\n", "inarow local --continue"), 0);
    expect_text(stored("scores"), "...\ngomoku ann computer/2.5 0 1 0\n");
}

Test(client_levels, the_level_follows_the_results_and_an_undo_takes_its_step_back)
{
    expect_text(run(LOSE, LOCAL "gomoku bot=auto")->out, "...The next game is at level 1.\n...");
    expect_text(stored("levels"), "# inarow levels 1\ngomoku ann 1\n");

    run(NULL, "echo 'renju ann 3' >>" DATA "/levels");
    expect_text(run(LOSE "restart\n" LOSE "undo\na2\n", LOCAL "renju bot=auto")->out,
                "...at level 2.5.\n...at level 2.\n...");
    expect_text(stored("levels"), "...\ngomoku ann 1\nrenju ann 2.5\n");
    expect_text(stored("unfinished"), "... 2.5 state ... adapts=yes\n");
    expect_text(run("resign\n", "inarow local --continue")->out, "...at level 2.\n...");
    expect_text(stored("scores"), "...\nrenju ann computer/auto 0 2 0\n");

    /* One of the stones is on e6, so e5 wins by force. */
    expect_text(run("e5\ne4\ne7\n", LOCAL "tictactoe size=7 handicap=4 bot=auto")->out,
                "...The next game is at level 2.\n...");

    run(NULL, "echo 'caro ann 9' >>" DATA "/levels");
    struct process *damaged = run(LOSE, LOCAL "caro bot=auto");
    expect_text(format("%s%s", damaged->err, damaged->out), "...\"caro ann\"...is damaged...");
    expect_text(stored("levels"), "...\ncaro ann 1\n");
}

Test(client_levels, an_old_game_moves_the_level_by_one_step_from_where_it_is_now)
{
    expect_text(run("h8\n", LOCAL "gomoku bot=auto")->out, "...plays at level 1.5.\n...");
    run(NULL, "printf '# inarow levels 1\\ngomoku ann 4\\n' >" DATA "/levels");
    expect_text(
        run("resign\nrematch\n", "inarow local --continue")->out,
        "...plays at level 1.5.\n...next game is at level 3.5.\n...plays at level 3.5.\n...");
    expect_text(stored("levels"), "...\ngomoku ann 3.5\n");
}

Test(client_levels, a_handicap_stays_with_its_player_and_is_in_the_record)
{
    struct process *game =
        run("i10\nh8\na1\nresign\nrematch\nh8\n", LOCAL "gomoku handicap=2 vs=bob");
    expect_text(format("%s%s", game->err, game->out), "...i10...taken...");
    expect_text(stored("history"),
                "... handicap=2 ...o=Ann x=bob...stones=i10,g6...moves=h8,a1...");
    expect_text(stored("unfinished"), "... handicap=2 ...o=Ann x=bob...moves=h8\n");
    const char *folder = scratch_folder();
    expect_status(run("a1\nsave\n", "cd %s && inarow local --continue", folder), 0);
    expect_text(run(NULL, "cat %s/*.sgf", folder)->out, "...AB[gj][if]...;B[hh]...");
}

Test(client_levels, local_terms_that_cannot_be_are_refused_with_the_reason)
{
    static const char *const cases[][2] = {
        {"local bot=2.4", "...half steps..."},
        {"local handicap=1", "...7x7 or more..."},
        {"local connect4 size=9 handicap=1", "...don't fall..."},
        {"local gomoku handicap=5", "...from 0 to 4..."},
        {"local gomoku handicap=1 opening=swap2", "...not both..."},
        {"local think=1", "...add bot=5..."},
        {"local bot=5 think=61", "...up to 60..."},
        {"play localhost bot=auto", "...bot=auto is for play on one device..."},
        {"host gomoku handicap=1", "...handicap= is for play on one device..."},
        {"bot localhost --threads 17", "...from 1 to 16..."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(expect_status(run(NULL, "inarow %s", cases[i][0]), 2)->err, cases[i][1]);
}

Test(client_levels, a_bot_plays_at_a_half_level_against_the_servers)
{
    struct server *server = server_start("");
    struct process *bot = run(NULL, "inarow bot %s --pin %s bot=1.5 --level 4.5 --threads 2",
                              server->address, server->pin);
    expect_text(expect_status(bot, 0)->out, "...level4_5-bot...0 losses...");
}
