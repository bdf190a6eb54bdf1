/* A list of moves on each line, as books of openings have, and as `convert --all` writes. */
#include "common/record/formats/format.h"
#include "common/record/formats/move_words.h"
#include "common/rules/notation.h"

enum {
    LINES_TO_JUDGE_BY = 200,
    SHORTEST_GAME = 3,  /* a line with fewer stones may be a turn, or a pair of them */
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

/* The line's first word, or the one after a name or a number that it starts with. */
static struct word moves_of(struct word line)
{
    const char *moves = after_leading_word(line);
    if (moves)
        return word_from(moves);
    struct word second = word_from(line.end);
    return is_number(line) && !second.starts_line && cell_count(second) >= SHORTEST_GAME ? second
                                                                                         : line;
}

static bool has_game(struct word line)
{
    struct word moves = moves_of(line);
    return skip_cells(moves) > moves.start;
}

static void weigh_line(struct evidence *evidence, struct word first)
{
    struct board seen = evidence->earlier;
    int count = 0;
    for (struct word word = first;
         is_cells(word) && (word.start == first.start || !word.starts_line);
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
    evidence->strings += count == cell_count(first) && first.end - first.start < SHORTEST_WRAP;
}

/* One game may be spread over lines too, so it takes evidence. One repeated cell is a slip. */
static const char *find(const char *text)
{
    struct evidence evidence = {.earlier = {.width = BOARD_MAX, .height = BOARD_MAX}};
    for (struct word word = word_from(text); *word.start && evidence.lines < LINES_TO_JUDGE_BY;
         word = next_line(word))
        if (is_cells(moves_of(word)))
            weigh_line(&evidence, moves_of(word));
    bool are_games = evidence.long_lines > 1 && (evidence.strings == evidence.lines ||
                                                 evidence.start_alike || evidence.repeats > 1);
    return are_games ? text : NULL;
}

static const char *next(const char *game)
{
    struct word word = word_from(game);
    while (*word.start && !has_game(word))
        word = next_line(word);
    do
        word = next_line(word);
    while (*word.start && !has_game(word));
    return *word.start ? word.start : NULL;
}

static bool read_line(struct transcript *transcript, const char *start, const void *tables)
{
    struct word line = word_from(start);
    bool is_numbered = is_number(line) && has_game(line);
    return MOVE_LIST_FORMAT.read(transcript, is_numbered ? moves_of(line).start : start, tables);
}

const struct format MOVE_LINES_FORMAT = {.find = find, .next = next, .read = read_line};
