/*
 * Move lists as people type them: "h8 i9", "h8i9", "1. h8 2. i9" or "1. h8 i9 2. j10". Text may
 * come before and after the moves, but never between them, where it could be a mistyped move.
 */
#include <string.h>

#include "common/base/number.h"
#include "common/base/utf8.h"
#include "common/record/formats.h"
#include "common/rules/notation.h"

struct word {
    const char *start; /* at the NUL, past the last word */
    const char *end;
    bool starts_line;
};

/* The length of the separator or comment at `at`, or 0. */
static size_t gap_length(const char *at)
{
    /* What word processors and Chinese keyboards make of spaces, commas, dashes and arrows. */
    static const char *const wide_gaps[] = {"\u00a0", "\u200b", "\u202f", "\u3000", "\u3001",
                                            "\uff0c", "\u2013", "\u2014", "\u2192", "\u201c",
                                            "\u201d", "\u2018", "\u2019"};
    if (*at == '#' || (at[0] == '/' && at[1] == '/'))
        return strcspn(at, "\n");
    if (*at == '{') {
        size_t length = strcspn(at + 1, "{}") + 1;
        return at[length] == '}' ? length + 1 : 0;
    }
    if (*at && strchr(" \t\n\v\f,;.:)-/|>*!?\"'`[]", *at))
        return 1;
    for (size_t i = 0; (*at & 0x80) && i < COUNT_OF(wide_gaps); i++)
        if (begins_with(at, wide_gaps[i]))
            return strlen(wide_gaps[i]);
    return 0;
}

static struct word word_from(const char *at)
{
    struct word word = {0};
    for (size_t gap; (gap = gap_length(at)) > 0; at += gap)
        word.starts_line |= *at == '\n';
    word.start = at;
    while (*at && !gap_length(at))
        at++;
    word.end = at;
    return word;
}

static bool is_number(struct word word)
{
    return *word.start && word.start + strspn(word.start, "0123456789") == word.end;
}

/* Past the cells that the word starts with. */
static const char *skip_cells(struct word word)
{
    struct cell cell;
    const char *at = word.start;
    while (cell_scan(&at, &cell))
        continue;
    return at;
}

static bool is_cells(struct word word)
{
    return *word.start && skip_cells(word) == word.end;
}

/* The side that "Black:" or the "B" of "B h8" names, or SIDE_NONE. */
static enum side side_named(struct word word)
{
    static const char *const names[] = {"o", "x", "b", "w", "black", "white"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (word.start + strlen(names[i]) == word.end && begins_with(word.start, names[i]))
            return i % 2 ? SIDE_X : SIDE_O;
    return SIDE_NONE;
}

/* A cell, or the number or side in front of one. */
static bool belongs_to_move(struct word word)
{
    if (is_number(word))
        word = word_from(word.end);
    if (side_named(word) == SIDE_NONE)
        return is_cells(word);
    word = word_from(word.end);
    return is_cells(word) && !word.starts_line;
}

static struct word next_line(struct word word)
{
    do
        word = word_from(word.end);
    while (*word.start && !word.starts_line);
    return word;
}

/* Of the words from here to the end of the line, numbers aside. */
struct tally {
    int cells;
    int others;
    bool ends_in_cell;
};

static struct tally tally_line(struct word word)
{
    struct tally tally = {0};
    for (const char *end = next_line(word).start; word.start < end; word = word_from(word.end)) {
        tally.ends_in_cell = is_cells(word);
        tally.cells += is_cells(word);
        tally.others += !is_cells(word) && !is_number(word);
    }
    return tally;
}

static bool is_mostly_moves(struct word word)
{
    struct tally tally = tally_line(word);
    return tally.cells > 0 && tally.cells >= tally.others;
}

/* Like "j1O", "jj10", "10j" or "h8i9j". */
static bool is_mistyped_move(struct word word)
{
    size_t length = (size_t)(word.end - word.start);
    size_t letters = 0;
    size_t digits = 0;
    for (size_t i = 0; i < length; i++) {
        letters += !is_digit(word.start[i]) && !utf8_is_continuation(word.start[i]);
        digits += is_digit(word.start[i]);
    }
    return skip_cells(word) > word.start || (letters > 0 && digits > 0 && letters + digits <= 4);
}

static bool refuse_word(const struct transcript *transcript, struct word word)
{
    const char *rest = skip_cells(word);
    bool is_cut = !*word_from(word.end).start && word.end - rest == 1 && is_letter(*rest);
    return transcript_fail(transcript, rest, "\"%s\" is not a move, such as h8%s",
                           excerpt_of(rest, (size_t)(word.end - rest)).text,
                           is_cut ? "; is the file cut short?" : "");
}

static bool read_cells(struct transcript *transcript, struct word word, enum side side)
{
    for (const char *at = word.start; at < word.end;) {
        struct written_move move = {.side = side, .place = at};
        cell_scan(&at, &move.cell);
        if (!transcript_add(transcript, move))
            return false;
    }
    return true;
}

/* Numbers may count moves, pairs, or Connect6's turns. If none of these fits, a move is lost. */
struct numbering {
    bool has_begun;
    bool from_zero;
    bool ruled_out[3];
};

static bool numbering_takes(struct numbering *numbering, struct word word, int move_count)
{
    int64_t number;
    if (!number_scan(&word.start, INT32_MAX, &number))
        return false;
    numbering->from_zero |= number == 0 && !numbering->has_begun;
    numbering->has_begun = true;
    int64_t before = numbering->from_zero ? number : number - 1;
    const int64_t moves_before[] = {before, 2 * before, before ? 2 * before - 1 : 0};
    bool fits = false;
    for (size_t i = 0; i < COUNT_OF(moves_before); i++) {
        numbering->ruled_out[i] |= moves_before[i] != move_count;
        fits |= !numbering->ruled_out[i];
    }
    return fits;
}

static void read_result(struct record *record, const char *at)
{
    if (begins_with(at, "1-0") || begins_with(at, "1:0"))
        record->result = RESULT_O;
    if (begins_with(at, "0-1") || begins_with(at, "0:1"))
        record->result = RESULT_X;
    if (begins_with(at, "1/2-1/2")) {
        record->result = RESULT_DRAW;
        record->ending = RECORD_END_AGREEMENT;
    }
}

/* Everything from `first` on must be text that could not be taken for more moves. */
static bool read_trailing_text(struct transcript *transcript, struct word first,
                               struct numbering numbering)
{
    struct word second = word_from(first.end);
    if (numbering.has_begun && is_number(first) &&
        numbering_takes(&numbering, first, transcript->move_count)) {
        if (!*second.start)
            return transcript_fail(transcript, first.start,
                                   "the file is cut short: this number has no move");
        first = second;
    }
    bool is_alone =
        first.end - first.start == 1 && is_letter(*first.start) &&
        (next_line(first).start == word_from(first.end).start || is_number(word_from(first.end)));
    if (is_alone || is_mistyped_move(first))
        return refuse_word(transcript, first);
    for (struct word word = first; *word.start; word = next_line(word))
        if (belongs_to_move(word) || is_mostly_moves(word))
            return refuse_word(transcript, first);
    read_result(transcript->record, first.start);
    if (transcript->record->result == RESULT_OPEN)
        record_note(transcript->record, "line %d: the text after the last move is ignored: \"%s\"",
                    transcript_line(transcript, first.start),
                    excerpt_of(first.start, strcspn(first.start, "\n")).text);
    return true;
}

/* On a 3x3 board the cells are also called 1 to 9. False, with nothing added, if they aren't. */
static bool read_keypad(struct transcript *transcript, struct word first)
{
    struct record_hints hints = transcript->hints;
    int size = hints.rule ? hints.rule->width : 0;
    struct board board = {.width = (uint8_t)(hints.width ? hints.width : size),
                          .height = (uint8_t)(hints.height ? hints.height : size)};
    for (struct word word = first; *word.start; word = word_from(word.end)) {
        struct written_move move = {.side = SIDE_NONE, .place = word.start};
        if (word.end - word.start != 1 ||
            !cell_parse((char[]){*word.start, 0}, &board, &move.cell) ||
            !transcript_add(transcript, move)) {
            transcript->move_count = 0;
            return false;
        }
    }
    return true;
}

/* Moves *word past a title, and past a label such as "Moves:", to the first move. */
static bool skip_leading_text(struct transcript *transcript, struct word *word)
{
    struct word first = *word;
    struct excerpt title = excerpt_of(first.start, strcspn(first.start, "\n"));
    for (; !belongs_to_move(*word); *word = next_line(*word)) {
        if (!*word->start)
            return transcript_fail(
                transcript, first.start,
                "\"%s\" is not SGF, Piskvork's format or a list of moves like h8 i9", title.text);
        bool is_label = *word->end == ':' && is_letter(word->end[-1]) && !is_mistyped_move(*word);
        if (is_label && belongs_to_move(word_from(word->end))) {
            *word = word_from(word->end);
            break;
        }
        struct word head = is_number(*word) ? word_from(word->end) : *word;
        struct tally tally = tally_line(*word);
        if (is_mostly_moves(*word) || tally.ends_in_cell ||
            (tally.others == 1 && is_mistyped_move(head)) ||
            skip_cells(head) >= head.start + strlen("h8i9"))
            return refuse_word(transcript, head);
    }
    if (word->start >= next_line(first).start)
        record_note(transcript->record, "the text before the first move is ignored: \"%s\"",
                    title.text);
    return true;
}

bool move_list_read(struct transcript *transcript)
{
    struct word word = word_from(transcript->text);
    if (!*word.start)
        return problem_set(transcript->problem, "the file holds no moves");
    if (read_keypad(transcript, word))
        return true;
    if (!skip_leading_text(transcript, &word))
        return false;

    struct numbering numbering = {0};
    enum side side = SIDE_NONE; /* a named side holds to the end of its line */
    for (; belongs_to_move(word); word = word_from(word.end)) {
        if (word.starts_line || !is_cells(word))
            side = side_named(word);
        if (is_cells(word) && !read_cells(transcript, word, side))
            return false;
        if (is_number(word) && !numbering_takes(&numbering, word, transcript->move_count))
            return transcript_fail(transcript, word.start,
                                   "the number %s doesn't fit after %d moves; is one missing?",
                                   excerpt_of(word.start, (size_t)(word.end - word.start)).text,
                                   transcript->move_count);
    }
    return !*word.start || read_trailing_text(transcript, word, numbering);
}

void move_list_write(struct text *out, const struct record *record)
{
    for (int i = 0; i < record->game.move_count; i++) {
        text_add(out, i ? " " : "");
        text_add(out, cell_name(game_move(&record->game, i)).text);
    }
    text_add_char(out, '\n');
}
