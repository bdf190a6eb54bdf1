#include "common/wire/terms_text.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/keyword.h"
#include "common/base/number.h"
#include "common/match/handicap.h"
#include "common/rules/notation.h"
#include "common/wire/unicode.h"

enum {
    SECOND_MS = 1000,
    MINUTE_MS = 60 * SECOND_MS,
    HOUR_MS = 60 * MINUTE_MS,
    DAY_MS = 24 * HOUR_MS
};

#define FIRST_ADAPTED_LEVEL "1.5"

static bool read_size(struct asked_terms *asked, const char *value)
{
    int64_t width;
    if (!number_scan(&value, BOARD_MAX, &width) || width < BOARD_MIN)
        return false;
    int64_t height = width;
    if (*value && ((*value != 'x' && *value != 'X') ||
                   !number_parse(value + 1, BOARD_MIN, BOARD_MAX, &height)))
        return false;
    asked->width = (uint8_t)width;
    asked->height = (uint8_t)height;
    return true;
}

static bool read_small_number(const char *value, int min, int max, uint8_t *into)
{
    int64_t number;
    if (!number_parse(value, min, max, &number))
        return false;
    *into = (uint8_t)number;
    return true;
}

static bool read_k(struct asked_terms *asked, const char *value)
{
    return read_small_number(value, BOARD_MIN, BOARD_MAX, &asked->k);
}

static bool read_bot(struct asked_terms *asked, const char *value)
{
    asked->bot_adapts = keyword_is(value, "auto");
    return level_parse(asked->bot_adapts ? FIRST_ADAPTED_LEVEL : value, &asked->bot_level);
}

static bool read_handicap(struct asked_terms *asked, const char *value)
{
    return read_small_number(value, 0, HANDICAP_MAX, &asked->handicap);
}

static bool read_think(struct asked_terms *asked, const char *value)
{
    int64_t think_ms;
    if (!decimal_parse(value, SECOND_MS, MINUTE_MS, &think_ms) || think_ms == 0)
        return false;
    asked->think_ms = (int32_t)think_ms;
    return true;
}

static bool read_opening(struct asked_terms *asked, const char *value)
{
    asked->opening = opening_find(value);
    return asked->opening != NULL;
}

static bool read_fouls(struct asked_terms *asked, const char *value)
{
    asked->fouls = keyword_is(value, "lose")     ? FOULS_LOSE
                   : keyword_is(value, "refuse") ? FOULS_REFUSE
                                                 : FOULS_UNSTATED;
    return asked->fouls != FOULS_UNSTATED;
}

static bool read_clock(struct asked_terms *asked, const char *value)
{
    int64_t base_ms;
    int64_t increment_ms = 0;
    if (asked->time.is_slow || !decimal_scan(&value, MINUTE_MS, DAY_MS, &base_ms) ||
        (*value && (*value != '+' || !decimal_parse(value + 1, SECOND_MS, HOUR_MS, &increment_ms))))
        return false;
    asked->time.base_ms = (int32_t)base_ms;
    asked->time.increment_ms = (int32_t)increment_ms;
    return time_has_bank(asked->time);
}

static bool read_permove(struct asked_terms *asked, const char *value)
{
    int64_t permove_ms;
    if (asked->time.is_slow || !decimal_parse(value, SECOND_MS, DAY_MS, &permove_ms) ||
        permove_ms == 0)
        return false;
    asked->time.permove_ms = (int32_t)permove_ms;
    return true;
}

static bool read_days(struct asked_terms *asked, const char *value)
{
    int64_t permove_ms;
    if ((time_is_limited(asked->time) && !asked->time.is_slow) || !strpbrk(value, "123456789") ||
        !decimal_parse(value, SLOW_DAY_MS, (int64_t)SLOW_MAX_DAYS * SLOW_DAY_MS, &permove_ms))
        return false;
    asked->time =
        (struct time_control){.permove_ms = (int32_t)max64(1, permove_ms), .is_slow = true};
    return true;
}

static bool read_rated(struct asked_terms *asked, const char *value)
{
    asked->rated = keyword_is(value, "yes");
    return asked->rated || keyword_is(value, "no");
}

static bool read_side(struct asked_terms *asked, const char *value)
{
    asked->wants_side = side_parse(value, &asked->side) && asked->side != SIDE_NONE;
    return asked->wants_side;
}

static bool is_room(const char *word)
{
    size_t length = strlen(word);
    return length > 0 && length < ROOM_SIZE && !strpbrk(word, " \t") &&
           unicode_check(word, length) == TEXT_CLEAN;
}

static bool read_room(struct asked_terms *asked, const char *value)
{
    if (!is_room(value))
        return false;
    memcpy(asked->room, value, strlen(value) + 1);
    return true;
}

#define ROOM_EXPECTED "one word of at most 64 bytes"

static const struct term {
    const char *key;
    bool (*read)(struct asked_terms *asked, const char *value);
    bool of_the_game; /* as opposed to whom it is played with */
    const char *expected;
} TERMS[] = {
    {"size", read_size, true, "N or WxH, from 3 to 26, as in size=15 or size=7x6"},
    {"k", read_k, true, "how many in a row win, from 3 to the board's longer side"},
    {"opening", read_opening, true, "pro, longpro, swap, swap2, taraguchi10, soosyrv8 or none"},
    {"fouls", read_fouls, true, "lose or refuse"},
    {"clock", read_clock, true, "MINUTES+SECONDS, as in clock=5+3, up to 1440+3600, and no days="},
    {"permove", read_permove, true, "seconds, as in permove=30, up to 86400, and no days="},
    {"days", read_days, true, "days for each move, as in days=3, up to 14, and no other clock"},
    {"rated", read_rated, true, "yes or no"},
    {"side", read_side, false, "o or x"},
    {"bot", read_bot, false, "a level " LEVEL_RANGE},
    {"handicap", read_handicap, true, "o's stones at the start, from 0 to 4"},
    {"think", read_think, false, "seconds, as in think=0.5, up to 60"},
    {"room", read_room, false, ROOM_EXPECTED},
};

bool room_check(const char *word, struct refusal *refusal)
{
    return is_room(word) || refuse(refusal, ERROR_USAGE, "A room is " ROOM_EXPECTED ".");
}

void rule_names_write(struct text *out)
{
    for (int i = 0; i < RULE_COUNT; i++)
        text_addf(out, "%s%s", i == 0 ? "" : i == RULE_COUNT - 1 ? " or " : ", ", RULES[i].name);
}

const struct rule *rule_read(const char *word, struct refusal *refusal)
{
    const struct rule *rule = rule_find(word);
    if (!rule) {
        struct text names = {0};
        rule_names_write(&names);
        refuse(refusal, ERROR_TERMS, "There is no rule \"%s\"; try %s.", excerpt(word).text,
               names.bytes);
        text_free(&names);
    }
    return rule;
}

bool local_terms_read(struct asked_terms *asked, const char *key, const char *value,
                      struct refusal *refusal)
{
    /* People know these two as games in their own right, and `can` names them so. */
    const struct opening *opening = key ? NULL : opening_find(value);
    if (opening && opening->is_championship)
        return read_opening(asked, value);
    if (!key || keyword_is(key, "rule")) {
        if (asked->rule)
            return refuse(
                refusal, ERROR_USAGE,
                "Name one rule, and write terms as KEY=VALUE; \"%s\" is one word too many.",
                excerpt(value).text);
        asked->rule = rule_read(value, refusal);
        return asked->rule != NULL;
    }
    for (const struct term *term = TERMS; term < TERMS + COUNT_OF(TERMS); term++)
        if (keyword_is(key, term->key))
            return term->read(asked, value) ||
                   refuse(refusal, ERROR_TERMS, "%s=%s won't do; %s= takes %s.", term->key,
                          excerpt(value).text, term->key, term->expected);
    return refuse(refusal, ERROR_USAGE,
                  "There is no term \"%s\"; try size, k, side, room, vs, bot, clock, permove, "
                  "days, opening, fouls or rated.",
                  excerpt(key).text);
}

bool asked_terms_suit_a_server(const struct asked_terms *asked, struct refusal *refusal)
{
    const char *term = asked->handicap     ? "handicap="
                       : asked->think_ms   ? "think="
                       : asked->bot_adapts ? "bot=auto"
                                           : NULL;
    return !term || refuse(refusal, ERROR_TERMS,
                           "%s is for play on one device, as in 'inarow local'.", term);
}

bool asked_terms_read(struct asked_terms *asked, const char *key, const char *value,
                      struct refusal *refusal)
{
    return local_terms_read(asked, key, value, refusal) &&
           asked_terms_suit_a_server(asked, refusal);
}

bool asked_terms_read_word(struct asked_terms *asked, const char *word, struct refusal *refusal)
{
    const char *equals = strchr(word, '=');
    if (!equals)
        return local_terms_read(asked, NULL, word, refusal);
    char *key = must_have(strndup(word, (size_t)(equals - word)));
    bool read = local_terms_read(asked, key, equals + 1, refusal);
    free(key);
    return read;
}

void asked_terms_write(struct text *out, const struct asked_terms *asked)
{
    if (asked->rule)
        text_addf(out, " rule=%s", asked->rule->name);
    if (asked->width)
        text_addf(out, " size=%dx%d", asked->width, asked->height);
    if (asked->k)
        text_addf(out, " k=%d", asked->k);
    if (asked->opening)
        text_addf(out, " opening=%s", asked->opening->name);
    if (asked->fouls)
        text_add(out, asked->fouls == FOULS_LOSE ? " fouls=lose" : " fouls=refuse");
    if (asked->handicap)
        text_addf(out, " handicap=%d", asked->handicap);
    if (time_has_bank(asked->time)) {
        text_add(out, " clock=");
        decimal_write(out, asked->time.base_ms, MINUTE_MS);
        text_add_char(out, '+');
        decimal_write(out, asked->time.increment_ms, SECOND_MS);
    }
    if (asked->time.permove_ms) {
        text_add(out, asked->time.is_slow ? " days=" : " permove=");
        decimal_write(out, asked->time.permove_ms, asked->time.is_slow ? SLOW_DAY_MS : SECOND_MS);
    }
    if (asked->rated)
        text_add(out, " rated=yes");
    if (asked->wants_side)
        text_addf(out, " side=%s", side_name(asked->side));
    if (asked->bot_level)
        text_addf(out, " bot=%s", level_name(asked->bot_level));
    if (asked->room[0])
        text_addf(out, " room=%s", asked->room);
}

void terms_write(struct text *out, const struct terms *terms)
{
    const struct asked_terms asked = terms_as_asked(terms);
    asked_terms_write(out, &asked);
    if (terms->fixture.tournament) {
        text_addf(out, " tournament=%jd round=%d noshow=", (intmax_t)terms->fixture.tournament,
                  terms->fixture.round);
        decimal_write(out, terms->fixture.noshow_ms, SECOND_MS);
    }
}

static bool read_fixture(const struct line *line, struct fixture *fixture)
{
    const char *tournament = line_field(line, "tournament");
    const char *round = line_field(line, "round"), *noshow = line_field(line, "noshow");
    int64_t number, noshow_ms;
    if (!tournament || !round || !noshow)
        return true;
    if (!number_parse(tournament, 1, INT64_MAX, &fixture->tournament) ||
        !number_parse(round, 0, INT32_MAX, &number) ||
        !decimal_parse(noshow, SECOND_MS, INT32_MAX, &noshow_ms))
        return false;
    fixture->round = (int32_t)number;
    fixture->noshow_ms = (int32_t)noshow_ms;
    return true;
}

bool terms_read(const struct line *line, struct terms *terms)
{
    const char *rule = line_field(line, "rule");
    struct asked_terms asked = {.rule = rule ? rule_find(rule) : NULL};
    for (const struct term *term = TERMS; term < TERMS + COUNT_OF(TERMS); term++) {
        const char *value = term->of_the_game ? line_field(line, term->key) : NULL;
        if (value && !term->read(&asked, value))
            return false;
    }
    struct refusal refusal;
    return asked.rule && terms_settle(&asked, terms, &refusal) &&
           read_fixture(line, &terms->fixture);
}
