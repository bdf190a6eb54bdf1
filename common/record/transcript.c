#include "common/record/transcript.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/base/utf8.h"
#include "common/record/formats/format.h"
#include "common/record/result_label.h"

void transcript_free(struct transcript *transcript)
{
    free(transcript->entries);
    text_free(&transcript->words);
}

int transcript_line(const struct transcript *transcript, const char *place)
{
    int line = transcript->first_line;
    for (const char *at = transcript->text; at < place; at++)
        line += *at == '\n';
    return line;
}

static int column_of(const struct transcript *transcript, const char *place)
{
    int column = 0;
    for (; place > transcript->text && place[-1] != '\n'; place--)
        column += !utf8_is_continuation(place[-1]);
    return column + (place == transcript->text ? transcript->first_column : 1);
}

bool transcript_fail(const struct transcript *transcript, const char *place, const char *format,
                     ...)
{
    struct problem cause;
    va_list arguments;
    va_start(arguments, format);
    problem_vset(&cause, format, arguments);
    va_end(arguments);
    if (transcript->is_binary)
        return problem_set(transcript->problem, "byte %td: %s", place - transcript->text,
                           cause.text);
    return problem_set(transcript->problem, "line %d, column %d: %s",
                       transcript_line(transcript, place), column_of(transcript, place),
                       cause.text);
}

void record_note(struct record *record, const char *format, ...)
{
    if (record->note_count == RECORD_MAX_NOTES)
        return;
    struct problem *note = &record->notes[record->note_count];
    va_list arguments;
    va_start(arguments, format);
    problem_vset(note, format, arguments);
    va_end(arguments);
    const struct problem *first_alike = record->notes;
    while (strcmp(first_alike->text, note->text) != 0)
        first_alike++;
    record->note_count += first_alike == note;
}

void transcript_ignore_rest(struct transcript *transcript, const char *place)
{
    record_note(transcript->record, "line %d: the text after the last move is ignored: \"%s\"",
                transcript_line(transcript, place), excerpt_of(place, strcspn(place, "\n")).text);
}

bool transcript_add(struct transcript *transcript, struct entry entry)
{
    bool is_content = entry.kind != ENTRY_OPEN && entry.kind != ENTRY_CLOSE;
    transcript->content_count += is_content;
    transcript->depth += (entry.kind == ENTRY_OPEN) - (entry.kind == ENTRY_CLOSE);
    if (transcript->depth >= RECORD_MAX_DEPTH)
        return transcript_fail(transcript, entry.place,
                               "variations are nested more than %d deep, which is the limit",
                               RECORD_MAX_DEPTH);
    if (transcript->content_count > RECORD_MAX_ENTRIES ||
        transcript->count - transcript->content_count > 2 * RECORD_MAX_ENTRIES)
        return transcript_fail(
            transcript, entry.place,
            "more than %d moves, set-up stones and comments, the limit for a game",
            RECORD_MAX_ENTRIES);
    if (transcript->count == transcript->capacity) {
        transcript->capacity = transcript->capacity ? 2 * transcript->capacity : 128;
        transcript->entries =
            xrealloc(transcript->entries, (size_t)transcript->capacity * sizeof entry);
    }
    if (!transcript_is_on_main_line(transcript)) {
        transcript->has_variations |= is_content;
    } else if (entry.kind != ENTRY_CLOSE) {
        transcript->main_count++;
        transcript->move_count += entry_is(&entry, ACT_STONE);
    }
    transcript->entries[transcript->count++] = entry;
    return true;
}

bool transcript_add_act(struct transcript *transcript, const char *place, struct act act,
                        enum side side)
{
    return transcript_add(transcript,
                          (struct entry){ENTRY_ACT, (uint8_t)side, .act = act, .place = place});
}

bool transcript_add_move(struct transcript *transcript, const char *place, struct cell cell,
                         enum side side)
{
    return transcript_add_act(transcript, place, (struct act){ACT_STONE, .cell = cell}, side);
}

bool transcript_add_text(struct transcript *transcript, const char *place, enum entry_kind kind,
                         const char *text)
{
    if (!*skip_space(text))
        return true;
    uint32_t start = (uint32_t)transcript->words.length;
    text_add_safe_lines(&transcript->words, text);
    text_add_char(&transcript->words, '\0');
    return transcript_add(transcript,
                          (struct entry){(uint8_t)kind, .words = start, .place = place});
}

bool transcript_add_property(struct transcript *transcript, const char *place, const char *name,
                             const char *value)
{
    struct text markup = {0};
    sgf_write_property(&markup, name, skip_space(value));
    bool is_added = transcript_add_text(transcript, place, ENTRY_MARKUP, text_string(&markup));
    text_free(&markup);
    return is_added;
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

void transcript_set_name(struct transcript *transcript, char into[RECORD_NAME_SIZE],
                         const char *name, size_t length)
{
    struct text safe = {0};
    for (const char *end = name + length; name < end && safe.length < RECORD_NAME_SIZE;) {
        const char *newline = memchr(name, '\n', (size_t)(end - name));
        text_add_safe(&safe, name, (size_t)((newline ? newline : end) - name));
        text_add(&safe, newline ? " " : "");
        name = newline ? newline + 1 : end;
    }
    if (safe.length >= RECORD_NAME_SIZE)
        record_note(transcript->record, "a name was cut to %d bytes", RECORD_NAME_SIZE - 1);
    copy_safely(into, RECORD_NAME_SIZE, text_string(&safe));
    if (!*skip_blanks(into))
        into[0] = '\0';
    text_free(&safe);
}

/* The next part of a date, after "-", ".", "/" or a sign such as Chinese has for "year". */
static bool scan_date_part(const char **cursor, int64_t max, int64_t *value)
{
    const char *at = *cursor;
    while (*at == '-' || *at == '.' || *at == '/' || (*at & 0x80))
        at++;
    if (!number_scan(&at, max, value) || *value == 0)
        return false;
    *cursor = at;
    return true;
}

/* Only with the year first: 01/02/2024 is two different days. */
void transcript_set_date(struct transcript *transcript, const char *what, const char *text)
{
    struct record *record = transcript->record;
    const char *start = skip_space(text);
    const char *at = start;
    int64_t year = 0;
    int64_t month = 0;
    int64_t day = 0;
    number_scan(&at, INT32_MAX, &year);
    if (at - start == 8 && year / 100 % 100 <= 12 && year % 100 <= 31) {
        day = year % 100;
        month = year / 100 % 100;
        year /= 10000;
    } else if (at - start != 4) {
        if (*start && *start != '?')
            record_note(record, "%s[%s] is left out, as it is not a date like 2025-03-01", what,
                        excerpt_of(text, strlen(text)).text);
        return;
    } else if (scan_date_part(&at, 12, &month)) {
        scan_date_part(&at, 31, &day);
    }
    snprintf(record->date, sizeof record->date, "%04u-%02u-%02u", (unsigned)year % 10000,
             (unsigned)month % 100, (unsigned)day % 100);
    if (!month || !day)
        record->date[strlen(month ? "YYYY-MM" : "YYYY")] = '\0';
}

void transcript_set_result(struct transcript *transcript, const char *what, const char *text)
{
    if (*skip_space(text) && !result_label_read(text, strlen(text), transcript->record))
        record_note(transcript->record, "%s[%s] is not a known result, and is ignored", what,
                    excerpt_of(text, strlen(text)).text);
}
