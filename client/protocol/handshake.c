#include "client/protocol/handshake.h"

#include <string.h>

#include "client/base/names.h"
#include "client/protocol/commands.h"
#include "client/protocol/outbox.h"
#include "client/protocol/tournament.h"
#include "common/wire/features.h"

enum { MOST_NAME_VARIANTS = 99 };

/* The wanted name, and then ann2, ann3 and so on. */
static void name_to_try(const struct protocol *protocol, char name[NAME_SIZE])
{
    if (protocol->current.names_taken == 0)
        memcpy(name, protocol->wanted_name, NAME_SIZE);
    else
        name_variant(protocol->wanted_name, protocol->current.names_taken + 1, name);
}

static bool ask_for_name(struct protocol *protocol)
{
    char name[NAME_SIZE];
    name_to_try(protocol, name);
    return outbox_send(protocol, COMMAND_NAME, "name %s", name);
}

/* A game that was reached by signing in has no token. If it were running, we'd be seated by now. */
static bool ask_for_seat(struct protocol *protocol)
{
    if (protocol->seat_token[0])
        return outbox_send(protocol, COMMAND_RESUME, "resume %s", protocol->seat_token);
    return model_is_playing_live(protocol->model) && send_state_request(protocol, COMMAND_RESUME);
}

/* False if the step has nothing to ask. */
static bool send_step(struct protocol *protocol)
{
    const struct protocol_link_state *current = &protocol->current;
    switch (current->stage) {
    case STAGE_ACCOUNT:
        return protocol->account_token[0] &&
               outbox_send(protocol, COMMAND_AUTH, "auth %s", protocol->account_token);
    case STAGE_ENTRY:
        return protocol->entry_token[0] && !protocol->model->signed_in &&
               outbox_send(protocol, COMMAND_REENTER, "resume %s", protocol->entry_token);
    case STAGE_SEAT:
        return !current->is_seated && ask_for_seat(protocol);
    case STAGE_NAME:
        return protocol->wanted_name[0] && !protocol->model->signed_in && !current->is_seated &&
               !current->is_entered && ask_for_name(protocol);
    case STAGE_GREETING:
    case STAGE_READY:
        break;
    }
    return false;
}

static void finish(struct protocol *protocol)
{
    struct model *model = protocol->model;
    bool was_down = model->connection == CONNECTION_DOWN;
    model->connection = CONNECTION_UP;
    if (was_down)
        protocol_tell(protocol, (struct protocol_event){.kind = PROTOCOL_RECONNECTED});
    if (model_is_playing_live(model) && !protocol->current.is_seated) {
        model_drop_game(model);
        protocol_tell(protocol, (struct protocol_event){.kind = PROTOCOL_GAME_LOST});
    }
    if (model->muted)
        outbox_send(protocol, COMMAND_QUIET, "mute");
    send_entry(protocol);
    send_follow(protocol);
    send_pending_request(protocol);
}

/* Goes on to the next step that has something to ask. */
static void advance(struct protocol *protocol)
{
    struct model *model = protocol->model;
    enum stage *stage = &protocol->current.stage;
    while (*stage != STAGE_READY && model->connection != CONNECTION_ENDED) {
        if (*stage == STAGE_ACCOUNT && model->must_sign_in && !protocol->is_unattended) {
            model->connection = CONNECTION_UP; /* so that the player can sign in by hand */
            return;
        }
        if (++*stage == STAGE_READY)
            finish(protocol);
        else if (send_step(protocol))
            return;
    }
}

void handshake_retry(struct protocol *protocol)
{
    if (!send_step(protocol))
        advance(protocol);
}

/* Before signing in, which is refused to a client that couldn't draw the account's game. */
static void send_can(struct protocol *protocol)
{
    struct text line = {0};
    text_add(&line, "can ");
    features_write(&line, features_of_word("all"), ' ');
    outbox_send(protocol, COMMAND_CAN, "%s", line.bytes);
    text_free(&line);
}

void handshake_start(struct protocol *protocol)
{
    protocol->current.stage = STAGE_ACCOUNT;
    outbox_send(protocol, COMMAND_QUIET, "view none");
    if (protocol->is_for_person)
        send_can(protocol);
    else if (protocol->can)
        outbox_send(protocol, COMMAND_QUIET, "can %s", protocol->can);
    handshake_retry(protocol);
}

void handshake_accepted(struct protocol *protocol, enum command command)
{
    if (command == COMMAND_NAME)
        name_to_try(protocol, protocol->model->name);
    if (command == COMMAND_NAME && protocol->current.names_taken > 0)
        protocol_tell(protocol,
                      (struct protocol_event){PROTOCOL_NAME_TAKEN, .name = protocol->wanted_name});
    if (command != COMMAND_SIGN_IN || protocol->current.stage == STAGE_ACCOUNT)
        advance(protocol);
}

void handshake_refused(struct protocol *protocol, const struct protocol_event *refusal)
{
    if (refusal->command == COMMAND_NAME && refusal->code == ERROR_NAME_TAKEN &&
        protocol->current.names_taken++ < MOST_NAME_VARIANTS) {
        handshake_retry(protocol);
        return;
    }
    if (refusal->command == COMMAND_AUTH && protocol_refuses_token(refusal))
        protocol->account_token[0] = '\0';
    if (refusal->command == COMMAND_REENTER && protocol_refuses_token(refusal))
        protocol->entry_token[0] = '\0';
    if (refusal->command == COMMAND_RESUME && protocol_refuses_token(refusal))
        protocol->seat_token[0] = '\0';
    protocol_tell(protocol, *refusal);
    advance(protocol);
}
