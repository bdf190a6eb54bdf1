/*
 * The text of China's computer games contests, where C5 is renju and C6 is Connect6:
 * {[C5][first team][second team][result][date and place][event];B(H,8);W(H,9)}
 */
#include <string.h>

#include "common/base/number.h"
#include "common/record/formats/format.h"

enum field { FIELD_GAME, FIELD_BLACK, FIELD_WHITE, FIELD_RESULT, FIELD_DATE, FIELD_EVENT };

static const char *find(const char *text)
{
    for (const char *at = text; (at = strchr(at, '{')); at++)
        if (begins_with(skip_space(at + 1), "[c5]") || begins_with(skip_space(at + 1), "[c6]"))
            return at;
    return NULL;
}

static const char *next(const char *game)
{
    return find(game + 1);
}

static void take_field(struct transcript *transcript, int field, const struct text *value)
{
    struct record *record = transcript->record;
    const char *text = text_string(value);
    if (field == FIELD_GAME && text[1] == '6')
        transcript->stated.rule = rule_find("connect6");
    else if (field == FIELD_GAME)
        transcript->usual.rule = rule_find("renju");
    else if (field == FIELD_BLACK || field == FIELD_WHITE)
        transcript_set_name(transcript, record->names[field - FIELD_BLACK], text, value->length);
    else if (field == FIELD_RESULT)
        transcript_set_result(transcript, "", text);
    else if (field == FIELD_DATE)
        transcript_set_date(transcript, "", text);
    else if (field == FIELD_EVENT)
        transcript_set_name(transcript, record->occasion.event, text, value->length);
}

static const char *read_header(struct transcript *transcript, const char *at)
{
    for (int field = FIELD_GAME; *at == '[' && strchr(at, ']'); field++) {
        struct text value = {0};
        text_add_bytes(&value, at + 1, strcspn(at + 1, "]"));
        take_field(transcript, field, &value);
        at = skip_space(at + value.length + strlen("[]"));
        at = *at == ';' ? skip_space(at + 1) : at;
        text_free(&value);
    }
    return at;
}

/* "B(H,8)" */
static bool scan_move(const char **cursor, enum side *side, struct cell *cell)
{
    const char *at = *cursor;
    int64_t row;
    if (!begins_with(at, "b(") && !begins_with(at, "w("))
        return false;
    *side = begins_with(at, "b") ? SIDE_O : SIDE_X;
    at = skip_blanks(at + strlen("b("));
    if (!is_letter(*at) || *skip_blanks(at + 1) != ',')
        return false;
    int col = (*at | 0x20) - 'a';
    at = skip_blanks(skip_blanks(at + 1) + 1);
    if (!number_scan(&at, 99, &row) || *skip_blanks(at) != ')')
        return false;
    *cell = cell_at(col, (int)row - 1);
    *cursor = skip_blanks(at) + 1;
    return true;
}

static bool read_game(struct transcript *transcript, const char *start, const void *tables)
{
    (void)tables;
    const char *at = read_header(transcript, skip_space(start + 1));
    while (*(at += strspn(at, "; \t\n")) != '}') {
        const char *place = at;
        enum side side;
        struct cell cell;
        if (begins_with(at, "mark[") && strchr(at, ']'))
            at = strchr(at, ']') + 1;
        else if (!*at)
            return transcript_fail(transcript, at,
                                   "the game is cut short: it ends before the closing \"}\"");
        else if (!scan_move(&at, &side, &cell))
            return transcript_fail(transcript, at, "\"%s\" is not a contest's move, such as B(H,8)",
                                   excerpt_of(at, strcspn(at, ";\n")).text);
        else if (!transcript_add_move(transcript, place, cell, side))
            return false;
    }
    return true;
}

const struct format CONTEST_FORMAT = {.find = find, .next = next, .read = read_game};
