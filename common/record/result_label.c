#include "common/record/result_label.h"

#include <string.h>

#include "common/base/number.h"
#include "common/record/scan.h"

struct outcome {
    enum result result;
    enum record_ending ending;
};

/* In each table a longer word comes before any that it begins with. */
struct word {
    const char *text;
    int meaning;
};

static const struct word SPELLINGS[] = {
    {"\u2013", '-'}, {"\u2014", '-'}, {"\u2212", '-'}, {"\u2010", '-'},
    {"\u2011", '-'}, {"\uff0d", '-'}, {"\uff1a", '-'}, {":", '-'},
    {"\uff0b", '+'}, {"\uff08", '('}, {"\uff0c", ','}, {"\u00a0", ' '},
    {"\u3000", ' '}, {"\t", ' '},     {"\n", ' '},     {0},
};

static const struct word WHOLE_RESULTS[] = {
    {"0", RESULT_DRAW},       {"drawn", RESULT_DRAW},
    {"draw", RESULT_DRAW},    {"jigo", RESULT_DRAW},
    {"tie", RESULT_DRAW},     {"=", RESULT_DRAW},
    {"1/2", RESULT_DRAW},     {"½", RESULT_DRAW},
    {"和棋", RESULT_DRAW},    {"和局", RESULT_DRAW},
    {"平局", RESULT_DRAW},    {"平手", RESULT_DRAW},
    {"和", RESULT_DRAW},      {"引き分け", RESULT_DRAW},
    {"満局", RESULT_DRAW},    {"무승부", RESULT_DRAW},
    {"ничья", RESULT_DRAW},   {"void", RESULT_VOID},
    {"?", RESULT_OPEN},       {"*", RESULT_OPEN},
    {"unknown", RESULT_OPEN}, {0},
};

static const struct word SIDES[] = {
    {"black", SIDE_O},
    {"white", SIDE_X},
    {"b", SIDE_O},
    {"w", SIDE_X},
    {"黑方", SIDE_O},
    {"白方", SIDE_X},
    {"黑棋", SIDE_O},
    {"白棋", SIDE_X},
    {"黑", SIDE_O},
    {"黒", SIDE_O},
    {"白", SIDE_X},
    {"先手", SIDE_O},
    {"后手", SIDE_X},
    {"後手", SIDE_X},
    {"흑", SIDE_O},
    {"백", SIDE_X},
    {0},
};

/* Whether the side that is named won. */
static const struct word VERBS[] = {
    {"wins", true},  {"win", true},   {"won", true},  {"loses", false},
    {"lost", false}, {"获胜", true},  {"胜利", true}, {"胜", true},
    {"勝ち", true},  {"勝", true},    {"승리", true}, {"승", true},
    {"负", false},   {"負け", false}, {"負", false},  {0},
};

static const struct word MANNERS[] = {
    {"resignation", RECORD_END_RESIGNATION},
    {"resigned", RECORD_END_RESIGNATION},
    {"resigns", RECORD_END_RESIGNATION},
    {"resign", RECORD_END_RESIGNATION},
    {"r", RECORD_END_RESIGNATION},
    {"timeout", RECORD_END_TIME},
    {"time", RECORD_END_TIME},
    {"t", RECORD_END_TIME},
    {"forfeit", RECORD_END_FORFEIT},
    {"forbidden", RECORD_END_FORFEIT},
    {"foul", RECORD_END_FORFEIT},
    {"f", RECORD_END_FORFEIT},
    {"中盘", RECORD_END_RESIGNATION},
    {"中盤", RECORD_END_RESIGNATION},
    {"中押し", RECORD_END_RESIGNATION},
    {"불계", RECORD_END_RESIGNATION},
    {"超时", RECORD_END_TIME},
    {"超時", RECORD_END_TIME},
    {"시간", RECORD_END_TIME},
    {"禁手", RECORD_END_FORFEIT},
    {0},
};

static const struct word RESIGNS[] = {{"resigned", 0}, {"resigns", 0}, {"认输", 0},
                                      {"認輸", 0},     {"投了", 0},    {0}};
static const struct word BY[] = {{"by", 0}, {"on", 0}, {0}};

/* Moves past the word and the blanks after it. A Latin word must be whole. */
static const struct word *scan_word(const char **cursor, const struct word *words)
{
    for (; words->text; words++) {
        const char *end = skip_prefix(*cursor, words->text);
        if (end && !(is_letter(end[-1]) && is_letter(*end))) {
            *cursor = skip_blanks(end);
            return words;
        }
    }
    return NULL;
}

/* A remark may follow a result, in brackets or after a comma. */
static bool is_over(const char *at)
{
    return !*at || *at == '(' || (*at == ',' && !is_digit(at[1])) || strcmp(at, ".") == 0;
}

/* In half points. */
static bool scan_points(const char **cursor, int64_t *halves)
{
    static const struct word half[] = {{"1/2", 0}, {"½", 0},  {"0.5", 0},
                                       {"0,5", 0}, {".5", 0}, {0}};
    int64_t points = 0;
    bool is_half = scan_word(cursor, half);
    if (!is_half && !number_scan(cursor, 2, &points))
        return false;
    if (begins_with(*cursor, ".0") && !is_digit((*cursor)[2]))
        *cursor += 2;
    *halves = is_half ? 1 : 2 * points;
    *cursor = skip_blanks(*cursor);
    return true;
}

/* Black's points and white's, out of one or two. "3-1" is a match's score, and "0-0" nobody's. */
static bool read_score(const char *at, struct outcome *outcome)
{
    int64_t black;
    int64_t white;
    if (!scan_points(&at, &black) || *at != '-')
        return false;
    at = skip_blanks(at + 1);
    if (!scan_points(&at, &white) || (black + white != 2 && black + white != 4))
        return false;
    const struct word *manner = scan_word(&at, MANNERS);
    outcome->result = black > white ? RESULT_O : black < white ? RESULT_X : RESULT_DRAW;
    outcome->ending = manner ? (enum record_ending)manner->meaning : RECORD_END_UNKNOWN;
    return is_over(at);
}

/* "B+R", "White wins on time", "black resigned" or "黑中盘胜". */
static bool read_sentence(const char *at, struct outcome *outcome)
{
    const struct word *named = scan_word(&at, SIDES);
    if (!named)
        return false;
    enum side side = (enum side)named->meaning;
    if (scan_word(&at, RESIGNS)) {
        *outcome = (struct outcome){result_win_for(side_other(side)), RECORD_END_RESIGNATION};
        return is_over(at);
    }
    bool is_sgf = *at == '+';
    at = skip_blanks(at + is_sgf);
    const struct word *manner = scan_word(&at, MANNERS);
    const struct word *verb = is_sgf ? NULL : scan_word(&at, VERBS);
    bool says_how = verb && scan_word(&at, BY);
    if (says_how)
        manner = scan_word(&at, MANNERS);
    outcome->result = result_win_for(verb && !verb->meaning ? side_other(side) : side);
    outcome->ending = manner ? (enum record_ending)manner->meaning : RECORD_END_UNKNOWN;
    return is_sgf || says_how || (verb && is_over(at));
}

static bool read_whole(const char *at, struct outcome *outcome)
{
    const struct word *whole = scan_word(&at, WHOLE_RESULTS);
    if (whole)
        *outcome = (struct outcome){(enum result)whole->meaning, RECORD_END_UNKNOWN};
    return whole && (is_over(at) || (whole->meaning == RESULT_DRAW && begins_with(at, "by ")));
}

bool result_label_read(const char *label, size_t length, struct record *record)
{
    char plain[128] = "";
    size_t used = 0;
    for (const char *at = label; at < label + length && used < sizeof plain - 1;) {
        const struct word *spelling = SPELLINGS;
        while (spelling->text && !begins_with(at, spelling->text))
            spelling++;
        plain[used++] = (char)(spelling->text ? spelling->meaning : *at);
        at += spelling->text ? strlen(spelling->text) : 1;
    }
    while (used > 0 && plain[used - 1] == ' ')
        plain[--used] = '\0';
    const char *start = skip_blanks(plain);
    struct outcome outcome;
    if (!read_whole(start, &outcome) && !read_score(start, &outcome) &&
        !read_sentence(start, &outcome))
        return false;
    record->result = outcome.result;
    record->ending = outcome.result == RESULT_DRAW ? RECORD_END_AGREEMENT : outcome.ending;
    return true;
}
