/*
 * Piskvork's format: a header, a line for each move, and then a trailer whose every part is
 * optional: two names, an error code, and Gomocup's league line such as "2,Caro".
 */
#include <string.h>

#include "common/base/number.h"
#include "common/platform/libc.h"
#include "common/record/formats/format.h"
#include "common/record/formats/number_lines.h"
#include "common/record/rule_label.h"

enum { LAST_ERROR_CODE = 2 };

/* The number that starts the league line, as in the Gomocup archives of 2023 and 2024. */
static const char WINNERS[] = {[RESULT_OPEN] = '0',
                               [RESULT_O] = '2',
                               [RESULT_X] = '1',
                               [RESULT_DRAW] = '0',
                               [RESULT_VOID] = '0'};

static bool is_header(struct text_line line)
{
    if (!begins_with(line.start, PSQ_MAGIC))
        return false;
    const char *at = skip_blanks(skip_letters(line.start));
    return is_digit(*at) || !*at;
}

static const char *find(const char *text)
{
    for (struct text_line line = line_from(text); *line.start; line = line_from(line.end))
        if (is_header(line))
            return line.start;
    return NULL;
}

/* A player's name may start like a header, but doesn't go on like one. */
static const char *next(const char *game)
{
    const char *at = find(skip_line(game));
    while (at && !memchr(at, ':', strcspn(at, "\n")))
        at = find(skip_line(at));
    return at;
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
static bool read_header(struct transcript *transcript, struct text_line line, bool *second_began)
{
    int64_t width;
    int64_t height;
    const char *size = skip_blanks(skip_letters(line.start));
    const char *at = size;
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

static void read_name(struct transcript *transcript, enum side side, struct text_line line)
{
    bool is_quoted = line_length(line) >= 2 && *line.start == '"' && line.end[-1] == '"';
    transcript_set_name(transcript, transcript->record->names[side], line.start + is_quoted,
                        line_length(line) - (is_quoted ? 2 : 0));
}

/* Readers disagree on what Gomocup's number means, so it counts only before our own spelling. */
static void read_league(struct transcript *transcript, struct text_line line)
{
    const char *league = after_number_and_comma(line.start);
    if (!league || !is_letter(*league))
        return;
    if (!rule_label_read(league, transcript)) {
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
static bool read_remainder(struct transcript *transcript, struct text_line line)
{
    read_league(transcript, line);
    for (; *line.start; line = line_from(line.end))
        if (is_move_line(line))
            return transcript_fail(transcript, line.start, "a move after the game's closing lines");
    return true;
}

/* Like "12" or "x,8,0": a lone number, or commas with hardly a letter. */
static bool is_damaged_move(struct text_line line)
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
static bool read_loose_trailer(struct transcript *transcript, struct text_line first)
{
    if (is_damaged_move(first))
        return refuse_line(transcript, first);
    struct text_line line = first;
    for (; *line.start && !is_code(line, LAST_ERROR_CODE); line = line_from(line.end))
        if (numbers_in(line).count >= 2)
            return refuse_line(transcript, first);
    if (line.start > first.start)
        transcript_ignore_rest(transcript, first.start);
    if (!*line.start)
        record_note(transcript->record,
                    "the closing line, such as -1, is missing; is the file cut short?");
    transcript->last_move_may_lose = *line.start != '\0';
    return read_remainder(transcript, line_from(line.end));
}

static bool read_trailer(struct transcript *transcript, struct text_line first, bool second_began)
{
    struct text_line second = line_from(first.end);
    struct text_line third = line_from(second.end);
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

static bool read_game(struct transcript *transcript, const char *start, const void *tables)
{
    (void)tables;
    struct text_line line = line_from(start);
    bool second_began = false;
    transcript->rows_from_top = transcript->last_move_may_lose = true;
    if (!read_header(transcript, line, &second_began))
        return false;
    line = line_from(line.end);
    return read_move_lines(transcript, &line, 1) && read_trailer(transcript, line, second_began);
}

const struct format PSQ_FORMAT = {.find = find, .next = next, .read = read_game};

/* The format has no escapes, so a name that would not read back as itself goes in quotes. */
static void write_name(struct text *out, const char *name)
{
    struct text_line line = line_from(name);
    bool is_plain = *name && *name != '"' && line_length(line) == strlen(name) &&
                    numbers_in(line).count < 2 && !after_number_and_comma(name) && !is_header(line);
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
