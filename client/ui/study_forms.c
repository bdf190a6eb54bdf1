#include "client/ui/study_forms.h"

#include <stdio.h>

#include "client/ui/term_fields.h"

/* Each field's value is that of the term with the same index. Those end with NULL. */
static bool read_terms(const struct form *form, const char *const terms[],
                       struct game_request *request, struct problem *problem)
{
    *request = (struct game_request){0};
    for (int i = 0; terms[i]; i++) {
        struct editor value = form_value(form, i);
        char word[sizeof value.text + 16];
        snprintf(word, sizeof word, "%s=%s", terms[i], value.text);
        if (value.text[0] && !game_request_add(request, word, problem))
            return false;
    }
    return true;
}

enum { FIELD_RULE, FIELD_SIZE, FIELD_K, FIELD_OPENING, BOARD_FIELD_COUNT };

static bool check_board(struct form *form, void *game, struct problem *problem)
{
    static const char *const names[] = {"rule", "size", "k", "opening", NULL};
    struct game_request request;
    struct terms terms;
    struct refusal refusal;
    form->is_hidden[FIELD_K] = !rule_find(form->values[FIELD_RULE].text)->k_is_free;
    if (!read_terms(form, names, &request, problem))
        return false;
    if (!terms_settle(&request.asked, &terms, &refusal))
        return problem_set(problem, "%s", refusal.why.text);
    game_start_opening(game, terms.variant, terms.opening);
    return true;
}

bool empty_board_form_run(struct backdrop backdrop, struct game *game)
{
    static const struct form_field fields[BOARD_FIELD_COUNT] = {
        {"Rule", "rule", .choice_at = rule_choice},
        {"Board", "size", "Or type a size, such as 12 or 8x7.", SIZE_CHOICES,
         .typable = TYPED_SIZE},
        {"In a row", "k", "How many win. Or type a number.", K_CHOICES, .typable = TYPED_NUMBER},
        {"Opening", NULL, .choice_at = opening_choice},
    };
    struct form form = {"Study", fields, .count = BOARD_FIELD_COUNT};
    return form_run(&form, backdrop,
                    &(struct form_dialog){"open", check_board, game, .checks_each_key = true});
}

static bool check_opponent(struct form *form, void *request, struct problem *problem)
{
    static const char *const names[] = {"bot", "side", NULL};
    form->is_hidden[1] = !form_value(form, 0).text[0];
    return read_terms(form, names, request, problem);
}

bool play_on_form_run(struct backdrop backdrop, struct game_request *request)
{
    static const struct form_choice sides[] = {
        {"", "the one to move", NULL}, {"o", NULL, NULL}, {"x", NULL, NULL}, {0}};
    static const struct form_field fields[] = {
        {"Opponent", "practice", "The game counts for no score, and comes back as a variation.",
         .choices = OPPONENT_CHOICES},
        {"Your side", NULL, .choices = sides},
    };
    struct form form = {"Play on", fields, COUNT_OF(fields), .values[0].text = "3"};
    return form_run(
        &form, backdrop,
        &(struct form_dialog){"play", check_opponent, request, .checks_each_key = true});
}
