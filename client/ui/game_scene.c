#include "client/ui/game_scene.h"

#include <inttypes.h>
#include <stdio.h>

#include "client/model/guide.h"
#include "common/base/number.h"
#include "common/rules/notation.h"
#include "common/wire/words.h"
#include "common/words/describe.h"

enum { SECOND_MS = 1000, TENTH_MS = 100, FIRST_ACT_WARNING_MS = 30000 };

static int64_t seconds_up(int64_t duration_ms)
{
    return (max64(0, duration_ms) + SECOND_MS - 1) / SECOND_MS;
}

/* When a countdown that is shown in steps of this size next changes. */
static int64_t next_step_ms(int64_t left_ms, int64_t step_ms)
{
    return left_ms > 0 ? left_ms % step_ms + 1 : NEVER;
}

/* A tenth of the time at the start, but in a live game between 10 and 30 seconds, and at most half.
 */
static int64_t low_time_ms(struct time_control time)
{
    if (time.is_slow)
        return time.permove_ms / 10;
    int64_t full_ms = time.permove_ms ? time.permove_ms : max64(time.base_ms, time.increment_ms);
    return min64(min64(max64(full_ms / 10, 10000), 30000), full_ms / 2);
}

static int64_t shown_time_ms(const struct match *match, enum seat seat, int64_t now_ms)
{
    bool runs = match_turn(match).seat == seat && match_clocks_started(match);
    return runs ? match_time_to_act(match, now_ms) : match_time_left(match, seat, now_ms);
}

bool is_short_of_time(const struct match *match, enum seat seat, int64_t now_ms)
{
    return time_is_limited(match->terms.time) &&
           shown_time_ms(match, seat, now_ms) < low_time_ms(match->terms.time);
}

static int64_t fill_clock(struct player_card *card, const struct match *match, enum seat seat,
                          int64_t now_ms)
{
    bool counts = card->is_to_act && match_clocks_started(match);
    int64_t left_ms = shown_time_ms(match, seat, now_ms);
    card->clock = match->terms.time.is_slow ? slow_clock_face(left_ms) : clock_face(left_ms);
    card->is_short_of_time = is_short_of_time(match, seat, now_ms);
    if (!counts || match->clock.stopped)
        return NEVER;
    return next_step_ms(left_ms, left_ms < CLOCK_TENTHS_BELOW_MS ? TENTH_MS : SECOND_MS);
}

static void fill_remark(struct player_card *card, const struct model *model, enum seat seat)
{
    const struct match *match = &model->match;
    struct text remark = {0};
    if (match->terms.rated)
        text_addf(&remark, "%d%s ", match->standing.ratings[seat],
                  match->standing.provisional[seat] ? "?" : "");
    if (match->gone[seat])
        text_add(&remark, "away");
    else if (seat == model->you && !model->shares_keys)
        text_add(&remark, "you");
    else if (model->connection == CONNECTION_LOCAL && model->request.asked.bot_level)
        text_addf(&remark, "level %s", level_name(model->request.asked.bot_level));
    else if (model->muted && model->you != SEAT_NONE)
        text_add(&remark, "muted");
    snprintf(card->remark, sizeof card->remark, "%s", text_string(&remark));
    text_free(&remark);
}

int64_t describe_outage(struct text *out, const struct model *model, int64_t now_ms)
{
    int64_t wait_ms = model->retry_ms - now_ms;
    text_add(out, model->server_stopped ? "The server has stopped." : "Connection lost.");
    /* We go on trying, but a finished game has nothing to wait for. */
    if (model->has_game && match_is_over(&model->match))
        return NEVER;
    text_add(out, " Reconnecting");
    if (wait_ms > 0)
        text_addf(out, " in %" PRId64 " s.", seconds_up(wait_ms));
    else
        text_add(out, "...");
    return next_step_ms(wait_ms, SECOND_MS);
}

static void add_offers(struct scene *scene, const struct model *model)
{
    const struct match *match = &model->match;
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        if (match->offers[seat] == OFFER_NONE)
            continue;
        if (seat == model->you) {
            text_addf(&scene->status, " You asked for %s %s.",
                      match->offers[seat] == OFFER_UNDO ? "an" : "a",
                      offer_name(match->offers[seat]));
        } else {
            text_addf(&scene->status, " %s %s.", match->names[seat],
                      describe_offer(match->offers[seat]));
            scene->status_ink = INK_ACCENT;
        }
    }
}

static void add_draft(struct text *out, const struct model *model)
{
    int chosen = model->draft.chosen.count;
    int wanted = model_your_turn(model).propose_count;
    struct cell_list ruled_out;
    model_list_ruled_out(model, &ruled_out);
    if (chosen == wanted)
        text_addf(out, " %d of %d chosen. Press Enter to propose", chosen, wanted);
    else
        text_addf(out, " Choose fifth stones: %d of %d%s", chosen, wanted,
                  ruled_out.count ? ". Each = would be symmetric" : "");
}

static void add_opening_step(struct text *out, const struct model *model, struct turn turn)
{
    enum side stone = game_next_stone(&model->match.game);
    if (model_is_drafting(model)) {
        add_draft(out, model);
    } else {
        text_addf(out, " Place an %s", side_name(stone));
        describe_zone(out, turn.zone);
    }
    int swap_key = stone == SIDE_O ? 2 : 1;
    bool may_begin_draft = turn.propose_count && !model_is_drafting(model);
    if (may_begin_draft && turn.may_choose)
        text_addf(out, ". Or %d to swap, p to propose %d", swap_key, turn.propose_count);
    else if (may_begin_draft)
        text_addf(out, ", or press p to propose %d", turn.propose_count);
    else if (turn.may_choose && !model->draft.is_begun)
        text_addf(out, ", or press %d to swap", swap_key);
    text_add_char(out, '.');
}

/* It names the keys, as a small screen may have no room left for their row. */
static void add_demands(struct text *out, const struct model *model)
{
    const struct game *game = &model->match.game;
    struct turn turn = model_your_turn(model);
    if (turn.may_declare)
        text_addf(out, " How many fifth stones must o propose? Press 1 to %d.", DECLARATION_MAX);
    else if (game->opening->is_championship && !turn.may_pick && !turn.may_pass)
        add_opening_step(out, model, turn);
    else if (turn.may_choose)
        text_addf(out, " Press 1 to be o, 2 to be x%s.",
                  turn.may_ask_more ? ", 3 for more stones" : "");
    else if (rule_has_gravity(game->variant.rule) && game->move_count < 2)
        text_add(out, " Drop a disc: arrows and Enter, a digit or a click.");
    else
        describe_turn_demands(out, &model->match);
}

static int64_t describe_turn(struct scene *scene, const struct model *model, int64_t now_ms)
{
    const struct match *match = &model->match;
    enum seat actor = match_turn(match).seat;
    bool is_yours = model_is_your_turn(model);
    if (actor == SEAT_NONE)
        return NEVER;
    if (model->move_is_sent) {
        text_add(&scene->status, "Sending your move...");
    } else if (model->is_thinking && !is_yours) {
        text_add(&scene->status, "The computer is thinking...");
    } else {
        describe_whose_turn(&scene->status, match, model->shares_keys ? SEAT_NONE : model->you);
        text_add_char(&scene->status, '.');
    }
    if (is_yours && !model->move_is_sent) {
        scene->status_ink = INK_ACCENT;
        add_demands(&scene->status, model);
        if (model->is_thinking)
            text_add(&scene->status, " Looking for a hint...");
    }

    int64_t left_ms = match_time_to_act(match, now_ms);
    if (left_ms == NEVER || match_clocks_started(match) || model->connection == CONNECTION_LOCAL)
        return NEVER;
    if (left_ms > FIRST_ACT_WARNING_MS)
        return left_ms - FIRST_ACT_WARNING_MS;
    text_addf(&scene->status, " %" PRId64 " s to start.", seconds_up(left_ms));
    return next_step_ms(left_ms, SECOND_MS);
}

static int64_t describe_absence(struct scene *scene, const struct match *match, enum seat absent,
                                int64_t now_ms)
{
    scene->status_ink = INK_ALARM;
    int64_t left_ms = match->grace_ends_ms[absent] - now_ms;
    if (match->adjourned && (match->after_grace == AFTER_GRACE_NOTHING || left_ms <= 0)) {
        text_addf(&scene->status, " Adjourned until %s is back.", match->names[absent]);
        return NEVER;
    }
    if (grace_is_unlimited(left_ms)) {
        text_addf(&scene->status, " %s is away.", match->names[absent]);
        return NEVER;
    }
    text_addf(&scene->status, " %s is away: %" PRId64 " s to return.", match->names[absent],
              seconds_up(left_ms));
    return next_step_ms(left_ms, SECOND_MS);
}

static int64_t fill_status(struct scene *scene, const struct model *model, int64_t now_ms)
{
    const struct match *match = &model->match;
    int64_t change_ms = NEVER;
    if (match_is_over(match)) {
        describe_result(&scene->status, match);
        enum seat winner = match_seat_of(match, result_winner(match->result));
        if (winner != SEAT_NONE && (winner == model->you || model->shares_keys))
            scene->status_ink = INK_ACCENT;
    } else if (model->connection != CONNECTION_DOWN) {
        change_ms = describe_turn(scene, model, now_ms);
    }
    if (model->connection == CONNECTION_DOWN) {
        scene->status_ink = INK_ALARM;
        text_add(&scene->status, scene->status.length ? " " : "");
        return describe_outage(&scene->status, model, now_ms);
    }
    add_offers(scene, model);
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        if (match->gone[seat])
            return min64(change_ms, describe_absence(scene, match, seat, now_ms));
    return change_ms;
}

int64_t game_scene_fill(struct scene *scene, const struct model *model, int64_t now_ms)
{
    const struct match *match = &model->match;
    const struct standing *standing = &match->standing;
    scene->game = scene->whole_game = &match->game;
    scene->model = model;
    scene->guide = match_is_over(match) ? NULL : opening_guide(&match->game);
    describe_terms(&scene->terms, &match->terms);
    if (match->terms.fixture.tournament)
        text_addf(&scene->terms, ", round %d", match->terms.fixture.round);

    enum seat o = match_seat_of(match, SIDE_O);
    int length = snprintf(scene->score, sizeof scene->score, "%" PRId64 " : %" PRId64,
                          standing->wins[o], standing->wins[seat_other(o)]);
    if (standing->draws > 0)
        snprintf(scene->score + length, sizeof scene->score - (size_t)length,
                 canvas_area().width >= 60 ? " (%" PRId64 " drawn)" : " =%" PRId64,
                 standing->draws);

    int64_t change_ms = fill_status(scene, model, now_ms);
    for (enum side side = SIDE_O; side <= SIDE_X; side++) {
        enum seat seat = match_seat_of(match, side);
        struct player_card *card = &scene->cards[side];
        card->name = match->names[seat];
        card->is_to_act = match_turn(match).seat == seat;
        fill_remark(card, model, seat);
        if (time_is_limited(match->terms.time))
            change_ms = min64(change_ms, fill_clock(card, match, seat, now_ms));
    }
    return change_ms;
}
