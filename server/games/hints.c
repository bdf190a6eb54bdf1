#include "server/games/hints.h"

#include <stdio.h>

#include "common/rules/notation.h"
#include "common/wire/act_text.h"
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
    if (variant.fouls_lose)
        text_add(out, "# A foul by o loses the game, and none is marked.\n");
    if (rule_has_captures(variant.rule))
        text_add(out, "# Flank exactly two enemy stones, as in o x x o, to capture them.\n");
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
    if (rule_has_gravity(game->variant.rule))
        centre = game_landing(game, cell_at(centre.col, ROW_LOWEST_FREE));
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

static void hint_stone(struct text *out, const struct match *match)
{
    const struct game *game = &match->game;
    struct turn turn = match_turn(match);
    struct cell example = example_cell(match);
    text_addf(out, "%s an %s", turn.may_choose ? "# Or stay, and place" : "# Your turn to place",
              side_name(game_next_stone(game)));
    if (game->opening->is_championship)
        describe_zone(out, turn.zone);
    if (rule_has_gravity(game->variant.rule))
        text_addf(out, ": type a column, such as %c", 'a' + example.col);
    else
        text_addf(out, ": type a cell, such as %s", cell_name(example).text);
    text_addf(out, "%s%s%s.\n", naming_of(match).text, turn.may_pass ? "; or type pass" : "",
              turn.may_pass ? naming_of(match).text : "");
}

/* The example is a legal one: the cells nearest the centre that aren't symmetric. */
static void hint_proposal(struct text *out, const struct match *match)
{
    const struct board *board = &match->game.board;
    struct turn turn = match_turn(match);
    struct action example = {.kind = ACTION_PROPOSE};
    struct proposal *cells = &example.proposal;
    for (uint8_t ring = 1; cells->count < turn.propose_count; ring++) {
        for (int i = 0; i < board->width * board->height && cells->count < turn.propose_count;
             i++) {
            struct cell cell = cell_at(i / board->height, i % board->height);
            if (zone_contains((struct zone){ring, ring}, board, cell) &&
                proposal_check_next(cells, board, cell).verdict == PROPOSAL_OK)
                cells->cells[cells->count++] = cell;
        }
    }
    text_addf(out,
              "# %s %d cell%s for the fifth stone, no two symmetric; your opponent picks one.\n",
              turn.may_move     ? "Or stay o, and propose"
              : turn.may_choose ? "Or stay, and propose"
                                : "Propose",
              turn.propose_count, turn.propose_count == 1 ? "" : "s");
    text_add(out, "# For example: ");
    act_write(out, &example);
    text_addf(out, "%s\n", naming_of(match).text);
}

void hint_turn(struct text *out, const struct match *match)
{
    const struct game *game = &match->game;
    const struct naming naming = naming_of(match);
    struct turn turn = match_turn(match);
    if (turn.may_choose && !game->opening->is_championship) {
        text_addf(out, "# Pick your side: choose o%s, or choose x%s%s.\n", naming.text, naming.text,
                  turn.may_ask_more ? "; or choose more, to place two stones and let them pick"
                                    : "");
        return;
    }
    if (turn.may_choose)
        text_addf(out, "# You may swap sides: type choose %s%s.\n",
                  side_name(side_other(game_next_stone(game))), naming.text);
    if (turn.may_move)
        hint_stone(out, match);
    if (turn.may_declare)
        text_addf(out,
                  "# Say how many fifth stones o must propose, from 1 to %d; your opponent may "
                  "then swap.\n# For example: declare 3%s\n",
                  DECLARATION_MAX, naming.text);
    if (turn.propose_count)
        hint_proposal(out, match);
    if (turn.may_pick)
        text_addf(out, "# Keep one cell marked ? as o's fifth stone, as in pick %s%s.\n",
                  cell_name(game_proposal(game).cells[0]).text, naming.text);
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
    } else if (event->kind == EVENT_PASSED && by_opponent && match->game.result == RESULT_OPEN) {
        text_addf(out, "# %s passes; if you pass too, it is a draw.\n", match->names[event->seat]);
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
