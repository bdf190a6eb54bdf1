#include "server/games/hints.h"

#include <stdio.h>

#include "common/rules/notation.h"
#include "common/wire/words.h"
#include "common/words/describe.h"

static void add_sides(struct text *out, const struct match *match, enum seat you)
{
    text_add(out, "# ");
    describe_sides(out, match, you);
    text_add_char(out, '\n');
}

/* What a command must end in to be about this game. */
struct naming {
    char text[32];
};

static struct naming naming_of(const struct match *match)
{
    struct naming naming = {0};
    if (match->terms.time.is_slow)
        snprintf(naming.text, sizeof naming.text, " game=%jd", (intmax_t)match->id);
    return naming;
}

void hint_introduction(struct text *out, const struct match *match, enum seat you)
{
    struct variant variant = match->terms.variant;
    if (variant.k == variant.rule->k)
        text_addf(out, "# %s: %s.\n", variant.rule->name, variant.rule->summary);
    else
        text_addf(out, "# %s: %d in a row.\n", variant.rule->name, variant.k);
    if (match->terms.opening != &OPENINGS[0])
        text_addf(out, "# %s: %s.\n", match->terms.opening->name, match->terms.opening->summary);
    add_sides(out, match, you);
    if (match->terms.rated && !variant_is_usual(variant))
        text_addf(out, "# Ratings are for %s's usual board, so this game won't move them.\n",
                  variant.rule->name);
    if (match->adjourned && you != SEAT_NONE)
        text_addf(out, "# The game is adjourned until your opponent is back; %s.\n",
                  match->after_grace == AFTER_GRACE_FORFEIT ? "they lose if their grace runs out"
                  : match->after_grace == AFTER_GRACE_CLAIM
                      ? "after their grace, claim calls it off"
                      : "claim calls it off");
}

/* A cell that could be played, the centre if possible. */
static struct cell example_cell(const struct match *match)
{
    const struct game *game = &match->game;
    struct cell centre = board_centre(&game->board);
    int width = game->board.width;
    int count = width * game->board.height;
    for (int i = 0; i < count; i++) {
        int index = (centre.row * width + centre.col + i) % count;
        struct cell cell = cell_at(index % width, index / width);
        if (game_check(game, cell) == MOVE_OK)
            return cell;
    }
    return centre;
}

void hint_turn(struct text *out, const struct match *match)
{
    struct turn turn = match_turn(match);
    if (turn.may_choose)
        text_addf(out, "# Pick your side: choose o%s, or choose x%s%s.\n", naming_of(match).text,
                  naming_of(match).text,
                  turn.may_ask_more ? "; or choose more, to place two stones and let them pick"
                                    : "");
    else
        text_addf(out, "# Your turn to place an %s: type a cell, such as %s%s.\n",
                  side_name(game_next_stone(&match->game)), cell_name(example_cell(match)).text,
                  naming_of(match).text);
}

static const char *offer_phrase(enum offer offer)
{
    return offer == OFFER_DRAW      ? "offers a draw"
           : offer == OFFER_UNDO    ? "asks to take their last move back"
           : offer == OFFER_RESTART ? "asks to start the game again"
                                    : "asks for a rematch";
}

void hint_event(struct text *out, const struct match *match, const struct match_event *event,
                enum seat you)
{
    bool by_opponent = you != SEAT_NONE && event->seat == seat_other(you);
    if (event->kind == EVENT_OVER) {
        text_add(out, "# ");
        describe_result(out, match);
        if (you != SEAT_NONE && match->reason != REASON_RESTART && !match->terms.fixture.tournament)
            text_addf(out, " Type rematch%s, play or quit.", naming_of(match).text);
        text_add_char(out, '\n');
    } else if (event->kind == EVENT_SIDES ||
               (event->kind == EVENT_CHOSE && event->choice != CHOICE_MORE)) {
        add_sides(out, match, you);
    } else if (event->kind == EVENT_OFFER && by_opponent) {
        text_addf(out, "# %s %s: type %s%s to agree, or decline%s.\n", match->names[event->seat],
                  offer_phrase(event->offer), offer_name(event->offer), naming_of(match).text,
                  naming_of(match).text);
    } else if (event->kind == EVENT_GONE && by_opponent &&
               grace_is_unlimited(event->gone.grace_ms)) {
        text_addf(out, "# %s has lost their connection; their seat is kept.\n",
                  match->names[event->seat]);
    } else if (event->kind == EVENT_GONE && by_opponent) {
        text_addf(out, "# %s has lost their connection, and has %g seconds to come back.\n",
                  match->names[event->seat], (double)event->gone.grace_ms / 1000);
    }
}
