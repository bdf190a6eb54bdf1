#include "tests/unit/common/records.h"

#include <string.h>

#include "tests/support/check.h"
#include "tests/unit/common/positions.h"

static void describe(struct text *out, const struct record *record)
{
    static const char *const results[] = {"", "o", "x", "draw", "void"};
    static const char *const endings[] = {"",      " board",   " resignation",
                                          " time", " forfeit", " agreement"};
    struct variant variant = record->game.variant;
    text_addf(out, "%s %dx%d ", variant.rule->name, variant.width, variant.height);
    if (variant.k != variant.rule->k)
        text_addf(out, "k=%d ", variant.k);
    text_add(out, moves_text(&record->game));
    if (record->names[SIDE_O][0] || record->names[SIDE_X][0])
        text_addf(out, " | %s | %s", record->names[SIDE_O], record->names[SIDE_X]);
    if (record->date[0])
        text_addf(out, " | %s", record->date);
    if (record->result != RESULT_OPEN)
        text_addf(out, " | %s%s", results[record->result], endings[record->ending]);
    for (int i = 0; i < record->note_count; i++)
        text_addf(out, " | note: %s", record->notes[i].text);
}

static void expect_found(struct text *found, const char *file, const char *expected)
{
    size_t fixed = strcspn(expected, "*");
    CHECK(strncmp(text_string(found), expected, fixed + !expected[fixed]) == 0,
          "%.300s\n     gave %s\n expected %s", file, found->bytes, expected);
    text_free(found);
}

static void expect_read(const char *bytes, size_t length, struct record_hints hints,
                        const char *expected)
{
    struct text found = {0};
    struct record record;
    struct problem problem;
    if (record_read(bytes, length, hints, &record, &problem))
        describe(&found, &record);
    else
        text_addf(&found, "refused: %s", problem.text);
    expect_found(&found, bytes, expected);
}

void expect_hinted(const char *file, struct record_hints hints, const char *expected)
{
    expect_read(file, strlen(file), hints, expected);
}

void expect_bytes(const char *bytes, size_t length, const char *expected)
{
    expect_read(bytes, length, (struct record_hints){0}, expected);
}

void expect_all(const char *const cases[][2], size_t count)
{
    for (size_t i = 0; i < count; i++)
        expect_hinted(cases[i][0], (struct record_hints){0}, cases[i][1]);
}

void expect_games(const char *file, const char *expected)
{
    struct collection *games = collection_open_bytes(file, strlen(file), (struct record_hints){0});
    struct text found = {0};
    while (collection_has_next(games)) {
        struct record record;
        struct problem problem;
        if (collection_read(games, &record, &problem))
            describe(&found, &record);
        else
            text_addf(&found, "refused: %s", problem.text);
        text_add_char(&found, '\n');
    }
    expect_text(found.bytes, expected);
    text_free(&found);
    collection_free(games);
}

void expect_tree(const char *bytes, size_t length, const char *expected)
{
    struct collection *games = collection_open_bytes(bytes, length, (struct record_hints){0});
    struct game_tree tree;
    struct problem problem;
    struct text sgf = {0};
    struct text found = {0};
    CHECK(collection_read_tree(games, &tree, &problem), "%s: %s", bytes, problem.text);
    tree_write_sgf(&sgf, &tree);
    for (const char *at = strstr(sgf.bytes, "RU["); *at; at++)
        if (*at != '\n' || (at[1] && !strchr("(;", at[1])))
            text_add_char(&found, *at);
    for (int i = 0; i < tree.record.note_count; i++)
        text_addf(&found, " | note: %s", tree.record.notes[i].text);
    expect_found(&found, bytes, expected);
    text_free(&sgf);
    tree_free(&tree);
    collection_free(games);
}

void expect_trees(const char *const cases[][2], size_t count)
{
    for (size_t i = 0; i < count; i++)
        expect_tree(cases[i][0], strlen(cases[i][0]), cases[i][1]);
}
