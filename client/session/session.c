#include "client/session/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/base/loop.h"
#include "client/saved/sgf_file.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/record/from_match.h"
#include "common/wire/name.h"

enum { GOODBYE_MS = 3000 };

void session_free(struct session *session)
{
    session_flush(session);
    model_free(&session->model);
    session->methods->free(session);
}

static void act(struct session *session, struct action action)
{
    struct model *model = &session->model;
    struct refusal refusal;
    action.seat = model->you;
    if (action.kind == ACTION_MOVE && model_your_turn(model).may_pick)
        action.kind = ACTION_PICK;
    if (!model->has_game)
        model_note(model, NOTE_ERROR, "There is no game yet.");
    else if (model->you == SEAT_NONE)
        model_note(model, NOTE_ERROR, "You are only watching this game.");
    else if (action_is_act(&action) && model->move_is_sent)
        model_note(model, NOTE_ERROR, "Your last move is still on its way.");
    else if (action_is_act(&action) && !match_check_act(&model->match, &action, &refusal))
        model_note(model, NOTE_ERROR, "%s", refusal.why.text);
    else
        session->methods->act(session, &action);
}

void session_act(struct session *session, struct action action)
{
    session->queue.cells.count = 0;
    act(session, action);
}

static void play_next(struct session *session)
{
    struct move_queue *queue = &session->queue;
    const struct model *model = &session->model;
    bool was_sent = model->move_is_sent;
    queue->game_count = model->game_count;
    queue->turn_count = model->turn_count;
    act(session, (struct action){.kind = ACTION_MOVE, .cell = queue->cells.cells[queue->next++]});
    if (was_sent || (!model->move_is_sent && model->turn_count == queue->turn_count))
        queue->cells.count = 0;
}

void session_queue_moves(struct session *session, const struct cell_list *cells)
{
    session->queue = (struct move_queue){.cells = *cells};
    play_next(session);
}

bool session_play_queued(struct session *session)
{
    struct move_queue *queue = &session->queue;
    const struct model *model = &session->model;
    if (queue->next >= queue->cells.count || model->move_is_sent)
        return false;
    bool was_refused = model->turn_count == queue->turn_count;
    if (was_refused || !model_is_playing(model) || model->game_count != queue->game_count)
        queue->cells.count = 0;
    if (queue->cells.count == 0 || !model_is_your_turn(model))
        return false;
    play_next(session);
    return true;
}

void session_offer(struct session *session, enum offer offer)
{
    session_act(session, (struct action){.kind = ACTION_OFFER, .offer = offer});
}

void session_hint(struct session *session)
{
    if (!session->methods->hint)
        model_note(&session->model, NOTE_ERROR, "Hints are for local games only.");
    else if (!model_is_your_turn(&session->model))
        model_note(&session->model, NOTE_ERROR, "A hint comes on your turn.");
    else
        session->methods->hint(session);
}

void session_say(struct session *session, const char *text)
{
    if (session->protocol && session->model.has_game)
        protocol_say(session->protocol, text);
    else
        model_note(&session->model, NOTE_ERROR, "There is nobody to hear you.");
}

void session_note(struct session *session, enum note_kind kind, const char *text)
{
    model_note(&session->model, kind, "%s", text);
}

void session_listen(struct session *session,
                    void (*on_note)(void *context, const struct note *note), void *context)
{
    session->model.on_note = on_note;
    session->model.note_context = context;
}

void session_save(struct session *session)
{
    struct model *model = &session->model;
    if (!model->has_game) {
        model_note(model, NOTE_ERROR, "There is no game yet.");
        return;
    }
    struct record record;
    struct text sgf = {0};
    record_from_match(&record, &model->match, time(NULL));
    record_write(&sgf, &record, RECORD_SGF);

    struct problem problem;
    char *name = sgf_file_create("", text_string(&sgf), &problem);
    if (name)
        model_note(model, NOTE_NEWS, "Saved as %s", name);
    else
        model_note(model, NOTE_ERROR, "%s", problem.text);
    free(name);
    text_free(&sgf);
}

bool session_is_idle(const struct session *session)
{
    return session->protocol ? protocol_is_idle(session->protocol) : !session->model.is_thinking;
}

void session_flush(struct session *session)
{
    if (session->methods->flush)
        session->methods->flush(session);
}

static void on_late(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    *(bool *)context = true;
}

void session_await_replies(struct session *session)
{
    bool is_late = false;
    struct event *timer = must_have(evtimer_new(session->base, on_late, &is_late));
    timer_set(timer, GOODBYE_MS);
    session_flush(session);
    while (!is_late && session->model.connection == CONNECTION_UP && !session_is_idle(session))
        event_base_loop(session->base, EVLOOP_ONCE);
    event_free(timer);
}

void session_leave(struct session *session)
{
    if (!session->protocol)
        return;
    session->has_earlier_request = false;
    if (model_is_playing_live(&session->model) && session->model.connection == CONNECTION_UP) {
        session_act(session, (struct action){.kind = ACTION_RESIGN});
        session_await_replies(session);
    }
    protocol_leave(session->protocol);
    session_await_replies(session);
}

void session_seek(struct session *session, const struct game_request *request)
{
    session->has_earlier_request = false;
    protocol_seek(session->protocol, request);
}

void session_take_offer(struct session *session, const struct open_offer *offer)
{
    struct model *model = &session->model;
    struct game_request request = offer->request;
    if (request.asked.rated && !model->signed_in) {
        model_note(model, NOTE_ERROR, "That game is rated, so you need to sign in first.");
        return;
    }
    if (!session->has_earlier_request)
        session->earlier_request = model->request;
    session->has_earlier_request = model->seeking;
    protocol_seek(session->protocol, &request);
}

void session_watch(struct session *session, int64_t game, const char *room)
{
    protocol_watch(session->protocol, game, room);
}

void session_open(struct session *session, int64_t game)
{
    struct model *model = &session->model;
    if (model_is_playing_live(model))
        model_note(model, NOTE_ERROR, "Finish this game first, or resign it.");
    else if (!model->signed_in)
        model_note(model, NOTE_ERROR, "Slow games need an account, so sign in first.");
    else
        protocol_open(session->protocol, game);
}

void session_cancel_stored(struct session *session, int64_t offer)
{
    protocol_cancel_stored(session->protocol, offer);
}

void session_take_days_off(struct session *session, const char *days)
{
    protocol_take_days_off(session->protocol, days);
}

void session_refresh_agenda(struct session *session)
{
    protocol_refresh_agenda(session->protocol, monotonic_ms());
}

void session_follow(struct session *session, int64_t tournament, const char *room)
{
    protocol_follow(session->protocol, tournament, room);
}

void session_join(struct session *session, int64_t tournament, const char *room)
{
    protocol_join(session->protocol, tournament, room);
    protocol_follow(session->protocol, tournament, room);
}

void session_withdraw(struct session *session, int64_t tournament)
{
    protocol_withdraw_from(session->protocol, tournament);
}

void session_peek(struct session *session, const int64_t games[], int count)
{
    protocol_peek(session->protocol, games, count);
}

void session_make_tournament(struct session *session, const char *words, const char *room)
{
    protocol_make_tournament(session->protocol, words, room);
}

void session_organise(struct session *session, const char *verb, const char *words)
{
    protocol_organise(session->protocol, verb, words);
}

void session_decline_challenge(struct session *session, const char *name)
{
    protocol_decline_challenge(session->protocol, name);
}

void session_mute(struct session *session, bool muted)
{
    if (protocol_mute(session->protocol, muted))
        session_note(session, NOTE_NEWS,
                     muted ? "Your opponent is muted." : "You hear your opponent again.");
}

static bool check_password(struct session *session, const char *password)
{
    bool is_one_word = password[0] && !strpbrk(password, " \t");
    if (!is_one_word)
        model_note(&session->model, NOTE_ERROR, "A password is one word, with no spaces.");
    return is_one_word;
}

void session_sign_in(struct session *session, const char *name, const char *password,
                     bool registers)
{
    char checked[NAME_SIZE];
    struct refusal refusal;
    if (!name_parse(name, checked, &refusal))
        model_note(&session->model, NOTE_ERROR, "%s", refusal.why.text);
    else if (check_password(session, password))
        protocol_sign_in(session->protocol, checked, password, registers);
}

void session_sign_out(struct session *session)
{
    protocol_sign_out(session->protocol);
}

void session_change_password(struct session *session, const char *old, const char *fresh)
{
    if (check_password(session, old) && check_password(session, fresh))
        protocol_change_password(session->protocol, old, fresh);
}

void session_rename(struct session *session, const char *name)
{
    protocol_rename(session->protocol, name);
}

const char *session_wanted_name(const struct session *session)
{
    return session->protocol->wanted_name;
}

void session_fetch_list(struct session *session, enum list_kind kind, const struct rule *rule,
                        const char *cursor)
{
    protocol_list(session->protocol, kind, rule, cursor);
}

void session_clear_list(struct session *session)
{
    listing_clear(&session->model.listing);
}
