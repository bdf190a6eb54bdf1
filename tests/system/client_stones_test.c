/* What stones look like, measured from the characters and colours on the screen. */
#include <math.h>
#include <stdlib.h>

#include "tests/support/system.h"
#include "tests/support/terminal.h"

SYSTEM_SUITE(client_stones);

enum { BLACK = 16, WHITE = 231, RED = 196, DARK_RED = 88, BLUE = 110, RED_OF_EIGHT = 1 };

/* How much of its place a block character fills; 0 for any other. */
static double inked(uint32_t character)
{
    if (character >= U'▁' && character <= U'█')
        return (character - U'▁' + 1) / 8.0;
    if (character >= U'▉' && character <= U'▏')
        return (U'▏' - character + 1) / 8.0;
    if (character == U'▖' || character == U'▗' || character == U'▘' || character == U'▝')
        return 0.25;
    return character == U'▐' ? 0.5 : 0;
}

static double coverage(struct pty *pty, int row, int col, int colour)
{
    struct paint paint = pty_paint(pty, (struct spot){row, col});
    double ink = inked(paint.character);
    return (paint.ink == colour ? ink : 0) + (paint.paper == colour ? 1 - ink : 0);
}

/* The top left of what has that colour, below the players' row. */
static struct spot corner_of(struct pty *pty, int cols, int rows, int colour)
{
    struct spot corner = {rows, cols};
    for (int row = 3; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            if (coverage(pty, row, col, colour) > 0) {
                corner.row = row < corner.row ? row : corner.row;
                corner.col = col < corner.col ? col : corner.col;
            }
        }
    }
    CHECK(corner.row < rows, "nothing has colour %d", colour);
    return corner;
}

Test(client_stones, are_round_in_large_windows)
{
    static const struct {
        int cols, rows;
        const char *words;
        int height;
        bool has_eight_colours;
    } cases[] = {{120, 40, "", 2, false},
                 {200, 55, "", 3, false},
                 {80, 24, "size=8", 2, false},
                 {200, 55, "size=9", 5, false},
                 {120, 40, "", 2, true}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct pty *pty = pty_start(cases[i].cols, cases[i].rows, "%s exec inarow local gomoku %s",
                                    cases[i].has_eight_colours ? "TERM=xterm" : "", cases[i].words);
        pty_await(pty, "? keys");
        pty_step(pty, "a1 c3 e5\r", "3 e5...player2's turn");
        int colour = cases[i].has_eight_colours ? RED_OF_EIGHT : WHITE;
        struct spot at = corner_of(pty, cases[i].cols, cases[i].rows, colour);
        int height = cases[i].height, width = 2 * height + 1;
        double area = 0;
        for (int row = 0; row < height; row++) {
            for (int col = 0; col < width; col++) {
                double share = coverage(pty, at.row + row, at.col + col, colour);
                CHECK(share == coverage(pty, at.row + height - 1 - row, at.col + col, colour));
                CHECK(share == coverage(pty, at.row + row, at.col + width - 1 - col, colour));
                area += 2 * share; /* in square columns */
            }
        }
        /* A square would have 27% more. */
        CHECK(fabs(area / (M_PI * height * height) - 1) < 0.08, "%d rows cover %f", height, area);
    }
}

Test(client_stones, show_the_last_move_under_the_cursor)
{
    struct pty *pty = pty_start(120, 40, "exec inarow local gomoku");
    pty_await(pty, "? keys");
    pty_step(pty, "\r", "1 h8...player2's turn");
    struct spot cursor = corner_of(pty, 120, 40, BLUE);
    struct spot spot = corner_of(pty, 120, 40, RED);
    CHECK(spot.row == cursor.row && spot.col == cursor.col + 2);

    pty_resize(pty, 80, 24);
    struct spot at = pty_find(pty, "(●)");
    struct paint bracket = pty_paint(pty, at);
    CHECK(bracket.ink == DARK_RED && bracket.paper == BLUE);
    at.col++;
    expect_number(pty_paint(pty, at).ink, BLACK);
    pty_step(pty, RIGHT "\r" UP, "[┼]...●(●)");
    at.col += 2;
    expect_number(pty_paint(pty, at).ink, WHITE);
}
