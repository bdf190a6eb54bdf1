#include "client/ui/setup.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#include "client/session/offline.h"
#include "client/ui/term_fields.h"
#include "common/base/number.h"
#include "common/base/utc.h"
#include "common/match/handicap.h"
#include "common/wire/address.h"
#include "common/wire/name.h"
#include "common/wire/terms_text.h"

enum row {
    ROW_TITLE,
    ROW_SYSTEM,
    ROW_ROUNDS,
    ROW_CYCLES,
    ROW_RULE,
    ROW_SIZE,
    ROW_K,
    ROW_OPENING,
    ROW_FOULS,
    ROW_DAYS,
    ROW_CLOCK,
    ROW_PERMOVE,
    ROW_SIDE,
    ROW_LEVEL,
    ROW_THINK,
    ROW_HANDICAP,
    ROW_OPPONENT,
    ROW_RATED,
    ROW_ROOM,
    ROW_PAUSE,
    ROW_NOSHOW,
    ROW_STARTS,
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
    [ROW_TITLE] = {IN(TOURNAMENT),
                   NULL,
                   {"Title", NULL, "A space becomes a hyphen.", .if_empty = "Tournament"}},
    [ROW_SYSTEM] = {IN(TOURNAMENT), NULL, {"System", "system", .choices = SYSTEM_CHOICES}},
    [ROW_ROUNDS] = {IN(TOURNAMENT),
                    NULL,
                    {"Rounds", "rounds", "At most half the number of players is safe.",
                     ROUNDS_CHOICES, .typable = TYPED_NUMBER}},
    [ROW_CYCLES] = {IN(TOURNAMENT),
                    NULL,
                    {"Players meet", "cycles", "Or type how often.", CYCLES_CHOICES,
                     .typable = TYPED_NUMBER}},
    [ROW_PAUSE] = {IN(TOURNAMENT),
                   NULL,
                   {"Pause", "pause", "Between rounds. Or type seconds.", PAUSE_CHOICES,
                    .typable = TYPED_NUMBER}},
    [ROW_NOSHOW] = {IN(TOURNAMENT),
                    NULL,
                    {"Time to come", "noshow", "To a game, before it is forfeit. Or type seconds.",
                     NOSHOW_CHOICES, .typable = TYPED_NUMBER}},
    [ROW_STARTS] = {IN(TOURNAMENT),
                    NULL,
                    {"Starts", NULL, "By this machine's clock, as in 19:30 or 2026-03-06 19:30.",
                     .if_empty = "when you begin it"}},
    [ROW_DAYS] = {IN_ALL,
                  "days",
                  {"Pace", "days",
                   "A slow game needs nobody to stay. Or type the days for each move.",
                   DAYS_CHOICES, .typable = TYPED_NUMBER}},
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
    [ROW_FOULS] = {IN_ALL, "fouls", {"Fouls", "fouls", .choices = FOULS_CHOICES}},
    [ROW_CLOCK] = {IN_ALL,
                   "clock",
                   {"Clock", "clock",
                    "Or type minutes for the game and seconds added for each move, such as 15+10.",
                    CLOCK_CHOICES, .typable = TYPED_NUMBER "+"}},
    [ROW_PERMOVE] = {IN_ALL,
                     "permove",
                     {"Each move", "permove", "Or type a limit, in seconds.", PERMOVE_CHOICES,
                      .typable = TYPED_NUMBER}},
    [ROW_SIDE] = {~(IN(TWO_PLAYERS) | IN(TOURNAMENT)),
                  "side",
                  {"Your side", "side", .choices = SIDE_CHOICES}},
    [ROW_LEVEL] = {IN(COMPUTER), "bot", {"Level", "level", .choices = LEVEL_CHOICES}},
    [ROW_THINK] = {IN(COMPUTER),
                   "think",
                   {"It thinks", "think", "At most, for a move. Or type seconds.", THINK_CHOICES,
                    .typable = TYPED_NUMBER}},
    [ROW_HANDICAP] = {IN(COMPUTER) | IN(TWO_PLAYERS),
                      "handicap",
                      {"Handicap", "handicap", "Stones that o has on the board at the start.",
                       .choices = HANDICAP_CHOICES}},
    [ROW_OPPONENT] = {IN(ONLINE), "bot", {"Opponent", "opponent", .choices = OPPONENT_CHOICES}},
    [ROW_RATED] = {IN_ALL, "rated", {"Rated", "rated", "It needs a clock.", .choices = NO_OR_YES}},
    [ROW_ROOM] = {IN(ONLINE) | IN(TOURNAMENT),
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
    form->is_hidden[ROW_FOULS] = !rule_has_fouls(rule);
    form->is_hidden[ROW_THINK] |= strcmp(form->values[ROW_LEVEL].text, "5") != 0 &&
                                  strcmp(form->values[ROW_LEVEL].text, "auto") != 0;
    form->is_hidden[ROW_HANDICAP] |= !handicap_suits(variant_default(rule));
    form->is_hidden[ROW_RATED] = !setup->may_rate;
    form->is_hidden[ROW_DAYS] = !setup->may_be_slow;
    bool is_slow = form_value(form, ROW_DAYS).text[0] != '\0';
    form->is_hidden[ROW_CLOCK] = form->is_hidden[ROW_PERMOVE] = is_slow;
    form->is_hidden[ROW_OPPONENT] |= is_slow;
    form->is_hidden[ROW_NOSHOW] |= is_slow;
    bool is_swiss = strcmp(form->values[ROW_SYSTEM].text, "swiss") == 0;
    form->is_hidden[is_swiss ? ROW_CYCLES : ROW_ROUNDS] = true;
}

static bool is_local(const struct setup *setup)
{
    return setup->kind == SETUP_TWO_PLAYERS || setup->kind == SETUP_COMPUTER;
}

/* A local game's terms are checked with its names. */
static bool read_terms(const struct form *form, bool is_checked_later, struct game_request *request,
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
    return is_checked_later || game_request_check(request, problem);
}

static bool read_name(const struct form *form, struct setup *setup, struct problem *problem)
{
    bool is_for_two = setup->kind == SETUP_TWO_PLAYERS;
    struct editor typed = form_value(form, is_for_two ? ROW_FIRST_NAME : ROW_NAME);
    struct refusal refusal;
    snprintf(setup->name, sizeof setup->name, "%s", is_for_two ? "player1" : "");
    if (typed.text[0] && !name_parse(typed.text, setup->name, &refusal))
        return problem_set(problem, "%s", refusal.why.text);
    return !is_local(setup) || offline_check(&setup->request, setup->name, problem);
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

/* A time of day alone is the next such. */
static bool read_local_time(const char *typed, int64_t *seconds)
{
    time_t now = time(NULL);
    struct tm local;
    char whole[sizeof(struct editor) + 16] = "";
    bool has_date = strchr(typed, '-') != NULL;
    if (!has_date && localtime_r(&now, &local))
        strftime(whole, sizeof whole, typed[1] == ':' ? "%Y-%m-%dT0" : "%Y-%m-%dT", &local);
    snprintf(whole + strlen(whole), sizeof(struct editor), "%s", typed);
    if (strchr(whole, ' '))
        *strchr(whole, ' ') = 'T';
    if (!utc_parse(whole, seconds) || !gmtime_r(&(time_t){(time_t)*seconds}, &local))
        return false;
    if (strchr(whole, 'Z'))
        return true;
    struct tm tomorrow = local;
    tomorrow.tm_mday++;
    local.tm_isdst = tomorrow.tm_isdst = -1;
    *seconds = mktime(&local);
    if (!has_date && *seconds < now)
        *seconds = mktime(&tomorrow);
    return true;
}

static bool read_tournament(const struct form *form, struct setup *setup, struct problem *problem)
{
    static const enum row rows[] = {ROW_SYSTEM, ROW_ROUNDS, ROW_CYCLES, ROW_PAUSE, ROW_NOSHOW};
    struct text *words = &setup->tournament;
    struct editor title = form_value(form, ROW_TITLE);
    struct editor starts = form_value(form, ROW_STARTS);
    int64_t starts_s = 0;
    if (!time_is_limited(setup->request.asked.time))
        return problem_set(problem, "A tournament needs a clock.");
    if (starts.text[0] && !read_local_time(starts.text, &starts_s))
        return problem_set(problem, "Type the start as 19:30 or 2026-03-06 19:30.");

    for (char *gap; (gap = strpbrk(title.text, " ="));)
        *gap = '-';
    text_clear(words);
    text_add(words, title.text[0] ? title.text : ROWS[ROW_TITLE].field.if_empty);
    asked_terms_write(words, &setup->request.asked);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (form_value(form, (int)rows[i]).text[0])
            text_addf(words, " %s=%s", ROWS[rows[i]].field.key,
                      form_value(form, (int)rows[i]).text);
    if (starts_s)
        text_addf(words, " starts=%s", utc_text(starts_s).text);
    return true;
}

struct setup_form {
    struct setup *setup;
    struct form_field fields[ROW_COUNT];
    char usual_size[32], usual_k[32];
    struct form_choice openings[OPENING_COUNT + 1];
};

/* On its usual board, or on one that the form could give it. */
static bool could_suit(const struct opening *opening, const struct rule *rule)
{
    struct variant roomy = {rule, BOARD_MAX, BOARD_MAX, rule->k_is_free ? BOARD_MAX : rule->k,
                            false};
    return opening_suits(opening, variant_default(rule)) || opening_suits(opening, roomy);
}

static void list_openings(struct form *form, struct setup_form *own, const struct rule *rule)
{
    int count = 0;
    for (int i = 0; i < OPENING_COUNT; i++)
        if (could_suit(&OPENINGS[i], rule))
            own->openings[count++] = opening_choice(i);
    own->openings[count] = (struct form_choice){0};
    own->fields[ROW_OPENING].choices = own->openings;
    form->is_hidden[ROW_OPENING] = count == 1;

    const struct opening *chosen = opening_find(form_value(form, ROW_OPENING).text);
    if (chosen && !could_suit(chosen, rule))
        form->values[ROW_OPENING].text[0] = '\0';
}

static bool check(struct form *form, void *context, struct problem *problem)
{
    struct setup_form *own = context;
    struct setup *setup = own->setup;
    const struct rule *rule = rule_find(form->values[ROW_RULE].text);
    struct variant usual = variant_default(rule);
    snprintf(own->usual_size, sizeof own->usual_size, "usual, %dx%d", usual.width, usual.height);
    snprintf(own->usual_k, sizeof own->usual_k, "usual, %d", usual.k);
    hide_rows(form, setup, rule);
    list_openings(form, own, rule);
    return read_terms(form, is_local(setup), &setup->request, problem) &&
           read_name(form, setup, problem) && read_hosting(form, setup, problem) &&
           (setup->kind != SETUP_TOURNAMENT || read_tournament(form, setup, problem));
}

bool setup_run(struct backdrop backdrop, struct setup *setup)
{
    struct setup_form own = {.setup = setup};
    for (enum row row = 0; row < ROW_COUNT; row++)
        own.fields[row] = ROWS[row].field;
    own.fields[ROW_SIZE].if_empty = own.usual_size;
    own.fields[ROW_K].if_empty = own.usual_k;
    struct form form = {setup->title, own.fields, ROW_COUNT, .values[ROW_LEVEL].text = "2"};
    if (setup->kind == SETUP_TOURNAMENT)
        form.values[ROW_CLOCK] = (struct editor){.text = "5+3"};
    else
        form.focus = ROW_RULE;
    return form_run(&form, backdrop,
                    &(struct form_dialog){setup->kind == SETUP_TOURNAMENT ? "make" : "start", check,
                                          &own, .checks_each_key = true});
}
