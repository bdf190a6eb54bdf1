#include "client/model/phrases.h"

#include <string.h>

#include "common/rules/notation.h"
#include "common/wire/unicode.h"

void copy_safely(char *into, size_t size, const char *string)
{
    struct text safe = {0};
    text_add_safe(&safe, string, strlen(string));
    const char *bytes = text_string(&safe);
    size_t length = safe.length < size ? safe.length : size - 1;
    while (length > 0 && (bytes[length] & 0xc0) == 0x80)
        length--;
    memcpy(into, bytes, length);
    into[length] = '\0';
    text_free(&safe);
}

void describe_request(struct text *out, const struct game_request *request)
{
    struct asked_terms asked = request->asked;
    if (!asked.rule && !asked.room[0] && !request->opponent[0])
        asked.rule = &RULES[0];
    describe_asked_terms(out, &asked);
    if (asked.wants_side)
        text_addf(out, ", as %s", side_name(asked.side));
    if (asked.room[0])
        text_addf(out, ", in room %s", asked.room);
    if (request->opponent[0])
        text_addf(out, ", against %s", request->opponent);
}
