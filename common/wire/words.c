#include "common/wire/words.h"

#include "common/base/keyword.h"
#include "common/rules/notation.h"

static const char *const RESULTS[] = {
    [RESULT_OPEN] = "open", [RESULT_O] = "o",       [RESULT_X] = "x",
    [RESULT_DRAW] = "draw", [RESULT_VOID] = "void",
};

static const char *const REASONS[] = {
    [REASON_UNKNOWN] = "unknown", [REASON_LINE] = "line",       [REASON_FULL] = "full",
    [REASON_RESIGN] = "resign",   [REASON_AGREED] = "agreed",   [REASON_TIME] = "time",
    [REASON_LEFT] = "left",       [REASON_RESTART] = "restart", [REASON_ABORTED] = "aborted",
};

static const char *const OFFERS[] = {
    [OFFER_NONE] = "none",       [OFFER_DRAW] = "draw",       [OFFER_UNDO] = "undo",
    [OFFER_RESTART] = "restart", [OFFER_REMATCH] = "rematch",
};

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

static const char *describe_no_winner(const struct match *match)
{
    const struct game *game = &match->game;
    if (match->result == RESULT_VOID)
        return match->reason == REASON_RESTART ? "The game starts again."
                                               : "The game was called off, and doesn't count.";
    if (match->reason != REASON_FULL)
        return match->reason == REASON_AGREED ? "A draw, by agreement." : "A draw.";
    return board_is_full(&game->board) ? "A draw: the board is full."
                                       : "A draw: o has only fouls left.";
}

void describe_result(struct text *out, const struct match *match)
{
    enum side side = result_winner(match->result);
    if (side == SIDE_NONE) {
        text_add(out, describe_no_winner(match));
        return;
    }
    enum seat winner = match_seat_of(match, side);
    const char *loser = match->names[seat_other(winner)];
    text_addf(out, "%s (%s) wins", match->names[winner], side_name(side));
    if (match->reason == REASON_LINE)
        text_addf(out, " with %d in a row", match->terms.variant.k);
    else if (match->reason == REASON_RESIGN)
        text_addf(out, ": %s resigned", loser);
    else if (match->reason == REASON_TIME)
        text_addf(out, ": %s ran out of time", loser);
    else if (match->reason == REASON_LEFT)
        text_addf(out, ": %s left", loser);
    text_add_char(out, '.');
}
