#include "common/base/macros.h"
#include "common/base/number.h"
#include "common/match/handicap.h"
#include "common/rules/notation.h"
#include "common/rules/renju.h"
#include "common/wire/message.h"
#include "common/wire/terms_text.h"
#include "common/wire/words.h"

static void add_word(struct text *out, const char *word)
{
    text_add_char(out, ' ');
    text_add(out, word);
}

static void add_number(struct text *out, const char *before, int64_t number)
{
    text_add(out, before);
    text_add_number(out, number);
}

static void add_key(struct text *out, const char *key)
{
    add_word(out, key);
    text_add_char(out, '=');
}

static void add_field(struct text *out, const char *key, const char *value)
{
    add_key(out, key);
    text_add(out, value);
}

/* Starts the next item of a field that lists things, and the field itself if this is the first. */
static void add_item(struct text *out, const char *key, int *count, const char *item)
{
    if ((*count)++ == 0)
        add_key(out, key);
    else
        text_add_char(out, ',');
    text_add(out, item);
}

static void add_cells(struct text *out, const char *key, const struct cell *cells, int count)
{
    for (int written = 0; written < count;)
        add_item(out, key, &written, cell_name(cells[written]).text);
}

static void begin(struct text *out, const char *verb, const struct match *match)
{
    text_add(out, verb);
    add_number(out, " ", match->id);
}

static void add_names(struct text *out, const struct match *match)
{
    add_field(out, "o", match->names[match_seat_of(match, SIDE_O)]);
    add_field(out, "x", match->names[match_seat_of(match, SIDE_X)]);
}

static void add_you(struct text *out, const struct match *match, enum seat you)
{
    if (you != SEAT_NONE)
        add_field(out, "you", side_name(match_side_of(match, you)));
}

static void add_next(struct text *out, const struct match *match)
{
    add_field(out, "next", side_name(match_next(match)));
}

static void add_score(struct text *out, const struct match *match)
{
    enum seat o = match_seat_of(match, SIDE_O);
    add_number(out, " score=", match->standing.wins[o]);
    add_number(out, "-", match->standing.wins[seat_other(o)]);
    add_number(out, "-", match->standing.draws);
}

static void add_ratings(struct text *out, const struct match *match)
{
    const struct standing *standing = &match->standing;
    enum seat o = match_seat_of(match, SIDE_O);
    enum seat x = seat_other(o);
    if (match->terms.rated)
        text_addf(out, " ratings=%d%s,%d%s", standing->ratings[o],
                  standing->provisional[o] ? "?" : "", standing->ratings[x],
                  standing->provisional[x] ? "?" : "");
}

static void add_time_at(struct text *out, const struct match *match, int64_t now_ms)
{
    if (!time_is_limited(match->terms.time))
        return;
    add_number(out, " time=", match_time_left(match, match_seat_of(match, SIDE_O), now_ms));
    add_number(out, ",", match_time_left(match, match_seat_of(match, SIDE_X), now_ms));
    if (match_clocks_started(match) && !match_both_acted(match))
        add_field(out, "clocks", "running");
}

/* The clocks as the latest event set them. */
static void add_time(struct text *out, const struct match *match)
{
    add_time_at(out, match, match->clock.since_ms);
}

/* What on the board ended the game: a line, or a foul. */
static void add_ending(struct text *out, const struct match *match)
{
    static const char *const fouls[] = {[FOUL_NONE] = "none",
                                        [FOUL_DOUBLE_THREE] = "double-three",
                                        [FOUL_DOUBLE_FOUR] = "double-four",
                                        [FOUL_OVERLINE] = "overline"};
    const struct game *game = &match->game;
    struct cell_list line;
    game_winning_cells(game, &line);
    add_cells(out, "line", line.cells, line.count);
    if (match->reason == REASON_FOUL && game->ending == ENDING_FOUL) {
        struct cell last = game_move(game, game->move_count - 1);
        struct board before = game->board;
        board_set(&before, last, SIDE_NONE);
        add_field(out, "foul", fouls[renju_foul(&before, last)]);
    }
}

void message_write_pairing(struct text *out, const struct match *match)
{
    terms_write(out, &match->terms);
    add_names(out, match);
}

static void add_introduction(struct text *out, const char *verb, const struct match *match,
                             enum seat you)
{
    begin(out, verb, match);
    message_write_pairing(out, match);
    add_you(out, match, you);
    add_next(out, match);
    add_score(out, match);
    add_ratings(out, match);
}

void message_write_start(struct text *out, const struct match *match, enum seat you)
{
    add_introduction(out, "start", match, you);
    add_time(out, match);
}

/* Lists the sides whose seats have the flag. */
static void add_sides(struct text *out, const char *key, const struct match *match,
                      const bool flags[2])
{
    int count = 0;
    for (enum side side = SIDE_O; side <= SIDE_X; side++)
        if (flags[match_seat_of(match, side)])
            add_item(out, key, &count, side_name(side));
}

static void add_offers(struct text *out, const struct match *match)
{
    int count = 0;
    for (enum side side = SIDE_O; side <= SIDE_X; side++) {
        enum offer offer = match->offers[match_seat_of(match, side)];
        if (offer != OFFER_NONE) {
            add_item(out, "offer", &count, side_name(side));
            text_addf(out, ":%s", offer_name(offer));
        }
    }
}

/* Whether the game is adjourned, and how long an absent player has left. */
static void add_absence(struct text *out, const struct match *match, int64_t now_ms)
{
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        if (match->gone[seat] && (!match->adjourned || match->after_grace != AFTER_GRACE_NOTHING))
            add_number(out, " grace=", max64(0, match->grace_ends_ms[seat] - now_ms + 999) / 1000);
    if (match->adjourned)
        add_field(out, "adjourned", "yes");
    if (match->after_grace != AFTER_GRACE_NOTHING)
        add_field(out, "then", after_grace_name(match->after_grace));
}

/* The acts that aren't stones. */
static void add_choices(struct text *out, const struct game *game)
{
    struct choices choices = game_choices(game);
    for (int written = 0; written < choices.count;)
        add_item(out, "choices", &written, choice_name(choices.made[written]));
    if (choices.declared)
        add_number(out, " declared=", choices.declared);
    add_cells(out, "proposed", choices.proposed.cells, choices.proposed.count);
    for (int i = 0; i < choices.pass_count; i++)
        add_number(out, i ? "," : " passes=", choices.passes[i]);
}

static void add_pairs(struct text *out, const struct game *game)
{
    if (!rule_has_captures(game->variant.rule))
        return;
    add_number(out, " pairs=", game->pairs[SIDE_O]);
    add_number(out, "-", game->pairs[SIDE_X]);
}

/* Each stone that has gone, with the number of the move that took it. */
static void add_all_captured(struct text *out, const struct game *game)
{
    struct cell_list cells;
    for (int i = 0; i < game->capture_count; i++) {
        game_captured(game, game->captures[i].move, &cells);
        for (int j = 0; j < cells.count; j++)
            text_addf(out, "%s%d:%s", i + j ? "," : " captured=", game->captures[i].move + 1,
                      cell_name(cells.cells[j]).text);
    }
}

/* For the page, which knows no rule. Other readers go by handicap=. */
static void add_handicap_stones(struct text *out, const struct match *match)
{
    struct cell cells[HANDICAP_MAX];
    for (int i = 0; i < match->terms.handicap; i++)
        cells[i] = handicap_cell(&match->game.board, i);
    add_cells(out, "stones", cells, match->terms.handicap);
}

void message_write_state(struct text *out, const struct match *match, enum seat you, int64_t now_ms)
{
    add_introduction(out, "state", match, you);
    add_time_at(out, match, now_ms);
    add_choices(out, &match->game);
    add_handicap_stones(out, match);
    add_pairs(out, &match->game);
    add_all_captured(out, &match->game);
    add_offers(out, match);
    if (match_is_over(match)) {
        add_field(out, "result", result_name(match->result));
        add_field(out, "reason", reason_name(match->reason));
        add_ending(out, match);
    } else {
        if (time_is_limited(match->terms.time))
            add_number(out, " spent=", clock_spent(&match->clock, now_ms));
        if (match->stalled)
            add_field(out, "stalled", "yes");
        add_sides(out, "acted", match, match->acted);
        add_sides(out, "gone", match, match->gone);
        add_absence(out, match, now_ms);
    }
    struct cell_list moves;
    game_moves(&match->game, &moves);
    if (moves.count == 0)
        add_key(out, "moves");
    add_cells(out, "moves", moves.cells, moves.count);
}

static void add_allowed(struct text *out, struct turn turn)
{
    const struct {
        bool is_allowed;
        const char *verb;
    } acts[] = {
        {turn.may_move, "move"},       {turn.may_choose, "choose"},
        {turn.may_declare, "declare"}, {turn.propose_count > 0, "propose"},
        {turn.may_pick, "pick"},       {turn.may_pass, "pass"},
    };
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(acts); i++)
        if (acts[i].is_allowed)
            add_item(out, "do", &count, acts[i].verb);
}

void message_write_turn(struct text *out, const struct match *match)
{
    struct turn turn = match_turn(match);
    struct cell_list forbidden;
    match_forbidden(match, &forbidden);

    begin(out, "turn", match);
    add_number(out, " ", match->game.move_count + 1);
    add_cells(out, "forbidden", forbidden.cells, forbidden.count);
    if (!turn.settled || match->terms.opening->is_championship) {
        add_allowed(out, turn);
        add_field(out, "stone", side_name(game_next_stone(&match->game)));
    }
    if (turn.may_choose)
        add_field(out, "options", turn.may_ask_more ? "o,x,more" : "o,x");
    if (turn.propose_count)
        add_number(out, " count=", turn.propose_count);
    if (turn.may_pick) {
        const struct proposal proposal = game_proposal(&match->game);
        add_cells(out, "proposed", proposal.cells, proposal.count);
    }
}

void message_write_board(struct text *out, const struct match *match)
{
    const struct board *board = &match->game.board;
    begin(out, "board", match);
    add_number(out, " ", match->game.move_count);
    for (int row = board->height - 1; row >= 0; row--) {
        text_add_char(out, row == board->height - 1 ? ' ' : '/');
        for (int col = 0; col < board->width; col++) {
            enum side stone = board_stone(board, cell_at(col, row));
            text_add(out, stone == SIDE_NONE ? "." : side_name(stone));
        }
    }
}

void message_write_over(struct text *out, const struct match *match)
{
    begin(out, "over", match);
    add_word(out, result_name(match->result));
    add_word(out, reason_name(match->reason));
    add_score(out, match);
    add_ending(out, match);
    add_ratings(out, match);
    add_time(out, match);
}

static void write_moved(struct text *out, const struct match *match, struct cell cell)
{
    begin(out, "moved", match);
    add_number(out, " ", match->game.move_count);
    add_word(out, side_name(board_stone(&match->game.board, cell)));
    add_word(out, cell_name(cell).text);
    add_next(out, match);
    struct cell_list captured;
    game_captured(&match->game, match->game.move_count - 1, &captured);
    add_cells(out, "captured", captured.cells, captured.count);
    add_pairs(out, &match->game);
    add_time(out, match);
}

static void write_sides(struct text *out, const struct match *match,
                        const struct match_event *event, enum seat you)
{
    begin(out, "sides", match);
    add_names(out, match);
    add_you(out, match, you);
    add_next(out, match);
    add_score(out, match);
    if (event->kind == EVENT_CHOSE)
        add_field(out, "choice", choice_name(event->choice));
    add_time(out, match);
}

static void begin_about(struct text *out, const char *verb, const struct match *match,
                        enum seat seat)
{
    begin(out, verb, match);
    add_word(out, side_name(match_side_of(match, seat)));
}

/* A declaration, a proposal or a pass. */
static void write_other_act(struct text *out, const struct match *match,
                            const struct match_event *event)
{
    const char *verb = event->kind == EVENT_DECLARED   ? "declared"
                       : event->kind == EVENT_PROPOSED ? "proposed"
                                                       : "passed";
    begin_about(out, verb, match, event->seat);
    if (event->kind == EVENT_DECLARED)
        add_number(out, " ", event->declared);
    for (int i = 0; event->kind == EVENT_PROPOSED && i < event->proposal.count; i++)
        text_addf(out, "%c%s", i ? ',' : ' ', cell_name(event->proposal.cells[i]).text);
    add_next(out, match);
    add_time(out, match);
}

static void write_undone(struct text *out, const struct match *match)
{
    begin(out, "undone", match);
    add_number(out, " ", match->game.move_count);
    add_next(out, match);
    /* Here the number of moves alone doesn't say how far back the game has gone. */
    if (match->terms.opening->is_championship) {
        add_number(out, " acts=", match->game.act_count);
        add_choices(out, &match->game);
    }
    add_pairs(out, &match->game);
    add_time(out, match);
}

bool message_is_personal(const struct match_event *event)
{
    return event->kind == EVENT_SIDES ||
           (event->kind == EVENT_CHOSE && event->choice != CHOICE_MORE);
}

void message_write_event(struct text *out, const struct match *match,
                         const struct match_event *event, enum seat you)
{
    switch (event->kind) {
    case EVENT_MOVED:
        write_moved(out, match, event->cell);
        break;
    case EVENT_CHOSE:
    case EVENT_SIDES:
        if (message_is_personal(event)) {
            write_sides(out, match, event, you);
            break;
        }
        begin_about(out, "chose", match, event->seat);
        add_word(out, choice_name(event->choice));
        add_next(out, match);
        add_time(out, match);
        break;
    case EVENT_DECLARED:
    case EVENT_PROPOSED:
    case EVENT_PASSED:
        write_other_act(out, match, event);
        break;
    case EVENT_UNDONE:
        write_undone(out, match);
        break;
    case EVENT_OFFER:
    case EVENT_DECLINED:
    case EVENT_WITHDRAWN:
        begin_about(out,
                    event->kind == EVENT_OFFER      ? "offer"
                    : event->kind == EVENT_DECLINED ? "declined"
                                                    : "withdrawn",
                    match, event->seat);
        add_word(out, offer_name(event->offer));
        break;
    case EVENT_OVER:
        message_write_over(out, match);
        break;
    case EVENT_GONE:
        begin_about(out, "gone", match, event->seat);
        add_key(out, "grace");
        decimal_write(out, event->gone.grace_ms, 1000);
        if (match->adjourned)
            add_field(out, "adjourned", "yes");
        break;
    case EVENT_BACK:
        begin_about(out, "back", match, event->seat);
        add_time(out, match);
        if (event->back.resumes || event->back.after_grace != AFTER_GRACE_NOTHING)
            add_absence(out, match, match->clock.since_ms);
        break;
    case EVENT_STALLED:
    case EVENT_UNSTALLED:
        begin(out, "stalled", match);
        add_word(out, event->kind == EVENT_STALLED ? "yes" : "no");
        break;
    }
}
