#include <string.h>

#include "common/tournament/report.h"
#include "common/tournament/standings.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/crosstables.h"
#include "tests/unit/common/positions.h"

SUITE(standings);

static bool is_all_played(const struct crosstable *table)
{
    for (int i = 0; i < table->players * table->rounds; i++)
        if (!outcome_is_played(table->entries[i].outcome))
            return false;
    return true;
}

/* Returns how many events it compared. */
static int compare_tie_breaks(FILE *file, int sb_column, bool counts_byes_as_fide)
{
    static struct recorded_event event;
    int count = 0;
    while (read_event(file, &event)) {
        if (!counts_byes_as_fide && !is_all_played(&event.table))
            continue;
        const struct place *places = keep(standings_compute(&event.table));
        for (const struct place *place = places; place < places + event.table.players; place++) {
            set_context(format("event %s, player %d", event.name, place->player + 1));
            const double *figures = event.figures[place->player];
            expect_number(place->score, (int)(figures[0] * POINT));
            expect_number(place->buchholz, (int)(figures[1] * POINT));
            if (figures[sb_column] >= 0)
                expect_number(place->sonneborn_berger, (int)(figures[sb_column] * SB_POINT));
        }
        count++;
    }
    fclose(file);
    return count;
}

Test(standings, tie_breaks_are_fides_in_the_sample)
{
    expect_number(compare_tie_breaks(open_sample("swiss-fide.tsv"), 4, true), 12);
}

Test(standings, tie_breaks_are_fides_in_all_the_vectors)
{
    expect_number(compare_tie_breaks(open_outside_data("vectors/swiss-fide.tsv"), 4, true), 40);
}

Test(standings, tie_breaks_are_as_published_for_real_events_without_byes)
{
    CHECK(compare_tie_breaks(open_outside_data("vectors/crosstables.tsv"), 2, false) >= 5);
}

/* "RANK:PLAYER", for each place. */
static const char *order_of(enum pairing_system system, const char *rows)
{
    struct crosstable table = crosstable_of(system, rows);
    const struct place *places = keep(standings_compute(&table));
    const char *text = "";
    for (int i = 0; i < table.players; i++)
        text = format("%s%s%d:%d", text, i ? " " : "", places[i].rank, places[i].player + 1);
    return text;
}

Test(standings, a_swiss_goes_by_points_then_buchholz_then_sonneborn_berger)
{
    expect_text(order_of(SYSTEM_SWISS, "4o0 2x1/3x0 1o0/2o1 4x0/1x1 3o1"), "1:4 2:1 2:3 4:2");
    expect_text(order_of(SYSTEM_SWISS, "4o1 2x0/5x1 1o1/6o0 5x1/1x0 6o1/2o0 3o0/3x1 4x0"),
                "1:2 2:1 3:4 3:6 5:3 6:5");
    expect_text(order_of(SYSTEM_SWISS, "4o0 2x1 3o1/3o1 1o0 4x1/2x0 4o1 1x0/1x1 3x0 2o0"),
                "1:1 2:2 3:4 4:3");
}

Test(standings, a_round_robin_goes_by_direct_encounter_before_sonneborn_berger)
{
    /* 3 beat 4, who has the better Sonneborn-Berger for having beaten a leader. */
    expect_text(order_of(SYSTEM_ROUND_ROBIN, "4o0 2o1 3x1/3o1 1x0 4o1/2x0 4x1 1o0/1x1 3o0 2x0"),
                "1:1 2:2 3:3 4:4");
    expect_text(order_of(SYSTEM_ROUND_ROBIN, "Z 2o1 3x0/3o1 1x0 Z/2x0 Z 1o1"), "1:1 1:2 1:3");
}

Test(standings, with_games_missing_direct_encounter_places_only_who_cannot_be_caught)
{
    expect_text(order_of(SYSTEM_ROUND_ROBIN, "2o0 4o1 3x*/1x1 3o0 4o*/4o0 2x1 1o*/3x1 1x0 2x*"),
                "1:1 1:2 1:3 1:4");
    /* 1, 2 and 3 have two points each. 3 beat both, who have yet to meet. */
    expect_text(order_of(SYSTEM_ROUND_ROBIN, "Z 3o0 4o1 5o1/Z 4o1 3o0 6o1/4o0 1x1 2x1 Z/"
                                             "3x1 2x0 1x0 Z/Z Z Z 1x0/Z Z Z 2x0"),
                "1:3 2:1 2:2 4:4 5:5 5:6");
}

static const char *report_of(void (*write)(struct text *, const struct report *))
{
    static const struct report_player players[] = {
        {"Zoë", 1612},
        {"-2-3", 0},
        {"=a,\"b\"", 987},
        {"名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名", 0}};
    struct crosstable table =
        crosstable_of(SYSTEM_SWISS, "2o1 3x= 4o*/1x0 U 3ov/4o+ 1o= 2xv/3x- H 1x*");
    struct text out = {0};
    write(&out, &(struct report){"Friday", 86400, 0, 5, &table, players});
    return keep(out.bytes);
}

Test(standings, a_trf_has_its_columns_whatever_the_names)
{
    expect_same_text(
        report_of(report_write_trf),
        "012 Friday\n042 1970/01/02\n062 4\n092 Individual: Swiss-System\nXXR 5\n"
        "XXC white1\n"
        "001    1      Zoë                               1612                         "
        "    1.5    2     2 w 1     3 b =     4 w  \n"
        "001    2      -2-3                                                           "
        "    1.0    3     1 b 0  0000 - U     3 w -\n"
        "001    3      =a,\"b\"                             987                         "
        "    1.5    1     4 w +     1 w =     2 b -\n"
        "001    4      名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名名"
        "                              "
        "    0.5    4     3 b -  0000 - H     1 b  \n");
}

Test(standings, no_name_in_a_csv_is_a_formula)
{
    expect_text(report_of(report_write_csv),
                "rank,number,name,points,buchholz,sb,played,round1,round2,round3\n"
                "1,3,\"'=a,\"\"b\"\"\",1.5,3,1.25,1,4o+,1o=,2xv\n"
                "2,1,Zoë,1.5,2.5,1.75,2,2o1,3x=,4o*\n"
                "3,2,'-2-3,1,3.5,1,1,1x0,U,3ov\n"
                "4,4,名...,0.5,1,0.25,0,3x-,H,1x*\n");
}
