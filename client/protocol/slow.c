#include "client/protocol/slow.h"

#include <inttypes.h>
#include <string.h>

#include "client/model/fields.h"
#include "client/protocol/commands.h"
#include "client/protocol/outbox.h"
#include "common/base/keyword.h"
#include "common/base/number.h"

void protocol_open(struct protocol *protocol, int64_t game)
{
    protocol_leave(protocol);
    protocol->model->opened = game;
    if (protocol_is_ready(protocol))
        send_pending_request(protocol);
}

void protocol_cancel_stored(struct protocol *protocol, int64_t offer)
{
    if (offer)
        outbox_send(protocol, COMMAND_CANCEL_STORED, "cancel days=%" PRId64, offer);
    else
        outbox_send(protocol, COMMAND_CANCEL_STORED, "cancel days");
}

void protocol_take_days_off(struct protocol *protocol, const char *days)
{
    outbox_send(protocol, COMMAND_DAYS_OFF, "away%s%s", days[0] ? " " : "", days);
}

void slow_read_game(struct protocol *protocol, const struct match *match, enum seat you)
{
    struct model *model = protocol->model;
    enum command awaited = outbox_awaited(protocol);
    const char *opponent = match->names[seat_other(you)];
    bool was_asked_for = (awaited == COMMAND_PLAY && model->seeking) || awaited == COMMAND_REMATCH;
    bool is_new = match->id != model->opened;
    if (is_new && was_asked_for && !model_is_playing_live(model)) {
        open_offers_remove(&model->open_offers, opponent);
        model->opened = match->id;
    }
    if (match->id == model->opened) {
        model->watched = 0;
        if (is_new || awaited == COMMAND_OPEN || awaited == COMMAND_RESYNC)
            model->first_note = model->note_count; /* `board` sends its chat again */
        model_set_game(model, match, you);
        protocol_tell(protocol, (struct protocol_event){.kind = PROTOCOL_GAME});
    } else if (!agenda_find(&model->agenda, match->id) && awaited != COMMAND_OPEN) {
        protocol_tell(protocol, (struct protocol_event){PROTOCOL_SLOW_GAME_BEGAN, .name = opponent,
                                                        .number = match->id});
    }
    protocol->current.refresh.has_agenda = false;
}

void slow_read_event(struct protocol *protocol, const struct line *line)
{
    static const char *const verbs[] = {"moved",     "chose",  "declared", "proposed",
                                        "passed",    "undone", "offer",    "declined",
                                        "withdrawn", "said",   "turn",     "over"};
    struct model *model = protocol->model;
    int64_t game;
    if (keyword_find(line->verb, verbs, COUNT_OF(verbs)) < 0 ||
        !number_parse(line_word(line, 0), 1, INT64_MAX, &game))
        return;
    const struct list_item *item = agenda_find(&model->agenda, game);
    if (!item)
        return;
    protocol->current.refresh.has_agenda = false;
    bool is_turn = strcmp(line->verb, "turn") == 0;
    if ((model->has_game && game == model->match.id) || outbox_awaited(protocol) == COMMAND_OPEN ||
        (!is_turn && strcmp(line->verb, "over") != 0))
        return;
    model->bell_count += !model_is_playing_live(model);
    protocol_tell(protocol,
                  (struct protocol_event){is_turn ? PROTOCOL_SLOW_TURN : PROTOCOL_SLOW_GAME_ENDED,
                                          .name = item->name, .number = game});
}

void slow_play_accepted(struct protocol *protocol, const struct line *line)
{
    struct model *model = protocol->model;
    if (!line_field(line, "id"))
        return;
    model->seeking = false;
    protocol->current.refresh.has_agenda = false;
    protocol_tell(protocol, (struct protocol_event){PROTOCOL_OFFER_STORED,
                                                    .number = field_time(line, "expires")});
}
