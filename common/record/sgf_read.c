/* What SGF's properties mean to us. Those that are not in PROPERTIES are skipped. */
#include <stdio.h>
#include <string.h>

#include "common/base/number.h"
#include "common/record/formats.h"
#include "common/record/rule_label.h"
#include "common/record/sgf_syntax.h"

enum { GM_GO = 1, GM_GOMOKU = 4, GM_OF_ZJRENJU = 5, LARGEST_WITH_TT_PASS = 19 };

struct reader {
    struct transcript *transcript;
    int64_t game_type; /* 0 until GM is seen */
    const char *pass;  /* the first one */
    int set_up_count[2];
    struct written_move set_up[2][BOARD_MAX_CELLS / 2];
};

static struct excerpt value_of(const struct sgf_property *property)
{
    return excerpt_of(property->value, strlen(property->value));
}

/* B, AB and PB are black's; W, AW and PW are white's. */
static enum side side_of(const struct sgf_property *property)
{
    return strchr(property->name, 'B') ? SIDE_O : SIDE_X;
}

static bool is_blank(const char *value)
{
    return !*skip_space(value);
}

/* Capitals would be points 27 to 52, which no board of ours has, so they are taken as retyped. */
static bool scan_point(const char **cursor, struct cell *cell)
{
    const char *at = skip_space(*cursor);
    if (!is_letter(at[0]) || !is_letter(at[1]))
        return false;
    *cell = cell_at((at[0] | 0x20) - 'a', (at[1] | 0x20) - 'a');
    *cursor = skip_space(at + 2);
    return true;
}

static bool refuse_point(const struct reader *reader, const struct sgf_property *property)
{
    return transcript_fail(reader->transcript, property->place,
                           "%s[%s] is not a point; SGF writes one as two letters, such as [hh]",
                           property->name, value_of(property).text);
}

static bool is_pass(const struct transcript *transcript, const char *value)
{
    struct record_hints size = transcript->stated.width ? transcript->stated : transcript->hints;
    return is_blank(value) ||
           (begins_with(value, "tt") && is_blank(value + 2) && size.width <= LARGEST_WITH_TT_PASS &&
            size.height <= LARGEST_WITH_TT_PASS);
}

static bool refuse_pass(const struct reader *reader)
{
    return transcript_fail(
        reader->transcript, reader->pass, "a pass, which these rules don't have%s",
        reader->game_type == GM_GOMOKU ? "" : "; with no GM[4], this is probably a game of Go");
}

static bool read_move(struct reader *reader, const struct sgf_property *property)
{
    if (is_pass(reader->transcript, property->value)) {
        reader->pass = reader->pass ? reader->pass : property->place;
        return true;
    }
    if (reader->pass)
        return refuse_pass(reader);
    struct written_move move = {.side = side_of(property), .place = property->place};
    const char *at = property->value;
    if (!scan_point(&at, &move.cell) || *at)
        return refuse_point(reader, property);
    return transcript_add(reader->transcript, move);
}

static bool refuse_editing(struct reader *reader, const struct sgf_property *property)
{
    return transcript_fail(reader->transcript, property->place,
                           "%s edits the board, so this is not the record of a game",
                           property->name);
}

/* A point, or a rectangle of them such as [aa:bc]. */
static bool read_set_up(struct reader *reader, const struct sgf_property *property)
{
    if (is_blank(property->value))
        return true;
    if (reader->transcript->move_count > 0)
        return refuse_editing(reader, property);
    const char *at = property->value;
    struct cell first;
    if (!scan_point(&at, &first))
        return refuse_point(reader, property);
    struct cell last = first;
    const char *corner = at + 1;
    if (*at == ':' && scan_point(&corner, &last))
        at = corner;
    if (*at || last.col < first.col || last.row < first.row)
        return refuse_point(reader, property);

    enum side side = side_of(property);
    for (struct cell cell = first; cell.row <= last.row; cell.row++) {
        for (cell.col = first.col; cell.col <= last.col; cell.col++) {
            if (reader->set_up_count[side] == (int)COUNT_OF(reader->set_up[side]))
                return transcript_fail(reader->transcript, property->place,
                                       "more stones are set up than any game has");
            reader->set_up[side][reader->set_up_count[side]++] =
                (struct written_move){cell, side, property->place};
        }
    }
    return true;
}

/* A game is its moves, so stones that are set up become the first of them, taking turns. */
static bool play_set_up_first(struct reader *reader)
{
    struct transcript *transcript = reader->transcript;
    int black = reader->set_up_count[SIDE_O];
    int white = reader->set_up_count[SIDE_X];
    if (black + white == 0)
        return true;
    const char *place = reader->set_up[black ? SIDE_O : SIDE_X][0].place;
    if ((black != white && black != white + 1) ||
        black + white + transcript->move_count > BOARD_MAX_CELLS)
        return transcript_fail(transcript, place,
                               "%d black and %d white stones are set up, which taking turns "
                               "cannot lead to",
                               black, white);
    memmove(transcript->moves + black + white, transcript->moves,
            (size_t)transcript->move_count * sizeof transcript->moves[0]);
    for (int i = 0; i < black + white; i++)
        transcript->moves[i] = reader->set_up[i % 2][i / 2];
    transcript->move_count += black + white;
    record_note(transcript->record, "the stones that were set up are read as moves 1 to %d",
                black + white);
    return true;
}

static bool read_game_type(struct reader *reader, const struct sgf_property *property)
{
    const char *at = skip_space(property->value);
    int64_t type = 0;
    if (!*at)
        return true;
    if (!number_scan(&at, INT32_MAX, &type) || !is_blank(at) ||
        (type != GM_GOMOKU && type != GM_GO && type != GM_OF_ZJRENJU))
        return transcript_fail(reader->transcript, property->place,
                               "GM[%s] is another game; gomoku and renju are GM[4]",
                               value_of(property).text);
    reader->game_type = type;
    return true;
}

static bool read_size(struct reader *reader, const struct sgf_property *property)
{
    const char *at = skip_space(property->value);
    int64_t width = 0;
    bool is_size = number_scan(&at, INT32_MAX, &width);
    int64_t height = width;
    at = skip_space(at);
    if (is_size && (*at == ':' || begins_with(at, "x"))) {
        at = skip_space(at + 1);
        is_size = number_scan(&at, INT32_MAX, &height);
    }
    if (!is_size || !is_blank(at))
        return transcript_fail(reader->transcript, property->place,
                               "SZ[%s] is not a board size, such as SZ[15] or SZ[7:6]",
                               value_of(property).text);
    return transcript_set_size(reader->transcript, property->place, width, height);
}

static bool read_rule(struct reader *reader, const struct sgf_property *property)
{
    struct transcript *transcript = reader->transcript;
    if (!is_blank(property->value) && !rule_label_read(property->value, &transcript->stated))
        record_note(transcript->record, "RU[%s] is not a known rule, and is ignored",
                    value_of(property).text);
    return true;
}

static bool read_name(struct reader *reader, const struct sgf_property *property)
{
    transcript_set_name(reader->transcript, side_of(property), property->value,
                        strlen(property->value));
    return true;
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
static bool read_date(struct reader *reader, const struct sgf_property *property)
{
    struct record *record = reader->transcript->record;
    const char *start = skip_space(property->value);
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
        if (*start)
            record_note(record, "DT[%s] is left out, as it is not a date like 2025-03-01",
                        value_of(property).text);
        return true;
    } else if (scan_date_part(&at, 12, &month)) {
        scan_date_part(&at, 31, &day);
    }
    snprintf(record->date, sizeof record->date, "%04u-%02u-%02u", (unsigned)year % 10000,
             (unsigned)month % 100, (unsigned)day % 100);
    if (!month || !day)
        record->date[strlen(month ? "YYYY-MM" : "YYYY")] = '\0';
    return true;
}

static bool read_result(struct reader *reader, const struct sgf_property *property)
{
    static const struct {
        const char *prefix;
        enum result result;
        enum record_ending ending;
    } spellings[] = {
        {"b+r", RESULT_O, RECORD_END_RESIGNATION}, {"w+r", RESULT_X, RECORD_END_RESIGNATION},
        {"b+t", RESULT_O, RECORD_END_TIME},        {"w+t", RESULT_X, RECORD_END_TIME},
        {"b+f", RESULT_O, RECORD_END_FORFEIT},     {"w+f", RESULT_X, RECORD_END_FORFEIT},
        {"b+", RESULT_O, RECORD_END_UNKNOWN},      {"w+", RESULT_X, RECORD_END_UNKNOWN},
        {"1-0", RESULT_O, RECORD_END_UNKNOWN},     {"0-1", RESULT_X, RECORD_END_UNKNOWN},
        {"0", RESULT_DRAW, RECORD_END_AGREEMENT},  {"draw", RESULT_DRAW, RECORD_END_AGREEMENT},
        {"void", RESULT_VOID, RECORD_END_UNKNOWN}, {"?", RESULT_OPEN, RECORD_END_UNKNOWN},
    };
    struct record *record = reader->transcript->record;
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (begins_with(skip_space(property->value), spellings[i].prefix)) {
            record->result = spellings[i].result;
            record->ending = spellings[i].ending;
            return true;
        }
    }
    if (!is_blank(property->value))
        record_note(record, "RE[%s] is not a known result, and is ignored",
                    value_of(property).text);
    return true;
}

static const struct {
    const char *name;
    bool (*read)(struct reader *reader, const struct sgf_property *property);
} PROPERTIES[] = {
    {"B", read_move},       {"W", read_move},       {"AB", read_set_up}, {"AW", read_set_up},
    {"AE", refuse_editing}, {"GM", read_game_type}, {"SZ", read_size},   {"RU", read_rule},
    {"PB", read_name},      {"PW", read_name},      {"DT", read_date},   {"RE", read_result},
};

static bool visit(void *context, const struct sgf_property *property)
{
    for (size_t i = 0; i < COUNT_OF(PROPERTIES); i++)
        if (strcmp(property->name, PROPERTIES[i].name) == 0)
            return PROPERTIES[i].read(context, property);
    return true;
}

bool sgf_read(struct transcript *transcript, const char *start)
{
    struct reader reader = {.transcript = transcript};
    transcript->rows_from_top = true;
    if (!sgf_walk(transcript, start, visit, &reader) || !play_set_up_first(&reader))
        return false;
    transcript->is_foreign = reader.game_type != GM_GOMOKU;
    if (!transcript->is_foreign) {
        if (reader.pass)
            record_note(transcript->record, "the passes after the last move are left out");
        return true;
    }
    if (reader.pass)
        return refuse_pass(&reader);
    if (transcript->move_count == 0)
        return transcript_fail(transcript, start, "this SGF has neither GM[4] nor any move");
    record_note(transcript->record,
                "the file doesn't say GM[4] (gomoku and renju), but its moves are a legal game");
    return true;
}
