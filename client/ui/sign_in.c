#include "client/ui/sign_in.h"

#include <stdio.h>
#include <string.h>

#include "client/ui/scene.h"
#include "common/platform/libc.h"

enum { FIELD_NAME, FIELD_PASSWORD, FIELD_AGAIN, FIELD_COUNT };

enum { LABEL_WIDTH = 10, BOX_WIDTH = 46, MESSAGE_ROWS = 3, SWITCH_KEY = 'N' - '@' };

struct sign_in {
    struct session *session;
    bool registers;
    int focus;
    struct editor fields[FIELD_COUNT];
    int64_t notes_read;
};

static int field_count(const struct sign_in *form)
{
    return form->registers ? FIELD_COUNT : FIELD_AGAIN;
}

static void draw(const struct sign_in *form)
{
    static const char *const labels[] = {"Name", "Password", "Again"};
    struct area box = box_draw(form->registers ? "New account" : "Sign in",
                               FIELD_COUNT + MESSAGE_ROWS + 2, BOX_WIDTH);
    for (int i = 0; i < field_count(form); i++) {
        struct area row = {box.y + 1 + i, box.x, 1, box.width};
        canvas_hotspot(row, PRESS_ROW + i);
        canvas_put(row.y, row.x, STYLE(i == form->focus ? INK_ACCENT : INK_FAINT), labels[i]);
        row.x += LABEL_WIDTH;
        row.width -= LABEL_WIDTH;
        editor_draw(&form->fields[i], row, i == form->focus);
    }
    const struct note *note = latest_notice(&form->session->model, form->notes_read);
    struct area message = {box.y + 1 + FIELD_COUNT, box.x, MESSAGE_ROWS, box.width};
    if (note)
        canvas_wrap(message, false, note_style(note), note->text);
    else if (form->registers)
        canvas_wrap(message, false, STYLE(INK_FAINT), "One word, of at least 8 characters.");

    struct key_bar keys = {0};
    key_bar_add(&keys, SWITCH_KEY, "Ctrl-N", form->registers ? "sign in" : "new account");
    key_bar_add(&keys, PRESS_ENTER, "Enter", "go");
    key_bar_add(&keys, PRESS_ESCAPE, "Esc", "back");
    key_bar_draw(&keys, box.y + box.height - 1, box);
}

static void submit(struct sign_in *form)
{
    struct editor *fields = form->fields;
    if (form->registers && strcmp(fields[FIELD_PASSWORD].text, fields[FIELD_AGAIN].text) != 0)
        session_note(form->session, NOTE_ERROR, "The two passwords differ.");
    else
        session_sign_in(form->session, line_cut_rest(fields[FIELD_NAME].text),
                        fields[FIELD_PASSWORD].text, form->registers);
    wipe(fields[FIELD_PASSWORD].text, sizeof fields->text);
    wipe(fields[FIELD_AGAIN].text, sizeof fields->text);
    form->focus = FIELD_PASSWORD;
}

static void handle(struct sign_in *form, struct press press)
{
    int count = field_count(form);
    form->notes_read = form->session->model.note_count;
    if (press.key == SWITCH_KEY) {
        form->registers = !form->registers;
        form->focus = form->focus == FIELD_AGAIN ? FIELD_PASSWORD : form->focus;
    } else if (press.key == PRESS_ENTER && form->focus == count - 1) {
        submit(form);
    } else if (press.key == PRESS_ENTER || press.key == PRESS_TAB) {
        form->focus = (form->focus + 1) % count;
    } else if (press.key >= PRESS_ROW) {
        form->focus = press.key - PRESS_ROW;
    } else if (!selection_press(&form->focus, count, press)) {
        editor_press(&form->fields[form->focus], press);
    }
}

void sign_in_run(struct session *session, struct backdrop backdrop)
{
    const struct model *model = &session->model;
    struct sign_in form = {.session = session, .notes_read = model->note_count};
    form.fields[FIELD_PASSWORD].is_secret = form.fields[FIELD_AGAIN].is_secret = true;
    snprintf(form.fields[FIELD_NAME].text, sizeof form.fields->text, "%s",
             session_wanted_name(session));
    while (!terminal_is_gone() && !model->signed_in && model->connection != CONNECTION_ENDED) {
        int64_t timeout_ms = backdrop_refresh(backdrop);
        draw(&form);
        struct press press = terminal_wait(timeout_ms);
        if (press_is_exit(press))
            break;
        if (press.key != PRESS_NONE)
            handle(&form, press);
    }
    wipe(&form, sizeof form);
}
