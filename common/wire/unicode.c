#include "common/wire/unicode.h"

#include <string.h>
#include <utf8proc.h>

#include "common/base/utf8.h"

/* Reads one character and returns its length. A broken byte is one long, and reads as -1. */
static size_t decode(const char *bytes, size_t length, int32_t *point)
{
    utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)bytes, (utf8proc_ssize_t)length, point);
    if (size > 0)
        return (size_t)size;
    *point = -1;
    return 1;
}

static bool is_control(int32_t point)
{
    return point < 0x20 || (point >= 0x7f && point < 0xa0);
}

static bool reshapes_line(int32_t point)
{
    bool separator_or_embedding = point >= 0x2028 && point <= 0x202e;
    bool isolate = point >= 0x2066 && point <= 0x2069;
    return separator_or_embedding || isolate;
}

enum text_fault unicode_check(const char *bytes, size_t length)
{
    for (size_t at = 0; at < length;) {
        int32_t point = (unsigned char)bytes[at];
        at += point < 0x80 ? 1 : decode(bytes + at, length - at, &point);
        if (point < 0)
            return TEXT_NOT_UTF8;
        if (is_control(point) && point != '\t')
            return TEXT_HAS_CONTROL;
    }
    return TEXT_CLEAN;
}

void text_add_safe(struct text *out, const char *bytes, size_t length)
{
    for (size_t at = 0, size; at < length; at += size) {
        int32_t point;
        size = decode(bytes + at, length - at, &point);
        if (point == '\t')
            text_add_char(out, ' ');
        else if (is_control(point) || reshapes_line(point))
            text_add(out, "\xef\xbf\xbd");
        else
            text_add_bytes(out, bytes + at, size);
    }
}

void copy_safely(char *into, size_t size, const char *string)
{
    struct text safe = {0};
    text_add_safe(&safe, string, strlen(string));
    size_t length = utf8_fitting_length(text_string(&safe), size - 1);
    memcpy(into, text_string(&safe), length);
    into[length] = '\0';
    text_free(&safe);
}

struct excerpt excerpt(const char *word)
{
    static const char ellipsis[] = "...";
    struct excerpt quoted = {""};
    struct text safe = {0};
    text_add_safe(&safe, word, strnlen(word, 2 * sizeof quoted.text));

    size_t length = safe.length;
    if (length >= sizeof quoted.text) {
        length = utf8_fitting_length(safe.bytes, sizeof quoted.text - sizeof ellipsis);
        memcpy(quoted.text + length, ellipsis, sizeof ellipsis);
    }
    memcpy(quoted.text, text_string(&safe), length);
    text_free(&safe);
    return quoted;
}
