/*
 * Move lists as people type them: "h8 i9", "h8i9", "1. h8 2. i9" or "1. h8 i9 2. j10". Text may
 * come before and after the moves, but never between them, where it could be a mistyped move.
 */
#include <string.h>

#include "common/base/number.h"
#include "common/base/utf8.h"
#include "common/record/formats/format.h"
#include "common/record/formats/link.h"
#include "common/record/formats/move_words.h"
#include "common/record/result_label.h"
#include "common/record/rule_label.h"
#include "common/rules/notation.h"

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
        const char *place = at;
        struct cell cell;
        cell_scan(&at, &cell);
        if (!transcript_add_move(transcript, place, cell, side))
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

/* A score may have any text after it. A lone "0" or "?" is too little to go by. */
static bool read_result(struct record *record, const char *at)
{
    size_t line = strcspn(at, "\n");
    size_t score = strcspn(at, " \t\n\"]");
    return (line > 2 && result_label_read(at, line, record)) ||
           (score > 2 && is_digit(*at) && result_label_read(at, score, record));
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
    if (!read_result(transcript->record, first.start))
        transcript_ignore_rest(transcript, first.start);
    return true;
}

/* On a 3x3 board the cells are also called 1 to 9, and where stones fall a column is enough. */
static bool read_character(struct record_hints hints, char character, struct cell *cell)
{
    const char word[] = {character, '\0'};
    if (hints.rule && rule_has_gravity(hints.rule))
        return column_parse(word, cell);
    struct board board = {.width = (uint8_t)hints.width, .height = (uint8_t)hints.height};
    if (!hints.width && hints.rule)
        board = (struct board){.width = hints.rule->width, .height = hints.rule->height};
    return cell_parse(word, &board, cell);
}

/* "5 1 9", "4453" or "1. d d 2. e". With a NULL transcript, it only says whether the text is so. */
static bool read_characters(struct transcript *transcript, struct record_hints hints,
                            struct word word)
{
    bool may_run_on = hints.rule && rule_has_gravity(hints.rule);
    bool is_numbered = may_run_on && begins_with(word.start, "1.");
    bool has_digits = false;
    bool has_letters = false;
    for (; *word.start; word = word_from(word.end)) {
        if (is_numbered && is_number(word) && *word.end == '.')
            continue;
        /* On a wide board, "10" is one column. */
        if (word.end - word.start > 1 && (!may_run_on || (hints.width > 9 && is_number(word))))
            return false;
        for (const char *at = word.start; at < word.end; at++) {
            struct cell cell;
            has_digits |= is_digit(*at);
            has_letters |= is_letter(*at);
            if (!read_character(hints, *at, &cell) || (has_digits && has_letters) ||
                (transcript && !transcript_add_move(transcript, at, cell, SIDE_NONE)))
                return false;
        }
    }
    return true;
}

static bool skip_leading_word(struct transcript *transcript, struct word *word)
{
    const char *moves = after_leading_word(*word);
    if (!moves)
        return false;
    if (!rule_label_read(word->start, transcript))
        record_note(
            transcript->record, "the word before the first move is ignored: \"%s\"",
            excerpt_of(word->start, (size_t)((moves < word->end ? moves : word->end) - word->start))
                .text);
    *word = word_from(moves);
    return true;
}

/* Moves *word past a title, and past a label such as "Moves:", to the first move. */
static bool skip_leading_text(struct transcript *transcript, struct word *word)
{
    struct word first = *word;
    struct excerpt title = excerpt_of(first.start, strcspn(first.start, "\n"));
    for (; !belongs_to_move(*word); *word = next_line(*word)) {
        if (!*word->start)
            return transcript_fail(transcript, first.start,
                                   "\"%s\" is not SGF, Piskvork's format, another known format or "
                                   "a list of moves like h8 i9%s",
                                   title.text,
                                   first.start[strspn(first.start, "1234567 \n")]
                                       ? ""
                                       : " (--rule connect4 reads columns)");
        bool is_label = *word->end == ':' && is_letter(word->end[-1]) && !is_mistyped_move(*word);
        if (is_label && belongs_to_move(word_from(word->end))) {
            *word = word_from(word->end);
            break;
        }
        if (skip_leading_word(transcript, word))
            break;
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

/* How the stones are grouped into words and lines, which may show Connect6's one, two, two. */
struct grouping {
    bool words_are_no_turns;
    bool lines_are_no_turns;
    int long_lines; /* that could be games of their own */
    bool is_string; /* this line starts with cells that run together */
    int line_start; /* the count of moves there */
};

static void group_word(struct grouping *grouping, struct word word, int move_count)
{
    bool starts_turn = move_count == 0 || move_count % 2 == 1;
    bool is_last = !is_cells(word_from(word.end));
    bool is_turn = cell_count(word) == (move_count ? 2 : 1) || (is_last && cell_count(word) == 1);
    grouping->words_are_no_turns |= !starts_turn || !is_turn;
    if (word.starts_line)
        grouping->line_start = move_count;
    int before = move_count - grouping->line_start;
    grouping->long_lines +=
        before ? before < 3 && before + cell_count(word) >= 3 && !grouping->is_string
               : cell_count(word) > 1;
    grouping->is_string = before ? grouping->is_string : cell_count(word) > 1;
    grouping->lines_are_no_turns |= (move_count > 0 && word.starts_line != starts_turn) ||
                                    cell_count(word) > (move_count % 2 == 1 ? 2 : 1);
}

static void judge_grouping(struct transcript *transcript, struct grouping grouping,
                           struct numbering numbering)
{
    bool is_connect6 = (!grouping.words_are_no_turns && transcript->move_count >= 3) ||
                       (!grouping.lines_are_no_turns && transcript->move_count >= 5) ||
                       (numbering.ruled_out[0] && numbering.ruled_out[1]);
    if (is_connect6 && !transcript->hints.rule && !transcript->hints.k &&
        !transcript->stated.rule) {
        transcript->stated.rule = rule_find("connect6");
        record_note(
            transcript->record,
            "the stones come two to a turn, so this is read as connect6 (--rule sets another)");
    }
    if (grouping.long_lines > 1 && !numbering.has_begun && !is_connect6)
        record_note(transcript->record, "the lines of moves were joined into one game");
}

static bool read_list(struct transcript *transcript, const char *start, const void *tables)
{
    (void)tables;
    const char *link = link_find(start);
    if (link)
        return link_read(transcript, link);
    struct word word = word_from(start);
    if (!*word.start)
        return problem_set(transcript->problem, "the file holds no moves");
    if (read_characters(NULL, transcript->hints, word))
        return read_characters(transcript, transcript->hints, word);
    if (is_cells(word))
        skip_leading_word(transcript, &word);
    if (!skip_leading_text(transcript, &word))
        return false;

    struct numbering numbering = {0};
    struct grouping grouping = {0};
    enum side side = SIDE_NONE; /* a named side holds to the end of its line */
    for (; belongs_to_move(word); word = word_from(word.end)) {
        if (word.starts_line || !is_cells(word))
            side = side_named(word);
        if (is_cells(word))
            group_word(&grouping, word, transcript->move_count);
        if (is_cells(word) && !read_cells(transcript, word, side))
            return false;
        if (is_number(word) && !numbering_takes(&numbering, word, transcript->move_count))
            return transcript_fail(transcript, word.start,
                                   "the number %s doesn't fit after %d moves; is one missing?",
                                   excerpt_of(word.start, (size_t)(word.end - word.start)).text,
                                   transcript->move_count);
    }
    judge_grouping(transcript, grouping, numbering);
    return !*word.start || read_trailing_text(transcript, word, numbering);
}

/* Another game begins on the line where the numbers start again from 1, or with a link. */
static const char *next_list(const char *game)
{
    if (link_next(game))
        return link_next(game);
    bool has_moves = false;
    for (struct word word = word_from(game); *word.start; word = next_line(word)) {
        if (!is_number(word) || !belongs_to_move(word))
            continue;
        if (word.end - word.start == 1 && *word.start == '0')
            return NULL;
        if (has_moves && word.end - word.start == 1 && *word.start == '1')
            return word.start;
        has_moves = true;
    }
    return NULL;
}

const struct format MOVE_LIST_FORMAT = {.next = next_list, .read = read_list};

void move_list_write(struct text *out, const struct record *record)
{
    for (int i = 0; i < record->game.move_count; i++) {
        text_add(out, i ? " " : "");
        text_add(out, cell_name(game_move(&record->game, i)).text);
    }
    text_add_char(out, '\n');
}
