#include "common/record/rule_label.h"

#include "common/base/number.h"
#include "common/wire/gomocup.h"

/* Among them are the names of renju's opening rules, which programs put in its place. */
static const char *const OTHER_LABELS[][2] = {
    {"freestyle", "gomoku"},   {"free-style", "gomoku"},     {"fastgame", "gomoku"},
    {"rif", "renju"},          {"yamaguchi", "renju"},       {"taraguchi", "renju"},
    {"soosyrv", "renju"},      {"tic-tac-toe", "tictactoe"}, {"soosõrv", "renju"},
    {"tarannikov", "renju"},   {"sakata", "renju"},          {"连珠", "renju"},
    {"連珠", "renju"},         {"有禁手", "renju"},          {"无禁手", "gomoku"},
    {"無禁手", "gomoku"},      {"рэндзю", "renju"},          {"connect four", "connect4"},
    {"connect 4", "connect4"}, {"connect 6", "connect6"},    {"六子棋", "connect6"},
};

static const char *after_word(const char *label, const char *word)
{
    const char *rest = skip_prefix(label, word);
    return rest && !is_letter(*rest) ? rest : NULL;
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

bool rule_label_read(const char *label, struct transcript *transcript)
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
    transcript->stated.rule = rule;
    transcript->stated.k = (int)k;
    transcript->fouls_lose = rule_has_fouls(rule) && begins_with(skip_blanks(rest), "fouls=lose");
    return true;
}

const struct opening *opening_label_read(const char *label)
{
    char name[16] = "";
    for (size_t length = 0; *label && length < sizeof name - 1; label++) {
        if (begins_with(label, "õ"))
            name[length++] = 'y'; /* Soosõrv */
        else if (is_letter(*label) || is_digit(*label))
            name[length++] = *label;
    }
    const struct opening *opening = opening_find(name);
    return opening == &OPENINGS[0] ? NULL : opening;
}

void rule_label_write(struct text *out, struct variant variant)
{
    text_add(out, variant.rule->name);
    if (variant.k != variant.rule->k)
        text_addf(out, " k=%d", variant.k);
    if (variant.fouls_lose)
        text_add(out, " fouls=lose");
}
