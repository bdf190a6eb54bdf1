#include "client/ui/form.h"

#include <stdio.h>
#include <string.h>

#include "client/saved/last_choices.h"
#include "client/ui/typed_path.h"
#include "common/base/number.h"

enum { LABEL_WIDTH = 11, BOX_WIDTH = 50, MESSAGE_ROWS = 3 };

static bool has_choices(const struct form_field *field)
{
    return field->choices || field->choice_at;
}

static struct form_choice choice_at(const struct form_field *field, int index)
{
    return field->choices     ? field->choices[index]
           : field->choice_at ? field->choice_at(index)
                              : (struct form_choice){0};
}

/* The index of the choice with the field's value, or the number of choices. */
static int find_choice(const struct form_field *field, const char *value)
{
    int index = 0;
    for (const char *listed; (listed = choice_at(field, index).value); index++)
        if (value && strcmp(listed, value) == 0)
            break;
    return index;
}

static struct form_choice chosen(const struct form *form, int index)
{
    const struct form_field *field = &form->fields[index];
    return choice_at(field, find_choice(field, form->values[index].text));
}

static void set_value(struct form *form, int index, const char *value)
{
    snprintf(form->values[index].text, sizeof form->values->text, "%s", value);
}

void form_recall(struct form *form)
{
    for (int i = 0; i < form->count; i++) {
        const struct form_field *field = &form->fields[i];
        form->values[i].is_secret = field->is_secret;
        if (field->key)
            last_choice_read(field->key, form->values[i].text, sizeof form->values->text);
        if (has_choices(field) && !field->typable && !chosen(form, i).value)
            set_value(form, i, choice_at(field, 0).value);
    }
}

void form_remember(const struct form *form)
{
    struct field choices[FORM_MAX_FIELDS];
    int count = 0;
    for (int i = 0; i < form->count; i++)
        if (form->fields[i].key && !form->is_hidden[i])
            choices[count++] = (struct field){form->fields[i].key, form->values[i].text};
    last_choices_store(choices, count);
}

struct editor form_value(const struct form *form, int field)
{
    struct editor copy = form->values[field];
    struct editor value = {0};
    if (!form->is_hidden[field])
        snprintf(value.text, sizeof value.text, "%s", line_cut_rest(copy.text));
    return value;
}

static void draw_row(const struct form *form, int index, struct area line)
{
    const struct form_field *field = &form->fields[index];
    const struct editor *value = &form->values[index];
    bool has_focus = index == form->focus;
    struct area at = {line.y, line.x + LABEL_WIDTH + 2, 1, line.width - LABEL_WIDTH - 2};
    canvas_hotspot(line, PRESS_ROW + index);
    canvas_put(line.y, line.x, STYLE(has_focus ? INK_ACCENT : INK_FAINT), field->label);
    if (!has_choices(field) || (has_focus && form->is_typing)) {
        if (!value->text[0] && field->if_empty)
            canvas_fit(at.y, at.x, at.width, STYLE(INK_FAINT), field->if_empty);
        editor_draw(value, at, has_focus);
        return;
    }
    const char *shown =
        !value->text[0] && field->if_empty ? field->if_empty : chosen(form, index).shown;
    int width = canvas_fit(at.y, at.x, at.width - 2, STYLE(INK_PLAIN, .bold = has_focus),
                           shown ? shown : value->text);
    if (has_focus) {
        struct style arrows = STYLE(INK_ACCENT, .bold = true);
        canvas_put(at.y, at.x - 2, arrows, glyph("◂", "<"));
        canvas_put(at.y, at.x + width + 1, arrows, glyph("▸", ">"));
        canvas_hotspot((struct area){at.y, at.x - 2, 1, 2}, PRESS_LEFT);
    }
}

static int count_shown(const struct form *form, int end)
{
    int count = 0;
    for (int i = 0; i < end; i++)
        count += !form->is_hidden[i];
    return count;
}

static void add_help(struct text *out, const struct form *form)
{
    const struct form_field *field = &form->fields[form->focus];
    const char *help = chosen(form, form->focus).help;
    if (field->is_path)
        typed_path_list(out, form->values[form->focus].text);
    if (!out->length && (help || field->help))
        text_add(out, help ? help : field->help);
}

/* In a low window the rows scroll, to keep the focus in sight. */
void form_draw(const struct form *form, const char *message, struct style style,
               const struct key_bar *keys)
{
    int count = count_shown(form, form->count);
    struct area box = box_draw(form->title, count + MESSAGE_ROWS + 3, BOX_WIDTH);
    int rows = (int)max64(1, min64(count, box.height - MESSAGE_ROWS - 3));
    int first = (int)max64(0, count_shown(form, form->focus) - rows + 1);
    for (int i = 0; i < form->count; i++) {
        int row = count_shown(form, i) - first;
        if (!form->is_hidden[i] && row >= 0 && row < rows)
            draw_row(form, i, (struct area){box.y + 1 + row, box.x, 1, box.width});
    }
    if (first + rows < count)
        canvas_put(box.y + rows + 1, box.x, STYLE(INK_ACCENT), glyph("↓", "v"));

    struct text help = {0};
    if (!message)
        add_help(&help, form);
    canvas_wrap((struct area){box.y + rows + 2, box.x, box.height - rows - 3, box.width}, false,
                message ? style : STYLE(INK_FAINT), message ? message : text_string(&help));
    text_free(&help);
    key_bar_draw(keys, box.y + box.height - 1, box);
}

static void move_focus(struct form *form, int from, int step)
{
    form->focus = from;
    form->is_typing = false;
    do
        form->focus = (form->focus + step + form->count) % form->count;
    while (form->is_hidden[form->focus]);
}

static void step_choice(struct form *form, int step)
{
    const struct form_field *field = &form->fields[form->focus];
    int count = find_choice(field, NULL);
    int index = find_choice(field, form->values[form->focus].text);
    int next = index == count ? 0 : index + step;
    set_value(form, form->focus,
              choice_at(field, next < 0        ? count - 1
                               : next == count ? 0
                                               : next)
                  .value);
    form->is_typing = false;
}

static void press_on_choices(struct form *form, struct press press)
{
    const char *typable = form->fields[form->focus].typable;
    bool types = typable && press.key > ' ' && press.key <= '~' && strchr(typable, press.key);
    bool erases = typable && (press.key == PRESS_BACKSPACE || press.key == PRESS_ERASE_LINE);
    if (types || erases) {
        if (types && !form->is_typing)
            set_value(form, form->focus, "");
        form->is_typing = true;
        editor_press(&form->values[form->focus], press);
    } else if (press.key == PRESS_LEFT) {
        step_choice(form, -1);
    } else if (press.key == PRESS_RIGHT || (press.key == ' ' && !form->is_typing)) {
        step_choice(form, 1);
    }
}

void form_press(struct form *form, struct press press)
{
    const struct form_field *field = &form->fields[form->focus];
    if (press.key == PRESS_ROW + form->focus)
        press.key = PRESS_RIGHT;

    if (press.key >= PRESS_ROW)
        move_focus(form, press.key - PRESS_ROW, 0);
    else if (press.key == PRESS_TAB && field->is_path)
        typed_path_complete(&form->values[form->focus]);
    else if (press.key == PRESS_DOWN || press.key == PRESS_TAB)
        move_focus(form, form->focus, 1);
    else if (press.key == PRESS_UP || press.key == PRESS_BACK_TAB)
        move_focus(form, form->focus, -1);
    else if (press.key == PRESS_HOME || press.key == PRESS_PAGE_UP)
        move_focus(form, -1, 1);
    else if (press.key == PRESS_END || press.key == PRESS_PAGE_DOWN)
        move_focus(form, 0, -1);
    else if (has_choices(field))
        press_on_choices(form, press);
    else
        editor_press(&form->values[form->focus], press);
}

bool form_run(struct form *form, struct backdrop backdrop, const struct form_dialog *dialog)
{
    struct problem problem = {0};
    bool is_good = true;
    form_recall(form);
    while (!terminal_is_gone()) {
        if (dialog->checks_each_key)
            is_good = dialog->check(form, dialog->context, &problem);
        bool is_on_choices = has_choices(&form->fields[form->focus]);
        struct key_bar keys = {0};
        key_bar_add(&keys, PRESS_ENTER, "Enter", dialog->verb);
        if (is_on_choices)
            key_bar_add(&keys, PRESS_RIGHT, glyph("←→", "<>"), "change");
        key_bar_add(&keys, PRESS_ESCAPE, "Esc", "back");
        int64_t timeout_ms = backdrop_refresh(backdrop);
        form_draw(form, is_good ? NULL : problem.text, STYLE(INK_ALARM), &keys);

        struct press press = terminal_wait(timeout_ms);
        if (press_is_exit(press) || (press.key == 'q' && is_on_choices))
            return false;
        if (press.key == PRESS_NONE)
            continue;
        is_good = press.key != PRESS_ENTER || dialog->check(form, dialog->context, &problem);
        if (press.key == PRESS_ENTER && is_good) {
            form_remember(form);
            return true;
        }
        form_press(form, press);
    }
    return false;
}
