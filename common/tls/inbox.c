#include "common/tls/inbox.h"

/* Finds where the first line ends. Returns false if it hasn't yet. */
static bool find_end(const struct inbox *inbox, size_t *length)
{
    size_t whole = backlog_first_line(&inbox->bytes);
    *length = whole ? whole - 1 : inbox->bytes.length;
    return whole > 0;
}

static enum inbox_result nothing(const struct inbox *inbox)
{
    return inbox->end == INPUT_OPEN ? INBOX_EMPTY : INBOX_ENDED;
}

enum inbox_result inbox_take(struct inbox *inbox, size_t max, char *line, size_t *length)
{
    if (inbox->skipping) {
        inbox->skipping = !find_end(inbox, length);
        backlog_drop(&inbox->bytes, *length + 1);
    }
    if (inbox->bytes.length == 0)
        return nothing(inbox);

    bool complete = find_end(inbox, length);
    if (*length > max + 1) {
        inbox->skipping = true;
        return INBOX_TOO_LONG;
    }
    if (!complete && inbox->end != INPUT_CLOSED)
        return nothing(inbox);

    backlog_take(&inbox->bytes, line, *length + 1);
    if (*length > 0 && line[*length - 1] == '\r')
        --*length;
    line[*length] = '\0';
    return *length > max ? INBOX_TOO_LONG : INBOX_LINE;
}
