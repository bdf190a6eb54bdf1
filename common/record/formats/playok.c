/*
 * PlayOK's text: tags as in chess's PGN, and then "1. f6 k9 2. h11 white 3. -- j8 0-1". The two
 * columns are the two seats, which the tags and the result also go by. A colour is a choice in
 * swap2, and "--" fills a turn on which a seat placed nothing.
 */
#include <string.h>

#include "common/base/number.h"
#include "common/record/formats/format.h"
#include "common/record/result_label.h"
#include "common/rules/notation.h"

enum { GOMOKU_TYPE = 61, SWAP_STONES = 3, SWAP2_STONES = 5 };

struct moves {
    int count;
    struct cell cells[GAME_MAX_MOVES];
    const char *places[GAME_MAX_MOVES];
    int slot;      /* the seats fill them by turns */
    int chosen_at; /* how many stones were down at the choice; 0 if there was none */
    bool swapped;  /* the first seat has white */
};

static bool is_tag(const char *at)
{
    return at[0] == '[' && is_letter(at[1]) && *skip_blanks(skip_letters(at + 1)) == '"';
}

static const char *next_line(const char *at)
{
    return skip_space(skip_line(at));
}

/* Moves that were pasted without the tags are known by the choice among them. */
static bool has_bare_choice(const char *at)
{
    const char *end = at + strnlen(at, 80);
    const char *choice = find_before(at, end, " white");
    choice = choice ? choice : find_before(at, end, " black");
    const char *after = choice ? skip_space(choice + strlen(" white")) : "";
    return begins_with(at, "1.") && choice && is_digit(choice[-1]) &&
           (is_digit(*after) || begins_with(after, "--"));
}

static const char *find(const char *text)
{
    const char *at = skip_space(text);
    if (has_bare_choice(at))
        return at;
    while (*at && !is_tag(at))
        at = next_line(at);
    const char *second = *at ? strchr(at + 1, '[') : NULL;
    return begins_with(at, "[gametype") || (second && is_tag(second)) ? at : NULL;
}

static const char *next(const char *game)
{
    const char *at = game;
    while (is_tag(at))
        at = next_line(at);
    while (*at && !is_tag(at))
        at = next_line(at);
    return *at ? at : NULL;
}

static bool read_type(struct transcript *transcript, const char *place, const char *value)
{
    int64_t type;
    int64_t size;
    if (!number_scan(&value, INT32_MAX, &type) || type != GOMOKU_TYPE)
        return transcript_fail(transcript, place,
                               "this PlayOK record is of another game; gomoku is GameType %d",
                               GOMOKU_TYPE);
    /* The site's gomoku is won by exactly five. */
    transcript->usual.rule = rule_find("standard");
    value += *value == ',';
    return !number_scan(&value, INT32_MAX, &size) ||
           transcript_set_size(transcript, place, size, size);
}

static bool take_tag(struct transcript *transcript, const char *place, const char *value)
{
    struct record *record = transcript->record;
    const char *name = place + 1;
    char *into = begins_with(name, "black ")   ? record->names[SIDE_O]
                 : begins_with(name, "white ") ? record->names[SIDE_X]
                 : begins_with(name, "event ") ? record->occasion.event
                                               : NULL;
    if (strcmp(value, "?") == 0)
        return true;
    if (into)
        transcript_set_name(transcript, into, value, strlen(value));
    else if (begins_with(name, "date "))
        transcript_set_date(transcript, "Date", value);
    else if (begins_with(name, "result "))
        transcript_set_result(transcript, "Result", value);
    else if (begins_with(name, "site "))
        return transcript_add_property(transcript, place, "PC", value);
    else if (begins_with(name, "gametype "))
        return read_type(transcript, place, value);
    else if (begins_with(name, "game ") && begins_with(value, "pente"))
        return transcript_fail(transcript, place, "this is pente.org's PGN, which is not read");
    else if (begins_with(name, "fen ") || begins_with(name, "eco "))
        return transcript_fail(transcript, place, "this is the PGN of a game of chess");
    return true;
}

static bool read_tags(struct transcript *transcript, const char **cursor)
{
    for (const char *at; is_tag(at = *cursor);) {
        const char *end = strchr(at, '"') + 1;
        struct text value = {0};
        for (; *end && *end != '\n' && !(*end == '"' && *skip_blanks(end + 1) == ']'); end++) {
            end += end[0] == '\\' && (end[1] == '"' || end[1] == '\\');
            text_add_char(&value, *end);
        }
        bool is_taken = *end == '"' ? take_tag(transcript, at, text_string(&value))
                                    : transcript_fail(transcript, at, "this tag is never closed");
        text_free(&value);
        if (!is_taken)
            return false;
        *cursor = skip_space(skip_blanks(end + 1) + 1);
    }
    return true;
}

static bool refuse_word(const struct transcript *transcript, const char *word)
{
    size_t length = strcspn(word, " \t\n");
    bool is_chess = !transcript->usual.rule && length >= 3 && is_letter(word[1]) &&
                    (strchr("KQRBN", word[0]) || word[1] == 'x');
    if (is_chess || begins_with(word, "o-o"))
        return transcript_fail(transcript, word, "this is the PGN of a game of chess");
    return transcript_fail(transcript, word, "\"%s\" is not a move, such as h8",
                           excerpt_of(word, length).text);
}

/* Moves past a move's number, a stone, a choice or a filler. False at anything else. */
static bool scan_slot(const char **cursor, struct moves *moves, bool *is_one_missing)
{
    const char *at = *cursor;
    int64_t number;
    struct cell cell;
    bool is_first_seat = moves->slot % 2 == 0;
    if (number_scan(&at, GAME_MAX_MOVES, &number)) {
        if (number == 0 || *at++ != '.' || is_digit(*at))
            return false;
        bool is_in_opening = moves->chosen_at && moves->count <= SWAP2_STONES + 1;
        *is_one_missing = !is_in_opening && moves->slot != 2 * (number - 1);
        moves->slot = 2 * ((int)number - 1) - 1;
    } else if (begins_with(at, "black") || begins_with(at, "white")) {
        if (moves->count == 0 || moves->count > SWAP2_STONES)
            return false;
        moves->chosen_at = moves->count;
        moves->swapped = is_first_seat == begins_with(at, "white");
        at += strlen("white");
    } else if (begins_with(at, "--") && moves->count <= SWAP2_STONES) {
        at += strlen("--");
    } else if (moves->count < GAME_MAX_MOVES && cell_scan(&at, &cell)) {
        moves->swapped = is_first_seat != (moves->count % 2 == 0);
        moves->places[moves->count] = *cursor;
        moves->cells[moves->count++] = cell;
    } else {
        return false;
    }
    moves->slot++;
    *cursor = skip_space(at);
    return true;
}

static bool read_closing(struct transcript *transcript, const char *at)
{
    struct record *record = transcript->record;
    enum result tagged = record->result;
    size_t length = strcspn(at, " \t\n");
    if (!*at) {
        if (transcript->usual.rule)
            record_note(record,
                        "the closing result, such as 1-0, is missing; is the file cut short?");
        return true;
    }
    /* "*" is for a result that isn't known, and leaves the tag's. */
    if (*at != '*' && (length < strlen("1-0") || !result_label_read(at, length, record)))
        return refuse_word(transcript, at);
    if (tagged != RESULT_OPEN && tagged != record->result) {
        record_note(record, "two different results are stated, and both are ignored");
        record->result = RESULT_OPEN;
        record->ending = RECORD_END_UNKNOWN;
    }
    if (*skip_space(at + length))
        transcript_ignore_rest(transcript, skip_space(at + length));
    return true;
}

static void swap_sides(struct record *record)
{
    char first[RECORD_NAME_SIZE];
    memcpy(first, record->names[SIDE_O], sizeof first);
    memcpy(record->names[SIDE_O], record->names[SIDE_X], sizeof first);
    memcpy(record->names[SIDE_X], first, sizeof first);
    if (result_winner(record->result) != SIDE_NONE)
        record->result = result_win_for(side_other(result_winner(record->result)));
    record_note(record, "the first player, whom PlayOK calls Black, had white after the swap");
}

static bool add_moves(struct transcript *transcript, const struct moves *moves)
{
    bool is_swap2 = moves->chosen_at == SWAP_STONES || moves->chosen_at == SWAP2_STONES;
    if (is_swap2)
        transcript->opening = opening_find("swap2");
    for (int i = 0; i < moves->count; i++) {
        /* The second seat chooses after three stones, and the first after five. */
        enum choice choice = i + 1 < moves->chosen_at                   ? CHOICE_MORE
                             : moves->swapped == (i + 1 == SWAP_STONES) ? CHOICE_O
                                                                        : CHOICE_X;
        bool has_choice = is_swap2 && (i + 1 == SWAP_STONES || i + 1 == moves->chosen_at);
        if (!transcript_add_move(transcript, moves->places[i], moves->cells[i], SIDE_NONE) ||
            (has_choice &&
             !transcript_add_act(transcript, moves->places[i],
                                 (struct act){ACT_CHOICE, .choice = (uint8_t)choice}, SIDE_NONE)))
            return false;
    }
    return true;
}

static bool read_game(struct transcript *transcript, const char *at, const void *tables)
{
    (void)tables;
    struct moves moves = {0};
    if (!read_tags(transcript, &at))
        return false;
    for (bool is_one_missing = false; *at;) {
        const char *word = at;
        if (*at == '{' && strchr(at, '}'))
            at = skip_space(strchr(at, '}') + 1);
        else if (!scan_slot(&at, &moves, &is_one_missing))
            break;
        if (is_one_missing)
            return transcript_fail(transcript, word,
                                   "this number doesn't fit after %d moves; is one missing?",
                                   moves.count);
    }
    if (!read_closing(transcript, at))
        return false;
    if (moves.swapped)
        swap_sides(transcript->record);
    return add_moves(transcript, &moves);
}

const struct format PLAYOK_FORMAT = {.find = find, .next = next, .read = read_game};
