#include "common/match/terms.h"

#include "common/match/handicap.h"
#include "common/rules/notation.h"

static bool same_bank(struct time_control a, struct time_control b)
{
    return a.base_ms == b.base_ms && a.increment_ms == b.increment_ms;
}

bool terms_equal(const struct terms *a, const struct terms *b)
{
    return a->variant.rule == b->variant.rule && a->variant.width == b->variant.width &&
           a->variant.height == b->variant.height && a->variant.k == b->variant.k &&
           a->variant.fouls_lose == b->variant.fouls_lose && a->opening == b->opening &&
           same_bank(a->time, b->time) && a->time.permove_ms == b->time.permove_ms &&
           a->time.is_slow == b->time.is_slow && a->rated == b->rated && a->handicap == b->handicap;
}

struct asked_terms terms_as_asked(const struct terms *terms)
{
    return (struct asked_terms){
        .rule = terms->variant.rule,
        .width = terms->variant.width,
        .height = terms->variant.height,
        .k = terms->variant.k,
        .fouls = terms->variant.fouls_lose ? FOULS_LOSE : FOULS_UNSTATED,
        .opening = terms->opening == &OPENINGS[0] ? NULL : terms->opening,
        .time = terms->time,
        .rated = terms->rated,
        .handicap = terms->handicap,
    };
}

static bool check_variant(const struct asked_terms *asked, struct variant variant,
                          struct refusal *refusal)
{
    if (!variant.rule->k_is_free && asked->k && asked->k != variant.rule->k)
        return refuse(refusal, ERROR_TERMS,
                      "%s is always %d in a row; k= goes with tictactoe, gomoku and connect4.",
                      variant.rule->name, variant.rule->k);
    if (variant.fouls_lose && !rule_has_fouls(variant.rule))
        return refuse(refusal, ERROR_TERMS, "%s has no fouls; fouls=lose goes with renju.",
                      variant.rule->name);
    if (!variant_is_valid(variant))
        return refuse(refusal, ERROR_TERMS,
                      "%d in a row won't fit a %dx%d board; use a larger size=%s.", variant.k,
                      variant.width, variant.height,
                      variant.rule->k_is_free ? " or a smaller k=" : "");
    return true;
}

static bool check_rating(const struct asked_terms *asked, struct refusal *refusal)
{
    if (asked->rated && asked->wants_side)
        return refuse(refusal, ERROR_TERMS, "Rated games draw lots for sides; leave out side=.");
    if (asked->rated && asked->bot_level)
        return refuse(refusal, ERROR_TERMS, "Games against the computer can't be rated.");
    return true;
}

static bool check_opening(const struct opening *opening, struct variant variant,
                          struct refusal *refusal)
{
    if (opening_suits(opening, variant))
        return true;
    if (opening->is_championship)
        return refuse(refusal, ERROR_TERMS, "opening=%s is for renju on 15x15.", opening->name);
    if (rule_has_gravity(variant.rule))
        return refuse(refusal, ERROR_TERMS, "%s has no openings; leave out opening=.",
                      variant.rule->name);
    return refuse(refusal, ERROR_TERMS,
                  "opening=%s doesn't suit %s on %dx%d: it needs one stone a turn, at least 4 "
                  "in a row, and room for its stones.",
                  opening->name, variant.rule->name, variant.width, variant.height);
}

static bool check_handicap(const struct terms *terms, struct refusal *refusal)
{
    if (terms->handicap == 0)
        return true;
    if (!handicap_suits(terms->variant))
        return refuse(refusal, ERROR_TERMS,
                      "A handicap needs a board of %dx%d or more, on which stones don't fall.",
                      HANDICAP_LEAST_SIDE, HANDICAP_LEAST_SIDE);
    return terms->opening == &OPENINGS[0] ||
           refuse(refusal, ERROR_TERMS, "Ask for a handicap or for an opening, not both.");
}

/* The rule that was named, or the only one that goes with what else was; or NULL. */
static const struct rule *rule_meant(const struct asked_terms *asked)
{
    bool needs_renju =
        asked->fouls == FOULS_LOSE || (asked->opening && asked->opening->is_championship);
    return !asked->rule && needs_renju ? rule_find("renju") : asked->rule;
}

bool terms_settle(const struct asked_terms *asked, struct terms *terms, struct refusal *refusal)
{
    const struct rule *rule = rule_meant(asked);
    struct variant variant = variant_default(rule ? rule : &RULES[0]);
    variant.fouls_lose = asked->fouls == FOULS_LOSE;
    if (asked->width) {
        variant.width = asked->width;
        variant.height = asked->height;
    }
    if (asked->k)
        variant.k = asked->k;
    *terms = (struct terms){
        .variant = variant,
        .opening = asked->opening ? asked->opening : &OPENINGS[0],
        .time = asked->time,
        .rated = asked->rated,
        .handicap = asked->handicap,
    };

    if (!check_variant(asked, variant, refusal) || !check_rating(asked, refusal) ||
        !check_opening(terms->opening, variant, refusal) || !check_handicap(terms, refusal))
        return false;
    if (asked->think_ms && !asked->bot_level)
        return refuse(refusal, ERROR_TERMS, "think= is the computer's time; add bot=5.");
    if (asked->time.is_slow && asked->bot_level)
        return refuse(refusal, ERROR_TERMS, "The computer plays no slow games; leave out days=.");
    if (asked->rated && !time_is_limited(asked->time))
        return refuse(refusal, ERROR_TERMS, "A rated game needs a clock, such as clock=5+3.");
    return true;
}

bool terms_are_possible(const struct asked_terms *asked, struct refusal *refusal)
{
    /* A named rule is taken at its word. Without one, try the most obliging friend. */
    struct asked_terms completed = *asked;
    if (!rule_meant(asked)) {
        if (!asked->width)
            completed.width = completed.height = BOARD_MAX;
        if (!asked->k && asked->opening && asked->opening != &OPENINGS[0])
            completed.k = 4;
    }
    if (!asked->rule && !time_is_limited(asked->time))
        completed.time.base_ms = 1;
    struct terms terms;
    return terms_settle(&completed, &terms, refusal);
}

bool terms_sides_clash(const struct asked_terms *a, const struct asked_terms *b)
{
    return a->wants_side && b->wants_side && a->side == b->side;
}

enum side terms_waiting_side(const struct asked_terms *waiting, const struct asked_terms *newcomer)
{
    if (waiting->wants_side)
        return waiting->side;
    return newcomer->wants_side ? side_other(newcomer->side) : SIDE_O;
}

#define OTHER_WANTS "The other player asked for "
#define MATCH_OR_OMIT "; ask for the same, or leave it out."

static bool check_clashes(const struct asked_terms *a, const struct asked_terms *b,
                          struct refusal *refusal)
{
    if (a->rule && b->rule && a->rule != b->rule)
        return refuse(refusal, ERROR_TERMS, OTHER_WANTS "%s" MATCH_OR_OMIT, a->rule->name);
    if (a->width && b->width && (a->width != b->width || a->height != b->height))
        return refuse(refusal, ERROR_TERMS, OTHER_WANTS "size=%dx%d" MATCH_OR_OMIT, a->width,
                      a->height);
    if (a->k && b->k && a->k != b->k)
        return refuse(refusal, ERROR_TERMS, OTHER_WANTS "k=%d" MATCH_OR_OMIT, a->k);
    if (a->fouls && b->fouls && a->fouls != b->fouls)
        return refuse(refusal, ERROR_TERMS, OTHER_WANTS "fouls=%s" MATCH_OR_OMIT,
                      a->fouls == FOULS_LOSE ? "lose" : "refuse");
    if (a->opening && b->opening && a->opening != b->opening)
        return refuse(refusal, ERROR_TERMS, OTHER_WANTS "opening=%s" MATCH_OR_OMIT,
                      a->opening->name);
    if (time_is_limited(a->time) && time_is_limited(b->time) &&
        (a->time.is_slow != b->time.is_slow ||
         (a->time.is_slow && a->time.permove_ms != b->time.permove_ms)))
        return a->time.is_slow
                   ? refuse(refusal, ERROR_TERMS, OTHER_WANTS "days=%g; ask for the same.",
                            (double)a->time.permove_ms / SLOW_DAY_MS)
                   : refuse(refusal, ERROR_TERMS, OTHER_WANTS "a live game; leave out days=.");
    if (time_has_bank(a->time) && time_has_bank(b->time) && !same_bank(a->time, b->time))
        return refuse(refusal, ERROR_TERMS, OTHER_WANTS "clock=%g+%g" MATCH_OR_OMIT,
                      a->time.base_ms / 60000.0, a->time.increment_ms / 1000.0);
    if (a->time.permove_ms && b->time.permove_ms && a->time.permove_ms != b->time.permove_ms)
        return refuse(refusal, ERROR_TERMS, OTHER_WANTS "permove=%g" MATCH_OR_OMIT,
                      a->time.permove_ms / 1000.0);
    if (a->rated != b->rated)
        return refuse(refusal, ERROR_TERMS, OTHER_WANTS "%s.",
                      a->rated ? "a rated game; add rated=yes to agree"
                               : "an unrated game; leave out rated=yes");
    if (terms_sides_clash(a, b))
        return refuse(refusal, ERROR_TERMS, OTHER_WANTS "side=%s too; take %s, or leave it out.",
                      side_name(a->side), side_name(side_other(a->side)));
    return true;
}

bool terms_merge(const struct asked_terms *waiting, const struct asked_terms *newcomer,
                 struct terms *terms, struct refusal *refusal)
{
    if (!check_clashes(waiting, newcomer, refusal))
        return false;

    struct asked_terms merged = *waiting;
    if (newcomer->rule)
        merged.rule = newcomer->rule;
    if (newcomer->width) {
        merged.width = newcomer->width;
        merged.height = newcomer->height;
    }
    if (newcomer->k)
        merged.k = newcomer->k;
    if (newcomer->fouls)
        merged.fouls = newcomer->fouls;
    if (newcomer->opening)
        merged.opening = newcomer->opening;
    if (time_has_bank(newcomer->time)) {
        merged.time.base_ms = newcomer->time.base_ms;
        merged.time.increment_ms = newcomer->time.increment_ms;
    }
    if (newcomer->time.permove_ms)
        merged.time.permove_ms = newcomer->time.permove_ms;
    merged.time.is_slow |= newcomer->time.is_slow;
    return terms_settle(&merged, terms, refusal);
}
