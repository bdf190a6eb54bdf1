#include "common/wire/features.h"

#include <assert.h>

#include "common/base/keyword.h"
#include "common/base/macros.h"

static const char *const WORDS[] = {"others", "days", "devices", "fouls"};

enum {
    FIRST_RULE_BIT = COUNT_OF(WORDS),
    FIRST_OPENING_BIT = FIRST_RULE_BIT + RULE_COUNT,
    BIT_COUNT = FIRST_OPENING_BIT + OPENING_COUNT,
};

static_assert(1 << BIT_COUNT <= FEATURE_CAN, "the features fit their set");

/* NULL for a rule or an opening that every client knows. */
static const char *word_of(int bit)
{
    if (bit < FIRST_RULE_BIT)
        return WORDS[bit];
    if (bit < FIRST_OPENING_BIT)
        return RULES[bit - FIRST_RULE_BIT].needs_can ? RULES[bit - FIRST_RULE_BIT].name : NULL;
    const struct opening *opening = &OPENINGS[bit - FIRST_OPENING_BIT];
    return opening->is_championship ? opening->name : NULL;
}

static uint32_t feature_at(int bit)
{
    return word_of(bit) ? UINT32_C(1) << bit : 0;
}

uint32_t features_of_word(const char *word)
{
    uint32_t features = 0;
    for (int bit = 0; bit < BIT_COUNT; bit++)
        if (word_of(bit) && (keyword_is(word, word_of(bit)) || keyword_is(word, "all")))
            features |= feature_at(bit);
    return features;
}

uint32_t features_of_asked(const struct asked_terms *asked)
{
    return (asked->fouls == FOULS_LOSE ? FEATURE_FOULS : 0U) |
           (asked->rule ? feature_at(FIRST_RULE_BIT + (int)(asked->rule - RULES)) : 0) |
           (asked->opening ? feature_at(FIRST_OPENING_BIT + (int)(asked->opening - OPENINGS)) : 0);
}

uint32_t features_of_terms(const struct terms *terms)
{
    const struct asked_terms asked = terms_as_asked(terms);
    return features_of_asked(&asked);
}

void features_write(struct text *out, uint32_t features, char separator)
{
    for (int bit = 0, count = 0; bit < BIT_COUNT; bit++) {
        if (!(features & feature_at(bit)))
            continue;
        if (count++)
            text_add_char(out, separator);
        text_add(out, word_of(bit));
    }
}

/* The cause is followed by the words to send. */
static bool check(uint32_t missing, const char *name, const char *cause, struct refusal *refusal)
{
    if (!missing)
        return true;
    struct text words = {0};
    features_write(&words, missing, ' ');
    refuse(refusal, ERROR_TERMS, "%s%s: can %s", name, cause, words.bytes);
    text_free(&words);
    return false;
}

bool features_check(uint32_t has, uint32_t needed, struct refusal *refusal)
{
    return check(needed & ~has, "",
                 "That game has rules that an older client would draw wrongly. Update yours; or, "
                 "typing by hand, first send",
                 refusal);
}

bool features_check_both(uint32_t own, const char *name, uint32_t theirs, const struct terms *terms,
                         struct refusal *refusal)
{
    uint32_t needed = features_of_terms(terms);
    const char *cause =
        theirs & FEATURE_CAN
            ? " has listed the rules that they play, and that isn't one. Ask for other terms, or "
              "have them send"
            : " may have an older client. They must update it, name those terms too, or send";
    return features_check(own, needed, refusal) && check(needed & ~theirs, name, cause, refusal);
}
