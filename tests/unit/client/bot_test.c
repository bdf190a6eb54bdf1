/* The parts of inarow bot that need no process: its reading, its arithmetic and its clocks. */
#include <math.h>
#include <string.h>

#include "client/bot/gomocup_text.h"
#include "client/bot/series.h"
#include "common/base/random.h"
#include "common/engine/time_limits.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"

SUITE(bot, .fini = end_test);

Test(bot, reads_what_engines_say)
{
    static const struct {
        const char *line;
        enum gomocup_reply_kind kind;
        int count, last_x, last_y;
    } cases[] = {
        {"7,8", REPLY_POINTS, 1, 7, 8},
        {" 7 , 8 ", REPLY_POINTS, 1, 7, 8},
        {"-1,-1", REPLY_POINTS, 1, -1, -1},
        {"7,7 8,7 9,10", REPLY_POINTS, 3, 9, 10},
        {"SUGGEST 3,4", REPLY_SUGGEST, 1, 3, 4},
        {"\xef\xbb\xbfOK", REPLY_OK, 0, 0, 0},
        {"swap", REPLY_SWAP, 0, 0, 0},
        {"ERROR: no", REPLY_ERROR, 0, 0, 0},
        {"MESSAGE 7,7", REPLY_MESSAGE, 0, 0, 0},
        {"  ", REPLY_MESSAGE, 0, 0, 0},
        {"OKAPI 2.0", REPLY_OTHER, 0, 0, 0},
        {"7,", REPLY_OTHER, 0, 0, 0},
        {"1,024 nodes", REPLY_OTHER, 0, 0, 0},
        {"1,1 2,2 3,3 4,4", REPLY_OTHER, 0, 0, 0},
        {"99999999999999999999,1", REPLY_OTHER, 0, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_context(cases[i].line);
        struct gomocup_reply reply = gomocup_read_reply(cases[i].line);
        struct gomocup_point last = reply.points[reply.point_count ? reply.point_count - 1 : 0];
        expect_number(reply.kind, cases[i].kind);
        expect_number(reply.point_count, cases[i].count);
        CHECK(last.x == cases[i].last_x && last.y == cases[i].last_y);
    }
}

Test(bot, numbers_the_rules_as_gomocup_does)
{
    expect_number(gomocup_rule_code(rule_find("gomoku")), 0);
    expect_number(gomocup_rule_code(rule_find("standard")), 1);
    expect_number(gomocup_rule_code(rule_find("renju")), 4);
    expect_number(gomocup_rule_code(rule_find("caro")), 8);
}

/* What o is told at its second move, `spent_ms` into it. */
static struct time_info told(struct time_control time, int64_t spent_ms)
{
    struct match match;
    struct terms terms = {variant_default(rule_find("gomoku")), &OPENINGS[0], .time = time};
    match_start(&match, &terms, 0);
    CHECK(match_restore(&match, (struct cell[]){{7, 7}, {8, 8}}, 2, (struct choices){0}));
    struct time_limits limits = time_limits_now(&match, spent_ms);
    if (!time_is_limited(time))
        limits.move_ms = 700;
    return gomocup_time_info(limits, time);
}

Test(bot, announces_less_time_than_there_is)
{
    expect_number(told((struct time_control){0}, 5000).timeout_turn, 700);
    expect_number(told((struct time_control){0}, 5000).time_left, INT32_MAX);
    expect_number(told((struct time_control){.permove_ms = 200}, 0).timeout_turn, 100);
    expect_number(told((struct time_control){.permove_ms = 1000}, 0).timeout_turn, 700);
    expect_number(told((struct time_control){.base_ms = 60000}, 20000).time_left, 39000);
    expect_number(told((struct time_control){.base_ms = 60000}, 20000).timeout_turn, 9250);

    struct random random = {1};
    for (int i = 0; i < 1000; i++) {
        struct time_control time = {2 + random_below(&random, 9000), random_below(&random, 9000),
                                    2 + random_below(&random, 9000), .is_slow = false};
        struct time_info announced = told(time, 0);
        CHECK(announced.timeout_turn > 0 && announced.timeout_turn < time.permove_ms);
        CHECK(announced.timeout_turn <= announced.time_left && announced.time_left < time.base_ms);
    }
}

static const char *summary(int wins, int draws, int losses)
{
    struct series series = {.wins = wins, .draws = draws, .losses = losses};
    for (int i = 0; i < wins + draws + losses; i++)
        elo_add(&series.scores, i < wins ? 1 : i < wins + draws ? 0.5 : 0);
    struct text text = {0};
    series_write_summary(&text, &series);
    return keep(text.bytes);
}

/* Wilson's interval is 39.7% to 89.2% for 7 of 10, and starts at 72.2% for 10 of 10. */
Test(bot, sums_up_a_series)
{
    expect_text(summary(7, 0, 3), "7 wins, 0 draws, 3 losses: 70.0%\n"
                                  "Elo difference: +147 +/- 220 (95%: -73 to +367)\n");
    expect_text(summary(10, 0, 0), "...Elo difference: +166 or more (...");
    expect_text(summary(0, 0, 10), "...Elo difference: -166 or less (...");
    expect_text(summary(0, 10, 0), "...Elo difference: +0 +/- 87 (95%: -87 to +87)\n");
}

Test(bot, the_interval_holds_the_true_difference_19_times_in_20)
{
    enum { RUNS = 2000, GAMES = 40 };
    const double truth = 400 * log10(0.65 / 0.35);
    struct random random = {1};
    int held = 0;
    for (int run = 0; run < RUNS; run++) {
        struct elo_sample sample = {0};
        for (int game = 0; game < GAMES; game++) {
            int roll = random_below(&random, 10);
            elo_add(&sample, roll < 5 ? 1 : roll < 8 ? 0.5 : 0);
        }
        struct elo_estimate estimate = elo_estimate(sample);
        held += estimate.low <= truth && truth <= estimate.high;
    }
    CHECK(held > RUNS * 93 / 100 && held < RUNS * 98 / 100);
}
