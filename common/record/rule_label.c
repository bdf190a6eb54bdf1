#include "common/record/rule_label.h"

#include "common/base/number.h"
#include "common/record/transcript.h"
#include "common/wire/gomocup.h"

/* Among them are the names of renju's opening rules, which programs put in its place. */
static const char *const OTHER_LABELS[][2] = {
    {"freestyle", "gomoku"}, {"free-style", "gomoku"},     {"fastgame", "gomoku"},
    {"rif", "renju"},        {"yamaguchi", "renju"},       {"taraguchi", "renju"},
    {"soosyrv", "renju"},    {"tic-tac-toe", "tictactoe"},
};

static const char *after_word(const char *label, const char *word)
{
    if (!begins_with(label, word))
        return NULL;
    const char *rest = label;
    for (; *word; word++)
        rest++;
    return is_letter(*rest) ? NULL : rest;
}

static const struct rule *scan_rule(const char *label, const char **rest)
{
    int64_t code;
    *rest = label;
    if (number_scan(rest, INT32_MAX, &code)) {
        const struct rule *rule = gomocup_rule_of(code);
        return gomocup_rule_code(rule) == code && !is_letter(**rest) ? rule : NULL;
    }
    *rest = after_word(label, EXACT_CARO.name);
    if (*rest)
        return &EXACT_CARO;
    for (int i = 0; i < RULE_COUNT; i++) {
        *rest = after_word(label, RULES[i].name);
        if (*rest)
            return &RULES[i];
    }
    for (size_t i = 0; i < COUNT_OF(OTHER_LABELS); i++) {
        *rest = after_word(label, OTHER_LABELS[i][0]);
        if (*rest)
            return rule_find(OTHER_LABELS[i][1]);
    }
    return NULL;
}

bool rule_label_read(const char *label, struct record_hints *stated)
{
    const char *rest;
    const struct rule *rule = scan_rule(skip_space(label), &rest);
    if (!rule)
        return false;
    int64_t k = 0;
    rest = skip_blanks(rest);
    if (begins_with(rest, "k=")) {
        rest += 2;
        if (!number_scan(&rest, BOARD_MAX, &k))
            return false;
    }
    stated->rule = rule;
    stated->k = (int)k;
    return true;
}

void rule_label_write(struct text *out, struct variant variant)
{
    text_add(out, variant.rule->name);
    if (variant.k != variant.rule->k)
        text_addf(out, " k=%d", variant.k);
}
