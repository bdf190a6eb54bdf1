#include "client/ui/score_graph.h"

#include <math.h>

#include "client/ui/terminal.h"
#include "common/base/number.h"

enum { EIGHTHS = 8, LABEL_WIDTH = 2, WIDEST_BAR = 4 };

static void draw_bar(struct area column, double chance)
{
    static const char *const blocks[] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    int half = column.height / 2;
    bool is_up = chance >= 0.5;
    int length = (int)max64(1, lround(fabs(chance - 0.5) * 2 * half * EIGHTHS));
    for (int row = 0; length > 0; row++, length -= EIGHTHS) {
        int filled = (int)min64(length, EIGHTHS);
        struct area at = {is_up ? column.y + half - 1 - row : column.y + half + row, column.x, 1,
                          column.width};
        /* Blocks grow only from the bottom, so a hanging one is what another leaves blank. */
        bool is_reversed = !is_up && filled < EIGHTHS && canvas_has_unicode();
        canvas_fill(at, STYLE(is_up ? INK_O : INK_X, .reverse = is_reversed),
                    glyph(blocks[is_reversed ? EIGHTHS - filled : filled], filled > EIGHTHS / 2
                                                                               ? "#"
                                                                           : is_up ? "."
                                                                                   : "'"));
    }
}

/* The worst of the moves that led to these positions; -1 if none is marked. */
static int worst_position(const struct review *review, int first, int end, enum verdict *verdict)
{
    int worst = -1;
    for (int position = first; position < end; position++) {
        struct move_review move;
        if (review_move(review, position - 1, &move) && move_is_marked(move) &&
            (worst < 0 || move.verdict >= *verdict)) {
            worst = position;
            *verdict = move.verdict;
        }
    }
    return worst;
}

void score_graph_draw(struct area area, const struct review *review, int move_count, int current)
{
    int count = move_count + 1;
    int room = area.width - LABEL_WIDTH;
    int bars = (int)min64(count, room);
    int width = (int)min64(room / bars, WIDEST_BAR);
    int marks_y = area.y + area.height - 1;
    canvas_put(area.y, area.x, STYLE(INK_O), "o");
    canvas_put(marks_y - 1, area.x, STYLE(INK_X), "x");

    /* In a long game a bar stands for several positions, and shows the last or the worst. */
    for (int bar = 0; bar < bars; bar++) {
        struct area column = {area.y, area.x + LABEL_WIDTH + bar * width, area.height, width};
        int first = bar * count / bars;
        int end = (bar + 1) * count / bars;
        enum verdict verdict = VERDICT_BEST;
        int worst = worst_position(review, first, end, &verdict);
        int shown = worst < 0 ? end - 1 : worst;
        bool is_current = current >= first && current < end;
        double chance;
        if (review_chance(review, shown, &chance))
            draw_bar(column, chance);
        canvas_fill((struct area){marks_y, column.x, 1, width}, STYLE(INK_FAINT), glyph("·", "-"));
        if (is_current)
            canvas_put(marks_y, column.x, STYLE(INK_ACCENT, .bold = true), glyph("▲", "^"));
        else if (worst >= 0)
            canvas_put(marks_y, column.x,
                       STYLE(verdict == VERDICT_BLUNDER ? INK_ALARM : INK_PLAIN,
                             .bold = verdict == VERDICT_BLUNDER),
                       "?");
        canvas_hotspot(column, PRESS_ROW + shown);
    }
}
