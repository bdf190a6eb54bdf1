#include "client/session/online.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/net/link.h"
#include "client/saved/history.h"
#include "client/saved/recent_servers.h"
#include "client/saved/tokens.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"

/* A person can quit when they have waited enough for a server. A script has to be stopped. */
enum { UNATTENDED_PATIENCE_MS = 120000 };

struct online {
    struct session session;
    struct dialogue dialogue;
    struct link *link;
    struct target target;
    struct online_options options;
    struct saved_token account;
    struct saved_token seat;
    bool was_up;
    bool is_in_doubt;
    struct pin doubted;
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

static void keep_files(struct online *online)
{
    struct model *model = &online->session.model;
    struct dialogue *dialogue = &online->dialogue;
    struct problem problem;
    memcpy(online->seat.room, model->request.asked.room, ROOM_SIZE);
    if (!saved_token_update(&online->seat, dialogue->wanted_name, dialogue->seat_token, &problem) ||
        !saved_token_update(&online->account, model->name, dialogue->account_token, &problem))
        warn(online, &problem);

    const struct match *match = &model->match;
    if (model->has_game && model->you != SEAT_NONE && match_is_over(match) &&
        match->result != RESULT_VOID && !dialogue->watched &&
        online->recorded_game != model->game_count) {
        online->recorded_game = model->game_count;
        struct history_key key = history_new_key();
        if (!history_store(&key, match, &problem))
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
    struct online *online = online_of(session);
    struct text *outbox = &online->dialogue.outbox;
    keep_files(online);
    if (outbox->length > 0) {
        link_send_bytes(online->link, outbox->bytes, outbox->length);
        explicit_bzero(outbox->bytes, outbox->length); /* it may have held a password */
    }
    text_clear(outbox);
}

static void on_opened(void *context)
{
    (void)context; /* the dialogue starts at the greeting */
}

static void on_line(void *context, char *line)
{
    struct online *online = context;
    /* A watcher signs in only where it must, as that would cut off the account's other client. */
    if (online->options.only_watches && online->dialogue.stage == STAGE_GREETING &&
        !online->account.name && strstr(line, " members=only")) {
        take_account(online, "");
        memcpy(online->dialogue.account_token, online->account.token, TOKEN_SIZE);
    }
    bool had_token = online->dialogue.account_token[0];
    dialogue_read(&online->dialogue, line, monotonic_ms());
    if (!had_token && online->dialogue.account_token[0] && !online->account.name)
        take_account(online, "");
    flush(&online->session);
}

static void on_lost(void *context, const struct link_loss *loss)
{
    struct online *online = context;
    struct model *model = &online->session.model;
    dialogue_disconnected(&online->dialogue);
    if (model->connection == CONNECTION_ENDED)
        return;
    model->failure = loss->why;
    bool is_hopeless = loss->down_ms > UNATTENDED_PATIENCE_MS && !isatty(STDIN_FILENO);
    if (loss->is_final || !online->was_up || is_hopeless) {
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
    online->is_in_doubt = true;
    online->doubted = *key;
}

const struct pin *online_doubt(const struct session *session)
{
    const struct online *online = CONTAINER_OF(session, const struct online, session);
    return online->is_in_doubt ? &online->doubted : NULL;
}

void online_answer(struct session *session, bool trusted)
{
    online_of(session)->is_in_doubt = false;
    link_answer(online_of(session)->link, trusted);
}

static void act(struct session *session, const struct action *action)
{
    dialogue_act(session->dialogue, action);
}

static void free_online(struct session *session)
{
    struct online *online = online_of(session);
    link_free(online->link);
    saved_token_release(&online->account);
    saved_token_release(&online->seat);
    dialogue_free(&online->dialogue);
    free(online);
}

static void take_identity(struct online *online, const char *name)
{
    struct dialogue *dialogue = &online->dialogue;
    struct problem problem;
    if (name[0])
        snprintf(dialogue->wanted_name, sizeof dialogue->wanted_name, "%s", name);
    else
        login_name(dialogue->wanted_name);
    take_account(online, name);
    const char *room = online->options.room ? online->options.room : "";
    if (!saved_token_take_seat(&online->seat, &online->target, name, room, &problem))
        warn(online, &problem);
    memcpy(dialogue->account_token, online->account.token, TOKEN_SIZE);
    memcpy(dialogue->seat_token, online->seat.token, TOKEN_SIZE);
}

struct session *online_open(struct event_base *base, const struct target *target,
                            const struct online_options *options)
{
    static const struct session_kind kind = {.act = act, .flush = flush, .free = free_online};
    static const struct link_handlers quiet = {on_opened, on_line, on_lost, on_first_use, NULL};
    static const struct link_handlers talkative = {on_opened, on_line, on_lost, NULL, NULL};

    struct online *online = xcalloc(1, sizeof *online);
    struct session *session = &online->session;
    session->kind = &kind;
    session->base = base;
    session->dialogue = &online->dialogue;
    session->model.connection = CONNECTION_STARTING;
    online->dialogue.model = &session->model;
    online->target = *target;
    online->options = *options;
    if (!options->only_watches)
        take_identity(online, options->name);
    online->link = link_open(base, target, LINK_LASTING,
                             options->asks_about_key ? &quiet : &talkative, online);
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
