#include "client/model/model.h"

#include <string.h>

#include "common/wire/unicode.h"
#include "common/wire/words.h"
#include "common/words/describe.h"

void model_free(struct model *model)
{
    listing_clear(&model->listing);
    agenda_clear(&model->agenda);
    tournament_view_clear(&model->tournament);
}

void model_note(struct model *model, enum note_kind kind, const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&text, format, arguments);
    va_end(arguments);

    struct note *note = &model->notes[model->note_count++ % NOTES_KEPT];
    note->kind = kind;
    copy_safely(note->text, sizeof note->text, text_string(&text));
    text_free(&text);
    if (model->on_note)
        model->on_note(model->note_context, note);
}

const struct note *model_note_at(const struct model *model, int64_t index)
{
    bool kept = index >= 0 && index < model->note_count && index >= model->note_count - NOTES_KEPT;
    return kept ? &model->notes[index % NOTES_KEPT] : NULL;
}

bool model_is_playing(const struct model *model)
{
    return model->has_game && model->you != SEAT_NONE && !match_is_over(&model->match);
}

bool model_is_playing_live(const struct model *model)
{
    return model_is_playing(model) && !model->match.terms.time.is_slow;
}

bool model_is_in_slow_game(const struct model *model)
{
    return model->has_game && model->you != SEAT_NONE && model->match.terms.time.is_slow;
}

bool model_has_slow_games(const struct model *model)
{
    return model->signed_in && model->features.slow_games;
}

bool model_expects_game(const struct model *model)
{
    return model->has_game || model->seeking || model->watched || model->opened;
}

bool model_is_your_turn(const struct model *model)
{
    return model_is_playing(model) && match_turn(&model->match).seat == model->you;
}

struct turn model_your_turn(const struct model *model)
{
    return model_is_your_turn(model) ? match_turn(&model->match) : (struct turn){.seat = SEAT_NONE};
}

bool model_is_by_column(const struct model *model)
{
    return model->has_game && rule_has_gravity(model->match.terms.variant.rule);
}

bool model_is_drafting(const struct model *model)
{
    struct turn turn = model_your_turn(model);
    return turn.propose_count && (!turn.may_move || model->draft.is_begun);
}

bool model_draft_is_full(const struct model *model)
{
    return model_is_drafting(model) &&
           model->draft.chosen.count == model_your_turn(model).propose_count;
}

void model_list_ruled_out(const struct model *model, struct cell_list *cells)
{
    const struct board *board = &model->match.game.board;
    cells->count = 0;
    for (int col = 0; col < board->width; col++)
        for (int row = 0; row < board->height; row++)
            if (proposal_check_next(&model->draft.chosen, board, cell_at(col, row)).verdict ==
                PROPOSAL_SYMMETRIC)
                cells->cells[cells->count++] = cell_at(col, row);
}

enum offer model_their_offer(const struct model *model)
{
    bool seated = model->has_game && model->you != SEAT_NONE;
    return seated ? model->match.offers[seat_other(model->you)] : OFFER_NONE;
}

enum offer model_your_offer(const struct model *model)
{
    bool seated = model->has_game && model->you != SEAT_NONE;
    return seated ? model->match.offers[model->you] : OFFER_NONE;
}

static void begin_turn(struct model *model)
{
    enum seat actor = match_turn(&model->match).seat;
    if (model->shares_keys && actor != SEAT_NONE)
        model->you = actor;
    model->turn_count++;
    model->has_hint = false;
}

/* The computer on this machine answers while you watch, so it needs no bell. */
static void ring(struct model *model)
{
    model->bell_count += model->connection != CONNECTION_LOCAL && model->you != SEAT_NONE;
}

static void note_result(struct model *model)
{
    struct text text = {0};
    describe_result(&text, &model->match);
    model_note(model, NOTE_RESULT, "%s", text.bytes);
    text_free(&text);
}

static bool plays_in(const struct match *match, const char *name)
{
    return strcmp(match->names[SEAT_FIRST], name) == 0 ||
           strcmp(match->names[SEAT_SECOND], name) == 0;
}

/* Chat goes on through a rematch, but isn't shown beside other people's board. */
static void leave_chat_behind(struct model *model, const struct match *next)
{
    const struct match *last = &model->match;
    if (model->game_count > 0 &&
        !(plays_in(last, next->names[SEAT_FIRST]) && plays_in(last, next->names[SEAT_SECOND])))
        model->first_note = model->note_count;
}

void model_set_game(struct model *model, const struct match *match, enum seat you)
{
    bool is_new = !model->has_game || model->match.id != match->id;
    bool result_is_news = match_is_over(match) && (is_new || !match_is_over(&model->match));
    bool was_your_turn = model_is_your_turn(model);
    if (is_new || !game_leads_to(&match->game, &model->match.game) ||
        !game_leads_to(&model->match.game, &match->game))
        model->draft = (struct draft){0};
    if (is_new)
        leave_chat_behind(model, match);
    model->has_game = true;
    model->seeking = false;
    model->match = *match;
    model->you = you;
    if (model_is_playing_live(model))
        model->open_offers.count = 0; /* sitting down declines every challenge */
    begin_turn(model);

    if (is_new) {
        model->game_count++;
        model->move_is_sent = false;
        struct text text = {0};
        describe_pairing(&text, match, model->shares_keys ? SEAT_NONE : you);
        model_note(model, NOTE_PLAY, "%s", text.bytes);
        text_free(&text);
    }
    if (result_is_news)
        note_result(model);
    else if (is_new ? !match->terms.time.is_slow : model_is_your_turn(model) && !was_your_turn)
        ring(model);
}

void model_drop_game(struct model *model)
{
    model->has_game = model->move_is_sent = model->has_hint = false;
}

static bool shows_by_itself(const struct match *match, enum match_event_kind kind)
{
    const struct game *game = &match->game;
    if (kind == EVENT_MOVED) {
        struct cell_list captured;
        game_captured(game, game->move_count - 1, &captured);
        return captured.count == 0;
    }
    /* Nearly every stone of such an opening follows a swap that was declined. */
    if (kind == EVENT_CHOSE)
        return game->opening->is_championship && !game->progress.just_swapped;
    return kind == EVENT_PROPOSED || kind == EVENT_OFFER || kind == EVENT_GONE;
}

static void note_event(struct model *model, const struct match_event *event)
{
    const struct match *match = &model->match;
    struct text text = {0};
    if (event->kind == EVENT_CHOSE && match->game.opening->is_championship &&
        match->game.progress.just_swapped) {
        text_addf(&text, "%s swaps: ", match->names[event->seat]);
        describe_sides(&text, match, model->shares_keys ? SEAT_NONE : model->you);
    } else {
        describe_event(&text, match, event);
    }
    if (text.length)
        model_note(model, shows_by_itself(match, event->kind) ? NOTE_PLAY : NOTE_NEWS, "%s",
                   text.bytes);
    text_free(&text);
}

bool model_apply(struct model *model, const struct match_event *event, int64_t now_ms)
{
    bool was_your_turn = model_is_your_turn(model);
    if (!model->has_game || !match_apply(&model->match, event, now_ms))
        return false;
    enum match_event_kind kind = event->kind;
    if (event_is_act(event) || kind == EVENT_UNDONE || kind == EVENT_OVER) {
        if (kind != EVENT_CHOSE || !model_is_your_turn(model))
            model->draft = (struct draft){0};
        begin_turn(model);
    }
    if (kind == EVENT_OVER)
        note_result(model);
    note_event(model, event);

    if ((model_is_your_turn(model) && !was_your_turn) ||
        (kind == EVENT_OFFER && event->seat != model->you))
        ring(model);
    return true;
}
