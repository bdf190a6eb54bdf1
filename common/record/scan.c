#include "common/record/scan.h"

#include <string.h>

struct excerpt excerpt_of(const char *start, size_t length)
{
    struct text safe = {0};
    size_t most = 2 * sizeof(struct excerpt);
    text_add_safe(&safe, start, length < most ? length : most);
    const char *broken = strstr(text_string(&safe), REPLACEMENT_CHARACTER);
    if (broken)
        memcpy(safe.bytes + (broken - safe.bytes), "...", sizeof "...");
    struct excerpt piece = excerpt(text_string(&safe));
    text_free(&safe);
    return piece;
}

const char *skip_blanks(const char *at)
{
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}

const char *skip_space(const char *at)
{
    while (*at == ' ' || (*at >= '\t' && *at <= '\r'))
        at++;
    return at;
}

bool begins_with(const char *at, const char *prefix)
{
    for (; *prefix; at++, prefix++)
        if (*at != *prefix && !(is_letter(*at) && *at - 'A' + 'a' == *prefix))
            return false;
    return true;
}

const char *skip_line(const char *at)
{
    at += strcspn(at, "\n");
    return at + (*at == '\n');
}

const char *skip_letters(const char *at)
{
    while (is_letter(*at))
        at++;
    return at;
}

const char *skip_prefix(const char *at, const char *prefix)
{
    return begins_with(at, prefix) ? at + strlen(prefix) : NULL;
}

const char *find_before(const char *at, const char *end, const char *wanted)
{
    for (ptrdiff_t length = (ptrdiff_t)strlen(wanted); end - at >= length; at++)
        if (begins_with(at, wanted))
            return at;
    return NULL;
}

void text_add_safe_lines(struct text *out, const char *lines)
{
    while (*lines) {
        size_t length = strcspn(lines, "\r\n");
        text_add_safe(out, lines, length);
        lines += length;
        if (*lines == '\n')
            text_add_char(out, '\n');
        lines += *lines != '\0';
    }
}
