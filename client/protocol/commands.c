#include "client/protocol/commands.h"

#include <inttypes.h>
#include <stdio.h>

#include "client/protocol/outbox.h"
#include "common/rules/notation.h"
#include "common/wire/act_text.h"
#include "common/wire/words.h"

static void send_act(struct protocol *protocol)
{
    const struct action *act = &protocol->sent_act;
    struct text line = {0};
    act_write(&line, act);
    if (act->kind == ACTION_MOVE)
        text_addf(&line, " n=%d", act->number);
    protocol->model->move_is_sent = outbox_send(protocol, COMMAND_MOVE, "%s game=%" PRId64,
                                                line.bytes, protocol->model->match.id);
    text_free(&line);
}

/*
 * A move's number makes it harmless to send one that had already arrived. The other acts have none,
 * so they wait for the game's state, and go only if it is as they left it.
 */
void send_pending_act(struct protocol *protocol)
{
    struct model *model = protocol->model;
    bool is_numbered = protocol->sent_act.kind == ACTION_MOVE;
    if (!model->move_is_sent || outbox_awaits(protocol, COMMAND_MOVE) ||
        (!is_numbered && outbox_awaits(protocol, COMMAND_OPEN)))
        return;
    if (is_numbered ||
        (model_is_your_turn(model) && model->match.game.act_count == protocol->acts_before_sent))
        send_act(protocol);
    else
        model->move_is_sent = false;
}

static void send_play(struct protocol *protocol)
{
    struct text line = {0};
    game_request_write(&line, &protocol->model->request);
    protocol->model->seeking = outbox_send(protocol, COMMAND_PLAY, "%s", line.bytes);
    text_free(&line);
}

/* A watcher must name a game's room each time. */
static bool send_about_game(struct protocol *protocol, enum command command, const char *verb,
                            int64_t game)
{
    const char *room = protocol->watched_room;
    return outbox_send(protocol, command, "%s %" PRId64 "%s%s", verb, game, room[0] ? " room=" : "",
                       room);
}

void send_pending_request(struct protocol *protocol)
{
    struct model *model = protocol->model;
    model->move_is_sent = model->move_is_sent && model_is_playing(model);
    if (model->opened)
        send_about_game(protocol, COMMAND_OPEN, "board", model->opened);
    if (model->move_is_sent)
        send_pending_act(protocol);
    else if (model->seeking)
        send_play(protocol);
    else if (model->watched)
        send_about_game(protocol, COMMAND_WATCH, "watch", model->watched);
}

bool send_state_request(struct protocol *protocol, enum command command)
{
    return send_about_game(protocol, command, "board", protocol->model->match.id);
}

void protocol_act(struct protocol *protocol, const struct action *action)
{
    static const char *const verbs[] = {
        [ACTION_DECLINE] = "decline", [ACTION_WITHDRAW] = "cancel", [ACTION_RESIGN] = "resign",
        [ACTION_CLAIM] = "claim",     [ACTION_TICK] = "ping",
    };
    struct model *model = protocol->model;
    if (action_is_act(action)) {
        protocol->sent_act = *action;
        protocol->sent_act.number = model->match.game.move_count + 1;
        protocol->acts_before_sent = model->match.game.act_count;
        model->move_is_sent = true;
        if (protocol_is_ready(protocol))
            send_act(protocol);
    } else if (!protocol_is_ready(protocol)) {
        outbox_report_offline(protocol, COMMAND_ACTION);
    } else {
        bool challenges = action->kind == ACTION_OFFER && action->offer == OFFER_REMATCH &&
                          model_is_in_slow_game(model);
        outbox_send(protocol, challenges ? COMMAND_REMATCH : COMMAND_ACTION, "%s game=%" PRId64,
                    action->kind == ACTION_OFFER ? offer_name(action->offer) : verbs[action->kind],
                    model->match.id);
    }
}

void protocol_leave(struct protocol *protocol)
{
    struct model *model = protocol->model;
    bool is_slow = model_is_in_slow_game(model);
    if (model->seeking || (!is_slow && model_your_offer(model) == OFFER_REMATCH))
        outbox_send(protocol, COMMAND_QUIET, "cancel");
    if (!is_slow && model_their_offer(model) == OFFER_REMATCH)
        outbox_send(protocol, COMMAND_QUIET, "decline");
    if (model->watched)
        outbox_send(protocol, COMMAND_QUIET, "unwatch");
    if (model_is_playing_live(model) && outbox_send(protocol, COMMAND_QUIET, "resign"))
        protocol->seat_token[0] = '\0';
    model->seeking = false;
    open_offers_keep_challenges(&model->open_offers);
    model->watched = model->opened = 0;
    protocol->watched_room[0] = '\0';
    model_drop_game(model);
}

void protocol_quit(struct protocol *protocol)
{
    text_add(&protocol->outbox, "quit\n");
    protocol->model->connection = CONNECTION_ENDED;
}

void protocol_seek(struct protocol *protocol, const struct game_request *request)
{
    protocol_leave(protocol);
    protocol->model->request = *request;
    protocol->model->seeking = true;
    if (protocol_is_ready(protocol))
        send_pending_request(protocol);
}

void protocol_watch(struct protocol *protocol, int64_t game, const char *room)
{
    protocol_leave(protocol);
    protocol->model->watched = game;
    snprintf(protocol->watched_room, sizeof protocol->watched_room, "%s", room);
    if (protocol_is_ready(protocol))
        send_pending_request(protocol);
}

/* Naming the game also keeps a text that starts with game= from being read as one. */
void protocol_say(struct protocol *protocol, const char *text)
{
    outbox_send(protocol, COMMAND_OTHER, "say game=%" PRId64 " %s", protocol->model->match.id,
                text);
}

bool protocol_mute(struct protocol *protocol, bool muted)
{
    if (!outbox_send(protocol, COMMAND_OTHER, muted ? "mute" : "unmute"))
        return false;
    protocol->model->muted = muted;
    return true;
}

void protocol_decline_challenge(struct protocol *protocol, const char *name)
{
    if (outbox_send(protocol, COMMAND_DECLINE, "decline %s", name))
        open_offers_remove(&protocol->model->open_offers, name);
}

void protocol_sign_in(struct protocol *protocol, const char *name, const char *password,
                      bool registers)
{
    outbox_send(protocol, COMMAND_SIGN_IN, "%s %s %s", registers ? "register" : "login", name,
                password);
}

void protocol_sign_out(struct protocol *protocol)
{
    outbox_send(protocol, COMMAND_SIGN_OUT, "logout");
}

void protocol_change_password(struct protocol *protocol, const char *old, const char *fresh)
{
    outbox_send(protocol, COMMAND_PASSWORD, "password %s %s", old, fresh);
}

void protocol_rename(struct protocol *protocol, const char *name)
{
    if (outbox_send(protocol, COMMAND_RENAME, "name %s", name))
        snprintf(protocol->asked_name, sizeof protocol->asked_name, "%s", name);
}

void protocol_list(struct protocol *protocol, enum list_kind kind, const struct rule *rule,
                   const char *cursor)
{
    outbox_send(protocol, cursor[0] ? COMMAND_NEXT_PAGE : COMMAND_LIST, "%s %s limit=%d%s%s",
                list_verb(kind), rule ? rule->name : "", LISTING_PAGE_ITEMS,
                cursor[0] ? " after=" : "", cursor);
}

void protocol_typed_list(struct protocol *protocol, enum list_kind kind, const char *words)
{
    outbox_send(protocol, COMMAND_TYPED_LIST, "%s %s", list_verb(kind), words);
}
