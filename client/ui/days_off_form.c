#include "client/ui/days_off_form.h"

#include "client/ui/term_fields.h"
#include "common/base/number.h"

static const struct form_choice CHOICES[] = {
    {"1", "1 day", NULL},    {"3", "3 days", NULL},   {"7", "a week", NULL},
    {"14", "2 weeks", NULL}, {"0", "I'm back", NULL}, {0},
};

static bool check(struct form *form, void *context, struct problem *problem)
{
    (void)context;
    return decimal_parse(form_value(form, 0).text, 1, INT32_MAX, &(int64_t){0}) ||
           problem_set(problem, "Type a number of days.");
}

void days_off_run(struct session *session, struct backdrop backdrop)
{
    const struct agenda *agenda = &session->model.agenda;
    struct text help = {0};
    text_add(&help, "Holds your clocks, but not in tournaments. ");
    describe_days_off(&help, agenda);
    struct form_field field = {"Away for", NULL, help.bytes, CHOICES, .typable = TYPED_NUMBER};
    struct form form = {"Days off", &field, 1,
                        .values[0].text = {agenda->away_until_s ? '0' : '1'}};
    if (form_run(&form, backdrop, &(struct form_dialog){.verb = "set", .check = check}))
        session_take_days_off(session, form_value(&form, 0).text);
    text_free(&help);
}
