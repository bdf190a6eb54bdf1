#include "common/words/describe.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/base/number.h"
#include "common/rules/notation.h"
#include "common/rules/renju.h"
#include "common/wire/words.h"

static const char BOTH_PASSED[] = "A draw: both players passed.";
static const char RESIGNED[] = "resigned";
static const char RAN_OUT_OF_TIME[] = "ran out of time";

void describe_asked_terms(struct text *out, const struct asked_terms *asked)
{
    const struct rule *rule = asked->rule;
    text_add(out, rule ? rule->name : "any rule");
    if (asked->width && (!rule || asked->width != rule->width || asked->height != rule->height))
        text_addf(out, " %dx%d", asked->width, asked->height);
    if (asked->k && (!rule || asked->k != rule->k))
        text_addf(out, ", %d in a row", asked->k);
    if (asked->opening && asked->opening != &OPENINGS[0])
        text_addf(out, ", %s", asked->opening->name);
    if (asked->fouls == FOULS_LOSE)
        text_add(out, ", fouls lose");
    if (asked->handicap)
        text_addf(out, ", handicap %d", asked->handicap);
    if (time_has_bank(asked->time)) {
        text_add(out, ", ");
        decimal_write(out, asked->time.base_ms, 60000);
        text_add_char(out, '+');
        decimal_write(out, asked->time.increment_ms, 1000);
    }
    if (asked->time.is_slow) {
        text_add(out, ", ");
        decimal_write(out, asked->time.permove_ms, SLOW_DAY_MS);
        text_add(out, asked->time.permove_ms == SLOW_DAY_MS ? " day a move" : " days a move");
    } else if (asked->time.permove_ms) {
        text_add(out, ", ");
        decimal_write(out, asked->time.permove_ms, 1000);
        text_add(out, " s a move");
    }
    if (asked->rated)
        text_add(out, ", rated");
}

void describe_terms(struct text *out, const struct terms *terms)
{
    const struct asked_terms asked = terms_as_asked(terms);
    describe_asked_terms(out, &asked);
}

static void add_player(struct text *out, const struct match *match, enum side side)
{
    enum seat seat = match_seat_of(match, side);
    text_addf(out, "%s (%s", match->names[seat], side_name(side));
    if (match->terms.rated)
        text_addf(out, ", rated %d%s", match->standing.ratings[seat],
                  match->standing.provisional[seat] ? "?" : "");
    text_add_char(out, ')');
}

void describe_pairing(struct text *out, const struct match *match, enum seat you)
{
    text_addf(out, "Game %" PRId64 ", ", match->id);
    describe_terms(out, &match->terms);
    text_add(out, ": ");
    add_player(out, match, SIDE_O);
    text_add(out, " against ");
    add_player(out, match, SIDE_X);
    text_add_char(out, '.');
    if (you != SEAT_NONE)
        text_addf(out, " You are %s.", side_name(match_side_of(match, you)));
}

void describe_sides(struct text *out, const struct match *match, enum seat you)
{
    text_addf(out, "%s is o and %s is x", match->names[match_seat_of(match, SIDE_O)],
              match->names[match_seat_of(match, SIDE_X)]);
    if (you != SEAT_NONE)
        text_addf(out, "; you are %s", side_name(match_side_of(match, you)));
    text_add_char(out, '.');
}

void describe_stones(struct text *out, const struct game *game)
{
    for (enum side side = SIDE_O; side <= SIDE_X; side++) {
        int count = 0;
        text_addf(out, "%s is on", side_name(side));
        for (int col = 0; col < game->board.width; col++)
            for (int row = 0; row < game->board.height; row++)
                if (board_stone(&game->board, cell_at(col, row)) == side)
                    text_addf(out, "%s %s", count++ ? "," : "", cell_name(cell_at(col, row)).text);
        text_add(out, count ? ".\n" : " no cell.\n");
    }
}

void describe_score(struct text *out, const struct match *match)
{
    const struct standing *standing = &match->standing;
    enum seat o = match_seat_of(match, SIDE_O);
    enum seat x = seat_other(o);
    text_addf(out, "Score: %s %" PRId64 ", %s %" PRId64 ", drawn %" PRId64 ".", match->names[o],
              standing->wins[o], match->names[x], standing->wins[x], standing->draws);
    if (match->terms.rated)
        text_addf(out, " Ratings: %d and %d.", standing->ratings[o], standing->ratings[x]);
}

const char *describe_offer(enum offer offer)
{
    static const char *const phrases[] = {
        [OFFER_NONE] = "offers nothing",           [OFFER_DRAW] = "offers a draw",
        [OFFER_UNDO] = "asks to take a move back", [OFFER_RESTART] = "asks to start again",
        [OFFER_REMATCH] = "asks for a rematch",
    };
    return phrases[offer];
}

void describe_cells(struct text *out, const struct cell *cells, int count)
{
    for (int i = 0; i < count; i++)
        text_addf(out, "%s%s",
                  i == 0           ? " "
                  : i == count - 1 ? " and "
                                   : ", ",
                  cell_name(cells[i]).text);
}

static void add_move(struct text *out, const struct game *game, const char *name, struct cell cell)
{
    const char *stone = side_name(board_stone(&game->board, cell));
    if (game->act_count > 1 && game_act_at(game, game->act_count - 2).kind == ACT_PROPOSAL) {
        text_addf(out, "%s picks %s for %s.", name, cell_name(cell).text, stone);
        return;
    }
    struct cell_list captured;
    game_captured(game, game->move_count - 1, &captured);
    text_addf(out, "%s plays %s at %s%s", name, stone, cell_name(cell).text,
              captured.count ? ", and captures" : "");
    describe_cells(out, captured.cells, captured.count);
    text_add_char(out, '.');
}

void describe_event(struct text *out, const struct match *match, const struct match_event *event)
{
    const char *name = event->seat == SEAT_NONE ? "" : match->names[event->seat];
    switch (event->kind) {
    case EVENT_MOVED:
        add_move(out, &match->game, name, event->cell);
        break;
    case EVENT_DECLARED:
        text_addf(out, "%s declares %d fifth stone%s.", name, event->declared,
                  event->declared == 1 ? "" : "s");
        break;
    case EVENT_PROPOSED:
        text_addf(out, "%s proposes", name);
        describe_cells(out, event->proposal.cells, event->proposal.count);
        text_add_char(out, '.');
        break;
    case EVENT_PASSED:
        text_addf(out, "%s passes.", name);
        break;
    case EVENT_CHOSE:
        if (event->choice == CHOICE_MORE)
            text_addf(out, "%s will place two more stones.", name);
        else
            text_addf(out, "%s chooses to play %s.", name, choice_name(event->choice));
        break;
    case EVENT_UNDONE:
        text_addf(out, "Taken back to before move %d.", match->game.move_count + 1);
        break;
    case EVENT_SIDES:
        text_addf(out, "%s is o again.", match->names[match_seat_of(match, SIDE_O)]);
        break;
    case EVENT_OFFER:
        text_addf(out, "%s %s.", name, describe_offer(event->offer));
        break;
    case EVENT_DECLINED:
    case EVENT_WITHDRAWN:
        text_addf(out, "%s %s the %s.", name,
                  event->kind == EVENT_DECLINED ? "declines" : "no longer asks for",
                  offer_name(event->offer));
        break;
    case EVENT_GONE:
        text_addf(out, "%s has lost the connection", name);
        if (match->adjourned)
            text_add(out, "; the game is adjourned.");
        else if (grace_is_unlimited(event->gone.grace_ms))
            text_add(out, "; their seat is kept.");
        else
            text_addf(out, ", and has %" PRId64 " s to return.",
                      (event->gone.grace_ms + 999) / 1000);
        break;
    case EVENT_BACK:
        text_addf(out, "%s is back.", name);
        break;
    case EVENT_STALLED:
        text_add(out, "The server can't store moves just now, so the clock is held.");
        break;
    case EVENT_UNSTALLED:
        text_add(out, "The clock runs again.");
        break;
    case EVENT_OVER:
        break;
    }
}

void describe_whose_turn(struct text *out, const struct match *match, enum seat you)
{
    enum seat seat = match_turn(match).seat;
    if (seat == you)
        text_add(out, "Your turn");
    else
        text_addf(out, "%s's turn", match->names[seat]);
}

void describe_zone(struct text *out, struct zone zone)
{
    if (zone.farthest == 0)
        text_add(out, " on the centre");
    else if (!zone_is_everywhere(zone))
        text_addf(out, " in the central %dx%d", 2 * zone.farthest + 1, 2 * zone.farthest + 1);
}

static void add_championship_demands(struct text *out, const struct game *game, struct turn turn)
{
    if (turn.may_declare) {
        text_addf(out, " Declare how many fifth stones o must propose, 1 to %d.", DECLARATION_MAX);
    } else if (turn.may_pick) {
        text_add(out, " Pick one of the proposed fifth stones.");
    } else if (turn.may_pass) {
        if (game_act_at(game, game->act_count - 1).kind == ACT_PASS)
            text_add(out, " A second pass would draw.");
    } else {
        text_add(out, turn.may_choose ? " Swap sides, or" : " Opening:");
        if (turn.may_move) {
            text_addf(out, " place an %s", side_name(game_next_stone(game)));
            describe_zone(out, turn.zone);
        }
        if (turn.propose_count)
            text_addf(out, "%s propose %d fifth stone%s", turn.may_move ? ", or" : "",
                      turn.propose_count, turn.propose_count == 1 ? "" : "s");
        text_add_char(out, '.');
    }
}

void describe_turn_demands(struct text *out, const struct match *match)
{
    const struct game *game = &match->game;
    const struct rule *rule = game->variant.rule;
    struct turn turn = match_turn(match);
    enum side stone = game_next_stone(game);
    struct cell_name centre = cell_name(board_centre(&game->board));
    struct zone zone = turn.zone;

    if (game->opening->is_championship)
        add_championship_demands(out, game, turn);
    else if (turn.may_choose)
        text_addf(out, " Choose a side%s.", turn.may_ask_more ? ", or two more stones" : "");
    else if (zone.farthest == 0)
        text_addf(out, " Start at the centre, %s.", centre.text);
    else if (!turn.settled)
        text_addf(out, " Opening: place an %s.", side_name(stone));
    else if (zone.nearest > 1)
        text_addf(out, " Play %d or more steps from %s.", zone.nearest, centre.text);
    else if (rule->stones_per_turn > 1 && game->move_count > 0)
        text_add(out, game_stone(game, game->move_count + 1) == stone ? " First of two stones."
                                                                      : " Second stone.");
}

static void add_foul(struct text *out, const struct game *game, const char *loser)
{
    static const char *const kinds[] = {[FOUL_NONE] = "",
                                        [FOUL_DOUBLE_THREE] = ", a double three",
                                        [FOUL_DOUBLE_FOUR] = ", a double four",
                                        [FOUL_OVERLINE] = ", an overline"};
    struct cell cell = game_move(game, game->move_count - 1);
    struct board before = game->board;
    board_set(&before, cell, SIDE_NONE);
    text_addf(out, ": %s fouled at %s%s", loser, cell_name(cell).text,
              kinds[renju_foul(&before, cell)]);
}

/* `game` is NULL if the board had no say. `loss` is what the loser did off it, or NULL. */
static void add_win(struct text *out, const struct game *game, const char *loser, const char *loss)
{
    enum ending ending = game ? game->ending : ENDING_NONE;
    text_add(out, " wins");
    if (ending == ENDING_LINE)
        text_addf(out, " with %d in a row", game->variant.k);
    else if (ending == ENDING_CAPTURES)
        text_addf(out, " with %d captured pairs", game->pairs[result_winner(game->result)]);
    else if (ending == ENDING_FOUL)
        add_foul(out, game, loser);
    else if (loss)
        text_addf(out, ": %s %s", loser, loss);
    text_add_char(out, '.');
}

static const char *describe_no_winner(const struct match *match)
{
    if (match->result == RESULT_VOID)
        return match->reason == REASON_RESTART ? "The game starts again."
                                               : "The game was called off, and doesn't count.";
    if (match->reason == REASON_PASSED)
        return BOTH_PASSED;
    if (match->reason != REASON_FULL)
        return match->reason == REASON_AGREED ? "A draw, by agreement." : "A draw.";
    return board_is_full(&match->game.board) ? "A draw: the board is full."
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
    const char *loss = match->reason == REASON_RESIGN ? RESIGNED
                       : match->reason == REASON_TIME ? RAN_OUT_OF_TIME
                       : match->reason == REASON_LEFT ? "left"
                                                      : NULL;
    text_addf(out, "%s (%s)", match->names[winner], side_name(side));
    add_win(out, match->reason == REASON_ADJUDICATED ? NULL : &match->game,
            match->names[seat_other(winner)], loss);
}

const char *record_player(const struct record *record, enum side side)
{
    return record->names[side][0] ? record->names[side] : side_name(side);
}

void describe_record_result(struct text *out, const struct record *record)
{
    enum side winner = result_winner(record->result);
    if (winner == SIDE_NONE) {
        text_add(out, record->game.ending == ENDING_PASSED ? BOTH_PASSED
                      : record->result == RESULT_DRAW      ? "A draw."
                      : record->result == RESULT_VOID      ? "The game was called off."
                                                           : "The record has no result.");
        return;
    }
    const char *loss = record->ending == RECORD_END_RESIGNATION ? RESIGNED
                       : record->ending == RECORD_END_TIME      ? RAN_OUT_OF_TIME
                       : record->ending == RECORD_END_FORFEIT   ? "forfeited"
                                                                : NULL;
    text_add(out, record_player(record, winner));
    if (record->names[winner][0])
        text_addf(out, " (%s)", side_name(winner));
    add_win(out, &record->game, record_player(record, side_other(winner)), loss);
}

struct clock_face clock_face(int64_t left_ms)
{
    struct clock_face face;
    int seconds = (int)min64(left_ms / 1000, INT32_MAX);
    if (left_ms < CLOCK_TENTHS_BELOW_MS)
        snprintf(face.text, sizeof face.text, "0:%02d.%d", seconds, (int)(left_ms % 1000 / 100));
    else if (seconds < 3600)
        snprintf(face.text, sizeof face.text, "%d:%02d", seconds / 60, seconds % 60);
    else if (left_ms > SLOW_DAY_MS + 3600 * 1000)
        snprintf(face.text, sizeof face.text, "%dd %dh", seconds / 86400, seconds / 3600 % 24);
    else
        snprintf(face.text, sizeof face.text, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60,
                 seconds % 60);
    return face;
}

struct clock_face slow_clock_face(int64_t left_ms)
{
    struct clock_face face = clock_face(left_ms);
    int minutes = (int)min64((left_ms + 30000) / 60000, INT32_MAX);
    if (minutes >= 24 * 60)
        snprintf(face.text, sizeof face.text, "%dd %dh", minutes / (24 * 60), minutes / 60 % 24);
    else if (minutes >= 60)
        snprintf(face.text, sizeof face.text, "%dh %dm", minutes / 60, minutes % 60);
    return face;
}

static struct clock_face rounded_face(int64_t left_ms)
{
    return clock_face(left_ms + (left_ms < CLOCK_TENTHS_BELOW_MS ? 50 : 500));
}

void describe_time_left(struct text *out, const struct match *match, enum seat seat, int64_t now_ms)
{
    struct time_control time = match->terms.time;
    int64_t left_ms = match_time_left(match, seat, now_ms);
    if (time.is_slow) {
        text_add(out, slow_clock_face(left_ms).text);
        return;
    }
    int64_t spent_ms = match->clock.left_ms[seat] - left_ms;
    int64_t for_move_ms = max64(0, clock_allowance(&match->clock, time, seat) - spent_ms);
    text_add(out, rounded_face(for_move_ms).text);
    if (for_move_ms < left_ms && time_has_bank(time))
        text_addf(out, " for the move, %s in all", rounded_face(left_ms).text);
}
