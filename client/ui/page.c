#include "client/ui/page.h"

#include <stdio.h>

#include "client/ui/game_scene.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"

void page_draw_title(struct area page, const char *title, const struct model *model)
{
    char you[NAME_SIZE + 16];
    snprintf(you, sizeof you, "%s, %s", model->name, model->signed_in ? "signed in" : "guest");
    int width = (int)min64(canvas_measure(you), page.width / 2);
    canvas_fit(page.y, page.x, page.width - width - 1, STYLE(INK_PLAIN, .bold = true), title);
    canvas_fit(page.y, page.x + page.width - width, width, STYLE(INK_FAINT), you);
}

void page_draw_tabs(struct area page, const char *const titles[], int count, int open)
{
    /* On a narrow screen the first ones make way for the open one. */
    int first = open;
    for (int width = canvas_measure(titles[open]) + 2;
         first > 0 && width + canvas_measure(titles[first - 1]) + 2 <= page.width;)
        width += canvas_measure(titles[--first]) + 2;

    for (int tab = first, x = page.x; tab < count; tab++) {
        char title[32];
        bool is_open = tab == open;
        snprintf(title, sizeof title, " %s ", titles[tab]);
        int width = canvas_put(
            page.y + 2, x,
            STYLE(is_open ? INK_ACCENT : INK_PLAIN, .bold = is_open, .reverse = is_open), title);
        canvas_hotspot((struct area){page.y + 2, x, 1, width}, '1' + tab);
        x += width;
    }
    canvas_fill((struct area){page.y + 3, page.x, 1, page.width}, STYLE(INK_FAINT),
                glyph("─", "-"));
}

int page_tab_after(struct press press, int count, int open)
{
    if (press.key == PRESS_RIGHT || press.key == PRESS_TAB)
        return (open + 1) % count;
    if (press.key == PRESS_LEFT || press.key == PRESS_BACK_TAB)
        return (open + count - 1) % count;
    return press.key >= '1' && press.key < '1' + count ? press.key - '1' : -1;
}

int64_t notes_read_but_for_error(const struct model *model, int64_t notes_read)
{
    const struct note *note = latest_notice(model, notes_read);
    return note && note->kind == NOTE_ERROR ? notes_read : model->note_count;
}

int64_t page_draw_message(struct area page, const struct model *model, int64_t first_note,
                          const char *otherwise)
{
    struct area area = {page.height - 3, page.x, 2, page.width};
    const struct note *note = latest_notice(model, first_note);
    int64_t change_ms = NEVER;
    if (model->connection == CONNECTION_DOWN) {
        struct text outage = {0};
        change_ms = describe_outage(&outage, model, monotonic_ms());
        canvas_wrap(area, true, STYLE(INK_ALARM, .bold = true), outage.bytes);
        text_free(&outage);
    } else if (note) {
        canvas_wrap(area, true, STYLE(note->kind == NOTE_ERROR ? INK_ALARM : INK_ACCENT),
                    note->text);
    } else {
        canvas_wrap(area, true, STYLE(INK_PLAIN), otherwise);
    }
    return change_ms;
}
