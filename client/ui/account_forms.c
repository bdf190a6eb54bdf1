#include "client/ui/account_forms.h"

#include <stdio.h>
#include <string.h>

#include "client/ui/form.h"
#include "client/ui/scene.h"
#include "common/platform/libc.h"
#include "common/wire/name.h"

/* The first field says who it is: a name, or the old password. */
enum { FIELD_WHO, FIELD_PASSWORD, FIELD_AGAIN, FIELD_COUNT };

enum { SWITCH_KEY = 'N' - '@' };

#define NEW_PASSWORD_HELP "One word, of at least 8 characters."

enum purpose { SIGN_IN, REGISTER, CHANGE_PASSWORD };

static const struct {
    const char *title;
    int count;
    struct form_field fields[FIELD_COUNT];
    const char *switch_label; /* NULL if there is no other form to switch to */
} FORMS[] = {
    [SIGN_IN] = {"Sign in", 2, {{.label = "Name"}, {"Password", .is_secret = true}}, "new account"},
    [REGISTER] = {"New account",
                  3,
                  {{.label = "Name"},
                   {"Password", .help = NEW_PASSWORD_HELP, .is_secret = true},
                   {"Again", .is_secret = true}},
                  "sign in"},
    [CHANGE_PASSWORD] = {"Change password",
                         3,
                         {{"Old", .help = "Changing it signs you out on other machines.",
                           .is_secret = true},
                          {"New", .help = NEW_PASSWORD_HELP, .is_secret = true},
                          {"Again", .is_secret = true}},
                         NULL},
};

struct account_form {
    struct session *session;
    enum purpose purpose;
    struct form form;
    int64_t notes_read;
};

/* What is typed first is most often a password, which must not land where it shows. */
static void clear_secrets(struct account_form *account)
{
    struct form *form = &account->form;
    for (int i = 0; i < form->count; i++)
        if (form->fields[i].is_secret)
            wipe(form->values[i].text, sizeof form->values->text);
    form->focus = form->values[FIELD_WHO].text[0] ? FIELD_PASSWORD : FIELD_WHO;
}

static void take_purpose(struct account_form *account, enum purpose purpose)
{
    account->purpose = purpose;
    account->form.title = FORMS[purpose].title;
    account->form.fields = FORMS[purpose].fields;
    account->form.count = FORMS[purpose].count;
    form_recall(&account->form);
    clear_secrets(account);
}

static void draw(const struct account_form *account)
{
    const struct note *note = latest_notice(&account->session->model, account->notes_read);
    struct key_bar keys = {0};
    if (FORMS[account->purpose].switch_label)
        key_bar_add(&keys, SWITCH_KEY, "Ctrl-N", FORMS[account->purpose].switch_label);
    key_bar_add(&keys, PRESS_ENTER, "Enter", "go");
    key_bar_add(&keys, PRESS_ESCAPE, "Esc", "back");
    form_draw(&account->form, note ? note->text : NULL, note ? note_style(note) : STYLE(INK_PLAIN),
              &keys);
}

static void submit(struct account_form *account)
{
    struct editor *values = account->form.values;
    const char *who = line_cut_rest(values[FIELD_WHO].text);
    const char *password = line_cut_rest(values[FIELD_PASSWORD].text);
    if (account->purpose != SIGN_IN &&
        strcmp(password, line_cut_rest(values[FIELD_AGAIN].text)) != 0)
        session_note(account->session, NOTE_ERROR, "The two passwords differ.");
    else if (account->purpose == CHANGE_PASSWORD)
        session_change_password(account->session, who, password);
    else
        session_sign_in(account->session, who, password, account->purpose == REGISTER);
    clear_secrets(account);
}

static void handle(struct account_form *account, struct press press)
{
    struct form *form = &account->form;
    account->notes_read = account->session->model.note_count;
    if (press.key == SWITCH_KEY && account->purpose != CHANGE_PASSWORD)
        take_purpose(account, account->purpose == SIGN_IN ? REGISTER : SIGN_IN);
    else if (press.key == PRESS_ENTER && form->focus == form->count - 1)
        submit(account);
    else
        form_press(form, press.key == PRESS_ENTER ? (struct press){.key = PRESS_DOWN} : press);
}

static void run(struct session *session, struct backdrop backdrop, enum purpose purpose,
                const char *name)
{
    const struct model *model = &session->model;
    int64_t sign_in_count = model->sign_in_count;
    struct account_form account = {.session = session, .notes_read = model->note_count};
    snprintf(account.form.values[FIELD_WHO].text, sizeof account.form.values->text, "%s", name);
    take_purpose(&account, purpose);
    while (!terminal_is_gone() && model->sign_in_count == sign_in_count &&
           model->connection != CONNECTION_ENDED) {
        int64_t timeout_ms = backdrop_refresh(backdrop);
        draw(&account);
        struct press press = terminal_wait(timeout_ms);
        if (press_is_exit(press))
            break;
        if (press.key != PRESS_NONE)
            handle(&account, press);
    }
    wipe(&account, sizeof account);
}

void sign_in_run(struct session *session, struct backdrop backdrop, const char *name,
                 bool registers)
{
    run(session, backdrop, registers ? REGISTER : SIGN_IN,
        name[0] ? name : session_wanted_name(session));
}

void change_password_run(struct session *session, struct backdrop backdrop)
{
    run(session, backdrop, CHANGE_PASSWORD, "");
}

static bool check_name(struct form *form, void *name, struct problem *problem)
{
    struct refusal refusal;
    return name_parse(form_value(form, 0).text, name, &refusal) ||
           problem_set(problem, "%s", refusal.why.text);
}

void change_name_run(struct session *session, struct backdrop backdrop)
{
    static const struct form_field field = {"Name", "name", .help = "The menu remembers it."};
    struct form form = {"Your name", &field, .count = 1};
    char name[NAME_SIZE];
    if (form_run(&form, backdrop, &(struct form_dialog){"rename", check_name, .context = name}))
        session_rename(session, name);
}
