#include "common/wire/words.h"

#include "common/base/keyword.h"

static const char *const RESULTS[] = {
    [RESULT_OPEN] = "open", [RESULT_O] = "o",       [RESULT_X] = "x",
    [RESULT_DRAW] = "draw", [RESULT_VOID] = "void",
};

static const char *const REASONS[] = {
    [REASON_UNKNOWN] = "unknown",   [REASON_LINE] = "line",
    [REASON_FULL] = "full",         [REASON_RESIGN] = "resign",
    [REASON_AGREED] = "agreed",     [REASON_TIME] = "time",
    [REASON_LEFT] = "left",         [REASON_RESTART] = "restart",
    [REASON_ABORTED] = "aborted",   [REASON_ADJUDICATED] = "adjudicated",
    [REASON_CAPTURES] = "captures", [REASON_FOUL] = "foul",
    [REASON_PASSED] = "passed",
};

static const char *const OFFERS[] = {
    [OFFER_NONE] = "none",       [OFFER_DRAW] = "draw",       [OFFER_UNDO] = "undo",
    [OFFER_RESTART] = "restart", [OFFER_REMATCH] = "rematch",
};

static const char *const AFTER_GRACE[] = {[AFTER_GRACE_NOTHING] = "nothing",
                                          [AFTER_GRACE_FORFEIT] = "forfeit",
                                          [AFTER_GRACE_CLAIM] = "claim"};

const char *after_grace_name(enum after_grace after_grace)
{
    return AFTER_GRACE[after_grace];
}

const char *result_name(enum result result)
{
    return RESULTS[result];
}

const char *reason_name(enum reason reason)
{
    return REASONS[reason];
}

const char *offer_name(enum offer offer)
{
    return OFFERS[offer];
}

static int find_or_first(const char *word, const char *const names[], size_t count)
{
    int found = keyword_find(word, names, count);
    return found < 0 ? 0 : found;
}

enum result result_parse(const char *word)
{
    return (enum result)find_or_first(word, RESULTS, COUNT_OF(RESULTS));
}

enum reason reason_parse(const char *word)
{
    return (enum reason)find_or_first(word, REASONS, COUNT_OF(REASONS));
}

enum offer offer_parse(const char *word)
{
    return (enum offer)find_or_first(word, OFFERS, COUNT_OF(OFFERS));
}

enum after_grace after_grace_parse(const char *word)
{
    return (enum after_grace)find_or_first(word, AFTER_GRACE, COUNT_OF(AFTER_GRACE));
}
