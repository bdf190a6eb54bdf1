#include "client/ui/tournament_table.h"

#include <stdio.h>
#include <string.h>

#include "common/base/number.h"

enum { RANK_WIDTH = 6, SCORE_WIDTH = 7, LEAST_NAME_WIDTH = 8, MOST_NAME_WIDTH = 20 };

struct columns {
    int name_width;
    int tie_breaks; /* none, Sonneborn-Berger, or Buchholz too */
    int round_width, first_round;
};

/* A narrow screen loses the early rounds first, and then the tie-breaks. */
static struct columns fit_columns(const struct tournament_view *view, int width)
{
    int64_t name_width = LEAST_NAME_WIDTH;
    for (int row = 0; row < view->row_count; row++)
        name_width = max64(name_width, canvas_measure(view->rows[row].name));
    width -= RANK_WIDTH + SCORE_WIDTH;
    struct columns columns = {.name_width = (int)min64(name_width, min64(MOST_NAME_WIDTH, width))};
    width -= columns.name_width;
    columns.tie_breaks = (int)min64(1 + view->summary.is_swiss, width / SCORE_WIDTH);
    width -= columns.tie_breaks * SCORE_WIDTH;
    columns.round_width = snprintf(NULL, 0, "%d", view->row_count) + 4;
    columns.first_round = (int)max64(1, view->summary.round + 1 - width / columns.round_width);
    return columns;
}

/* Returns where the next column starts. */
static int put_right(int y, int x, int width, struct style style, const char *text)
{
    canvas_put(y, x + width - canvas_measure(text), style, text);
    return x + width;
}

static int put_scores(int y, int x, struct columns columns, struct style style,
                      const struct standing_row *row)
{
    x = put_right(y, x, SCORE_WIDTH, style, row->points);
    if (columns.tie_breaks == 2)
        x = put_right(y, x, SCORE_WIDTH, STYLE(INK_FAINT), row->buchholz);
    if (columns.tie_breaks >= 1)
        x = put_right(y, x, SCORE_WIDTH, STYLE(INK_FAINT), row->sonneborn_berger);
    return x;
}

static char result_mark(const struct pairing_row *pairing, bool opened)
{
    if (pairing->result == RESULT_OPEN)
        return '*';
    if (pairing->result == RESULT_DRAW)
        return '=';
    if (pairing->result == RESULT_VOID)
        return pairing->is_forfeit ? '-' : 'v';
    if ((pairing->result == RESULT_O) == opened)
        return pairing->is_forfeit ? '+' : '1';
    return pairing->is_forfeit ? '-' : '0';
}

/* "5o1" is a win against the player in line 5, in a game that one opened. */
static void put_round(struct area cell, const struct pairing_row *pairing, int row)
{
    char text[16] = "";
    char mark = '\0';
    if (pairing && pairing->rows[1] == NO_ROW) {
        snprintf(text, sizeof text, "bye");
    } else if (pairing) {
        bool opened = pairing->rows[0] == row;
        mark = result_mark(pairing, opened);
        snprintf(text, sizeof text, "%d%c%c", pairing->rows[opened] + 1, opened ? 'o' : 'x', mark);
    }
    bool has_won = mark == '1' || mark == '+';
    put_right(cell.y, cell.x, cell.width,
              STYLE(mark == '*' ? INK_ACCENT
                    : has_won   ? INK_PLAIN
                                : INK_FAINT,
                    .bold = has_won),
              text);
}

static void draw_header(const struct tournament_view *view, struct columns columns,
                        struct area area)
{
    static const struct standing_row titles = {
        .points = "Points", .buchholz = "Buch.", .sonneborn_berger = "S-B"};
    int x = area.x + RANK_WIDTH;
    canvas_put(area.y, x, STYLE(INK_FAINT), "Player");
    x = put_scores(area.y, x + columns.name_width, columns, STYLE(INK_FAINT), &titles);
    for (int round = columns.first_round; round <= view->summary.round; round++) {
        char title[16];
        snprintf(title, sizeof title, "R%d", round);
        x = put_right(area.y, x, columns.round_width, STYLE(INK_FAINT), title);
    }
}

void tournament_table_draw(struct list_view *list, const struct tournament_view *view, int you,
                           struct area area)
{
    if (view->row_count == 0) {
        canvas_centre(area.y + 1, area, STYLE(INK_FAINT),
                      view->is_known ? "Nobody has joined yet." : "");
        return;
    }
    struct columns columns = fit_columns(view, area.width);
    int shown = (int)max64(1, area.height - 1);
    list_view_scroll(list, view->row_count, shown);
    draw_header(view, columns, area);
    for (int row = list->first; row < view->row_count && row < list->first + shown; row++) {
        const struct standing_row *standing = &view->rows[row];
        int y = area.y + 1 + row - list->first;
        struct style style = STYLE(row == you         ? INK_ACCENT
                                   : standing->is_out ? INK_FAINT
                                                      : INK_PLAIN,
                                   .bold = row == you);
        /* The crosstable names a line, so a shared rank is marked and not repeated. */
        bool is_tied = view->summary.round > 0 && standing->rank != row + 1;
        char number[16];
        snprintf(number, sizeof number, "%d%c ", row + 1, is_tied ? '=' : '.');
        canvas_hotspot((struct area){y, area.x, 1, area.width}, PRESS_ROW + row);
        int x = put_right(y, area.x, RANK_WIDTH, style, number);
        if (row == list->selected)
            canvas_put(y, area.x, STYLE(INK_ACCENT), glyph("▸", ">"));
        canvas_fit(y, x, columns.name_width, style, standing->name);
        x = put_scores(y, x + columns.name_width, columns, style, standing);
        for (int round = columns.first_round; round <= view->summary.round; round++) {
            put_round((struct area){y, x, 1, columns.round_width},
                      tournament_view_pairing(view, row, round), row);
            x += columns.round_width;
        }
    }
}
