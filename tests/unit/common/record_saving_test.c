/* Whole games: written and read back, saved in other ways, and cut at every byte. */
#include <ctype.h>
#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "common/record/record.h"
#include "common/rules/notation.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/positions.h"

SUITE(record_saving);

static struct record must_read(const struct text *file, struct record_hints hints, const char *what)
{
    struct record record;
    struct problem problem;
    if (!record_read(text_string(file), file->length, hints, &record, &problem))
        fail("%s: %s in\n%s", what, problem.text, text_string(file));
    return record;
}

static bool begins_game(const struct game *part, const struct game *whole)
{
    return part->move_count <= whole->move_count && game_leads_to(part, whole);
}

static bool is_same_game(const struct game *a, const struct game *b)
{
    return a->variant.rule == b->variant.rule && a->variant.k == b->variant.k &&
           a->variant.width == b->variant.width && a->variant.height == b->variant.height &&
           a->result == b->result && a->move_count == b->move_count && begins_game(a, b);
}

static bool has_same_names(const struct record *a, const struct record *b)
{
    return strcmp(a->names[SIDE_O], b->names[SIDE_O]) == 0 &&
           strcmp(a->names[SIDE_X], b->names[SIDE_X]) == 0;
}

static void make_awkward_name(char name[RECORD_NAME_SIZE], struct random *random)
{
    static const char *const pieces[] = {
        "]",
        "\\",
        "[",
        ":",
        "\"",
        "(;B[aa]",
        ")",
        "8",
        ",",
        "-1",
        "0",
        "a b",
        " c",
        "d ",
        "#",
        "CA[gb2312]",
        "Piskvorky 9x9",
        "\u00eb",
        "\u8868",
        "\U0001f469\u200d\U0001f3a8",
    };
    int count = random_below(random, 10) ? random_below(random, 4) : RECORD_NAME_SIZE;
    for (char *end = name; count > 0; count--) {
        const char *piece = pieces[random_below(random, COUNT_OF(pieces))];
        if (end + strlen(piece) < name + RECORD_NAME_SIZE)
            end = stpcpy(end, piece);
    }
}

static struct record random_record(struct random *random)
{
    static const enum record_ending ways_to_win[] = {RECORD_END_RESIGNATION, RECORD_END_TIME,
                                                     RECORD_END_FORFEIT, RECORD_END_UNKNOWN};
    struct variant variant = {0};
    do {
        variant.rule = &RULES[random_below(random, RULE_COUNT)];
        variant.width = (uint8_t)random_below(random, BOARD_MAX + 1);
        variant.height = (uint8_t)random_below(random, BOARD_MAX + 1);
        variant.k = variant.rule->k_is_free ? (uint8_t)random_below(random, 12) : variant.rule->k;
    } while (!variant_is_valid(variant));

    struct record record = {.date = "2025-03-01"};
    game_start(&record.game, variant);
    play_randomly(&record.game, 1 + random_below(random, 150), random);
    make_awkward_name(record.names[SIDE_O], random);
    make_awkward_name(record.names[SIDE_X], random);
    record.result = (enum result)random_below(random, RESULT_VOID + 1);
    if (record.game.result != RESULT_OPEN) {
        record.result = record.game.result;
        record.ending = RECORD_END_BOARD;
    } else if (record.result == RESULT_DRAW) {
        record.ending = RECORD_END_AGREEMENT;
    } else if (result_winner(record.result) != SIDE_NONE) {
        record.ending = ways_to_win[random_below(random, COUNT_OF(ways_to_win))];
    }
    return record;
}

/* A move list says nothing about its rule or board. */
static struct record_hints hints_for(const struct record *record, enum record_format format)
{
    struct variant variant = record->game.variant;
    if (format != RECORD_MOVES)
        return (struct record_hints){0};
    return (struct record_hints){variant.rule, variant.width, variant.height, .k = variant.k};
}

Test(record_saving, what_is_written_reads_back)
{
    struct random random = {3};
    struct text file = {0};
    for (int round = 0; round < 1500; round++) {
        enum record_format format = (enum record_format)(round % 3);
        struct record record = random_record(&random);
        text_clear(&file);
        record_write(&file, &record, format);
        struct record read = must_read(&file, hints_for(&record, format), "as written");
        bool is_kept = is_same_game(&read.game, &record.game) && read.note_count == 0;
        if (format != RECORD_MOVES)
            is_kept &= has_same_names(&read, &record) &&
                       result_winner(read.result) == result_winner(record.result);
        if (format == RECORD_SGF)
            is_kept &= strcmp(read.date, record.date) == 0 && read.result == record.result &&
                       read.ending == record.ending;
        CHECK(is_kept, "%s", file.bytes);
    }
    text_free(&file);
}

static const struct saving {
    const char *name;
    const char *before;
    const char *newline;
    const char *after; /* in place of the last line's end */
    const char *charset;
    int (*change_case)(int);
} SAVINGS[] = {
    {"CRLF", "", "\r\n", "\r\n", "UTF-8", NULL},
    {"CR", "", "\r", "\r", "UTF-8", NULL},
    {"byte-order mark", "\ufeff", "\n", "\n", "UTF-8", NULL},
    {"UTF-16", "\ufeff", "\r\n", "\r\n", "UTF-16LE", NULL},
    {"big-endian UTF-16", "\ufeff", "\n", "", "UTF-16BE", NULL},
    {"unmarked UTF-16", "", "\n", "\n", "UTF-16LE", NULL},
    {"unmarked big-endian UTF-16", "", "\n", "\n", "UTF-16BE", NULL},
    {"UTF-32", "\ufeff", "\n", "\n", "UTF-32LE", NULL},
    {"capitals", "", "\n", "\n", "UTF-8", toupper},
    {"small letters", "", "\n", "\n", "UTF-8", tolower},
    {"blank lines", "\n\n", " \t\n\n  ", "\n\n\n", "UTF-8", NULL},
    {"no final newline", "", "\n", "", "UTF-8", NULL},
    {"DOS end of file", "", "\r\n", "\r\n\x1a", "UTF-8", NULL},
    {"a title", "Club night, round 2\n\n", "\n", "\n", "UTF-8", NULL},
    {"trailing text", "", "\n", "\n\nWell played (again)!\n-- \nAnn, 12 May\n", "UTF-8", NULL},
};

static void save_as(struct text *out, const struct text *file, const struct saving *saving)
{
    struct text utf8 = {0};
    size_t length = file->length;
    while (isspace((unsigned char)file->bytes[length - 1]))
        length--;
    text_add(&utf8, saving->before);
    for (size_t i = 0; i < length; i++) {
        int byte = (unsigned char)file->bytes[i];
        if (byte == '\n')
            text_add(&utf8, saving->newline);
        else if (byte != '\r')
            text_add_char(&utf8, (char)(saving->change_case ? saving->change_case(byte) : byte));
    }
    text_add(&utf8, saving->after);

    static char converted[64 * 1024];
    char *in = utf8.bytes;
    char *end = converted;
    iconv_t converter = iconv_open(saving->charset, "UTF-8");
    expect_number(
        (int64_t)iconv(converter, &in, &(size_t){utf8.length}, &end, &(size_t){sizeof converted}),
        0);
    iconv_close(converter);
    text_clear(out);
    text_add_bytes(out, converted, (size_t)(end - converted));
    text_free(&utf8);
}

static void check_savings(const struct text *file, struct record_hints hints)
{
    struct record plain = must_read(file, hints, "as it is");
    struct text saved = {0};
    for (size_t i = 0; i < COUNT_OF(SAVINGS); i++) {
        save_as(&saved, file, &SAVINGS[i]);
        struct record read = must_read(&saved, hints, SAVINGS[i].name);
        CHECK(is_same_game(&read.game, &plain.game) && strcmp(read.date, plain.date) == 0 &&
                  (SAVINGS[i].change_case || has_same_names(&read, &plain)),
              "%s: %s", SAVINGS[i].name, file->bytes);
    }
    text_free(&saved);
}

Test(record_saving, the_way_of_saving_changes_nothing)
{
    struct random random = {4};
    struct text file = {0};
    for (int round = 0; round < 60; round++) {
        enum record_format format = (enum record_format)(round % 3);
        struct record record = random_record(&random);
        text_clear(&file);
        record_write(&file, &record, format);
        check_savings(&file, hints_for(&record, format));
    }
    text_free(&file);
}

/* A cut file is refused, or has every move, or has the first moves and a note that asks. */
static void check_cuts(const struct text *file, bool is_sgf)
{
    struct record whole = must_read(file, (struct record_hints){0}, "whole");
    for (size_t length = 0; length < file->length; length++) {
        struct record read;
        struct problem problem;
        if (!record_read(file->bytes, length, (struct record_hints){0}, &read, &problem))
            continue;
        bool is_asked = false;
        for (int i = 0; i < read.note_count; i++)
            is_asked |= !is_sgf && strstr(read.notes[i].text, "cut short");
        if (!begins_game(&read.game, &whole.game) ||
            (read.game.move_count < whole.game.move_count && !is_asked))
            fail("taken in silence: %.*s", (int)length, file->bytes);
    }
}

Test(record_saving, a_cut_never_passes_in_silence)
{
    struct record record = {.names = {"ann", "12"}};
    game_start(&record.game, variant_default(rule_find("standard")));
    play_cells(&record.game, "a1 l4 b15 j6 o1 k5 a15 m3 b14 n2");
    for (enum record_format format = RECORD_SGF; format <= RECORD_PSQ; format++) {
        struct text file = {0};
        record_write(&file, &record, format);
        check_cuts(&file, format == RECORD_SGF);
        text_free(&file);
    }
}

Test(record_saving, bytes_that_are_not_text_are_refused)
{
    static const struct {
        const char *bytes;
        size_t length;
        const char *cause;
    } cases[] = {
        {"h8 i9 j10\nk11\0 l12 m13", 22, "line 2: a NUL byte"},
        {"\xff\xfeh\0008\0 \0i", 9, "byte 9: the file is cut short"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct record record;
        struct problem problem;
        CHECK(!record_read(cases[i].bytes, cases[i].length, (struct record_hints){0}, &record,
                           &problem));
        CHECK(strstr(problem.text, cases[i].cause), "%s", problem.text);
    }
}

static void check_real_record(const char *name, const char *expected)
{
    char path[200];
    char bytes[8192];
    snprintf(path, sizeof path, "records/%s", name);
    FILE *stream = open_outside_data(path);
    struct text file = {0};
    text_add_bytes(&file, bytes, fread(bytes, 1, sizeof bytes, stream));
    fclose(stream);

    struct game game = must_read(&file, (struct record_hints){0}, name).game;
    char found[64];
    snprintf(found, sizeof found, "%d %d %s %s", game.board.width, game.move_count,
             cell_name(game_move(&game, 0)).text,
             cell_name(game_move(&game, game.move_count - 1)).text);
    expect_same_text(found, expected, "%s", name);
    check_savings(&file, (struct record_hints){0});
    if (file.length < 600)
        check_cuts(&file, strstr(name, ".sgf"));
    text_free(&file);
}

Test(record_saving, real_records_read_as_their_index_says)
{
    FILE *index = open_outside_data("records/expected.tsv");
    int rows = 0;
    for (char *row[5]; read_row(index, row, 5); rows++) {
        char expected[64];
        snprintf(expected, sizeof expected, "%s %s %s %s", row[1], row[2], row[3], row[4]);
        check_real_record(row[0], expected);
    }
    fclose(index);
    CHECK(rows >= 25);
    check_real_record("other-gm/gm1-variations.sgf", "15 2 h8 i8");
    check_real_record("other-gm/gm5-zjrenju.sgf", "15 11 h8 i8");
}
