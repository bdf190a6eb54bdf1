/* A list of moves on each line, as books of openings have, and as `convert --all` writes. */
#include "common/record/formats/format.h"
#include "common/record/formats/move_words.h"
#include "common/rules/notation.h"

enum {
    LINES_TO_JUDGE_BY = 200,
    SHORTEST_GAME = 3,   /* a line with fewer stones may be a turn, or a pair of them */
    SHORTEST_WRAP = 60, /* characters, at which an editor may have broken one long list */
};

struct evidence {
    int lines;
    int long_lines;
    int strings; /* lines that are one word, and too short to have been wrapped */
    int repeats; /* of a cell from an earlier line */
    bool start_alike;
    struct board earlier;
    struct cell first;
};

static void weigh_line(struct evidence *evidence, struct word first)
{
    struct board seen = evidence->earlier;
    int count = 0;
    for (struct word word = first; is_cells(word) && (word.start == first.start || !word.starts_line);
         word = word_from(word.end)) {
        struct cell cell;
        for (const char *at = word.start; cell_scan(&at, &cell); count++) {
            if (count == 0 && evidence->lines == 0)
                evidence->first = cell;
            else if (count == 0)
                evidence->start_alike |= cell_equal(cell, evidence->first);
            evidence->repeats += board_stone(&evidence->earlier, cell) != SIDE_NONE;
            if (board_contains(&seen, cell))
                board_set(&seen, cell, SIDE_O);
        }
    }
    evidence->earlier = seen;
    evidence->lines++;
    evidence->long_lines += count >= SHORTEST_GAME;
    evidence->strings += count >= SHORTEST_GAME && count == cell_count(first) &&
                         first.end - first.start < SHORTEST_WRAP;
}

/* One game may be spread over lines too, so it takes evidence. One repeated cell is a slip. */
static const char *find(const char *text)
{
    struct evidence evidence = {.earlier = {.width = BOARD_MAX, .height = BOARD_MAX}};
    for (struct word word = word_from(text); *word.start && evidence.lines < LINES_TO_JUDGE_BY;
         word = next_line(word))
        if (is_cells(word))
            weigh_line(&evidence, word);
    bool are_games = evidence.lines > 1 && 2 * evidence.long_lines > evidence.lines &&
                     (evidence.strings == evidence.lines || evidence.start_alike ||
                      evidence.repeats > 1);
    return are_games ? text : NULL;
}

static const char *next(const char *game)
{
    struct word word = word_from(game);
    while (*word.start && skip_cells(word) == word.start)
        word = next_line(word);
    do
        word = next_line(word);
    while (*word.start && skip_cells(word) == word.start);
    return *word.start ? word.start : NULL;
}

static bool read_line(struct transcript *transcript, const char *start, const void *tables)
{
    return MOVE_LIST_FORMAT.read(transcript, start, tables);
}

const struct format MOVE_LINES_FORMAT = {.find = find, .next = next, .read = read_line};
