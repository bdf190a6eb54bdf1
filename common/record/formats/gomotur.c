/* Gomotur's .rec: two names, and then moves like Piskvork's, but counted from 0 and on 20x20. */
#include "common/record/formats/format.h"
#include "common/record/formats/number_lines.h"

enum { GOMOTUR_SIZE = 20 };

/* The first name, if the first move from here on has two lines before it. */
static const char *find(const char *text)
{
    const char *names[2] = {NULL, NULL};
    struct text_line line = line_from(text);
    for (; *line.start && !is_move_line(line); line = line_from(line.end)) {
        if (begins_with(line.start, PSQ_MAGIC) && is_digit(*skip_blanks(skip_letters(line.start))))
            return NULL;
        names[0] = names[1];
        names[1] = line.start;
    }
    return numbers_in(line).count == 3 ? names[0] : NULL;
}

static const char *next(const char *game)
{
    struct text_line line = line_from(line_from(line_from(game).end).end);
    while (is_move_line(line))
        line = line_from(line.end);
    return find(line.start);
}

static bool read_game(struct transcript *transcript, const char *start, const void *tables)
{
    (void)tables;
    struct text_line line = line_from(start);
    transcript->rows_from_top = transcript->last_move_may_lose = true;
    transcript->usual.width = transcript->usual.height = GOMOTUR_SIZE;
    for (enum side side = SIDE_O; side <= SIDE_X; side++, line = line_from(line.end))
        transcript_set_name(transcript, transcript->record->names[side], line.start,
                            line_length(line));
    if (!read_move_lines(transcript, &line, 0))
        return false;
    /* Piskvork adds its error code when it saves in this format. */
    if (is_code(line, 2) && (line.is_whole || *line.start == '-'))
        line = line_from(line.end);
    for (struct text_line rest = line; *rest.start; rest = line_from(rest.end))
        if (is_move_line(rest) || is_digit(*line.start))
            return refuse_line(transcript, line);
    if (*line.start)
        transcript_ignore_rest(transcript, line.start);
    return true;
}

const struct format GOMOTUR_FORMAT = {.find = find, .next = next, .read = read_game};
