#include "common/net/qr.h"

#include <qrencode.h>
#include <stdbool.h>

/* The light margin, in modules: the standard's for a picture, and less where rows are scarce. */
enum { SVG_MARGIN = 4, TERMINAL_MARGIN = 2 };

/* A screen has no smudges, so the least error correction will do, and gives the smallest code. */
static QRcode *encode(const char *text)
{
    return QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, 1);
}

static bool is_dark(const QRcode *code, int x, int y)
{
    bool inside = x >= 0 && y >= 0 && x < code->width && y < code->width;
    return inside && (code->data[y * code->width + x] & 1);
}

void qr_write_blocks(struct text *out, const char *text, const char *prefix, const char *suffix)
{
    static const char *const blocks[2][2] = {{" ", "\u2584"}, {"\u2580", "\u2588"}};
    QRcode *code = encode(text);
    if (!code)
        return;
    for (int y = -TERMINAL_MARGIN; y < code->width + TERMINAL_MARGIN; y += 2) {
        text_add(out, prefix);
        for (int x = -TERMINAL_MARGIN; x < code->width + TERMINAL_MARGIN; x++)
            text_add(out, blocks[is_dark(code, x, y)][is_dark(code, x, y + 1)]);
        text_addf(out, "%s\n", suffix);
    }
    QRcode_free(code);
}

void qr_write_svg(struct text *out, const char *text)
{
    QRcode *code = encode(text);
    if (!code)
        return;
    int side = code->width + 2 * SVG_MARGIN;
    text_addf(out,
              "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" "
              "shape-rendering=\"crispEdges\"><rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>"
              "<path d=\"",
              side, side, side, side);
    for (int y = 0; y < code->width; y++) {
        for (int x = 0, run; x < code->width; x += run + 1) {
            for (run = 0; is_dark(code, x + run, y);)
                run++;
            if (run > 0)
                text_addf(out, "M%d %dh%dv1h-%dz", x + SVG_MARGIN, y + SVG_MARGIN, run, run);
        }
    }
    text_add(out, "\"/></svg>\n");
    QRcode_free(code);
}
