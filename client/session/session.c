#include "client/session/session.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/record/from_match.h"
#include "common/wire/name.h"

enum { FAREWELL_MS = 3000, MAX_SAVES_A_DAY = 1000 };

void session_free(struct session *session)
{
    session_flush(session);
    model_free(&session->model);
    session->kind->free(session);
}

void session_act(struct session *session, struct action action)
{
    struct model *model = &session->model;
    struct refusal refusal;
    action.seat = model->you;
    if (!model->has_game)
        model_note(model, NOTE_ERROR, "There is no game yet.");
    else if (model->you == SEAT_NONE)
        model_note(model, NOTE_ERROR, "You are only watching this game.");
    else if (action.kind == ACTION_MOVE && model->move_is_sent)
        model_note(model, NOTE_ERROR, "Your last move is still on its way.");
    else if (action.kind == ACTION_MOVE &&
             !match_check_move(&model->match, model->you, action.cell, &refusal))
        model_note(model, NOTE_ERROR, "%s", refusal.why.text);
    else
        session->kind->act(session, &action);
}

void session_offer(struct session *session, enum offer offer)
{
    session_act(session, (struct action){.kind = ACTION_OFFER, .offer = offer});
}

void session_hint(struct session *session)
{
    if (!session->kind->hint)
        model_note(&session->model, NOTE_ERROR, "Hints are for local games only.");
    else if (!model_is_your_turn(&session->model))
        model_note(&session->model, NOTE_ERROR, "A hint comes on your turn.");
    else
        session->kind->hint(session);
}

void session_say(struct session *session, const char *text)
{
    /* Naming the game also keeps a text that starts with game= from being read as one. */
    if (session->dialogue && session->model.has_game)
        dialogue_send(session->dialogue, ERRAND_OTHER, "say game=%" PRId64 " %s",
                      session->model.match.id, text);
    else
        model_note(&session->model, NOTE_ERROR, "There is nobody to hear you.");
}

void session_mute(struct session *session, bool muted)
{
    if (!dialogue_send(session->dialogue, ERRAND_OTHER, muted ? "mute" : "unmute"))
        return;
    session->model.muted = muted;
    model_note(&session->model, NOTE_NEWS,
               muted ? "Your opponent is muted." : "You hear your opponent again.");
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

    char name[64];
    FILE *file = NULL;
    errno = EEXIST;
    for (int number = 1; !file && errno == EEXIST && number <= MAX_SAVES_A_DAY; number++) {
        snprintf(name, sizeof name, "inarow-%s-%d.sgf", record.date, number);
        file = fopen(name, "wxe");
    }
    bool written = file && fputs(text_string(&sgf), file) != EOF;
    if (file && fclose(file) == 0 && written)
        model_note(model, NOTE_NEWS, "Saved as %s", name);
    else
        model_note(model, NOTE_ERROR, "Cannot write %s: %s.", name, strerror(errno));
    text_free(&sgf);
}

void session_sign_in(struct session *session, const char *name, const char *password,
                     bool registers)
{
    char checked[NAME_SIZE];
    struct refusal refusal;
    if (!name_parse(name, checked, &refusal))
        model_note(&session->model, NOTE_ERROR, "%s", refusal.why.text);
    else if (!password[0] || strpbrk(password, " \t"))
        model_note(&session->model, NOTE_ERROR, "A password is one word, with no spaces.");
    else
        dialogue_send(session->dialogue, ERRAND_SIGN_IN, "%s %s %s",
                      registers ? "register" : "login", checked, password);
}

bool session_is_idle(const struct session *session)
{
    return session->dialogue ? dialogue_is_idle(session->dialogue) : !session->model.is_thinking;
}

void session_flush(struct session *session)
{
    if (session->kind->flush)
        session->kind->flush(session);
}

static void on_late(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    *(bool *)context = true;
}

static void await_replies(struct session *session)
{
    bool is_late = false;
    struct event *timer = must_have(evtimer_new(session->base, on_late, &is_late));
    struct timeval limit = timeval_from_ms(FAREWELL_MS);
    evtimer_add(timer, &limit);
    session_flush(session);
    while (!is_late && session->model.connection == CONNECTION_UP && !session_is_idle(session))
        event_base_loop(session->base, EVLOOP_ONCE);
    event_free(timer);
}

void session_leave(struct session *session)
{
    if (!session->dialogue)
        return;
    if (model_is_playing(&session->model) && session->model.connection == CONNECTION_UP) {
        session_act(session, (struct action){.kind = ACTION_RESIGN});
        await_replies(session);
    }
    dialogue_leave(session->dialogue);
    await_replies(session);
}
