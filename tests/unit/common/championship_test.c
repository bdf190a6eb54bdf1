/* Taraguchi-10, Soosyrv-8, passes, and fouls that lose. */
#include <string.h>

#include "common/rules/notation.h"
#include "tests/support/acts.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/positions.h"
#include "tests/unit/common/table.h"

SUITE(championship);

/* One part of a turn in the vectors' spelling, as a command of table_do(). */
static const char *command_of(const struct match *match, enum seat seat, const char *part)
{
    const char *name = seat == SEAT_FIRST ? "ann" : "bob";
    const char *value = strchr(part, '=');
    if (strcmp(part, "swap") == 0)
        return format("%s choose %s", name, side_name(side_other(match_side_of(match, seat))));
    if (!value)
        return format("%s %s", name, part);
    return format("%s %s %s", name,
                  *part == 'd'   ? "declare"
                  : *part == 'o' ? "propose"
                                 : "pick",
                  value + 1);
}

/* "A" or "B" for who ends as black, or "refused" if the last turn is. */
static const char *outcome_of(const char *opening, char *turns)
{
    struct table *table = table_open(format("opening=%s", opening));
    const struct match *match = &table->match;
    for (char *turn; (turn = strsep(&turns, " "));) {
        enum seat seat = turn[0] == 'A' ? SEAT_FIRST : SEAT_SECOND;
        turn += 2;
        for (const char *part; (part = strsep(&turn, "+"));) {
            const char *answer = table_do(table, command_of(match, seat, part));
            if (text_matches(answer, "err ..."))
                return turns || text_matches(answer, "err not-your-turn...") ? answer : "refused";
        }
    }
    if (match->game.move_count != 6 || match_next(match) != SIDE_O || !match_turn(match).may_pass)
        return "unfinished";
    return match_seat_of(match, SIDE_O) == SEAT_FIRST ? "A" : "B";
}

static void expect_openings(FILE *file, int least_rows)
{
    int rows = 0;
    for (char *row[4]; read_row(file, row, 4); rows++)
        expect_same_text(outcome_of(row[0], format("%s", row[1])), row[2], "%s %s", row[0], row[1]);
    fclose(file);
    CHECK(rows >= least_rows);
}

Test(championship, openings_go_as_the_public_referee_says)
{
    expect_openings(open_sample("renju-openings.tsv"), 60);
}

Test(championship, openings_go_as_the_public_referee_says_in_the_whole_set)
{
    expect_openings(open_outside_data("vectors/renju-openings.tsv"), 447);
}

static void expect_fifths(FILE *file, int least_rows)
{
    int rows = 0;
    for (char *row[5]; read_row(file, row, 5); rows++) {
        struct game game;
        game_start_opening(&game, variant_sized("renju", 15, 15), opening_find("taraguchi10"));
        play_cells(&game, row[0]);
        struct proposal proposal = {0};
        char *rest = format("%s", row[1]);
        for (const char *name; (name = strsep(&rest, " ,"));)
            proposal.cells[proposal.count++] = cell_called(name);
        expect_same_text(game_check_proposal(&game, &proposal).verdict == PROPOSAL_SYMMETRIC
                             ? "symmetric"
                         : game_propose(&game, &proposal) ? "ok"
                                                          : "refused",
                         row[2], "%s: %s", row[0], row[1]);
    }
    fclose(file);
    CHECK(rows >= least_rows);
}

Test(championship, fifths_are_symmetric_as_the_public_referees_say)
{
    expect_fifths(open_sample("renju-fifths.tsv"), 60);
}

Test(championship, fifths_are_symmetric_as_the_public_referees_say_in_the_whole_set)
{
    expect_fifths(open_outside_data("vectors/renju-fifths.tsv"), 430);
}

static int square_of_distance(struct cell a, struct cell b)
{
    return (a.col - b.col) * (a.col - b.col) + (a.row - b.row) * (a.row - b.row);
}

/* A symmetry keeps distances, and takes the first stone to itself or to the third. */
static bool may_be_image(const struct game *game, struct cell cell, struct cell image)
{
    int square = square_of_distance(cell, game_move(game, 0));
    return square == square_of_distance(image, game_move(game, 0)) ||
           square == square_of_distance(image, game_move(game, 2));
}

static bool has_symmetry(const struct game *game)
{
    /* No symmetry keeps both of two cells that lie this way. */
    static const struct cell probes[] = {{7, 7}, {9, 8}, {8, 9}};
    for (size_t i = 0; i < COUNT_OF(probes); i++)
        for (int col = 0; col < 15; col++)
            for (int row = 0; row < 15; row++)
                if (!cell_equal(probes[i], cell_at(col, row)) &&
                    may_be_image(game, probes[i], cell_at(col, row)) &&
                    cells_are_symmetric(&game->board, probes[i], cell_at(col, row)))
                    return true;
    return false;
}

static void count_shapes(const struct game *game, int *shapes, int *symmetric)
{
    if (game->move_count == 4) {
        ++*shapes;
        *symmetric += has_symmetry(game);
        return;
    }
    for (int i = 0; i < 15 * 15; i++) {
        struct game next = *game;
        if (game_play(&next, cell_at(i % 15, i / 15)) == MOVE_OK)
            count_shapes(&next, shapes, symmetric);
    }
}

Test(championship, of_all_four_stone_shapes_528_are_symmetric)
{
    struct game game;
    int shapes = 0, symmetric = 0;
    game_start_opening(&game, variant_sized("renju", 15, 15), opening_find("taraguchi10"));
    count_shapes(&game, &shapes, &symmetric);
    expect_number(shapes, 8464);
    expect_number(symmetric, 528);
}

#define FOUR_STONES "ann h8; bob h9; ann h7; bob h6;"
#define TEN "a1 a2 a3 a4 a5 a6 a7 b1 b2 b3"
#define SIX_STONES FOUR_STONES "ann g8; bob a1;"

Test(championship, taraguchi_offers_a_fifth_or_ten)
{
    table_play("opening=taraguchi10",
               "ann pass -> err denied ...; ann h8;"
               "bob turn -> turn 1 2 forbidden=a1,... do=move,choose stone=x options=o,x;"
               "bob h10 -> err forbidden opening: h10 is too far...3x3, from g7 to i9.;"
               "bob h9; ann h7; bob h6;"
               "ann turn -> ... do=move,choose,propose stone=o options=o,x count=10;"
               "ann propose g8 i7 a3 a4 a5 a6 a7 b1 b2 b3 -> err forbidden symmetric: g8 and i7...;"
               "ann propose a1 -> err usage Propose exactly 10 cells...;"
               "ann choose o; ann turn -> ... do=move,propose stone=o count=10;"
               "ann propose " TEN " -> proposed 1 o a1,a2,a3,a4,a5,a6,a7,b1,b2,b3 next=x;"
               "bob turn -> turn 1 5 do=pick stone=o proposed=a1,...,b3;"
               "bob a1 -> err forbidden opening: it is your turn to pick...;"
               "bob pick c1 -> err forbidden ...; bob choose o -> err usage ...;"
               "bob pick a2 -> moved 1 5 o a2 next=x;"
               "bob turn -> turn 1 6 do=move stone=x; bob a1;"
               "ann turn -> turn 1 7 do=move,pass stone=o;");
    table_play("opening=taraguchi10",
               FOUR_STONES "ann choose x; bob propose " TEN " -> err usage...;"
                           "bob g8; ann choose o; bob a1;"
                           "ann state -> ...choices=x,o,x,x,o ...;");
}

Test(championship, undo_goes_back_to_the_askers_last_stone_proposal_or_pass)
{
    table_play(
        "opening=soosyrv8",
        "ann h8; ann h9; ann h10; bob a1; bob declare 2 -> declared 1 x 2 next=o;"
        "ann propose b1 b2; bob pick b2;"
        "bob undo; ann undo -> undone 1 4 next=x acts=9 choices=x,o declared=2 proposed=b1,b2;"
        "ann undo; bob undo -> undone 1 4 next=o acts=6 choices=x declared=2;"
        "ann choose x; bob propose c1 c2; ann pick c1; ann d1; bob pass;"
        "bob undo; ann undo -> undone 1 6 next=o acts=11 ...;"
        "bob undo; ann undo -> undone 1 4 next=o acts=7 choices=x,x declared=2;"
        "bob undo; ann undo -> undone 1 3 next=x acts=3 | sides 1 o=ann x=bob ...;"
        "bob turn -> turn 1 4 do=move,choose stone=x options=o,x;");
}

Test(championship, a_pass_gives_the_turn_away_and_two_draw)
{
    struct table *table =
        table_play("opening=taraguchi10", SIX_STONES
                   "ann pass -> passed 1 o next=x; bob b1 -> moved 1 7 x b1 next=o; ann pass;"
                   "bob c1; ann o1; bob pass; ann state -> ... passes=6,7,9 ...;"
                   "ann pass -> passed 1 o next=none | over 1 draw passed ...;");
    const struct game *game = &table->match.game;
    CHECK(game_stone(game, 6) == SIDE_X && game_stone(game, 7) == SIDE_X &&
          game_stone(game, 8) == SIDE_O && game_mover(game, 7) == SEAT_SECOND);
    table_play("renju", "ann pass -> err denied ...;");
}

Test(championship, each_step_is_on_the_clock_of_whoever_must_act)
{
    table_play("opening=soosyrv8 clock=1+2",
               "ann h8; ann h9; ann h10; +1000; bob a1 -> ...next=x time=60000,61000;"
               "+3000; bob declare 1 -> declared 1 x 1 next=o time=60000,58000;"
               "+4000; ann choose x -> sides 1 o=bob x=ann ... time=58000,56000;"
               "+5000; bob propose b1 -> proposed 1 o b1 next=x time=55000,56000;"
               "+56000 -> over 1 o time ...;");
}

Test(championship, the_forced_first_stone_binds_nobody_to_a_rated_game)
{
    table_play("taraguchi10 clock=1 rated=yes", "ann h8; bob resign -> over 1 void aborted ...;");
}

Test(championship, where_fouls_lose_none_is_shown_or_refused)
{
    table_play("fouls=lose", "ann f8; bob a1; ann g8; bob a3; ann h6; bob a5; ann h7; bob a7;"
                             "ann turn -> turn 1 9;"
                             "ann h8 -> moved 1 9 o h8 next=none | over 1 x foul score=0-1-0 "
                             "foul=double-three;");
    /* A five outranks an overline in another line. */
    table_play("fouls=lose", "ann a1; bob o1; ann b1; bob o3; ann c1; bob o5; ann d1; bob o7;"
                             "ann e1 -> ...over 1 o line ...;");
}

Test(championship, a_log_survives_being_taken_apart_at_every_step)
{
    struct random random = {17};
    for (int round = 0; round < 200; round++) {
        struct table *table = table_open(round % 2 ? "opening=taraguchi10" : "opening=soosyrv8");
        const struct game *game = &table->match.game;
        while (game->result == RESULT_OPEN) {
            enum seat seat = game_turn(game).seat;
            int acts = game->act_count;
            CHECK(!text_matches(table_do(table, format("%s %s", seat == SEAT_FIRST ? "ann" : "bob",
                                                       random_act_text(game, &random))),
                                "err ..."));
            CHECK(game_actor(game, acts) == seat && game_actor(game, game->act_count - 1) == seat);
        }
        struct game again;
        game_start_opening(&again, game->variant, game->opening);
        for (int i = 0; i < game->act_count; i++)
            CHECK(game_act(&again, game_act_at(game, i)));
        CHECK(again.result == game->result && game_leads_to(game, &again));
    }
}
