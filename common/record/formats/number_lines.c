#include "common/record/formats/number_lines.h"

#include <string.h>

#include "common/base/number.h"

struct text_line line_from(const char *at)
{
    struct text_line line = {.start = skip_space(at)};
    line.end = line.start + strcspn(line.start, "\n");
    line.is_whole = *line.end == '\n';
    while (line.end > line.start && (line.end[-1] == ' ' || line.end[-1] == '\t'))
        line.end--;
    return line;
}

struct numbers numbers_in(struct text_line line)
{
    struct numbers numbers = {0};
    for (const char *at = line.start; at < line.end;) {
        bool is_time = numbers.count == 2;
        at += is_time && *at == '-';
        if (numbers.count == 3 || !number_scan(&at, INT64_MAX, &numbers.values[numbers.count++]))
            return (struct numbers){0};
        while (*at == ',' || *at == ';' || *at == ' ' || *at == '\t')
            at++;
    }
    return numbers;
}

bool is_code(struct text_line line, int64_t max)
{
    const char *at = line.start + (*line.start == '-');
    int64_t code;
    return number_scan(&at, max, &code) && at == line.end;
}

bool is_move_line(struct text_line line)
{
    return numbers_in(line).count >= 2 && memchr(line.start, ',', line_length(line));
}

struct cell cell_from_numbers(int64_t col, int64_t row)
{
    enum { FAR_OFF_BOARD = 99 };
    return cell_at((int)min64(col, FAR_OFF_BOARD), (int)min64(row, FAR_OFF_BOARD));
}

bool refuse_line(const struct transcript *transcript, struct text_line line)
{
    return transcript_fail(transcript, line.start,
                           "%s\"%s\" is not a move, such as 8,8,0 (column, row, milliseconds)",
                           line.is_whole ? "" : "the file is cut short: ",
                           excerpt_of(line.start, line_length(line)).text);
}

bool read_move_lines(struct transcript *transcript, struct text_line *line, int origin)
{
    int fields_before = 3;
    for (struct numbers numbers; (numbers = numbers_in(*line)).count >= 2;) {
        /* "8,1" may be all that is left of "8,12,0". */
        if (!is_move_line(*line) || (!line->is_whole && numbers.count < fields_before))
            return refuse_line(transcript, *line);
        struct cell cell =
            cell_from_numbers(numbers.values[0] - origin, numbers.values[1] - origin);
        if (!transcript_add_move(transcript, line->start, cell, SIDE_NONE))
            return false;
        fields_before = numbers.count;
        *line = line_from(line->end);
    }
    return true;
}
