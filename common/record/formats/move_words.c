#include "common/record/formats/move_words.h"

#include <string.h>

#include "common/rules/notation.h"

/* The length of the separator or comment at `at`, or 0. */
static size_t gap_length(const char *at)
{
    /* What word processors and Chinese keyboards make of spaces, commas, dashes and arrows. */
    static const char *const wide_gaps[] = {
        "\u00a0", "\u200b", "\u202f", "\u3000", "\u3001", "\uff0c", "\u2013", "\u2014",
        "\u2192", "\u201c", "\u201d", "\u2018", "\u2019", "\uff1a", "\uff1b", "\u3002"};
    if (*at == '#' || (at[0] == '/' && at[1] == '/'))
        return strcspn(at, "\n");
    if (*at == '{') {
        size_t length = strcspn(at + 1, "{}") + 1;
        return at[length] == '}' ? length + 1 : 0;
    }
    if (*at && strchr(" \t\n\v\f,;.:)-_/|>*!?\"'`[]", *at))
        return 1;
    for (size_t i = 0; (*at & 0x80) && i < COUNT_OF(wide_gaps); i++)
        if (begins_with(at, wide_gaps[i]))
            return strlen(wide_gaps[i]);
    return 0;
}

struct word word_from(const char *at)
{
    struct word word = {0};
    for (size_t gap; (gap = gap_length(at)) > 0; at += gap)
        word.starts_line |= *at == '\n';
    word.start = at;
    while (*at && !gap_length(at))
        at++;
    word.end = at;
    return word;
}

bool is_number(struct word word)
{
    return *word.start && word.start + strspn(word.start, "0123456789") == word.end;
}

const char *skip_cells(struct word word)
{
    struct cell cell;
    const char *at = word.start;
    while (cell_scan(&at, &cell))
        continue;
    return at;
}

struct word next_line(struct word word)
{
    do
        word = word_from(word.end);
    while (*word.start && !word.starts_line);
    return word;
}

int cell_count(struct word word)
{
    int count = 0;
    for (struct cell cell; cell_scan(&word.start, &cell);)
        count++;
    return word.start == word.end ? count : 0;
}

const char *after_leading_word(struct word word)
{
    /* Renju's openings are called D1 to D13 and I1 to I13. */
    bool is_label = cell_count(word) == 1 && begins_with(word.end, ": ");
    const char *at = is_label ? word.end : word.start;
    while (at < word.end && !is_digit(at[0]) && !is_digit(at[1]))
        at++;
    struct word first = word_from(at);
    int cells = 0;
    for (struct word next = first; is_cells(next) && !next.starts_line; next = word_from(next.end))
        cells += cell_count(next);
    bool is_word = at - word.start >= 3 && (at == word.end || !is_letter(at[-1]));
    return (is_label || is_word) && cells >= 2 ? first.start : NULL;
}
