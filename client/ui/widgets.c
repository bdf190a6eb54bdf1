#include "client/ui/widgets.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/number.h"
#include "common/base/utf8.h"

enum { HINT_GAP = 2, DIALOG_WIDTH = 60, PAGE_ROWS = 10 };

void key_bar_add(struct key_bar *bar, int key, const char *name, const char *action)
{
    if (bar->count == COUNT_OF(bar->hints))
        return;
    struct key_hint *hint = &bar->hints[bar->count++];
    *hint = (struct key_hint){{(char)key}, action, key};
    if (name)
        snprintf(hint->name, sizeof hint->name, "%s", name);
}

static int width_of(const struct key_hint *hint)
{
    return canvas_measure(hint->name) + 1 + canvas_measure(hint->action);
}

void key_bar_draw(const struct key_bar *bar, int y, struct area within)
{
    if (bar->count == 0)
        return;
    int shown = 0;
    int width = width_of(&bar->hints[bar->count - 1]);
    while (shown < bar->count - 1 &&
           width + HINT_GAP + width_of(&bar->hints[shown]) <= within.width)
        width += HINT_GAP + width_of(&bar->hints[shown++]);

    int x = within.x + (int)max64(0, (within.width - width) / 2);
    for (int i = 0; i <= shown; i++) {
        const struct key_hint *hint = &bar->hints[i == shown ? bar->count - 1 : i];
        canvas_hotspot((struct area){y, x, 1, width_of(hint)}, hint->key);
        x += canvas_put(y, x, STYLE(INK_PLAIN, .bold = true), hint->name) + 1;
        x += canvas_put(y, x, STYLE(INK_FAINT), hint->action) + HINT_GAP;
    }
}

bool editor_press(struct editor *editor, struct press press)
{
    size_t length = strlen(editor->text);
    if (press.key == PRESS_ERASE_LINE) {
        length = 0;
    } else if (press.key == PRESS_BACKSPACE) {
        while (length > 0 && utf8_is_continuation(editor->text[--length]))
            continue;
    } else if (!press_is_character(press) || press.by_mouse) {
        return false;
    } else if (length + 4 < sizeof editor->text) {
        length += (size_t)utf8proc_encode_char(press.key, (uint8_t *)editor->text + length);
    }
    editor->text[length] = '\0';
    return true;
}

void editor_draw(const struct editor *editor, struct area line, bool has_focus)
{
    struct text stars = {0};
    for (const char *byte = editor->text; editor->is_secret && *byte; byte++)
        if (!utf8_is_continuation(*byte))
            text_add(&stars, glyph("•", "*"));
    const char *tail = editor->is_secret ? text_string(&stars) : editor->text;
    while (*tail && (canvas_measure(tail) >= line.width || utf8_is_continuation(*tail)))
        tail++;
    int width = canvas_put(line.y, line.x, STYLE(INK_PLAIN, .bold = has_focus), tail);
    if (has_focus)
        canvas_set_caret(line.y, line.x + width);
    text_free(&stars);
}

/* The widest inside that the screen allows. */
static int inner_width(int wanted)
{
    return (int)max64(1, min64(wanted, canvas_area().width - 4));
}

int64_t backdrop_refresh(struct backdrop backdrop)
{
    int64_t due_ms = backdrop.update ? backdrop.update(backdrop.context) : NEVER;
    return min64(due_ms, backdrop.draw(backdrop.context));
}

struct area box_draw(const char *title, int height, int width)
{
    struct area screen = canvas_area();
    height = (int)max64(1, min64(height, screen.height - 2));
    width = inner_width(width);
    struct area box = {(screen.height - height - 2) / 2, (screen.width - width - 4) / 2, height + 2,
                       width + 4};
    int bottom = box.y + box.height - 1;
    int right = box.x + box.width - 1;
    struct style style = STYLE(INK_FAINT);

    canvas_forget_hotspots();
    canvas_fill(box, style, glyph("─", "-"));
    canvas_fill((struct area){box.y + 1, box.x, height, box.width}, style, glyph("│", "|"));
    canvas_fill((struct area){box.y + 1, box.x + 1, height, width + 2}, STYLE(INK_PLAIN), " ");
    canvas_put(box.y, box.x, style, glyph("╭", "+"));
    canvas_put(box.y, right, style, glyph("╮", "+"));
    canvas_put(bottom, box.x, style, glyph("╰", "+"));
    canvas_put(bottom, right, style, glyph("╯", "+"));
    int used = canvas_fit(box.y, box.x + 2, width, STYLE(INK_PLAIN, .bold = true), title);
    canvas_put(box.y, box.x + 1, style, " ");
    canvas_put(box.y, box.x + 2 + used, style, " ");
    return (struct area){box.y + 1, box.x + 2, height, width};
}

static int64_t widest_line(const char *text)
{
    int64_t widest = 0;
    for (size_t length; *text; text += length + (text[length] == '\n'))
        widest = max64(widest, (int64_t)(length = strcspn(text, "\n")));
    return widest;
}

/* Returns how many rows of the text are out of sight below. */
static int draw_dialog(const char *title, const char *text, int scrolled,
                       const struct key_bar *keys)
{
    int64_t keys_width = -HINT_GAP;
    for (int i = 0; i < keys->count; i++)
        keys_width += HINT_GAP + width_of(&keys->hints[i]);
    int width =
        inner_width((int)max64(min64(widest_line(text), DIALOG_WIDTH), max64(keys_width, 30)));
    text = canvas_skip_rows(width, text, scrolled);
    int rows = canvas_count_rows(width, text);
    struct area inside = box_draw(title, rows + 2, width);
    int bottom = inside.y + --inside.height;
    canvas_wrap(inside, false, STYLE(INK_PLAIN), text);
    key_bar_draw(keys, bottom, inside);
    if (rows > inside.height)
        canvas_put(bottom, inside.x + inside.width - 1, STYLE(INK_ACCENT), glyph("↓", "v"));
    return rows - inside.height;
}

void dialog_tell(struct backdrop backdrop, const char *title, const char *text)
{
    struct key_bar keys = {0};
    key_bar_add(&keys, PRESS_ENTER, "Enter", "close");
    for (int scrolled = 0; !terminal_is_gone();) {
        int64_t timeout_ms = backdrop_refresh(backdrop);
        int hidden = draw_dialog(title, text, scrolled, &keys);
        struct press press = terminal_wait(timeout_ms);
        if (press.key == PRESS_DOWN)
            scrolled += hidden > 0;
        else if (press.key == PRESS_UP)
            scrolled -= scrolled > 0;
        else if (press.key != PRESS_NONE)
            return;
    }
}

int dialog_pick(struct backdrop backdrop, const char *title, const char *text,
                const struct key_bar *keys)
{
    while (!terminal_is_gone()) {
        int64_t timeout_ms = backdrop_refresh(backdrop);
        draw_dialog(title, text, 0, keys);
        struct press press = terminal_wait(timeout_ms);
        int key = press.key >= 'A' && press.key <= 'Z' ? press.key - 'A' + 'a' : press.key;
        if (press_is_exit(press))
            return key;
        for (int i = 0; i < keys->count; i++)
            if (keys->hints[i].key == key)
                return key;
    }
    return PRESS_ESCAPE;
}

bool dialog_ask(struct backdrop backdrop, const char *title, const char *text, const char *yes,
                bool interrupt_agrees)
{
    struct key_bar keys = {0};
    key_bar_add(&keys, 'y', NULL, yes);
    key_bar_add(&keys, 'n', NULL, "no");
    int key = dialog_pick(backdrop, title, text, &keys);
    return key == 'y' || (key == PRESS_INTERRUPT && interrupt_agrees);
}

bool selection_press(int *selected, int count, struct press press)
{
    int last = count > 0 ? count - 1 : 0;
    switch (press.key) {
    case PRESS_UP:
        *selected = *selected > 0 ? *selected - 1 : last;
        return true;
    case PRESS_DOWN:
        *selected = *selected < last ? *selected + 1 : 0;
        return true;
    case PRESS_PAGE_UP:
    case PRESS_HOME:
        *selected = press.key == PRESS_HOME ? 0 : (int)max64(0, *selected - PAGE_ROWS);
        return true;
    case PRESS_PAGE_DOWN:
    case PRESS_END:
        *selected = press.key == PRESS_END ? last : (int)min64(last, *selected + PAGE_ROWS);
        return true;
    default:
        return false;
    }
}
