/* Variations, comments, set-up positions and openings, from SGF to SGF. */
#include <string.h>

#include "tests/support/acts.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/positions.h"
#include "tests/unit/common/records.h"

SUITE(record_tree);

#define THREES ";B[fh];W[aa];B[gh];W[ac];B[hi];W[ae];B[hj];W[ag]"

Test(record_tree, what_a_file_holds_is_written_again_unchanged)
{
    static const char *const same[] = {
        "RU[gomoku]CP[mine]C[top];B[hh]LB[aa:1][bb:\\]]C[a\\]\nb](;W[ig](;B[aa])(;B[bb]C[c]))(;W["
        "hg]))",
        "RU[gomoku]AB[aa][ab][ac]AW[hh]PL[W]C[white to live];W[ad])",
        "RU[gomoku](;AB[aa]PL[B];B[ab])(;AW[bb]PL[W]C[two]))",
        "RU[gomoku];B[hh];AW[aa]AE[hh]PL[B];B[hh])",
        "RU[gomoku]PL[W];W[hh])",
        "RU[pente]RE[B+]AB[aa]AW[ba][ca]PL[B]PAIRS[4:1];B[da])",
        "RU[gomoku];B[hh];B[ii]KO[];W[aa])",
        "RU[renju]" THREES "(;B[oo])(;B[hh]KO[]C[a foul];W[ab]))",
        "RU[renju fouls=lose]RE[W+F]" THREES ";B[hh])",
        "RU[renju]EV[Open]RO[2]TM[60]ON[swap2];B[hh];W[aa];B[bb](;SIDE[B])(;SIDE[more];W[cc]))",
        /* Only the stones were kept, so no swap is made up. */
        "RU[gomoku]ON[swap2];B[hh];W[aa];B[bb];W[cc];B[dd];W[ee])",
    };
    for (size_t i = 0; i < COUNT_OF(same); i++) {
        const char *file = format(SGF "%s", same[i]);
        expect_tree(file, strlen(file), same[i]);
    }
}

Test(record_tree, odd_trees_lose_as_little_as_they_can)
{
    static const char *const cases[][2] = {
        {SGF ";C[first]B[hh];C[second];(;C[title];W[aa])(;W[bb]))",
         "RU[gomoku];B[hh]C[first\nsecond](;W[aa]C[title])(;W[bb]))"},
        {SGF ";AB[aa][bb];W[cc])", "RU[gomoku]AB[aa][bb]PL[W];W[cc])"},
        {SGF ";B[hh](;W[aa])(;W[];B[bb]))", "RU[gomoku];B[hh](;W[aa])(;B[bb]KO[]))"},
        {SGF ";B[hh](;W[aa])(;W[bb]\n;B[hh](;W[cc]))(;W[dd]))",
         "RU[gomoku];B[hh](;W[aa])(;W[bb])(;W[dd])) | note: line 2, column 2: a variation is cut*"},
        {SGF "RU[renju]" THREES "(;B[hh];W[ab])(;B[oo]))",
         "RU[renju]" THREES
         "(;B[hh]KO[];W[ab])(;B[oo])) | note: the main line has moves that renju*"},
        {SGF "5A[hi];B[hh]C[\x1b[2J])", "RU[renju]C[5A: hi];B[hh]C[\ufffd[2J])"},
    };
    expect_trees(cases, COUNT_OF(cases));
}

Test(record_tree, a_wrong_opening_is_refused)
{
#define SOOSYRV SGF "RU[renju]ON[soosyrv8];B[hh];W[hg];B[hf];SIDE[W];W[ig]"
    static const char *const cases[][2] = {
        {SOOSYRV "\n;B[aa])", "refused: line 2, column 2: move 5 comes before the fifths*"},
        {SOOSYRV ";FIFTHS[1];SIDE[B];OFFER[aa]\n;B[bb])",
         "refused: line 2, column 2: move 5, b14, was not offered"},
        {SOOSYRV ";FIFTHS[2];SIDE[B];OFFER[aa]\n[aa])",
         "refused: line 2, column 1: the opening, soosyrv8, doesn't allow this offer*"},
        {SOOSYRV "\n;FIFTHS[9])", "refused: line 2, column 2: FIFTHS[9] is not from 1 to 8"},
        {SGF ";B[hh]\n;SIDE[B])", "refused: line 2, column 2: the opening, none, doesn't allow*"},
    };
    expect_all(cases, COUNT_OF(cases));
}

static void expect_unfit(const char *file, const char *cause)
{
    struct record record;
    struct problem problem;
    CHECK(record_read(file, strlen(file), (struct record_hints){0}, &record, &problem));
    CHECK(record_fits(&record, RECORD_SGF, &problem) &&
          !record_fits(&record, RECORD_PSQ, &problem) &&
          !record_fits(&record, RECORD_MOVES, &problem));
    expect_text(problem.text, cause);
}

Test(record_tree, other_formats_refuse_what_they_cannot_hold)
{
    expect_unfit(SGF "AB[aa][bb][cc]AW[dd])", "a list of moves cannot hold a set-up position...");
    expect_unfit(SGF ";B[hh];AE[hh])", "...a board that is edited in mid-game");
    expect_unfit(SOOSYRV ";FIFTHS[1];SIDE[B];OFFER[aa];B[aa];W[bb];B[];W[cc])", "...a pass");
}

static void perform(struct game *game, struct action action)
{
    if (action.kind == ACTION_CHOOSE)
        game_choose(game, action.choice);
    else if (action.kind == ACTION_DECLARE)
        game_declare(game, action.declared);
    else if (action.kind == ACTION_PROPOSE)
        game_propose(game, &action.proposal);
    else if (action.kind == ACTION_PASS)
        game_pass(game);
    else
        game_play(game, action.cell);
}

/* The other formats keep the stones alone. */
static void check_written(const struct record *record, enum record_format written_as)
{
    const struct game *game = &record->game;
    struct record_hints hints = {.rule = written_as == RECORD_MOVES ? game->variant.rule : NULL};
    struct text file = {0};
    struct record read;
    struct problem problem;
    record_write(&file, record, written_as);
    CHECK(record_read(file.bytes, file.length, hints, &read, &problem), "%s: %s", problem.text,
          file.bytes);
    CHECK(read.game.variant.rule == game->variant.rule && !read.note_count &&
              memcmp(read.game.board.stones, game->board.stones, sizeof game->board.stones) == 0,
          "%s", file.bytes);
    if (written_as == RECORD_SGF)
        CHECK(read.game.opening == game->opening && read.game.act_count == game->act_count &&
                  game_leads_to(game, &read.game) && read.game.ending == game->ending &&
                  read.game.variant.fouls_lose == game->variant.fouls_lose,
              "%s", file.bytes);
    text_free(&file);
}

Test(record_tree, every_rule_and_opening_reads_back)
{
    struct random random = {17};
    for (int round = 0; round < 12 * RULE_COUNT * OPENING_COUNT; round++) {
        struct variant variant = variant_default(&RULES[round % RULE_COUNT]);
        const struct opening *opening = &OPENINGS[round / RULE_COUNT % OPENING_COUNT];
        struct record record = {0};
        struct problem problem;
        if (!opening_suits(opening, variant))
            continue;
        variant.fouls_lose = rule_has_fouls(variant.rule) && random_below(&random, 2);
        game_start_opening(&record.game, variant, opening);
        for (int left = 1 + random_below(&random, random_below(&random, 2) ? 16 : 300);
             left > 0 && record.game.result == RESULT_OPEN; left--)
            perform(&record.game, random_act(&record.game, &random));
        check_written(&record, RECORD_SGF);
        if (record_fits(&record, RECORD_PSQ, &problem))
            check_written(&record, RECORD_PSQ);
        if (record_fits(&record, RECORD_MOVES, &problem) && record.game.ending != ENDING_FOUL)
            check_written(&record, RECORD_MOVES);
    }
}
