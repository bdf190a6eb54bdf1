/* Gomocup's openings, one to a line: each stone's steps right and down from the centre. */
#include <string.h>

#include "common/base/number.h"
#include "common/record/formats/format.h"
#include "common/record/formats/number_lines.h"
#include "common/record/replay.h"

static bool scan_offset(const char **cursor, int8_t *offset)
{
    bool is_negative = **cursor == '-';
    int64_t steps = 0;
    *cursor += is_negative;
    bool is_number = number_scan(cursor, BOARD_MAX / 2, &steps);
    *offset = (int8_t)(is_negative ? -steps : steps);
    *cursor = skip_blanks(*cursor);
    return is_number;
}

static bool scan_pair(const char **cursor, struct cell *offset)
{
    const char *at = *cursor;
    if (!scan_offset(&at, &offset->col) || *at != ',')
        return false;
    at = skip_blanks(at + 1);
    if (!scan_offset(&at, &offset->row))
        return false;
    *cursor = skip_blanks(at + (*at == ','));
    return true;
}

/* The first line from here on that starts with a pair. */
static const char *find_pairs(const char *at)
{
    struct cell offset;
    for (struct text_line line = line_from(at); *line.start; line = line_from(line.end))
        if (scan_pair(&(const char *){line.start}, &offset))
            return line.start;
    return NULL;
}

/* Pairs that are never negative and don't start at the centre could be any program's cells. */
static const char *find(const char *text)
{
    const char *start = find_pairs(text);
    const char *at = start;
    int count = 0;
    for (struct cell offset; at && scan_pair(&at, &offset);)
        count++;
    if (!at || count < 2 || (*at && *at != '\n'))
        return NULL;
    return begins_with(start, "0,0") || *start == '-' || strstr(start, ",-") || strstr(start, ", -")
               ? start
               : NULL;
}

static const char *next(const char *game)
{
    return find_pairs(skip_line(game));
}

static bool read_opening(struct transcript *transcript, const char *start, const void *tables)
{
    (void)tables;
    const char *at = start;
    int needed = 0;
    for (struct cell offset; scan_pair(&at, &offset);) {
        needed = (int)max64(needed, offset.col < 0 ? -2 * offset.col : 2 * offset.col + 1);
        needed = (int)max64(needed, offset.row < 0 ? -2 * offset.row : 2 * offset.row + 1);
    }
    if (*at && *at != '\n')
        return transcript_fail(transcript, at,
                               "\"%s\" is not an offset from the centre, such as 1,-1",
                               excerpt_of(at, strcspn(at, "\n")).text);
    if (*skip_space(at))
        transcript_ignore_rest(transcript, skip_space(at));

    struct record_hints board = transcript->hints;
    if (!board.width && board.rule)
        board = (struct record_hints){.width = board.rule->width, .height = board.rule->height};
    else if (!board.width)
        board.width = board.height = usual_size_for(needed);
    transcript->usual.width = board.width;
    transcript->usual.height = board.height;
    transcript->rows_from_top = true;
    record_note(transcript->record, "read as Gomocup's offsets from the centre of %dx%d%s",
                board.width, board.height, transcript->hints.width ? "" : " (--size sets another)");
    const char *place = at = start;
    for (struct cell offset; scan_pair(&at, &offset); place = at)
        if (!transcript_add_move(
                transcript, place,
                cell_at(board.width / 2 + offset.col, board.height / 2 + offset.row), SIDE_NONE))
            return false;
    return true;
}

const struct format OFFSETS_FORMAT = {.find = find, .next = next, .read = read_opening};
