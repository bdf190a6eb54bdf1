/* Yixin's .sav: the height, the width and a count, and then each move's row and column from 0. */
#include <inttypes.h>

#include "common/record/formats/format.h"
#include "common/record/formats/number_lines.h"

enum { HEIGHT, WIDTH, COUNT, HEADER_LINES, SMALLEST_SIDE = 5 };

static bool read_header(struct text_line *line, int64_t header[HEADER_LINES])
{
    for (int i = 0; i < HEADER_LINES; i++, *line = line_from(line->end)) {
        struct numbers numbers = numbers_in(*line);
        header[i] = numbers.values[0];
        if (numbers.count != 1 || (i != COUNT && header[i] < SMALLEST_SIDE))
            return false;
    }
    return header[COUNT] ? numbers_in(*line).count == 2 : !*line->start;
}

static const char *find(const char *text)
{
    struct text_line line = line_from(text);
    while (*line.start && numbers_in(line).count == 0)
        line = line_from(line.end);
    const char *start = line.start;
    int64_t header[HEADER_LINES];
    return read_header(&line, header) ? start : NULL;
}

static bool read_game(struct transcript *transcript, const char *start, const void *tables)
{
    (void)tables;
    struct text_line line = line_from(start);
    int64_t header[HEADER_LINES];
    transcript->rows_from_top = true;
    if (!read_header(&line, header) ||
        !transcript_set_size(transcript, start, header[WIDTH], header[HEIGHT]))
        return false;
    for (struct numbers move; (move = numbers_in(line)).count == 2; line = line_from(line.end))
        if (!transcript_add_move(transcript, line.start,
                                 cell_from_numbers(move.values[1], move.values[0]), SIDE_NONE))
            return false;
    if (transcript->move_count != header[COUNT])
        return transcript_fail(transcript, line.start,
                               "this Yixin file announces %" PRId64 " moves, but has %d here",
                               header[COUNT], transcript->move_count);
    if (*line.start)
        transcript_ignore_rest(transcript, line.start);
    return true;
}

const struct format YIXIN_FORMAT = {.find = find, .read = read_game};
