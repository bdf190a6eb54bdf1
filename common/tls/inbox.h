/* Bytes in, whole lines out. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/tls/backlog.h"

enum input_end {
    INPUT_OPEN,
    INPUT_CLOSED, /* by close_notify, so a last line with no LF is whole */
    INPUT_CUT,    /* by a bare FIN, so it may not be */
};

struct inbox {
    struct backlog bytes;
    enum input_end end;
    bool skipping; /* the rest of a line that was too long */
};

enum inbox_result {
    INBOX_LINE,
    INBOX_TOO_LONG, /* told once for each such line, without waiting for its end */
    INBOX_EMPTY,
    INBOX_ENDED,
};

/* Room for a line of `max` bytes, its CR and a NUL. */
#define INBOX_BUFFER_SIZE(max) ((max) + 2)

/* Takes the next line, without its LF or CRLF. It may hold NULs: go by *length. */
enum inbox_result inbox_take(struct inbox *inbox, size_t max, char *line, size_t *length);
