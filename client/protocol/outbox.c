#include "client/protocol/outbox.h"

#include "common/wire/unicode.h"

static const char OFFLINE[] = "There is no connection just now, so that wasn't sent.";

static void report(struct protocol *protocol, enum command command, const char *why)
{
    protocol_tell(protocol, (struct protocol_event){PROTOCOL_NOT_SENT, command, .text = why});
}

void outbox_report_offline(struct protocol *protocol, enum command command)
{
    report(protocol, command, OFFLINE);
}

bool outbox_send(struct protocol *protocol, enum command command, const char *format, ...)
{
    struct protocol_link_state *current = &protocol->current;
    struct text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&line, format, arguments);
    va_end(arguments);

    const char *fault = NULL;
    if (current->stage == STAGE_GREETING)
        fault = OFFLINE;
    else if (current->unanswered_count == PROTOCOL_MAX_UNANSWERED)
        fault = "The server hasn't caught up, so that wasn't sent.";
    else if (unicode_check(text_string(&line), line.length) != TEXT_CLEAN)
        fault = "That isn't plain UTF-8 text, so it wasn't sent.";

    if (fault) {
        report(protocol, command, fault);
    } else {
        int place = current->first_unanswered + current->unanswered_count++;
        current->unanswered[place % PROTOCOL_MAX_UNANSWERED] = command;
        text_addf(&protocol->outbox, "%s\n", text_string(&line));
    }
    text_free(&line);
    return !fault;
}

enum command outbox_awaited(const struct protocol *protocol)
{
    const struct protocol_link_state *current = &protocol->current;
    return current->unanswered_count ? current->unanswered[current->first_unanswered]
                                     : COMMAND_NONE;
}

bool outbox_awaits(const struct protocol *protocol, enum command command)
{
    const struct protocol_link_state *current = &protocol->current;
    for (int i = 0; i < current->unanswered_count; i++)
        if (current->unanswered[(current->first_unanswered + i) % PROTOCOL_MAX_UNANSWERED] ==
            command)
            return true;
    return false;
}

enum command outbox_take_answered(struct protocol *protocol)
{
    struct protocol_link_state *current = &protocol->current;
    if (current->unanswered_count == 0)
        return COMMAND_NONE;
    enum command command = current->unanswered[current->first_unanswered];
    current->first_unanswered = (current->first_unanswered + 1) % PROTOCOL_MAX_UNANSWERED;
    current->unanswered_count--;
    return command;
}

bool protocol_is_idle(const struct protocol *protocol)
{
    const struct protocol_link_state *current = &protocol->current;
    return current->stage != STAGE_GREETING && current->unanswered_count == 0 &&
           current->retry == COMMAND_NONE;
}

static void drop_lists(struct protocol *protocol)
{
    listing_clear(&protocol->page);
    listing_clear(&protocol->agenda_draft);
    tournament_view_clear(&protocol->tournament_draft);
}

void protocol_disconnected(struct protocol *protocol)
{
    protocol->current = (struct protocol_link_state){0};
    protocol->model->open_offers.count = 0;
    text_clear(&protocol->outbox);
    drop_lists(protocol);
}

void protocol_free(struct protocol *protocol)
{
    text_free(&protocol->outbox);
    drop_lists(protocol);
}
