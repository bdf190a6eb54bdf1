#include <string.h>

#include "common/base/random.h"
#include "common/base/text.h"
#include "common/tls/inbox.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"

SUITE(inbox);

enum { MAX = 4 };

/* Adds each line to `taken` as [line], and one that is too long as `!`. */
static enum inbox_result take_all(struct inbox *inbox, struct text *taken)
{
    for (;;) {
        char line[INBOX_BUFFER_SIZE(MAX)];
        size_t length;
        enum inbox_result result = inbox_take(inbox, MAX, line, &length);
        if (result == INBOX_LINE)
            text_addf(taken, "[%s]", line);
        else if (result == INBOX_TOO_LONG)
            text_add(taken, "!");
        else
            return result;
    }
}

/* However the input is cut into pieces, the lines are the same and little is held back. */
static void expect_lines(const char *input, enum input_end end, const char *expected)
{
    size_t length = strlen(input);
    for (size_t piece = 1; piece <= length; piece++) {
        struct inbox inbox = {0};
        struct text taken = {0};
        for (size_t at = 0; at < length; at += piece) {
            backlog_add(&inbox.bytes, input + at, piece < length - at ? piece : length - at);
            CHECK(take_all(&inbox, &taken) == INBOX_EMPTY);
            CHECK(inbox.bytes.length <= MAX + 1);
        }
        inbox.end = end;
        CHECK(take_all(&inbox, &taken) == INBOX_ENDED);
        expect_text(text_string(&taken), expected);
        text_free(&taken);
        backlog_free(&inbox.bytes);
    }
}

Test(inbox, lines_end_in_lf_or_crlf)
{
    expect_lines("a\n\nb\r\n\r\nc\rd\n", INPUT_CUT, "[a][][b][][c\rd]");
}

Test(inbox, a_long_line_is_reported_once_and_skipped)
{
    expect_lines("1234\n1234\r\n12345\n12345\r\na\n", INPUT_CUT, "[1234][1234]!![a]");
    expect_lines("12345678901234567890\n1234567\na\n", INPUT_CUT, "!![a]");
    expect_lines("a\n12345678901234567890", INPUT_CLOSED, "[a]!");
}

Test(inbox, an_unfinished_last_line_counts_only_after_close_notify)
{
    expect_lines("a\n1234", INPUT_CLOSED, "[a][1234]");
    expect_lines("a\n12345", INPUT_CLOSED, "[a]!");
    expect_lines("a\n1234", INPUT_CUT, "[a]");
}

Test(inbox, a_line_may_hold_nul)
{
    struct inbox inbox = {0};
    backlog_add(&inbox.bytes, "a\0b\n", 4);
    char line[INBOX_BUFFER_SIZE(MAX)];
    size_t length;
    CHECK(inbox_take(&inbox, MAX, line, &length) == INBOX_LINE);
    CHECK(length == 3 && memcmp(line, "a\0b", 4) == 0);
    backlog_free(&inbox.bytes);
}

Test(inbox, a_backlog_gives_back_what_it_was_given_in_order)
{
    struct random random = {3};
    struct backlog backlog = {0};
    uint8_t piece[300], next_in = 0, next_out = 0;
    for (int round = 0; round < 5000; round++) {
        size_t length = (size_t)random_below(&random, sizeof piece);
        if (random_below(&random, 2)) {
            for (size_t i = 0; i < length; i++)
                piece[i] = next_in++;
            backlog_add(&backlog, piece, length);
        } else {
            length = backlog_take(&backlog, piece, length);
            for (size_t i = 0; i < length; i++)
                CHECK(piece[i] == next_out++);
        }
        CHECK((backlog.length == 0) == !backlog.block);
    }
    backlog_free(&backlog);
}
