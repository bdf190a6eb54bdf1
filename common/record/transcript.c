#include "common/record/transcript.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/base/utf8.h"

int transcript_line(const struct transcript *transcript, const char *place)
{
    int line = 1;
    for (const char *at = transcript->text; at < place; at++)
        line += *at == '\n';
    return line;
}

static int column_of(const struct transcript *transcript, const char *place)
{
    int column = 1;
    for (; place > transcript->text && place[-1] != '\n'; place--)
        column += !utf8_is_continuation(place[-1]);
    return column;
}

bool transcript_fail(const struct transcript *transcript, const char *place, const char *format,
                     ...)
{
    struct text cause = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&cause, format, arguments);
    va_end(arguments);
    problem_set(transcript->problem, "line %d, column %d: %s", transcript_line(transcript, place),
                column_of(transcript, place), text_string(&cause));
    text_free(&cause);
    return false;
}

void record_note(struct record *record, const char *format, ...)
{
    if (record->note_count == RECORD_MAX_NOTES)
        return;
    struct text note = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&note, format, arguments);
    va_end(arguments);
    problem_set(&record->notes[record->note_count++], "%s", text_string(&note));
    text_free(&note);
}

bool transcript_add(struct transcript *transcript, struct written_move move)
{
    if (transcript->move_count == BOARD_MAX_CELLS)
        return transcript_fail(transcript, move.place,
                               "more than %d moves, which is all that the largest board holds",
                               BOARD_MAX_CELLS);
    transcript->moves[transcript->move_count++] = move;
    return true;
}

bool transcript_set_size(struct transcript *transcript, const char *place, int64_t width,
                         int64_t height)
{
    struct record_hints *stated = &transcript->stated;
    if (width < BOARD_MIN || width > BOARD_MAX || height < BOARD_MIN || height > BOARD_MAX)
        return transcript_fail(transcript, place,
                               "the board is %" PRId64 "x%" PRId64 "; a side must be %d to %d",
                               width, height, BOARD_MIN, BOARD_MAX);
    if (stated->width && (stated->width != width || stated->height != height))
        return transcript_fail(transcript, place, "the board was already given as %dx%d",
                               stated->width, stated->height);
    stated->width = (int)width;
    stated->height = (int)height;
    return true;
}

void transcript_set_name(struct transcript *transcript, enum side side, const char *name,
                         size_t length)
{
    struct text safe = {0};
    for (const char *end = name + length; name < end && safe.length < RECORD_NAME_SIZE;) {
        const char *newline = memchr(name, '\n', (size_t)(end - name));
        text_add_safe(&safe, name, (size_t)((newline ? newline : end) - name));
        text_add(&safe, newline ? " " : "");
        name = newline ? newline + 1 : end;
    }
    size_t kept = safe.length;
    if (kept >= RECORD_NAME_SIZE) {
        record_note(transcript->record, "a name was cut to %d bytes", RECORD_NAME_SIZE - 1);
        for (kept = RECORD_NAME_SIZE - 1; !!utf8_is_continuation(safe.bytes[kept]);)
            kept--;
    }
    snprintf(transcript->record->names[side], kept + 1, "%s", text_string(&safe));
    if (!*skip_blanks(transcript->record->names[side]))
        transcript->record->names[side][0] = '\0';
    text_free(&safe);
}
