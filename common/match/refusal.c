#include "common/match/refusal.h"

bool refuse(struct refusal *refusal, enum error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    refusal->code = code;
    problem_vset(&refusal->why, format, arguments);
    va_end(arguments);
    return false;
}

const char *error_name(enum error_code code)
{
    static const char *const names[ERROR_CODE_COUNT] = {
        [ERROR_UNKNOWN_COMMAND] = "unknown-command",
        [ERROR_USAGE] = "usage",
        [ERROR_TOO_LONG] = "too-long",
        [ERROR_ENCODING] = "encoding",
        [ERROR_BAD_NAME] = "bad-name",
        [ERROR_NAME_TAKEN] = "name-taken",
        [ERROR_BUSY] = "busy",
        [ERROR_TERMS] = "terms",
        [ERROR_NO_GAME] = "no-game",
        [ERROR_NOT_YOUR_TURN] = "not-your-turn",
        [ERROR_OFF_BOARD] = "off-board",
        [ERROR_OCCUPIED] = "occupied",
        [ERROR_FORBIDDEN] = "forbidden",
        [ERROR_STALE] = "stale",
        [ERROR_GAME_OVER] = "game-over",
        [ERROR_NOT_FOUND] = "not-found",
        [ERROR_DENIED] = "denied",
        [ERROR_RATE] = "rate",
        [ERROR_STORAGE] = "storage",
        [ERROR_TIMEOUT] = "timeout",
    };
    return names[code];
}
