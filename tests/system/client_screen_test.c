/* The full-screen client with no server, in a pseudo-terminal. */
#include <signal.h>
#include <string.h>

#include "tests/support/system.h"
#include "tests/support/terminal.h"

SYSTEM_SUITE(client_screen);

static struct pty *start_local(int cols, int rows, const char *words)
{
    struct pty *pty = pty_start(cols, rows, "exec inarow local %s", words);
    pty_await(pty, "? keys");
    return pty;
}

Test(client_screen, plays_by_digit_arrow_name_and_click_and_keeps_the_score)
{
    struct pty *pty = start_local(80, 24, "--name ann vs=bob");
    pty_await(pty, "O  ann...0 : 0...bob  X");
    pty_step(pty, "5", "1 b2...bob's turn");
    pty_step(pty, "\r", "b2 is taken by o");
    pty_step(pty, LEFT "\r", "2 a2");
    pty_step(pty, "A1\r", "3 a1");
    pty_click(pty, pty_find(pty, "6"));
    pty_await(pty, "4 c2");
    expect_text(pty_step(pty, "3", "ann (o) wins with 3 in a row...r rematch"), "...1 : 0...█...");
    pty_step(pty, "u", "0 : 0...ann's turn");
    pty_step(pty, "3", "1 : 0");
    pty_click(pty, pty_find(pty, "rematch"));
    pty_await(pty, "O  bob...0 : 1...ann  X");
    pty_type(pty, "q");
    pty_expect_exit(pty, 0);
    CHECK(pty_is_restored(pty));
    expect_text(run(NULL, "inarow score")->out, "tictactoe  ann 1, bob 0, drawn 0\n");

    pty = pty_start(80, 24, "exec inarow");
    pty_await(pty, "Play online...Host a game...Two players...Play the computer...History");
    pty_step(pty, "5", "ann - bob...ann won, tictactoe");
    pty_step(pty, "\r", "0/5...The start");
    pty_step(pty, RIGHT RIGHT, "2/5...2. x a2");
}

Test(client_screen, follows_resizes_and_scrolls_what_cannot_fit)
{
    struct pty *pty = start_local(34, 20, "gomoku clock=60+0");
    pty_await(pty, "player1...0 : 0...player2...1:00:00...\n15 ┌─┬...┬─┐...\n 1 └─┴...┘...\n"
                   "   a b c d e f g h i j k l m n o");
    pty_step(pty, "o15\ra1\r", "┬ ●...(●)");
    pty_resize(pty, 110, 40);
    pty_await(pty, "1 o15...2 a1...▗");
    pty_resize(pty, 21, 10);
    pty_await(pty, "↑...(●)...a b c d e f g h i→");
    pty_step(pty, "o15", "15...[●]...←g h");
    pty_resize(pty, 2, 1);
    pty_type(pty, "\r?");
    pty_resize(pty, 80, 24);
    pty_await(pty, "Keys");
}

Test(client_screen, gives_letters_to_cells_first)
{
    struct pty *pty = start_local(100, 32, "gomoku size=26");
    pty_step(pty, "q1\rr1\ru1\rx1\r", "1 q1...2 r1...3 u1...4 x1");
    pty_type(pty, "u\r");
    pty_await_gone(pty, "4 x1");
    pty_step(pty, "r\r", "Started again");
    pty_step(pty, "u\r", "3 u1");
    pty_step(pty, "x\r", "Resign?");
    pty_step(pty, "nx\ry", "player1 (o) wins: player2 resigned");
}

Test(client_screen, shows_fouls_openings_and_a_fallen_flag)
{
    struct pty *pty = start_local(80, 24, "renju --ascii");
    pty_step(pty, "f8\ra1\rg8\ra3\rh9\ra5\rh10\ra7\r", " 8 ...O O !");
    pty_step(pty, "h8\r", "double-three");

    pty = start_local(80, 24, "gomoku opening=swap2");
    pty_step(pty, "h8\r", "player1's turn. Opening: place an x");
    pty_step(pty, "h9\rj10\r", "player2's turn. Press 1 to be o...1 take o  2 take x  3 more");
    pty_step(pty, "3a1\rb1\rx", "●  player2...player1  ●...player1's turn");

    pty = start_local(80, 24, "permove=0.2");
    pty_step(pty, "51", "0:00.0!...player2 (x) wins: player1 ran out of time");
}

Test(client_screen, plays_the_computer_from_the_menu_with_a_hint)
{
    struct pty *pty = pty_start(80, 24, "exec inarow");
    pty_await(pty, "Play the computer");
    pty_step(pty, DOWN DOWN DOWN "\r", "Rule...tictactoe");
    pty_step(pty, "\r", "ann you...level 2 computer");
    pty_step(pty, "5", "1 b2       2 ...Your turn");
    const char *hint = strstr(pty_step(pty, "s", "Hint: "), "Hint: ") + strlen("Hint: ");
    pty_step(pty, "\r", format("3 %.2s", hint));
    pty_step(pty, "\003", "Nine levels");
    pty_type(pty, "q");
    pty_expect_exit(pty, 0);
}

Test(client_screen, replays_a_file_and_marks_a_missed_win)
{
    const char *file = scratch_file("game.txt", "a1 a2 b1 b2 c3 c2\n");
    struct pty *pty = pty_start(80, 24, "exec inarow replay %s --rule tictactoe", file);
    pty_await(pty, "0/6");
    pty_step(pty, "e", "5 c3??");
    pty_step(pty, "n", "5/6...Missed a forced win: c1 wins at once");
    pty_step(pty, RIGHT, "x wins with 3 in a row");
}

Test(client_screen, suits_poor_terminals)
{
    static const struct {
        const char *environment, *words, *shown, *never;
    } cases[] = {
        {"NO_COLOR=1", "", "●...○", "\033[38"},
        {"TERM=xterm", "", "●...○", "\033[38"},
        {"TERM=vt100", "--ascii", "O...X", "\xe2"},
        {"LC_ALL=xx_XX.UTF-8", "--name 名前", "名...前", "??"},
        {"LC_ALL=C", "--name 名前", "O  ??...X", "\xe2"},
        {"", "--name 名前名前名前名前名前名前名前名前名前名前", "名前名前…...0 : 0...player2  ●",
         "?前"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct pty *pty = pty_start(34, 20, "exec env %s inarow local gomoku %s",
                                    cases[i].environment, cases[i].words);
        pty_await(pty, format("%s...keys", cases[i].shown));
        pty_type(pty, "q");
        pty_expect_exit(pty, 0);
        CHECK(!strstr(pty_output(pty), cases[i].never));
    }
    pty_await(pty_start(80, 24, "TERM=dumb exec inarow local"), "Type a cell");
}

Test(client_screen, takes_both_kinds_of_click_and_drops_unknown_sequences)
{
    static const char *const terminals[] = {"xterm", "screen", "linux", "vt100"};
    for (size_t i = 0; i < COUNT_OF(terminals); i++) {
        struct pty *pty = pty_start(80, 24, "TERM=%s exec inarow local", terminals[i]);
        struct spot six = pty_find(pty, "6");
        pty_click(pty, pty_find(pty, "4"));
        pty_type(pty, format("\033[M %c%c", '!' + six.col, '!' + six.row));
        pty_step(pty, "\033[I\033[99;7~\033[?1;2c\033[A\r", "1 a2...2 c2...3 c3");
    }
}

Test(client_screen, takes_each_of_many_clicks_that_arrive_together)
{
    static const char *const terminals[] = {"xterm", "screen"};
    for (size_t i = 0; i < 2 * COUNT_OF(terminals); i++) {
        struct pty *pty = pty_start(80, 24, "TERM=%s exec inarow local", terminals[i / 2]);
        const char *clicks = "";
        for (const char *digit = "46795"; *digit; digit++) {
            struct spot at = pty_find(pty, format("%c", *digit));
            clicks = i % 2 ? format("%s\033[<0;%d;%dM\033[<0;%d;%dm", clicks, at.col + 1,
                                    at.row + 1, at.col + 1, at.row + 1)
                           : format("%s\033[M %c%c", clicks, '!' + at.col, '!' + at.row);
        }
        pty_step(pty, clicks, "1 a2...2 c2...3 a1...4 c1...5 b2");
    }
}

Test(client_screen, gives_the_terminal_back)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct pty *pty = start_local(80, 24, "");
        CHECK(!pty_is_restored(pty));
        pty_signal(pty, signals[i]);
        pty_expect_exit(pty, 0);
        CHECK(pty_is_restored(pty));
    }
    struct pty *pty = pty_start(80, 24, "set -m; inarow local; echo paused; read -r line; fg");
    pty_await(pty, "? keys");
    pty_step(pty, "\032", "paused");
    CHECK(pty_is_restored(pty));
    pty_step(pty, "\r", "? keys");
    pty_step(pty, UP "\r", "1 b3");

    /* With no terminal left to write to, the status may be either; what matters is that it ends. */
    pty = pty_start(80, 24, "trap '' HUP; inarow local; [ $? -le 1 ]");
    pty_await(pty, "? keys");
    pty_hang_up(pty);
    pty_expect_exit(pty, 0);
}
