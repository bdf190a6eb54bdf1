#include "common/record/formats/link.h"

#include <string.h>

#include "common/record/formats/move_words.h"
#include "common/rules/notation.h"

#define SPACE " \t\n\v\f"

enum { LONGEST_WITH_LINK = 8192 }; /* of the text around it */

static bool is_link(const char *word)
{
    return begins_with(word, "www.") || find_before(word, word + strcspn(word, SPACE), "://");
}

const char *link_find(const char *text)
{
    const char *first = skip_space(text);
    const char *link = NULL;
    if (strnlen(first, LONGEST_WITH_LINK) == LONGEST_WITH_LINK)
        return NULL;
    for (const char *at = first; *at; at = skip_space(at + strcspn(at, SPACE))) {
        if (is_link(at))
            link = link ? link : at;
        else if (*at != '#' && *at != '/' && is_cells(word_from(at)))
            return NULL;
    }
    bool is_one_word = !*skip_space(first + strcspn(first, SPACE));
    return !link && is_one_word && strpbrk(first, "/#?=") ? first : link;
}

const char *link_next(const char *text)
{
    const char *first = skip_space(text);
    const char *second = skip_space(skip_line(first));
    return is_link(first) && is_link(second) ? second : NULL;
}

static const char *skip_separator(const char *at)
{
    while (begins_with(at, "%20") || begins_with(at, "%2c") || (*at && strchr("_,-+.", *at)))
        at += *at == '%' ? strlen("%20") : 1;
    return at;
}

/* How many cells there are up to the end of this part of the link; 0 if it has anything else. */
static int count_cells(const char **cursor)
{
    int count = 0;
    for (struct cell cell; cell_scan(cursor, &cell); *cursor = skip_separator(*cursor))
        count++;
    bool is_extension = count > 0 && (*cursor)[-1] == '.' && !is_digit(*skip_letters(*cursor));
    return is_extension || strchr("/#?&>)\"" SPACE, **cursor) ? count : 0;
}

bool link_read(struct transcript *transcript, const char *link)
{
    const char *best = NULL;
    int most = 1;
    for (const char *at = link; (at = strpbrk(at, "/#?&=+:_" SPACE)) && !strchr(SPACE, *at);) {
        const char *start = ++at;
        /* A word may lead the moves, but what ends in a digit is a mistyped one. */
        int count = at[-1] == '_' && (at - link < 2 || !is_letter(at[-2])) ? 0 : count_cells(&at);
        if (count > most) {
            best = start;
            most = count;
        }
    }
    if (!best)
        return transcript_fail(transcript, link,
                               "this link holds no moves; download the game, and open that file");
    for (const char *at = best; most-- > 0; at = skip_separator(at)) {
        const char *place = at;
        struct cell cell;
        cell_scan(&at, &cell);
        if (!transcript_add_move(transcript, place, cell, SIDE_NONE))
            return false;
    }
    return true;
}
