#include "client/session/online.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/base/names.h"
#include "client/protocol/connection.h"
#include "client/saved/history.h"
#include "client/saved/recent_servers.h"
#include "client/saved/tokens.h"
#include "client/session/event_notes.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/wire/features.h"

/* A person can quit when they have waited enough for a server. A script has to be stopped. */
enum { UNATTENDED_OUTAGE_MS = 120000 };

struct online {
    struct session session;
    struct connection connection;
    struct target target;
    struct online_options options;
    struct saved_token account;
    struct saved_token seat;
    struct saved_token entry; /* a guest's; an account comes back by signing in */
    bool was_up;
    bool has_unknown_key;
    struct pin unknown_key;
    int64_t recorded_game; /* the model's count of the last that went into the history */
};

static struct online *online_of(struct session *session)
{
    return CONTAINER_OF(session, struct online, session);
}

static void warn(struct online *online, const struct problem *problem)
{
    model_note(&online->session.model, NOTE_ERROR, "Warning: %s", problem->text);
}

static void take_account(struct online *online, const char *name)
{
    struct problem problem;
    if (!saved_token_take_account(&online->account, &online->target, name, &problem))
        warn(online, &problem);
}

/* Brings the tokens, the history and the recent servers on disk up to date with the model. */
static void keep_files(void *context)
{
    struct online *online = context;
    struct model *model = &online->session.model;
    struct protocol *protocol = &online->connection.protocol;
    struct problem problem;
    memcpy(online->seat.room, model->request.asked.room, ROOM_SIZE);
    online->seat.has_newer_rules = model->has_game && features_of_terms(&model->match.terms) != 0;
    memcpy(online->entry.room, model->entry.room, ROOM_SIZE);
    if ((!model->signed_in && !saved_token_update(&online->entry, protocol->wanted_name,
                                                  protocol->entry_token, &problem)) ||
        !saved_token_update(&online->seat, protocol->wanted_name, protocol->seat_token, &problem) ||
        !saved_token_update(&online->account, model->name, protocol->account_token, &problem))
        warn(online, &problem);

    const struct match *match = &model->match;
    if (model->has_game && model->you != SEAT_NONE && match_is_over(match) &&
        match->result != RESULT_VOID && !model->watched &&
        online->recorded_game != model->game_count) {
        online->recorded_game = model->game_count;
        struct history_key key = history_new_key();
        if (!history_store(&key, match, model->you, &problem))
            warn(online, &problem);
    }
    if (model->connection == CONNECTION_UP && !online->was_up) {
        online->was_up = true;
        if (!online->options.is_own_server)
            recent_servers_add(&online->target);
    }
}

static void flush(struct session *session)
{
    keep_files(online_of(session));
    connection_flush(&online_of(session)->connection);
}

static void on_event(void *context, const struct protocol_event *event)
{
    struct online *online = context;
    struct session *session = &online->session;
    struct model *model = &session->model;
    /* A watcher signs in only where it must, as that would cut off the account's other client. */
    if (event->kind == PROTOCOL_GREETED && online->options.only_watches && model->must_sign_in &&
        !online->account.name) {
        take_account(online, "");
        memcpy(online->connection.protocol.account_token, online->account.token, TOKEN_SIZE);
    }
    if (event->kind == PROTOCOL_ACCEPTED && event->command == COMMAND_SIGN_IN &&
        !online->account.name)
        take_account(online, "");
    if (event->kind == PROTOCOL_REFUSED && event->command == COMMAND_JOIN)
        protocol_forget_entry(session->protocol);
    if ((event->kind == PROTOCOL_GAME && model_is_playing(model)) ||
        event->kind == PROTOCOL_OFFER_STORED)
        online->options.ends_if_refused = session->has_earlier_request = false;

    if (session->has_earlier_request && request_has_failed(event, &(struct problem){0})) {
        note_protocol_event(model, event);
        session_seek(session, &session->earlier_request);
    } else if (online->options.ends_if_refused && request_has_failed(event, &model->failure)) {
        model->connection = CONNECTION_ENDED;
    } else {
        note_protocol_event(model, event);
    }
}

static void on_lost(void *context, const struct link_loss *loss)
{
    struct online *online = context;
    struct model *model = &online->session.model;
    if (model->connection == CONNECTION_ENDED)
        return;
    model->failure = loss->why;
    bool gives_up = loss->down_ms > UNATTENDED_OUTAGE_MS && !isatty(STDIN_FILENO);
    if (loss->is_final || !online->was_up || gives_up) {
        model->connection = CONNECTION_ENDED;
        return;
    }
    if (model->connection == CONNECTION_UP)
        model_note(model, NOTE_NEWS, "%s: %s",
                   model->has_game && match_is_over(&model->match) ? "Disconnected"
                                                                   : "Reconnecting",
                   loss->why.text);
    model->connection = CONNECTION_DOWN;
    model->retry_ms = monotonic_ms() + loss->retry_ms;
}

static void on_first_use(void *context, const struct pin *key)
{
    struct online *online = context;
    online->has_unknown_key = true;
    online->unknown_key = *key;
}

const struct pin *online_unknown_key(const struct session *session)
{
    const struct online *online = CONTAINER_OF(session, const struct online, session);
    return online->has_unknown_key ? &online->unknown_key : NULL;
}

struct address_name online_server_name(const struct session *session)
{
    return target_name(&CONTAINER_OF(session, const struct online, session)->target);
}

void online_trust_key(struct session *session, bool trusted)
{
    online_of(session)->has_unknown_key = false;
    link_answer(online_of(session)->connection.link, trusted);
}

static void act(struct session *session, const struct action *action)
{
    protocol_act(session->protocol, action);
}

static void free_online(struct session *session)
{
    struct online *online = online_of(session);
    connection_close(&online->connection);
    saved_token_release(&online->account);
    saved_token_release(&online->seat);
    saved_token_release(&online->entry);
    free(online);
}

static void load_name_and_tokens(struct online *online, const char *name)
{
    struct protocol *protocol = &online->connection.protocol;
    struct problem problem;
    const char *wanted = name[0] ? name : online->options.guest_name;
    if (wanted && wanted[0])
        snprintf(protocol->wanted_name, sizeof protocol->wanted_name, "%s", wanted);
    else
        login_name(protocol->wanted_name);
    take_account(online, name);
    const char *room = online->options.room ? online->options.room : "";
    if (!saved_token_take_seat(&online->seat, &online->target, name, room, &problem) ||
        !saved_token_take_entry(&online->entry, &online->target, name, &problem))
        warn(online, &problem);
    memcpy(protocol->account_token, online->account.token, TOKEN_SIZE);
    memcpy(protocol->seat_token, online->seat.token, TOKEN_SIZE);
    memcpy(protocol->entry_token, online->entry.token, TOKEN_SIZE);
    memcpy(online->session.model.entry.room, online->entry.room, ROOM_SIZE);
}

struct session *online_open(struct event_base *base, const struct target *target,
                            const struct online_options *options)
{
    static const struct session_methods methods = {.act = act, .flush = flush, .free = free_online};
    static const struct connection_handlers asking = {keep_files, on_lost, on_first_use};
    static const struct connection_handlers not_asking = {keep_files, on_lost, NULL};

    struct online *online = xcalloc(1, sizeof *online);
    struct session *session = &online->session;
    session->methods = &methods;
    session->base = base;
    session->protocol = &online->connection.protocol;
    *session->protocol = (struct protocol){
        .model = &session->model, .handler = on_event, .context = online, .is_for_person = true};
    online->target = *target;
    online->options = *options;
    if (!options->only_watches)
        load_name_and_tokens(online, options->name);
    connection_open(&online->connection, base, target,
                    options->asks_about_key ? &asking : &not_asking);
    return session;
}

bool online_await(struct session *session)
{
    const struct model *model = &session->model;
    while (model->connection == CONNECTION_STARTING ||
           (model->connection == CONNECTION_UP && !session_is_idle(session)))
        event_base_loop(session->base, EVLOOP_ONCE);
    return model->connection != CONNECTION_ENDED;
}
