#include "client/ui/sprites.h"

#include <math.h>

/* A half block is a square pixel, and a large mark is a square of them. */
static bool mark_has_pixel(enum side side, int size, int down, int across)
{
    if (down < 0 || across < 0 || down >= size || across >= size)
        return false;
    double radius = size / 2.0;
    double y = down + 0.5 - radius;
    double x = across + 0.5 - radius;
    if (side == SIDE_X)
        return fabs(fabs(x) - fabs(y)) <= (size >= 12 ? 1 : 0);
    double distance = hypot(x, y);
    return distance <= radius + 0.05 && distance > radius - (size >= 12 ? 2 : 1.05);
}

static void draw_pixel_mark(struct area box, enum side side, struct style style)
{
    int size = 2 * box.height - 2;
    int margin = (box.width - size) / 2;
    for (int y = 0; y < box.height; y++) {
        for (int x = 0; x < box.width; x++) {
            bool upper = mark_has_pixel(side, size, 2 * y - 1, x - margin);
            bool lower = mark_has_pixel(side, size, 2 * y, x - margin);
            canvas_put(box.y + y, box.x + x, style,
                       upper && lower ? glyph("█", "#")
                       : upper        ? glyph("▀", "\"")
                       : lower        ? glyph("▄", "o")
                                      : " ");
        }
    }
}

/* Each row is centred on the cell. */
static void draw_sprite(struct area cell, const char *const rows[3], struct style style)
{
    struct area at = area_centre(cell);
    for (int i = 0; i < 3; i++)
        canvas_put(at.y - 1 + i, at.x - canvas_measure(rows[i]) / 2, style, rows[i]);
}

void sprite_draw_mark(struct area box, enum side side, struct style style)
{
    static const char *const unicode[2][3] = {{"▄▄▄", "█   █", "▀▄▄▄▀"}, {"▄   ▄", "▀▄▀", "▄▀ ▀▄"}};
    static const char *const ascii[2][3] = {{".-.", "(   )", "'-'"}, {"\\ /", "X", "/ \\"}};
    canvas_fill(box, style, " ");
    if (box.height > 3)
        draw_pixel_mark(box, side, style);
    else
        draw_sprite(box, canvas_has_unicode() ? unicode[side] : ascii[side], style);
}

void sprite_draw_disc(struct area cell, enum side side, struct style style)
{
    static const char *const unicode[2][3] = {{"▄▄▄", "█████", "▀███▀"}, {"▄▄▄", "█   █", "▀▄▄▄▀"}};
    static const char *const ascii[2][3] = {{".-.", "( O )", "'-'"}, {".XXX.", "XXXXX", "'XXX'"}};
    canvas_fill(cell, style, " ");
    draw_sprite(cell, canvas_has_unicode() ? unicode[side] : ascii[side], style);
}
