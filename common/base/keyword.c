#include "common/base/keyword.h"

static int lower(char character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

bool keyword_is(const char *word, const char *keyword)
{
    while (*word && lower(*word) == lower(*keyword)) {
        word++;
        keyword++;
    }
    return !*word && !*keyword;
}

int keyword_find(const char *word, const char *const keywords[], size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (keywords[i] && keyword_is(word, keywords[i]))
            return (int)i;
    return -1;
}
