#include "client/ui/setup.h"

#include <stdio.h>

#include "client/session/offline.h"
#include "client/ui/term_fields.h"
#include "common/base/number.h"
#include "common/wire/address.h"
#include "common/wire/name.h"

enum row {
    ROW_RULE,
    ROW_SIZE,
    ROW_K,
    ROW_OPENING,
    ROW_CLOCK,
    ROW_PERMOVE,
    ROW_SIDE,
    ROW_LEVEL,
    ROW_OPPONENT,
    ROW_RATED,
    ROW_ROOM,
    ROW_NAME,
    ROW_FIRST_NAME,
    ROW_SECOND_NAME,
    ROW_FORWARD,
    ROW_ADVERTISE,
    ROW_PORT,
    ROW_HTTP,
    ROW_COUNT
};

#define IN(kind) (1U << SETUP_##kind)
#define IN_ALL (~0U)

static const struct {
    unsigned kinds;   /* the forms that have it */
    const char *term; /* what it sets, if that is a term */
    struct form_field field;
} ROWS[ROW_COUNT] = {
    [ROW_RULE] = {IN_ALL, "rule", {"Rule", "rule", .choice_at = rule_choice}},
    [ROW_SIZE] = {IN_ALL,
                  "size",
                  {"Board", "size", "Or type a size, such as 12 or 8x7.", SIZE_CHOICES,
                   .typable = TYPED_SIZE}},
    [ROW_K] = {IN_ALL,
               "k",
               {"In a row", "k", "How many win. Or type a number.", K_CHOICES,
                .typable = TYPED_NUMBER}},
    [ROW_OPENING] = {IN_ALL, "opening", {"Opening", "opening", .choice_at = opening_choice}},
    [ROW_CLOCK] = {IN_ALL,
                   "clock",
                   {"Clock", "clock",
                    "Or type minutes for the game and seconds added for each move, such as 15+10.",
                    CLOCK_CHOICES, .typable = TYPED_NUMBER "+"}},
    [ROW_PERMOVE] = {IN_ALL,
                     "permove",
                     {"Each move", "permove", "Or type a limit, in seconds.", PERMOVE_CHOICES,
                      .typable = TYPED_NUMBER}},
    [ROW_SIDE] = {~IN(TWO_PLAYERS), "side", {"Your side", "side", .choices = SIDE_CHOICES}},
    [ROW_LEVEL] = {IN(COMPUTER), "bot", {"Level", "level", .choices = LEVEL_CHOICES}},
    [ROW_OPPONENT] = {IN(ONLINE), "bot", {"Opponent", "opponent", .choices = OPPONENT_CHOICES}},
    [ROW_RATED] = {IN_ALL, "rated", {"Rated", "rated", "It needs a clock.", .choices = NO_OR_YES}},
    [ROW_ROOM] = {IN(ONLINE),
                  "room",
                  {"Room", "room", "Empty, to meet anyone; or a word that a friend knows.",
                   .if_empty = "none"}},
    [ROW_NAME] = {IN(COMPUTER) | IN(HOST),
                  NULL,
                  {"Your name", "name", "The score is kept under it.",
                   .if_empty = "your login name"}},
    [ROW_FIRST_NAME] = {IN(TWO_PLAYERS),
                        NULL,
                        {"Player o", "first", "The score is kept for each pair of names.",
                         .if_empty = "player1"}},
    [ROW_SECOND_NAME] = {IN(TWO_PLAYERS),
                         "vs",
                         {"Player x", "second", "The score is kept for each pair of names.",
                          .if_empty = "player2"}},
    [ROW_FORWARD] =
        {IN(HOST),
         NULL,
         {"Open router", "forward",
          "For a friend in another house: asks your router to forward the port while you host.",
          .choices = NO_OR_YES}},
    [ROW_ADVERTISE] = {IN(HOST),
                       NULL,
                       {"Address", "advertise",
                        "Your public name or address, if you have forwarded the port yourself.",
                        .if_empty = "this machine's"}},
    [ROW_PORT] = {IN(HOST), NULL, {"Port", "port", .if_empty = "7335, or any that is free"}},
    [ROW_HTTP] =
        {IN(HOST),
         NULL,
         {"Plain HTTP", "http",
          "A link with no certificate warning. It is unencrypted, and for a local network only.",
          .choices = NO_OR_YES}},
};

_Static_assert((int)ROW_COUNT <= (int)FORM_MAX_FIELDS, "a form must hold every row");

static void hide_rows(struct form *form, const struct setup *setup, const struct rule *rule)
{
    for (enum row row = 0; row < ROW_COUNT; row++)
        form->is_hidden[row] = !(ROWS[row].kinds & 1U << setup->kind);
    form->is_hidden[ROW_K] = !rule->k_is_free;
    form->is_hidden[ROW_RATED] = !setup->may_rate;
}

static bool read_terms(const struct form *form, struct game_request *request,
                       struct problem *problem)
{
    *request = (struct game_request){0};
    for (enum row row = 0; row < ROW_COUNT; row++) {
        struct editor value = form_value(form, (int)row);
        if (!ROWS[row].term || !value.text[0])
            continue;
        char word[sizeof value.text + 16];
        snprintf(word, sizeof word, "%s=%s", ROWS[row].term, value.text);
        if (!game_request_add(request, word, problem))
            return false;
    }
    return game_request_check(request, problem);
}

static bool read_name(const struct form *form, struct setup *setup, struct problem *problem)
{
    bool is_for_two = setup->kind == SETUP_TWO_PLAYERS;
    struct editor typed = form_value(form, is_for_two ? ROW_FIRST_NAME : ROW_NAME);
    struct refusal refusal;
    snprintf(setup->name, sizeof setup->name, "%s", is_for_two ? "player1" : "");
    if (typed.text[0] && !name_parse(typed.text, setup->name, &refusal))
        return problem_set(problem, "%s", refusal.why.text);
    return (!is_for_two && setup->kind != SETUP_COMPUTER) ||
           offline_check(&setup->request, setup->name, problem);
}

static bool read_hosting(const struct form *form, struct setup *setup, struct problem *problem)
{
    setup->advertise = form_value(form, ROW_ADVERTISE);
    setup->port = form_value(form, ROW_PORT);
    setup->allows_http = form_value(form, ROW_HTTP).text[0] != '\0';
    setup->forwards_port = form_value(form, ROW_FORWARD).text[0] != '\0';
    if (setup->port.text[0] && !number_parse(setup->port.text, 0, UINT16_MAX, &(int64_t){0}))
        return problem_set(problem, "A port is a number up to 65535.");
    return !setup->advertise.text[0] ||
           address_parse(setup->advertise.text, 0, &(struct address){0}, problem);
}

struct setup_form {
    struct setup *setup;
    struct form_field fields[ROW_COUNT];
    char usual_size[32], usual_k[32];
};

static bool check(struct form *form, void *context, struct problem *problem)
{
    struct setup_form *own = context;
    struct setup *setup = own->setup;
    const struct rule *rule = rule_find(form->values[ROW_RULE].text);
    struct variant usual = variant_default(rule);
    snprintf(own->usual_size, sizeof own->usual_size, "usual, %dx%d", usual.width, usual.height);
    snprintf(own->usual_k, sizeof own->usual_k, "usual, %d", usual.k);
    hide_rows(form, setup, rule);
    return read_terms(form, &setup->request, problem) && read_name(form, setup, problem) &&
           read_hosting(form, setup, problem);
}

bool setup_run(struct backdrop backdrop, struct setup *setup)
{
    struct setup_form own = {.setup = setup};
    for (enum row row = 0; row < ROW_COUNT; row++)
        own.fields[row] = ROWS[row].field;
    own.fields[ROW_SIZE].if_empty = own.usual_size;
    own.fields[ROW_K].if_empty = own.usual_k;
    struct form form = {setup->title, own.fields, ROW_COUNT, .values[ROW_LEVEL].text = "2"};
    return form_run(&form, backdrop,
                    &(struct form_dialog){"start", check, &own, .checks_each_key = true});
}
