#include "common/tls/inbox.h"

/* Finds where the first line ends. Returns false if it hasn't yet. */
static bool find_end(struct inbox *inbox, size_t *length)
{
    ev_ssize_t newline = evbuffer_search_eol(inbox->bytes, NULL, NULL, EVBUFFER_EOL_LF).pos;
    *length = newline >= 0 ? (size_t)newline : evbuffer_get_length(inbox->bytes);
    return newline >= 0;
}

static enum inbox_result nothing(const struct inbox *inbox)
{
    return inbox->end == INPUT_OPEN ? INBOX_EMPTY : INBOX_ENDED;
}

enum inbox_result inbox_take(struct inbox *inbox, size_t max, char *line, size_t *length)
{
    if (inbox->skipping) {
        inbox->skipping = !find_end(inbox, length);
        evbuffer_drain(inbox->bytes, *length + 1);
    }
    if (evbuffer_get_length(inbox->bytes) == 0)
        return nothing(inbox);

    bool complete = find_end(inbox, length);
    if (*length > max + 1) {
        inbox->skipping = true;
        return INBOX_TOO_LONG;
    }
    if (!complete && inbox->end != INPUT_CLOSED)
        return nothing(inbox);

    evbuffer_remove(inbox->bytes, line, *length + 1);
    if (*length > 0 && line[*length - 1] == '\r')
        --*length;
    line[*length] = '\0';
    return *length > max ? INBOX_TOO_LONG : INBOX_LINE;
}
