/* inarow analyse, and study and puzzles in plain lines and on a screen. */
#include <string.h>

#include "tests/support/system.h"
#include "tests/support/terminal.h"

SYSTEM_SUITE(study);

#define DATA "$XDG_DATA_HOME/inarow"

/* x's first stone loses, and o's third gives the game back. */
#define GAME "a1 a2 b1 b2 c3 c2\n"

static const char *game_file(void)
{
    return scratch_file("game.txt", GAME);
}

Test(study, analyse_prints_a_line_for_each_position)
{
    const char *command = "inarow analyse - --rule tictactoe --ms 60000";
    expect_text(expect_status(run(GAME, "%s", command), 0)->out,
                "position 0 best=... score=0 line=... played=a1 verdict=best drawn=yes depth=9\n"
                "position 1 best=b2 score=0 line=b2,... played=a2 verdict=blunder ...\n"
                "position 2 ... forced=5 ...\n"
                "position 3 best=c1 score=-29996 forced=-4 line=c1,... played=b2 verdict=good ...\n"
                "position 4 best=c1 score=29999 forced=1 line=c1 played=c3 verdict=blunder "
                "missed=yes lost=yes depth=1\n"
                "position 5 best=c2 score=29999 forced=1 line=c2 played=c2 verdict=best depth=1\n");
    expect_same_text(run("a1 a2 b1 b2", "%s --last", command)->out,
                     "position 4 best=c1 score=29999 forced=1 line=c1 depth=1\n");
    expect_text(expect_status(run(GAME, "inarow analyse - --ms 0"), 2)->err, "...--ms takes...");
    expect_text(expect_status(run(NULL, "inarow analyse absent"), 1)->err, "...absent...");
}

Test(study, analyse_judges_no_stone_that_was_set_up)
{
    const char *command = "inarow analyse - --ms 60000";
    expect_same_text(run("(;GM[4]SZ[3]AB[ac][bc]AW[ab][bb];B[cc])", "%s", command)->out,
                     "position 4 best=c1 score=29999 forced=1 line=c1 played=c1 verdict=best "
                     "depth=1\n");
    expect_text(expect_status(run("(;GM[4]SZ[3]AB[ac:cc]PL[W])", "%s", command), 1)->err,
                "...o has won already...");
}

Test(study, keeps_variations_and_comments_in_plain_lines)
{
    const char *folder = scratch_folder();
    const char *file = game_file();
    struct process *study = run(format("go 4\nc1\ncomment Wins [at once].\nb3\nvariation\nmistake\n"
                                       "nxet\nsave %s\nsave %s/tree.sgf\n",
                                       file, folder),
                                "inarow study %s --rule tictactoe --words", file);
    expect_text(study->out,
                "The start.\n4. x b2.\n5. o c1. o wins with 3 in a row.\n"
                "Variations: c3 [c1]\nThe game is over here...\n"
                "5. o c3.\nVariations: [c3] c1\n2. x a2.\n"
                "A blunder, which loses by force. b2 was better.\n"
                "There is no command \"nxet\"...exists already...Saved as ...tree.sgf\n");
    expect_same_text(read_file(file, NULL), GAME);
    expect_text(read_file(format("%s/tree.sgf", folder), NULL),
                "...(;B[ca];W[cb])...(;B[cc]C[Wins [at once\\].])...");
}

Test(study, sets_up_a_position_and_plays_on_for_no_score)
{
    struct process *study =
        run("setup o=a2\nsetup o=a1,b1,c1,d1\nsetup o=b1,c1,d1 x=a1 next=x\nanalyse 0.01\n"
            "play bot=5 side=x\ng1\n",
            "inarow study connect4 --words");
    expect_text(study->out, "...The disc on a2 has nothing under it.\no has won already..."
                            "A position with x to move.\nThe engine plays e1: ..."
                            "computer plays o at e1...Back in the study.\n2. o e1. o wins...");
    expect_status(run(NULL, "test -e " DATA "/scores -o -e " DATA "/history"), 1);
}

Test(study, takes_each_act_of_a_championship_opening)
{
    const char *path = format("%s/a.sgf", scratch_folder());
    struct process *study = run(
        format("h8 h9 i9 g7\nh7\ndeclare 2\nchoose o\npropose i8 j10\nanalyse 0.01\na1\nj10 k11\n"
               "pass\nsave %s\n",
               path),
        "inarow study renju opening=soosyrv8 --words");
    expect_text(study->out,
                "...Next: declare N...Next: propose 2 cells.\nProposed: i8 j10. Next: play one..."
                "The engine plays ...a1 was not proposed...6. x k11.\no passes.\nSaved...");
    expect_text(run("go 5\nback\nback\n", "inarow study %s --words", path)->out,
                "The start.\n5. o j10.\nProposed: i8 j10.\nNo swap.\n");
}

Test(study, a_pente_position_keeps_its_pairs)
{
    const char *path = format("%s/a.sgf", scratch_folder());
    run(format("setup o=j10 x=k10,l10 next=o pairs=4-0\nsave %s\n", path), "inarow study pente");
    expect_same_text(run(NULL, "inarow analyse %s", path)->out,
                     "position 3 best=m10 score=29999 forced=1 line=m10 depth=1\n");
}

Test(study, tries_moves_and_asks_before_they_are_lost)
{
    const char *folder = scratch_folder();
    struct pty *pty = pty_start(80, 24, "cd %s && exec inarow study %s --rule tictactoe --analyse",
                                folder, game_file());
    pty_await(pty, "2 a2??...5 c3??");
    pty_step(pty, "\t", "A blunder, which loses by force. b2 was better...o wins within 3 moves");
    pty_step(pty, LEFT "b2\r", "2 b2+...Variations: a2 [b2]...a draw with best play");
    pty_step(pty, UP, "Variations: [a2] b2");
    pty_step(pty, DOWN "u", "main line now");
    pty_step(pty, ";holds\r", "holds...Variations: [b2] a2");
    pty_step(pty, "q", "aren't saved");
    pty_step(pty, "y", "Saved...inarow-");
    pty_type(pty, "\r");
    pty_expect_exit(pty, 0);
    expect_text(run(NULL, "cat %s/*.sgf", folder)->out, "...(;W[bb]C[holds])...(;W[ab];...");
}

Test(study, sets_up_on_the_screen_and_survives_a_hang_up)
{
    struct pty *pty = pty_start(80, 24, "exec inarow");
    pty_await(pty, "Play online");
    pty_step(pty, "9", "Study...tictactoe");
    pty_step(pty, "\r", "The start");
    pty_step(pty, "s\t789y", "o has won already");
    pty_step(pty, "9ty", "A position with x to move");
    pty_step(pty, "p", "Opponent");
    pty_step(pty, "\r", "Your turn");
    pty_step(pty, "3", "computer (o) wins");
    pty_step(pty, "r", "Your turn");
    pty_step(pty, "3", "computer (o) wins");
    pty_step(pty, "q", "2. o c1. o wins");
    pty_hang_up(pty);
    for (struct patience patience = {0};
         !strstr(run(NULL, "cat " DATA "/studies/*")->out, "B[cc]");)
        CHECK(be_patient(&patience));
}

Test(study, offers_nothing_for_a_slow_game_that_is_still_on)
{
    struct server *server = server_start("");
    const char *words = format("%s --pin %s", server->address, server->pin);
    struct peer *bob = peer_connect(server);
    peer_ok(bob, "register bob swordfish");
    expect_status(run("register ann swordfish\n", "inarow lobby %s", words), 0);
    expect_status(run(NULL, "inarow play %s side=o days=1", words), 0);
    peer_ok(bob, "play days=1");

    struct pty *ann = pty_start(80, 24, "exec inarow lobby %s", words);
    pty_await(ann, "your turn");
    pty_step(ann, "\r", "Game 1...Your turn");
    const char *keys = pty_step(ann, "v\rs\r?", "Keys, in game 1");
    CHECK(!strstr(keys, "suggest") && !strstr(keys, "step through"), "%s", keys);
}

Test(study, gives_way_to_a_live_game_and_keeps_what_was_tried)
{
    struct server *server = server_start("");
    struct peer *bob = peer_named(server, "bob");
    struct pty *ann =
        pty_start(80, 24, "exec inarow play %s --pin %s", server->address, server->pin);
    pty_await(ann, "Waiting for an opponent");
    peer_ok(bob, "play vs=ann");
    peer_ok(bob, "resign");
    pty_await(ann, "called off");
    pty_step(ann, "rv", "engine off");
    pty_step(ann, "5p", "Opponent");
    pty_step(ann, "\r", "computer...Your turn");
    peer_ok(bob, "rematch");
    pty_await(ann, "Game 2");
    expect_text(run(NULL, "cat " DATA "/studies/*")->out, "...;B[bb]...");
}

/* o passes up c1. */
static void miss_a_win(void)
{
    expect_status(run(GAME, "inarow local"), 0);
}

Test(study, makes_puzzles_of_missed_wins_and_keeps_the_progress)
{
    expect_text(run(NULL, "inarow puzzle --own")->out, "No missed win...");
    miss_a_win();
    miss_a_win();
    expect_same_text(run(NULL, "inarow puzzle --own --list")->out,
                     "Puzzle 1: tictactoe, o wins in 1, new.\n");
    expect_text(run("a1\nc3\n", "inarow puzzle --own --words")->out,
                "...a1...c3 gives the win away. x answers c2.\n...solved 0 of 1.\n");
    expect_text(run("hint\nc1\n", "inarow puzzle --own --words")->out,
                "...tried...Hint: c1.\nSolved, with help.\nYou have solved 1 of 1.\n");
    expect_text(run("c1\n", "inarow puzzle --own 1")->out, "...helped...Solved.\n...");
    expect_text(run(NULL, "cat " DATA "/puzzles")->out,
                "# inarow puzzles 1\n...own ... rule=tictactoe size=3x3 k=3 next=o o=a1,b1 x=a2,b2 "
                "moves=1\nsearched ...\nprogress ... solved\n");
    expect_text(expect_status(run(NULL, "inarow puzzle --own 2"), 1)->err, "...no puzzle 2...");

    expect_status(run(NULL, "echo '# inarow puzzles 2' >" DATA "/puzzles"), 0);
    expect_text(run("hint\n", "inarow puzzle")->out, "...Hint: ...Warning: ...newer inarow...");
    expect_same_text(run(NULL, "cat " DATA "/puzzles")->out, "# inarow puzzles 2\n");
}

Test(study, solves_a_puzzle_on_the_screen)
{
    miss_a_win();
    struct pty *pty = pty_start(80, 24, "exec inarow");
    pty_await(pty, "Play online");
    pty_step(pty, "0", "the engine's games: 0 of...wins in 2");
    pty_step(pty, "\t", "your games: 0 of 1 solved...tictactoe, o wins in 1");
    pty_step(pty, "\r", "Puzzle 1 of 1...o to play and win at once");
    pty_step(pty, "3", "c3 gives the win away");
    pty_step(pty, "\r", "o to play and win");
    pty_step(pty, "9", "Solved, with help");
    pty_step(pty, "\r", "1 of 1 solved...solved with help");
}
