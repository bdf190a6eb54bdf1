/* The menu's forms, and local games that are left and continued, in a pseudo-terminal. */
#include <signal.h>
#include <string.h>

#include "tests/support/system.h"
#include "tests/support/terminal.h"

SYSTEM_SUITE(client_menu);

#define UNFINISHED "$XDG_DATA_HOME/inarow/unfinished"
#define END "\033OF"
#define ERASE "\025"

static struct pty *start_menu(void)
{
    struct pty *pty = pty_start(80, 24, "exec inarow");
    pty_await(pty, "Play online");
    return pty;
}

static void crash(struct pty *pty)
{
    pty_signal(pty, SIGKILL);
    pty_expect_exit(pty, 128 + SIGKILL);
}

Test(client_menu, takes_any_clock_and_names_and_remembers_them)
{
    struct pty *pty = start_menu();
    pty_step(pty, "3" RIGHT DOWN "8x7" DOWN DOWN DOWN "7++", "clock=5+3");
    pty_step(pty, "\1772.5" DOWN "45" DOWN DOWN "Éva" DOWN "éva", "both players are called");
    pty_step(pty, ERASE "Zoë \r", "Éva...Zoë...gomoku 8x7, 7+2.5, 45 s");
    pty_step(pty, "q", "Play online");
    const char *remembered = "gomoku...8x7...7+2.5...45...Éva...Zoë";
    pty_step(pty, "3", remembered);
    crash(pty);
    pty = start_menu();
    pty_step(pty, "3", remembered);
    pty_step(pty, "q4", "gomoku...8x7...7+2.5...2, easy...your login name");

    run(NULL, "printf 'rule chess\\rclock  9+9\\r\\n' >$XDG_STATE_HOME/inarow/choices");
    pty_step(start_menu(), "3", "tictactoe...usual, 3x3...9+9");
}

Test(client_menu, scrolls_a_form_in_a_low_window)
{
    struct pty *pty = pty_start(60, 14, "exec inarow");
    pty_await(pty, "Host a game");
    CHECK(!strstr(pty_step(pty, "2", "Rule...↓...Enter start"), "Plain HTTP"));
    pty_step(pty, END, "Open router...Plain HTTP...unencrypted");
}

Test(client_menu, opens_a_record_and_says_what_is_wrong_with_one)
{
    run(NULL, "cd && mkdir 'my games' && echo a1 a2 b2 >'my games/short.txt' && "
              "echo a1 a1 >'my games/shoddy.txt'");
    struct pty *pty = start_menu();
    pty_step(pty, "7~/nothing\r", "No such file");
    pty_step(pty, ERASE "/dev/null\r", "Name a file");
    pty_step(pty, ERASE "~/my\t\t", "~/my games/sho...shoddy.txt  short.txt");
    pty_step(pty, "d\t\r", "shoddy.txt...taken");
    pty_step(pty, ERASE "'~/my games/short.txt' " DOWN RIGHT "\r", "0/3...tictactoe");
    pty_step(pty, "q7", "short.txt");
    pty_step(pty, "\r", "About this file");
}

Test(client_menu, keeps_a_game_that_is_left_or_crashes)
{
    struct pty *pty = pty_start(80, 24, "exec inarow local gomoku clock=60+0 --name ann vs=Zoë");
    pty_await(pty, "? keys");
    pty_step(pty, "h8 h9 i9\r", "3 i9...Zoë's turn");
    expect_text(expect_status(run(NULL, "inarow local --continue"), 1)->err,
                "inarow: there is no unfinished game to continue\n");
    crash(pty);

    pty = pty_start(80, 24, "exec inarow local");
    pty_await(pty, "An earlier game is unfinished");
    pty_step(pty, "5q", "The game is kept: 'inarow local --continue'");
    pty_expect_exit(pty, 0);

    pty = start_menu();
    pty_step(pty, "\r",
             "player1 - player2...1 move, tictactoe...ann - Zoë...3 moves, gomoku, 60+0");
    pty_step(pty, "d", "Discard this game?");
    pty_type(pty, "y");
    pty_await_gone(pty, "player1");
    pty_step(pty, "\r", "ann...Zoë...59:5...3 i9...Zoë's turn");
    pty_step(pty, "u", "ann's turn");
    pty_step(pty, "i8 a1 j8 a2 k8 a3 l8\r", "ann (o) wins");
    pty_step(pty, "q6", "Every local game has been finished");
    pty_step(pty, "q8", "gomoku     ann 1, zoë 0");
}

Test(client_menu, continues_against_the_computer_and_after_a_swap)
{
    run("h8 a1\n", "inarow local gomoku bot=1 side=x size=20 --name ann --seed 1");
    expect_text(run("stones\nt20\n", "inarow local --continue --words")->out,
                "...computer (o) against ann (x). You are x...x is on a1, h8.\n"
                "ann plays x at t20...computer plays o at...");

    run("h8 h9 j10\nchoose o\n", "inarow local gomoku opening=swap2");
    expect_text(run("a1\n", "inarow local --continue --words")->out,
                "...player2 (o) against player1 (x)...player1 plays x at a1...");
    expect_status(run(NULL, "inarow local --continue renju"), 2);
}

Test(client_menu, opens_version_1_of_a_kept_game_and_loses_nothing_that_it_cannot_read)
{
    static const char version_1[] =
        "# inarow unfinished 1\n"
        "1 1798183353 0 state 4 rule=gomoku size=15x15 k=5 clock=5+3 o=ann x=bob you=o next=x "
        "score=0-0-0 time=250000,200000 spent=40000 acted=o,x moves=h8,h9,i9\n"
        "2 1798183354 0 state 1 rule=chess\n";
    run(version_1, "mkdir -p $XDG_DATA_HOME/inarow && cat >" UNFINISHED);
    expect_text(
        run("time\nresign\n", "inarow local --continue --words")->out,
        "Game 4, gomoku, 5+3: ...unfinished is damaged...bob's turn, as x. Time left: 3:...\n"
        "ann has 4:10.\n...bob resigned...");
    expect_text(expect_status(run(NULL, "inarow local --continue"), 1)->err, "...is damaged...");
    expect_text(run(NULL, "cat " UNFINISHED)->out,
                "# inarow unfinished 1\n2 1798183354 0 state 1 rule=chess\n");

    run(NULL, "echo '# inarow unfinished 2' >" UNFINISHED);
    struct pty *pty = pty_start(80, 24, "exec inarow local");
    pty_await(pty, "? keys");
    pty_step(pty, "5", "Warning:");
    pty_step(pty, "q", "couldn't be kept");
    expect_text(run(NULL, "cat " UNFINISHED)->out, "# inarow unfinished 2\n");
}
