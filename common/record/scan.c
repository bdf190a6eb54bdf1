#include "common/record/scan.h"

#include <string.h>

struct excerpt excerpt_of(const char *start, size_t length)
{
    char piece[2 * sizeof(struct excerpt)] = "";
    memcpy(piece, start, length < sizeof piece ? length : sizeof piece - 1);
    return excerpt(piece);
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
