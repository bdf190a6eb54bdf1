/* Moves as people type and paste them, and the plain client in words, in a pseudo-terminal. */
#include <string.h>

#include "tests/support/system.h"
#include "tests/support/terminal.h"

SYSTEM_SUITE(client_typing);

static struct pty *start_plain(const char *words)
{
    struct pty *pty = pty_start(120, 100, "exec inarow local %s", words);
    pty_await(pty, "turn, as o");
    return pty;
}

Test(client_typing, plays_a_pasted_row_of_cells_and_stops_at_a_bad_one)
{
    struct pty *pty = pty_start(80, 24, "exec inarow local gomoku");
    pty_await(pty, "? keys");
    pty_step(pty, "h8 h9 i9\r", "1 h8...2 h9...3 i9");
    pty_step(pty, "A1,a2a3; b 7\r", "4 a1...5 a2...6 a3...7 b7");
    CHECK(!strstr(pty_step(pty, "c1 h8 c2\r", "8 c1...h8 is taken"), "9 c2"));
    CHECK(!strstr(pty_step(pty, "c2 oops\r", "\"oops\" isn't a cell"), "9 c2"));
    pty_step(pty, ":5. c2 c3 6. c4\r", "9 c2...10 c3...11 c4");
}

Test(client_typing, holds_pasted_cells_until_their_turns_on_a_server)
{
    struct server *server = server_start("");
    struct peer *bob = peer_named(server, "bob");
    peer_ok(bob, "play gomoku side=x");
    struct pty *ann =
        pty_start(80, 24, "exec inarow play %s --pin %s gomoku", server->address, server->pin);
    pty_await(ann, "Game 1: gomoku...Your turn");
    pty_type(ann, "h8 h9 h10 h11\r");
    peer_ok(bob, "queue a1");
    peer_ok(bob, "h10");
    CHECK(!strstr(pty_await(ann, "3 h9...4 h10...h10 is taken"), "h11"));
    pty_step(ann, "?", "Keys, in game 1");
}

Test(client_typing, never_takes_a_row_and_column_for_two_moves)
{
    struct pty *pty = start_plain("--plain");
    const char *screen = pty_step(pty, "1 3\r", "such as b2, or one digit from 1 to 9");
    CHECK(!strstr(screen, "plays"));
    pty_step(pty, "1 4 2\r", "plays o at a3...plays x at a2...plays o at b3");
    pty_step(start_plain("gomoku --words"), "8,8\r", "a row number, such as h8");
    expect_text(run("1 3\n", "inarow local")->out, "...plays o at a3...plays x at c3...");
}

Test(client_typing, speaks_in_words_alone_with_the_board_on_request)
{
    struct pty *pty = start_plain("gomoku --words");
    const char *screen = pty_step(pty, "h8 a1 h9 a2 h10 a3 h11 a4 h12\rstones\r",
                                  "wins...The line: h8...x is on a1, a2, a3, a4");
    CHECK(!strstr(screen, "a b c"));
    pty_step(pty, "board\r", "a b c d");

    pty = start_plain("--plain");
    pty_step(pty, "board off\r", "only when you type board");
    pty = start_plain("--plain");
    CHECK(!strstr(pty_step(pty, "b2\r", "turn, as x"), "a b c"));
    expect_text(run("b2\n", "inarow local")->out, "...a b c...");
    pty_step(pty, "board on\ra1\r", "plays x at a1...a b c");
    expect_text(run("a1 b1\n", "inarow replay - --words")->out,
                "...b1.\no is on a1.\nx is on b1.\n...");
}

Test(client_typing, says_the_time_that_is_really_left)
{
    struct pty *pty = start_plain("--words clock=60+0 permove=600");
    pty_await(pty, "Time left: 10:00 for the move, 1:00:00 in all");

    /* This turn has taken 400 of its 600 seconds. */
    run("1 1 0 state 1 rule=tictactoe size=3x3 k=3 permove=600 o=ann x=bob you=o next=o "
        "score=0-0-0 time=199000,600000 spent=401000 acted=o,x moves=a1,b1\n",
        "mkdir -p $XDG_DATA_HOME/inarow && cat >$XDG_DATA_HOME/inarow/unfinished");
    pty = start_plain("--words --continue");
    pty_step(pty, "time\r", "Time left: 3:1...ann has 3:...bob has 10:00");
}
