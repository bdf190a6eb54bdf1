/* Why something was not done: a fixed code for programs and a sentence for people. */
#pragma once

#include <stdbool.h>

#include "common/base/problem.h"

enum error_code {
    ERROR_UNKNOWN_COMMAND,
    ERROR_USAGE,
    ERROR_TOO_LONG,
    ERROR_ENCODING,
    ERROR_BAD_NAME,
    ERROR_NAME_TAKEN,
    ERROR_BUSY,
    ERROR_TERMS,
    ERROR_NO_GAME,
    ERROR_NOT_YOUR_TURN,
    ERROR_OFF_BOARD,
    ERROR_OCCUPIED,
    ERROR_FORBIDDEN,
    ERROR_STALE,
    ERROR_GAME_OVER,
    ERROR_NOT_FOUND,
    ERROR_DENIED,
    ERROR_RATE,
    ERROR_STORAGE,
    ERROR_TIMEOUT,
    ERROR_CODE_COUNT,
};

struct refusal {
    enum error_code code;
    struct problem why;
};

/* Returns false, so that a function can end with `return refuse(...)`. */
PRINTF_LIKE(3, 4)
bool refuse(struct refusal *refusal, enum error_code code, const char *format, ...);

const char *error_name(enum error_code code);
