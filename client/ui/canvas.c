#include "client/ui/canvas.h"

#include <langinfo.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>
#include <wchar.h>

#include "common/base/alloc.h"
#include "common/platform/libc.h"

#include <curses.h>

enum { MAX_HOTSPOTS = 256, OWN_COLOUR = -1 };

static struct {
    bool is_utf8;
    bool has_unicode;
    int colours;
    short pairs[INK_COUNT][PAPER_COUNT]; /* 0 until it is first used */
    short pair_count;
    int hotspot_count;
    struct {
        struct area area;
        int key;
    } hotspots[MAX_HOTSPOTS];
    bool has_caret;
    int caret_y, caret_x;
} canvas;

struct colour {
    short of_256, of_8;
};

static const struct colour INKS[INK_COUNT] = {
    [INK_PLAIN] = {OWN_COLOUR, OWN_COLOUR},
    [INK_FAINT] = {244, OWN_COLOUR},
    [INK_ACCENT] = {35, COLOR_GREEN},
    [INK_ALARM] = {196, COLOR_RED},
    [INK_O] = {33, COLOR_CYAN},
    [INK_X] = {202, COLOR_RED},
    [INK_GRID] = {238, OWN_COLOUR},
    [INK_BLACK] = {16, OWN_COLOUR},
    [INK_WHITE] = {231, OWN_COLOUR},
    [INK_RED] = {88, COLOR_MAGENTA},
    [INK_DISC_O] = {196, COLOR_RED},
    [INK_DISC_X] = {226, COLOR_YELLOW},
    [INK_HOLE] = {233, COLOR_BLACK},
};

static const struct colour PAPERS[PAPER_COUNT] = {
    [PAPER_PLAIN] = {OWN_COLOUR, OWN_COLOUR}, [PAPER_WOOD] = {137, OWN_COLOUR},
    [PAPER_CURSOR] = {110, COLOR_BLUE},       [PAPER_WIN] = {71, COLOR_GREEN},
    [PAPER_WHITE] = {231, COLOR_WHITE},       [PAPER_SPOT] = {196, COLOR_BLACK},
    [PAPER_ZONE] = {180, OWN_COLOUR},         [PAPER_RACK] = {19, COLOR_BLUE},
    [PAPER_COLUMN] = {27, COLOR_CYAN},        [PAPER_HOLE] = {233, COLOR_BLACK},
};

static short number_of(struct colour colour)
{
    return (short)(canvas_has_wood() ? colour.of_256 : colour.of_8);
}

/* With eight colours there are only 64 pairs, so styles that look alike share one. */
static short pair_of(enum ink ink, enum paper paper)
{
    short *pair = &canvas.pairs[ink][paper];
    if (*pair)
        return *pair;
    for (enum ink other = 0; other < INK_COUNT; other++)
        for (enum paper under = 0; under < PAPER_COUNT; under++)
            if (canvas.pairs[other][under] && number_of(INKS[other]) == number_of(INKS[ink]) &&
                number_of(PAPERS[under]) == number_of(PAPERS[paper]))
                return *pair = canvas.pairs[other][under];
    *pair = ++canvas.pair_count;
    init_pair(*pair, number_of(INKS[ink]), number_of(PAPERS[paper]));
    return *pair;
}

void canvas_start(bool ascii_only)
{
    const char *no_colour = getenv("NO_COLOR");
    canvas.is_utf8 = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    canvas.has_unicode = canvas.is_utf8 && !ascii_only;
    if ((!no_colour || !no_colour[0]) && has_colors() && start_color() == OK &&
        use_default_colors() == OK) {
        /* On a direct-colour terminal only the first eight numbers mean what they usually do. */
        canvas.colours = COLORS > 256 ? 8 : COLORS;
        memset(canvas.pairs, 0, sizeof canvas.pairs);
        canvas.pair_count = 0;
    }
}

bool canvas_has_colour(void)
{
    return canvas.colours > 0;
}

bool canvas_has_wood(void)
{
    return canvas.colours == 256;
}

bool canvas_has_papers(void)
{
    return canvas.colours >= 8 && COLOR_PAIRS >= 8 * 8;
}

bool canvas_has_unicode(void)
{
    return canvas.has_unicode;
}

const char *glyph(const char *unicode, const char *ascii)
{
    return canvas.has_unicode ? unicode : ascii;
}

struct area canvas_area(void)
{
    return (struct area){0, 0, LINES, COLS};
}

struct area canvas_clear(void)
{
    erase();
    canvas_forget_hotspots();
    return canvas_area();
}

static void use_style(struct style style)
{
    bool has_wood = canvas_has_wood();
    bool faint = !has_wood && (style.ink == INK_FAINT || style.ink == INK_GRID);
    bool keeps_paper = style.keeps_paper || style.paper >= PAPER_RACK;
    bool has_paper = has_wood || (keeps_paper && canvas_has_papers());
    bool reverse = style.reverse || (!has_paper && style.paper > PAPER_WOOD);
    attr_t attributes = (style.bold ? A_BOLD : 0) | (style.underline ? A_UNDERLINE : 0) |
                        (reverse ? A_REVERSE
                         : faint ? A_DIM
                                 : 0);
    int pair = canvas.colours ? pair_of(style.ink, has_paper ? style.paper : PAPER_PLAIN) : 0;
    wattr_set(stdscr, attributes, (short)pair, NULL);
}

/* Reads the next character as it will be shown, and returns its width. */
static int next_character(const char **cursor, wchar_t *shown)
{
    int32_t point;
    utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)*cursor, -1, &point);
    *cursor += size > 0 ? size : 1;
    int width = size > 0 && (point < 0x80 || canvas.is_utf8) ? wcwidth((wchar_t)point) : -1;
    *shown = width < 0 ? L'?' : (wchar_t)point;
    return width < 0 ? 1 : width;
}

int canvas_measure(const char *text)
{
    int width = 0;
    for (wchar_t character; *text;)
        width += next_character(&text, &character);
    return width;
}

/* The end of the longest start of `text` that fits. */
static const char *end_of_fit(const char *text, int room)
{
    for (const char *next = text; *text && *text != '\n'; text = next) {
        wchar_t character;
        if ((room -= next_character(&next, &character)) < 0)
            break;
    }
    return text;
}

static int put_range(int y, int x, struct style style, const char *text, const char *end)
{
    use_style(style);
    int at = x;
    for (bool has_base = false; text < end;) {
        wchar_t character;
        int width = next_character(&text, &character);
        if (width > 0)
            has_base = at >= 0 && at + width <= COLS && move(y, at) == OK;
        if (has_base && (width > 0 || at < COLS))
            addnwstr(&character, 1);
        at += width;
    }
    return at - x;
}

int canvas_put(int y, int x, struct style style, const char *text)
{
    return put_range(y, x, style, text, text + strlen(text));
}

int canvas_fit(int y, int x, int room, struct style style, const char *text)
{
    if (canvas_measure(text) <= room)
        return canvas_put(y, x, style, text);
    if (room < 1)
        return 0;
    int used = put_range(y, x, style, text, end_of_fit(text, room - 1));
    return used + canvas_put(y, x + used, style, glyph("…", "~"));
}

int canvas_centre(int y, struct area within, struct style style, const char *text)
{
    int spare = within.width - canvas_measure(text);
    return canvas_fit(y, within.x + (spare > 0 ? spare / 2 : 0), within.width, style, text);
}

void canvas_fill(struct area area, struct style style, const char *character)
{
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            canvas_put(y, x, style, character);
}

static const char *end_of_row(const char *text, int width)
{
    const char *end = end_of_fit(text, width < 2 ? 2 : width);
    if (!*end || *end == '\n')
        return end;
    const char *space = find_last(text, ' ', (size_t)(end - text) + 1);
    return space && space > text ? space : end;
}

int canvas_wrap(struct area area, bool centred, struct style style, const char *text)
{
    int rows = 0;
    for (; *text; rows++) {
        const char *end = end_of_row(text, area.width);
        if (rows < area.height) {
            /* The last row takes all that is left, so that a cut shows. */
            size_t length = rows == area.height - 1 ? strcspn(text, "\n") : (size_t)(end - text);
            char *row = must_have(strndup(text, length));
            if (centred)
                canvas_centre(area.y + rows, area, style, row);
            else
                canvas_fit(area.y + rows, area.x, area.width, style, row);
            free(row);
        }
        text = end + (*end == ' ' || *end == '\n');
    }
    return rows;
}

int canvas_count_rows(int width, const char *text)
{
    return canvas_wrap((struct area){.width = width}, false, STYLE(INK_PLAIN), text);
}

const char *canvas_skip_rows(int width, const char *text, int rows)
{
    for (; rows > 0; rows--) {
        text = end_of_row(text, width);
        text += *text == ' ' || *text == '\n';
    }
    return text;
}

void canvas_set_caret(int y, int x)
{
    canvas.has_caret = true;
    canvas.caret_y = y;
    canvas.caret_x = x;
}

void canvas_hotspot(struct area area, int key)
{
    if (canvas.hotspot_count == MAX_HOTSPOTS)
        return;
    canvas.hotspots[canvas.hotspot_count].area = area;
    canvas.hotspots[canvas.hotspot_count++].key = key;
}

int canvas_hotspot_at(int y, int x)
{
    for (int i = canvas.hotspot_count - 1; i >= 0; i--) {
        struct area area = canvas.hotspots[i].area;
        if (y >= area.y && y < area.y + area.height && x >= area.x && x < area.x + area.width)
            return canvas.hotspots[i].key;
    }
    return 0;
}

void canvas_forget_hotspots(void)
{
    canvas.hotspot_count = 0;
    canvas.has_caret = false;
}

void canvas_show(void)
{
    curs_set(canvas.has_caret);
    move(canvas.has_caret ? canvas.caret_y : 0, canvas.has_caret ? canvas.caret_x : 0);
    refresh();
}
