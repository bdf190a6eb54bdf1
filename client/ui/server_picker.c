#include "client/ui/server_picker.h"

#include <string.h>

#include "client/saved/recent_servers.h"
#include "common/base/number.h"

enum { BOX_WIDTH = 56, MESSAGE_ROWS = 2 };

struct picker {
    struct saved_rows servers;
    int count;
    int selected; /* 0 is what is typed; the recent servers follow, newest first */
    struct editor typed;
    struct problem problem;
};

static const char *text_of(const struct picker *picker, int index)
{
    return index == 0 ? picker->typed.text : picker->servers.rows[picker->servers.count - index];
}

static void draw(const struct picker *picker)
{
    struct area box = box_draw("Play online", picker->count + MESSAGE_ROWS + 3, BOX_WIDTH);
    for (int i = 0; i < picker->count; i++) {
        struct area row = {box.y + 1 + i, box.x + 2, 1, box.width - 2};
        bool is_selected = i == picker->selected;
        canvas_hotspot(row, PRESS_ROW + i);
        if (is_selected)
            canvas_put(row.y, box.x, STYLE(INK_ACCENT, .bold = true), glyph("▸", ">"));
        if (i > 0)
            canvas_fit(row.y, row.x, row.width,
                       STYLE(is_selected ? INK_ACCENT : INK_PLAIN, .bold = is_selected),
                       text_of(picker, i));
        else if (!picker->typed.text[0])
            canvas_fit(row.y, row.x, row.width, STYLE(INK_FAINT),
                       "type an address, or paste an invitation");
        if (i == 0)
            editor_draw(&picker->typed, row, is_selected);
    }
    canvas_wrap((struct area){box.y + picker->count + 2, box.x, MESSAGE_ROWS, box.width}, false,
                STYLE(INK_ALARM), picker->problem.text);
    struct key_bar keys = {0};
    key_bar_add(&keys, PRESS_ENTER, "Enter", "connect");
    key_bar_add(&keys, PRESS_ESCAPE, "Esc", "back");
    key_bar_draw(&keys, box.y + box.height - 1, box);
}

/* Returns true if the key asks to connect. */
static bool handle(struct picker *picker, struct press press)
{
    size_t length = strlen(picker->typed.text);
    picker->problem.text[0] = '\0';
    if (press.key >= PRESS_ROW) {
        picker->selected = press.key - PRESS_ROW;
        return picker->selected > 0;
    }
    /* A pasted invitation may be broken over lines. */
    if (press.key == PRESS_ENTER && length > 0 && picker->typed.text[length - 1] == '\\')
        picker->typed.text[length - 1] = '\0';
    else if (press.key == PRESS_ENTER)
        return true;
    else if (editor_press(&picker->typed, press))
        picker->selected = 0;
    selection_press(&picker->selected, picker->count, press);
    return false;
}

bool server_picker_run(struct backdrop backdrop, struct destination *chosen)
{
    struct picker picker = {0};
    recent_servers_read(&picker.servers);
    picker.count = 1 + (int)min64(picker.servers.count, RECENT_SERVERS_KEPT);
    picker.selected = picker.count > 1;
    bool has_chosen = false;
    while (!has_chosen && !terminal_is_gone()) {
        int64_t timeout_ms = backdrop_refresh(backdrop);
        draw(&picker);
        struct press press = terminal_wait(timeout_ms);
        if (press_is_exit(press))
            break;
        has_chosen = press.key != PRESS_NONE && handle(&picker, press) &&
                     destination_parse(text_of(&picker, picker.selected), chosen, &picker.problem);
    }
    saved_rows_free(&picker.servers);
    return has_chosen;
}
