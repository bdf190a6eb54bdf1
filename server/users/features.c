#include "server/users/features.h"

#include <assert.h>

#include "common/base/keyword.h"
#include "common/base/macros.h"

static const char *const WORDS[] = {"others", "days", "devices", "fouls"};

enum {
    FIRST_RULE_BIT = COUNT_OF(WORDS),
    FIRST_OPENING_BIT = FIRST_RULE_BIT + RULE_COUNT,
    BIT_COUNT = FIRST_OPENING_BIT + OPENING_COUNT,
};

static_assert(BIT_COUNT <= 32, "the features fit their set");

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

bool features_check(uint32_t has, uint32_t needed, struct refusal *refusal)
{
    if (!(needed & ~has))
        return true;
    struct text words = {0};
    features_write(&words, needed & ~has, ' ');
    refuse(refusal, ERROR_TERMS,
           "That game has rules that an older client would draw wrongly. Update yours; or, typing "
           "by hand, first send: can %s",
           words.bytes);
    text_free(&words);
    return false;
}

bool features_check_other(const char *name, uint32_t has, uint32_t needed, struct refusal *refusal)
{
    if (!(needed & ~has))
        return true;
    struct text words = {0};
    features_write(&words, needed & ~has, ' ');
    refuse(refusal, ERROR_TERMS,
           "%s may have an older client. They must update it, name those terms too, or send: "
           "can %s",
           name, words.bytes);
    text_free(&words);
    return false;
}
