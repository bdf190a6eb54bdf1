/* Stands in for libutf8proc, whose tables are larger than the whole page. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef ptrdiff_t utf8proc_ssize_t;

/* Reads one character, and returns its length, or -1 if the bytes are not UTF-8. */
static inline utf8proc_ssize_t utf8proc_iterate(const uint8_t *bytes, utf8proc_ssize_t length,
                                                int32_t *point)
{
    static const int32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    *point = bytes[0];
    if (*point < 0x80)
        return 1;
    int size = *point < 0xe0 ? 2 : *point < 0xf0 ? 3 : 4;
    if (*point < 0xc0 || *point >= 0xf8 || size > length)
        return -1;
    *point &= 0x7f >> size;
    for (int i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return -1;
        *point = *point << 6 | (bytes[i] & 0x3f);
    }
    return *point < smallest[size] || *point > 0x10ffff || *point >> 11 == 0xd800 >> 11 ? -1 : size;
}
