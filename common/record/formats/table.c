#include <string.h>

#include "common/record/formats/format.h"

/*
 * The format whose first game starts soonest is the file's, since a name or a comment in one may
 * quote another. On a tie it is the earlier row. Lists of moves are what is left.
 */
static const struct format *const FORMATS[] = {
    &RENLIB_FORMAT,  &RENJUNET_FORMAT, &GOLEM_FORMAT,   &SGF_FORMAT,   &PSQ_FORMAT,
    &CONTEST_FORMAT, &PLAYOK_FORMAT,   &GOMOTUR_FORMAT, &YIXIN_FORMAT, &OFFSETS_FORMAT,
};

const struct format *format_of_bytes(const char *bytes, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        const char *magic = FORMATS[i]->magic;
        if (magic && length >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0)
            return FORMATS[i];
    }
    return NULL;
}

const struct format *format_of_text(const char *text, const char **start)
{
    const struct format *format = NULL;
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        const char *found = FORMATS[i]->find ? FORMATS[i]->find(text) : NULL;
        if (found && (!format || found < *start)) {
            format = FORMATS[i];
            *start = found;
        }
    }
    if (format)
        return format;
    *start = text;
    return MOVE_LINES_FORMAT.find(text) ? &MOVE_LINES_FORMAT : &MOVE_LIST_FORMAT;
}
