/* Championship openings, Connect Four and Pente in the client, on a screen and in plain lines. */
#include <signal.h>
#include <string.h>

#include "tests/support/system.h"
#include "tests/support/terminal.h"

SYSTEM_SUITE(client_rules);

enum { WOOD = 137, ZONE = 180, RED = 196, YELLOW = 226 };

#define BACKSPACE "\177"

static struct pty *start_local(const char *words)
{
    struct pty *pty = pty_start(80, 24, "exec inarow local %s", words);
    pty_await(pty, "? keys");
    return pty;
}

static struct pty *crash_and_continue(struct pty *pty)
{
    pty_signal(pty, SIGKILL);
    pty_expect_exit(pty, 128 + SIGKILL);
    return start_local("--continue");
}

/* Of a 15x15 board in its smallest drawing. */
static struct spot spot_of(struct pty *pty, char column, int row)
{
    struct spot letters = pty_find(pty, "a b c d e f g");
    return (struct spot){letters.row + 16 - row, letters.col + 2 * (column - 'a')};
}

Test(client_rules, leads_through_taraguchi_with_ten_fifths_and_passes)
{
    struct pty *pty = start_local("renju opening=taraguchi10");
    pty_step(pty, "\r", "A swap exchanges...Place an x in the central 3x3, or press 1 to swap");
    expect_number(pty_paint(pty, spot_of(pty, 'g', 9)).paper, ZONE);
    expect_number(pty_paint(pty, spot_of(pty, 'f', 9)).paper, WOOD);
    pty_step(pty, "1", "1 h8 swap...player2 swaps");
    pty_step(pty, "h9 h7 h6\r", "2 to swap, p to propose 10");
    pty_step(pty, "p", "0 of 10");
    pty_click(pty, spot_of(pty, 'g', 8));
    pty_await(pty, "1 of 10. Each = would be symmetric");
    CHECK(pty_paint(pty, spot_of(pty, 'g', 8)).character == U'◆');
    CHECK(pty_paint(pty, spot_of(pty, 'i', 8)).character == '=');
    pty_step(pty, "i8\r", "1 of 10...i8 is symmetric to g8");
    pty_step(pty, "a1 a2 a3 a4 a5 a6 a7 c1 d1\r", "10 of 10 chosen");
    pty_step(pty, BACKSPACE, "9 of 10");
    pty_step(pty, "b1\r\r", "Pick one");
    pty = crash_and_continue(pty);
    pty_step(pty, RIGHT "\r", "5 a1 of 10");
    pty_step(pty, "o15\rp", "Pass?...then passes too");
    pty_step(pty, "y", "6 o15...pass...A second pass would draw");
    CHECK(!strstr(pty_step(pty, "m15\r", "(●)...pass...7 m15"), "(●) ┬(●)"));
    pty_step(pty, "pyp", "second pass running");
    pty_step(pty, "y", "A draw: both players passed");
}

Test(client_rules, plays_soosyrv_on_a_server_across_a_restart_and_shows_it_to_a_watcher)
{
    struct server *server = server_start("");
    const char *words = format("%s --pin %s", server->address, server->pin);
    struct pty *ann = pty_start(80, 24, "exec inarow play %s renju opening=soosyrv8", words);
    pty_await(ann, "aiting");
    struct pty *bob =
        pty_start(80, 24, "exec inarow play %s renju opening=soosyrv8 --name bob", words);
    pty_await(ann, "first three...Your turn");
    pty_type(ann, "h8 h9 h7\r");
    pty_await(bob, "Place an x, or press 1 to swap");
    pty_step(bob, "h6\r", "Press 1 to 8");
    pty_click(bob, pty_find(bob, "2   3"));
    pty_await(ann, "4 h6 (2)...0 of 2, or press 2 to swap");
    pty_step(ann, "g8\r", "1 of 2");

    server_kill(server);
    pty_await(ann, "Reconnecting");
    pty_type(ann, "a1\r\r");
    server_launch(server);
    pty_await(bob, "◆...◆...Pick one");
    pty_await(pty_start(80, 24, "exec inarow watch %s 1", words), "◆...◆...bob's turn");
    pty_click(bob, spot_of(bob, 'a', 1));
    CHECK(!strstr(pty_await(ann, "5 a1 of 2"), "◆"));
}

Test(client_rules, says_every_step_of_an_opening_in_words)
{
    const char *script = "h8 h9 h7\nswap\nh6\ndeclare 9\n3\ng8\npropose i8\na1\nundo\n"
                         "propose b2 c3\npropose\npick a1\npick c3\na2\npass\npass\n";
    expect_text(
        run(script, "inarow local renju opening=soosyrv8 --words")->out,
        "...Type a cell from g7 to i9...Type swap to be o...player2 swaps..."
        "Declare from 1 to 8...declares 3..."
        "Chosen, 1 of 3: g8. Ruled out, as symmetric: g7, i7 and i8...i8 is symmetric to g8..."
        "2 of 3: g8 and a1...1 of 3: g8...3 of 3...Type propose to send..."
        "Proposed: g8, b2 and c3. Type pick...a1 was not proposed...picks c3..."
        "A second pass would draw...A draw: both players passed...");
}

Test(client_rules, hints_at_a_whole_proposal)
{
    struct pty *pty = start_local("renju opening=soosyrv8");
    pty_step(pty, "h8 h9 h7 h6\r31", "(3)...0 of 3");
    pty_step(pty, "s", "Hint: propose...3 of 3 chosen");
    pty_step(pty, "\r", "Pick one");
}

Test(client_rules, marks_no_foul_where_fouls_lose_and_names_the_one_that_did)
{
    struct pty *pty = pty_start(80, 24, "exec inarow");
    pty_await(pty, "Play online");
    CHECK(!strstr(pty_step(pty, "3", "tictactoe...Opening"), "Fouls"));
    pty_step(pty, RIGHT RIGHT RIGHT DOWN DOWN LEFT, "renju...soosyrv8...Fouls");
    pty_step(pty, RIGHT DOWN RIGHT "\r", "renju, fouls lose...? keys");
    CHECK(!strchr(pty_step(pty, "f8 a1 g8 a3 h6 a5 h7 a7\r", "8 a7...player1's turn"), '!'));
    pty_step(pty, "h8\r", "player1 fouled at h8, a double three");
}

Test(client_rules, drops_discs_by_every_means)
{
    struct pty *pty = start_local("connect4");
    pty_step(pty, "\r", "1 d1");
    pty_step(pty, "1", "2 a1");
    pty_step(pty, "d\r", "3 d2");
    pty_step(pty, RIGHT UP " ", "4 e1");
    struct spot top = pty_find(pty, "7   ");
    pty_click(pty, top);
    pty_await(pty, "5 g1");
    struct paint red = pty_paint(pty, (struct spot){top.row + 17, top.col - 22});
    struct paint yellow = pty_paint(pty, (struct spot){top.row + 17, top.col - 15});
    CHECK(red.paper == RED || red.ink == RED);
    CHECK(yellow.paper == YELLOW || yellow.ink == YELLOW);
    pty_step(pty, "d d d d d\r", "9 d6...Column d is full");

    pty = pty_start(80, 24, "NO_COLOR=1 exec inarow local connect4 --ascii clock=5+3");
    pty_await(pty, "? keys");
    pty_step(pty, "1212121", "( O )...XXXXX...a      b...wins with 4 in a row");
    expect_text(run("d\n4 d,e\n55\nz\n", "inarow local connect4 --words")->out,
                "...Type a column, from a to g...at d1...at d2...at d3...at e1...at e2...at e3..."
                "There is no column z...");
}

Test(client_rules, a_column_that_is_also_a_key_takes_a_disc)
{
    struct pty *pty = start_local("connect4 size=26x6");
    pty_step(pty, "q\r", "player2's turn...Q↵ quit...U↵ undo");
    pty_step(pty, "U\r", "player1's turn");
    pty_step(pty, "x\ru\rx\ru\rx\ru\rx\r", "player1 (o) wins with 4 in a row");
}

Test(client_rules, a_plain_replay_tells_of_every_act)
{
    expect_text(run("(;GM[4]RU[renju]ON[soosyrv8];B[hh];W[hg];B[hf];SIDE[B];W[hi];FIFTHS[2]"
                    ";SIDE[B];OFFER[gh][gg];B[gg];W[ao];B[];W[am])",
                    "inarow replay - --words")
                    ->out,
                "...3. o plays h10.\nThe players swap sides.\n4. x plays h7.\n"
                "Fifth stones to be proposed: 2.\nProposed: g8 g9.\n5. o plays g9.\n"
                "6. x plays a1.\no passes.\n7. x plays a3.\n...");
    expect_text(run("j10 k10 a1 l10 m10", "inarow replay - --rule pente --words")->out,
                "...5. o plays m10, capturing k10 and l10.\n...");
}

Test(client_rules, shows_and_counts_captures_and_brings_the_stones_back)
{
    struct pty *pty = start_local("pente");
    pty_step(pty, "j10 k10 a1 l10 m10\r", "1/5 pairs...0/5 pairs...5 m10 ×1...●...×...×(●)");
    pty = crash_and_continue(pty);
    pty_await(pty, "1/5 pairs...0/5 pairs");
    CHECK(!strstr(pty_step(pty, "u", "0/5 pairs...0/5 pairs...● ●(●"), "×"));
    expect_text(run("j10 k10 a1 l10 m10\nstones\n", "inarow local pente --words")->out,
                "...captures k10 and l10...Pairs captured: o 1, x 0...x is on no cell.\nPairs...");
}

Test(client_rules, continues_a_local_game_from_every_step_of_an_opening)
{
    static const char *const steps[] = {
        "h9", "h7", "swap", "h6", "declare 2", "swap", "propose g8 a1", "pick a1", "a3", "pass"};
    run("h8\n", "inarow local renju opening=soosyrv8");
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        expect_status(run(format("%s\n", steps[i]), "inarow local --continue"), 0);
    expect_text(run("stones\npass\n", "inarow local --continue --words")->out,
                "...player1 (o) against...o is on a1, h7, h8.\nx is on a3, h6, h9...both players "
                "passed...");
}
