#include "common/wire/name.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/alloc.h"
#include "common/wire/unicode.h"

/* Enough for any script, and too few to pile up over the line above. */
enum { MAX_MARKS_ON_A_LETTER = 4 };

enum part { PART_LETTER, PART_MARK, PART_SIGN, PART_INVALID };

static enum part part_of_name(int32_t point)
{
    const utf8proc_property_t *property = utf8proc_get_property(point);
    if (property->ignorable) /* invisible, though some count as letters */
        return PART_INVALID;
    switch (property->category) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LT:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
        return PART_LETTER;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
        return PART_MARK;
    case UTF8PROC_CATEGORY_ND:
        return PART_SIGN;
    default:
        return point == '_' || point == '-' ? PART_SIGN : PART_INVALID;
    }
}

static bool is_name(const uint8_t *bytes)
{
    int letters = 0;
    int marks_allowed = 0;
    while (*bytes) {
        int32_t point;
        bytes += utf8proc_iterate(bytes, -1, &point);
        enum part part = part_of_name(point);
        if (part == PART_INVALID || (part == PART_MARK && marks_allowed-- == 0))
            return false;
        if (part != PART_MARK) {
            letters++;
            marks_allowed = part == PART_LETTER ? MAX_MARKS_ON_A_LETTER : 0;
        }
    }
    return letters >= 1 && letters <= NAME_MAX_LETTERS;
}

bool name_parse(const char *word, char name[NAME_SIZE], struct refusal *refusal)
{
    uint8_t *composed = utf8proc_NFC((const uint8_t *)word);
    size_t size = composed ? strlen((char *)composed) + 1 : 0;
    bool valid = composed && size <= NAME_SIZE && is_name(composed);
    if (valid)
        memcpy(name, composed, size);
    free(composed);
    return valid || refuse(refusal, ERROR_BAD_NAME,
                           "\"%s\" won't do: a name is 1 to %d letters, digits, _ or -.",
                           excerpt(word).text, NAME_MAX_LETTERS);
}

char *name_key(const char *name)
{
    /* Twice, as a compatibility form may unfold into a capital. */
    uint8_t *once = must_have(utf8proc_NFKC_Casefold((const uint8_t *)name));
    uint8_t *twice = must_have(utf8proc_NFKC_Casefold(once));
    free(once);
    return (char *)twice;
}

bool name_key_is_reserved(const char *key)
{
    size_t prefix = strlen(GUEST_PREFIX);
    if (strncmp(key, GUEST_PREFIX, prefix) != 0)
        return strcmp(key, COMPUTER_NAME) == 0;
    return key[prefix] && !key[prefix + strspn(key + prefix, "0123456789")];
}

bool names_equal(const char *a, const char *b)
{
    char *first = name_key(a), *second = name_key(b);
    bool equal = strcmp(first, second) == 0;
    free(first);
    free(second);
    return equal;
}
