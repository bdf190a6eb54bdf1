/*
 * Piskvork's format: a header, a line for each move, and then a trailer whose every part is
 * optional: two names, an error code, and Gomocup's league line such as "2,Caro".
 */
#include <string.h>

#include "common/base/number.h"
#include "common/platform/libc.h"
#include "common/record/formats.h"
#include "common/record/rule_label.h"

enum { LAST_ERROR_CODE = 2, FAR_OFF_BOARD = 99 };

/* The number that starts the league line, as in the Gomocup archives of 2023 and 2024. */
static const char WINNERS[] = {[RESULT_OPEN] = '0',
                               [RESULT_O] = '2',
                               [RESULT_X] = '1',
                               [RESULT_DRAW] = '0',
                               [RESULT_VOID] = '0'};

/* Without the space around it. Only the line past the end of the file is empty. */
struct line {
    const char *start;
    const char *end;
    bool is_whole; /* its newline is there */
};

static struct line line_from(const char *at)
{
    struct line line = {.start = skip_space(at)};
    line.end = line.start + strcspn(line.start, "\n");
    line.is_whole = *line.end == '\n';
    while (line.end > line.start && (line.end[-1] == ' ' || line.end[-1] == '\t'))
        line.end--;
    return line;
}

static size_t line_length(struct line line)
{
    return (size_t)(line.end - line.start);
}

static bool has_comma(struct line line)
{
    return memchr(line.start, ',', line_length(line)) != NULL;
}

static bool is_header(struct line line)
{
    if (!begins_with(line.start, PSQ_MAGIC))
        return false;
    const char *at = line.start;
    while (is_letter(*at))
        at++;
    at = skip_blanks(at);
    return is_digit(*at) || !*at;
}

const char *psq_find(const char *text)
{
    for (struct line line = line_from(text); *line.start; line = line_from(line.end))
        if (is_header(line))
            return line.start;
    return NULL;
}

/* A line of numbers. Other separators than commas count too, so that they can be refused. */
struct numbers {
    int count; /* 0 if the line holds anything else */
    int64_t values[3];
};

static struct numbers numbers_in(struct line line)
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

static bool is_code(struct line line, int64_t max)
{
    const char *at = line.start + (*line.start == '-');
    int64_t code;
    return number_scan(&at, max, &code) && at == line.end;
}

/* What follows "2,", or NULL if the line doesn't start so. */
static const char *after_number_and_comma(const char *at)
{
    int64_t number;
    at += *at == '-';
    if (!number_scan(&at, INT64_MAX, &number) || *skip_blanks(at) != ',')
        return NULL;
    return skip_blanks(skip_blanks(at) + 1);
}

/* "Piskvorky 15x15, 11:11, 0": the board, two levels, and which of the names moved first. */
static bool read_header(struct transcript *transcript, struct line line, bool *second_began)
{
    const char *at = line.start;
    int64_t width;
    int64_t height;
    while (is_letter(*at))
        at++;
    const char *size = at = skip_blanks(at);
    if (!line.is_whole)
        return transcript_fail(transcript, line.end, "the file is cut short in its first line");
    bool has_width = number_scan(&at, INT32_MAX, &width) && begins_with(skip_blanks(at), "x");
    if (has_width)
        at = skip_blanks(skip_blanks(at) + 1);
    if (!has_width || !number_scan(&at, INT32_MAX, &height))
        return transcript_fail(transcript, size, "expected a board size, such as 15x15");
    const char *last_comma = find_last(at, ',', (size_t)(line.end - at));
    *second_began =
        last_comma && skip_blanks(last_comma + 1) == line.end - 1 && line.end[-1] == '1';
    return transcript_set_size(transcript, size, width, height);
}

static bool refuse_line(const struct transcript *transcript, struct line line)
{
    return transcript_fail(transcript, line.start,
                           "%s\"%s\" is not a move, such as 8,8,0 (column, row, milliseconds)",
                           line.is_whole ? "" : "the file is cut short: ",
                           excerpt_of(line.start, line_length(line)).text);
}

/* Leaves *line at the first line that is not a move. */
static bool read_moves(struct transcript *transcript, struct line *line)
{
    int fields_before = 3;
    for (struct numbers numbers; (numbers = numbers_in(*line)).count >= 2;) {
        /* "8,1" may be all that is left of "8,12,0". */
        if (!has_comma(*line) || (!line->is_whole && numbers.count < fields_before))
            return refuse_line(transcript, *line);
        struct cell cell = cell_at((int)min64(numbers.values[0], FAR_OFF_BOARD) - 1,
                                   (int)min64(numbers.values[1], FAR_OFF_BOARD) - 1);
        if (!transcript_add(transcript, (struct written_move){cell, SIDE_NONE, line->start}))
            return false;
        fields_before = numbers.count;
        *line = line_from(line->end);
    }
    return true;
}

static void read_name(struct transcript *transcript, enum side side, struct line line)
{
    bool is_quoted = line_length(line) >= 2 && *line.start == '"' && line.end[-1] == '"';
    transcript_set_name(transcript, side, line.start + is_quoted,
                        line_length(line) - (is_quoted ? 2 : 0));
}

/* Readers disagree on what Gomocup's number means, so it counts only before our own spelling. */
static void read_league(struct transcript *transcript, struct line line)
{
    const char *league = after_number_and_comma(line.start);
    if (!league || !is_letter(*league))
        return;
    if (!rule_label_read(league, &transcript->stated)) {
        record_note(transcript->record, "\"%s\" is not a known rule, and is ignored",
                    excerpt_of(league, (size_t)(line.end - league)).text);
        return;
    }
    const char *ours = transcript->stated.rule->name;
    for (enum result result = RESULT_O; result <= RESULT_X; result++)
        if (*line.start == WINNERS[result] && strncmp(league, ours, strlen(ours)) == 0)
            transcript->record->result = result;
}

/* After the error code: perhaps a league, and then anything but more of this game. */
static bool read_remainder(struct transcript *transcript, struct line line)
{
    read_league(transcript, line);
    for (; *line.start; line = line_from(line.end)) {
        if (is_header(line)) {
            record_note(transcript->record, "only the first game is read; another is on line %d",
                        transcript_line(transcript, line.start));
            break;
        }
        if (numbers_in(line).count >= 2 && has_comma(line))
            return transcript_fail(transcript, line.start, "a move after the game's closing lines");
    }
    return true;
}

/* Like "12" or "x,8,0": a lone number, or commas with hardly a letter. */
static bool is_damaged_move(struct line line)
{
    int letters = 0;
    int commas = 0;
    for (const char *at = line.start; at < line.end; at++) {
        letters += is_letter(*at);
        commas += *at == ',';
    }
    return numbers_in(line).count == 1 || (commas >= 2 && letters <= 2);
}

/* Lines that are not two names and a code may be a damaged move, or hide more moves. */
static bool read_loose_trailer(struct transcript *transcript, struct line first)
{
    if (is_damaged_move(first))
        return refuse_line(transcript, first);
    struct line line = first;
    for (; *line.start && !is_header(line) && !is_code(line, LAST_ERROR_CODE);
         line = line_from(line.end))
        if (numbers_in(line).count >= 2)
            return refuse_line(transcript, first);
    if (line.start > first.start)
        record_note(transcript->record, "line %d: the text after the last move is ignored: \"%s\"",
                    transcript_line(transcript, first.start),
                    excerpt_of(first.start, line_length(first)).text);
    if (!*line.start)
        record_note(transcript->record,
                    "the closing line, such as -1, is missing; is the file cut short?");
    return read_remainder(transcript, is_header(line) ? line : line_from(line.end));
}

static bool read_trailer(struct transcript *transcript, struct line first, bool second_began)
{
    struct line second = line_from(first.end);
    struct line third = line_from(second.end);
    if (after_number_and_comma(first.start))
        return refuse_line(transcript, first);
    if (is_code(third, INT32_MAX) && numbers_in(second).count < 2) {
        read_name(transcript, second_began ? SIDE_X : SIDE_O, first);
        read_name(transcript, second_began ? SIDE_O : SIDE_X, second);
        return read_remainder(transcript, line_from(third.end));
    }
    /* A last "1" with no newline may be all that is left of "12,8,0". */
    if (is_code(first, LAST_ERROR_CODE) &&
        (first.is_whole || *first.start == '-' || *first.start == '0'))
        return read_remainder(transcript, second);
    return read_loose_trailer(transcript, first);
}

bool psq_read(struct transcript *transcript, const char *start)
{
    struct line line = line_from(start);
    bool second_began = false;
    transcript->rows_from_top = true;
    if (!read_header(transcript, line, &second_began))
        return false;
    line = line_from(line.end);
    return read_moves(transcript, &line) && read_trailer(transcript, line, second_began);
}

/* The format has no escapes, so a name that would not read back as itself goes in quotes. */
static void write_name(struct text *out, const char *name)
{
    struct line line = line_from(name);
    bool is_plain = *name && *name != '"' && line_length(line) == strlen(name) &&
                    numbers_in(line).count < 2 && !after_number_and_comma(name);
    text_add(out, is_plain ? "" : "\"");
    for (; *name; name++)
        text_add_bytes(out, *name == '\n' || *name == '\r' ? " " : name, 1);
    text_add(out, is_plain ? "\n" : "\"\n");
}

void psq_write(struct text *out, const struct record *record)
{
    const struct game *game = &record->game;
    text_addf(out, "Piskvorky %dx%d, 11:11, 0\n", game->board.width, game->board.height);
    for (int i = 0; i < game->move_count; i++)
        text_addf(out, "%d,%d,0\n", game_move(game, i).col + 1,
                  game->board.height - game_move(game, i).row);
    if (record->names[SIDE_O][0] || record->names[SIDE_X][0]) {
        write_name(out, record->names[SIDE_O]);
        write_name(out, record->names[SIDE_X]);
    }
    text_addf(out, "-1\n%c,", WINNERS[record->result]);
    rule_label_write(out, game->variant);
    text_add_char(out, '\n');
}
