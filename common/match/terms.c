#include "common/match/terms.h"

#include "common/rules/notation.h"

static bool same_bank(struct time_control a, struct time_control b)
{
    return a.base_ms == b.base_ms && a.increment_ms == b.increment_ms;
}

bool terms_equal(const struct terms *a, const struct terms *b)
{
    return a->variant.rule == b->variant.rule && a->variant.width == b->variant.width &&
           a->variant.height == b->variant.height && a->variant.k == b->variant.k &&
           a->opening == b->opening && same_bank(a->time, b->time) &&
           a->time.permove_ms == b->time.permove_ms && a->rated == b->rated;
}

static bool check_variant(const struct wish *wish, struct variant variant, struct refusal *refusal)
{
    if (!variant.rule->k_is_free && wish->k && wish->k != variant.rule->k)
        return refuse(refusal, ERROR_TERMS,
                      "%s is always %d in a row; k= goes with tictactoe and gomoku.",
                      variant.rule->name, variant.rule->k);
    if (!variant_is_valid(variant))
        return refuse(refusal, ERROR_TERMS,
                      "%d in a row won't fit a %dx%d board; use a larger size=%s.", variant.k,
                      variant.width, variant.height,
                      variant.rule->k_is_free ? " or a smaller k=" : "");
    return true;
}

static bool check_rating(const struct wish *wish, struct refusal *refusal)
{
    if (wish->rated && wish->wants_side)
        return refuse(refusal, ERROR_TERMS, "Rated games draw lots for sides; leave out side=.");
    if (wish->rated && wish->bot_level)
        return refuse(refusal, ERROR_TERMS, "Games against the computer can't be rated.");
    return true;
}

bool wish_settle(const struct wish *wish, struct terms *terms, struct refusal *refusal)
{
    struct variant variant = variant_default(wish->rule ? wish->rule : &RULES[0]);
    if (wish->width) {
        variant.width = wish->width;
        variant.height = wish->height;
    }
    if (wish->k)
        variant.k = wish->k;
    *terms = (struct terms){
        .variant = variant,
        .opening = wish->opening ? wish->opening : &OPENINGS[0],
        .time = wish->time,
        .rated = wish->rated,
    };

    if (!check_variant(wish, variant, refusal) || !check_rating(wish, refusal))
        return false;
    if (!opening_suits(terms->opening, variant))
        return refuse(refusal, ERROR_TERMS,
                      "opening=%s doesn't suit %s on %dx%d: it needs one stone a turn, at least 4 "
                      "in a row, and room for its stones.",
                      terms->opening->name, variant.rule->name, variant.width, variant.height);
    if (wish->rated && !time_is_limited(wish->time))
        return refuse(refusal, ERROR_TERMS, "A rated game needs a clock, such as clock=5+3.");
    return true;
}

bool wish_is_possible(const struct wish *wish, struct refusal *refusal)
{
    /* A named rule is taken at its word. Without one, try the most obliging friend. */
    struct wish completed = *wish;
    if (!wish->rule) {
        if (!wish->width)
            completed.width = completed.height = BOARD_MAX;
        if (!wish->k && wish->opening && wish->opening != &OPENINGS[0])
            completed.k = 4;
        if (!time_is_limited(wish->time))
            completed.time.base_ms = 1;
    }
    struct terms terms;
    return wish_settle(&completed, &terms, refusal);
}

bool wish_sides_clash(const struct wish *a, const struct wish *b)
{
    return a->wants_side && b->wants_side && a->side == b->side;
}

enum side wish_waiting_side(const struct wish *waiting, const struct wish *newcomer)
{
    if (waiting->wants_side)
        return waiting->side;
    return newcomer->wants_side ? side_other(newcomer->side) : SIDE_O;
}

#define OTHER_WANTS "The other player asked for "
#define MATCH_OR_OMIT "; ask for the same, or leave it out."

static bool check_clashes(const struct wish *a, const struct wish *b, struct refusal *refusal)
{
    if (a->rule && b->rule && a->rule != b->rule)
        return refuse(refusal, ERROR_TERMS, OTHER_WANTS "%s" MATCH_OR_OMIT, a->rule->name);
    if (a->width && b->width && (a->width != b->width || a->height != b->height))
        return refuse(refusal, ERROR_TERMS, OTHER_WANTS "size=%dx%d" MATCH_OR_OMIT, a->width,
                      a->height);
    if (a->k && b->k && a->k != b->k)
        return refuse(refusal, ERROR_TERMS, OTHER_WANTS "k=%d" MATCH_OR_OMIT, a->k);
    if (a->opening && b->opening && a->opening != b->opening)
        return refuse(refusal, ERROR_TERMS, OTHER_WANTS "opening=%s" MATCH_OR_OMIT,
                      a->opening->name);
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
    if (wish_sides_clash(a, b))
        return refuse(refusal, ERROR_TERMS, OTHER_WANTS "side=%s too; take %s, or leave it out.",
                      side_name(a->side), side_name(side_other(a->side)));
    return true;
}

bool wish_merge(const struct wish *waiting, const struct wish *newcomer, struct terms *terms,
                struct refusal *refusal)
{
    if (!check_clashes(waiting, newcomer, refusal))
        return false;

    struct wish merged = *waiting;
    if (newcomer->rule)
        merged.rule = newcomer->rule;
    if (newcomer->width) {
        merged.width = newcomer->width;
        merged.height = newcomer->height;
    }
    if (newcomer->k)
        merged.k = newcomer->k;
    if (newcomer->opening)
        merged.opening = newcomer->opening;
    if (time_has_bank(newcomer->time)) {
        merged.time.base_ms = newcomer->time.base_ms;
        merged.time.increment_ms = newcomer->time.increment_ms;
    }
    if (newcomer->time.permove_ms)
        merged.time.permove_ms = newcomer->time.permove_ms;
    return wish_settle(&merged, terms, refusal);
}
