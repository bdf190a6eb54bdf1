#include <string.h>

#include "common/base/number.h"
#include "common/base/problem.h"
#include "common/base/text.h"
#include "common/base/utc.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"

SUITE(base);

Test(base, numbers_stay_within_their_bounds)
{
    int64_t value;
    CHECK(number_parse("26", 3, 26, &value) && value == 26);
    CHECK(number_parse("9223372036854775807", 0, INT64_MAX, &value) && value == INT64_MAX);
    const char *const refused[] = {"", "2", "27", "-4", "+4", "4 ", "4.0", "99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        CHECK(!number_parse(refused[i], 3, 26, &value), "%s", refused[i]);
    CHECK(!number_parse("9223372036854775808", 0, INT64_MAX, &value));
}

Test(base, decimals_read_back_as_written)
{
    struct text text = {0};
    for (int64_t ms = 0; ms < 130000; ms += 7) {
        int64_t read;
        text_clear(&text);
        decimal_write(&text, ms, 60000);
        CHECK(decimal_parse(text.bytes, 60000, INT32_MAX, &read) && read == ms, "%s", text.bytes);
    }
    text_clear(&text);
    decimal_write(&text, 90000, 60000);
    expect_same_text(text.bytes, "1.5");
    text_free(&text);
}

Test(base, text_writes_the_extreme_numbers)
{
    struct text text = {0};
    text_add_number(&text, INT64_MIN);
    text_addf(&text, " %s ", "to");
    text_add_number(&text, 0);
    expect_same_text(text.bytes, "-9223372036854775808 to 0");
    text_free(&text);
}

Test(base, a_long_problem_is_cut_between_characters)
{
    struct problem problem;
    problem_set(&problem, "%510s%s", "", "\xc3\xa9\xc3\xa9");
    CHECK(strlen(problem.text) == 510);
}

Test(base, a_time_in_utc_may_stop_after_the_day_or_the_minute)
{
    static const char *const cases[][2] = {
        {"2026-03-06", "2026-03-06T00:00:00Z"},
        {"2026-3-6t19:30", "2026-03-06T19:30:00Z"},
        {"2028-02-29T23:59:59Z", "2028-02-29T23:59:59Z"},
        {"2026-03-06T19:30:00+00:00", "2026-03-06T19:30:00Z"},
        {"2026-02-29", ""},
        {"2026-03-00", ""},
        {"2026-13-01", ""},
        {"2026-03-06T19", ""},
        {"2026-03-06T24:00", ""},
        {"2026-03-06T19:30+02:00", ""},
        {"", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int64_t seconds;
        expect_text(utc_parse(cases[i][0], &seconds) ? utc_text(seconds).text : "", cases[i][1]);
    }
}
