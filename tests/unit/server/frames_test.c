/* The cases follow the groups of the Autobahn test suite, and each is also fed byte by byte. */
#include <string.h>

#include "common/base/random.h"
#include "common/base/text.h"
#include "server/net/frames.h"
#include "tests/support/check.h"
#include "tests/support/frame.h"
#include "tests/support/suite.h"

SUITE(frames);

static struct text wire, written;
static uint32_t pong_number;

static void on_write(void *context, const void *bytes, size_t length)
{
    (void)context;
    text_add_bytes(&written, bytes, length);
}

static void on_pong(void *context, uint32_t number)
{
    (void)context;
    pong_number = number;
}

static const struct frames_handler HANDLER = {on_write, on_pong};

static void add_bytes(int first_byte, const char *payload, size_t length)
{
    frame_write(&wire, first_byte, payload, length);
}

static void add(int first_byte, const char *payload)
{
    add_bytes(first_byte, payload, strlen(payload));
}

static void add_close(int code, const char *reason)
{
    char payload[128] = {(char)(code >> 8), (char)code};
    memcpy(payload + 2, reason, strlen(reason) + 1);
    add_bytes(FRAME_CLOSE, payload, 2 + strlen(reason));
}

static const char *letters(size_t count)
{
    return memset(format("%*s", (int)count, ""), 'a', count);
}

/* What the server wrote, as frame_describe() has it, with a semicolon after each frame. */
static const char *take_written(void)
{
    const char *all = "";
    struct frame frame;
    for (size_t at = 0, size; at < written.length; at += size) {
        size = frame_read(written.bytes + at, written.length - at, &frame);
        CHECK(size > 0);
        all = format("%s%s;", all, frame_describe(&frame));
    }
    text_free(&written);
    return all;
}

/* Feeds what was added to a new socket, and checks the lines that come of it, and the answer. */
static void expect_at(const char *place, const char *expected_lines, const char *answer)
{
    const size_t steps[] = {wire.length, 997, 1};
    set_context(place);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        struct frames *frames = frames_new(&HANDLER, NULL);
        struct backlog *input = &(struct backlog){0}, *lines = &(struct backlog){0};
        bool is_open = true;
        for (size_t at = 0; at < wire.length && is_open; at += steps[i]) {
            backlog_add(input, wire.bytes + at,
                        steps[i] < wire.length - at ? steps[i] : wire.length - at);
            is_open = frames_read(frames, input, lines);
        }
        backlog_add(lines, "", 1);
        expect_same_text(backlog_bytes(lines), expected_lines);
        expect_text(take_written(), answer);
        CHECK(is_open == !strstr(answer, "close"));
        backlog_free(input);
        backlog_free(lines);
        frames_free(frames);
    }
    text_free(&wire);
}

#define expect(lines, answer) expect_at(HERE, lines, answer)

static const size_t LENGTHS[] = {0, 125, 126, 127, 128, 65535, 65536};

Test(frames, text_of_each_length_becomes_a_line_and_binary_is_refused)
{
    for (size_t i = 0; i < COUNT_OF(LENGTHS); i++) {
        add(FRAME_TEXT, letters(LENGTHS[i]));
        expect(format("%s\n", letters(LENGTHS[i])), "");
        add(FRAME_BINARY, letters(LENGTHS[i]));
        add(FRAME_TEXT, "never");
        expect("", "close 1003;");
    }
    add(FRAME_TEXT, "one\ntwo");
    add(FRAME_TEXT, "three\r\n");
    expect("one\ntwo\nthree\r\n", "");
}

Test(frames, text_of_each_length_is_sent_in_one_frame_and_none_after_a_close)
{
    struct frames *frames = frames_new(&HANDLER, NULL);
    for (size_t i = 1; i < COUNT_OF(LENGTHS); i++) {
        frames_send_text(frames, letters(LENGTHS[i]), LENGTHS[i]);
        expect_same_text(take_written(), format("text %s;", letters(LENGTHS[i])));
    }
    frames_send_text(frames, "bye", 3);
    frames_send_close(frames, CLOSE_NORMAL);
    frames_send_text(frames, "late", 4);
    frames_send_close(frames, CLOSE_FLOOD);
    expect_text(take_written(), "text bye;close 1000;");
    frames_free(frames);
}

Test(frames, pings_are_answered_in_order_and_pongs_are_not)
{
    add(FRAME_PING, "");
    add(FRAME_PING, "\xff\xfe");
    add(FRAME_PONG, "unasked");
    add(FRAME_PING, letters(125));
    expect("", format("pong ;pong \xff\xfe;pong %s;", letters(125)));

    for (int i = 0; i < 10; i++)
        add(FRAME_PING, format("%d", i));
    expect("", "pong 0;pong 1;pong 2;pong 3;pong 4;pong 5;pong 6;pong 7;pong 8;pong 9;");

    add(FRAME_PING, letters(126));
    expect("", "close 1002;");

    add_bytes(FRAME_PONG, (const char *)&(uint32_t){7335}, sizeof(uint32_t));
    expect("", "");
    expect_number(pong_number, 7335);
}

Test(frames, reserved_bits_and_opcodes_and_a_missing_mask_are_errors)
{
    for (int bits = 1; bits <= 7; bits++) {
        add(FRAME_TEXT, "before");
        add(FRAME_PING, "p");
        add((bits % 2 ? FRAME_TEXT : FRAME_PING) | bits << 4, "x");
        add(FRAME_PING, "after");
        expect("before\n", "pong p;close 1002;");
    }
    static const int opcodes[] = {3, 4, 5, 6, 7, 11, 12, 13, 14, 15};
    for (size_t i = 0; i < COUNT_OF(opcodes); i++) {
        add(FRAME_FINAL | opcodes[i], i % 2 ? "" : "x");
        expect("", "close 1002;");
    }
    text_add(&wire, "\x81\x01x");
    expect("", "close 1002;");
}

Test(frames, fragments_join_around_a_ping_and_strays_are_errors)
{
    add(FRAME_FIRST_PART, "mo");
    add(FRAME_PING, "p");
    add(FRAME_NEXT_PART, "");
    add(FRAME_NEXT_PART, "ve ");
    add(FRAME_LAST_PART, "h8");
    expect("move h8\n", "pong p;");

    static const int wrong[][2] = {
        {FRAME_LAST_PART, FRAME_TEXT},
        {FRAME_NEXT_PART, FRAME_LAST_PART},
        {FRAME_FIRST_PART, FRAME_TEXT},
        {FRAME_PING & ~FRAME_FINAL, FRAME_LAST_PART},
        {FRAME_PONG & ~FRAME_FINAL, FRAME_LAST_PART},
        {FRAME_CLOSE & ~FRAME_FINAL, FRAME_LAST_PART},
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        add(wrong[i][0], "resign\n");
        add(wrong[i][1], "resign\n");
        expect("", "close 1002;");
    }
}

Test(frames, utf8_may_be_split_but_not_broken)
{
    add(FRAME_FIRST_PART, "\xe4\xba");
    add(FRAME_NEXT_PART, "\x94\xf0\x9f");
    add(FRAME_LAST_PART, "\x98\x80");
    expect("\xe4\xba\x94\xf0\x9f\x98\x80\n", "");

    static const char *const broken[] = {"\x80", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80",
                                         "\xff"};
    for (size_t i = 0; i < COUNT_OF(broken); i++) {
        add(FRAME_FIRST_PART, format("resign\n%s", broken[i]));
        expect("", "close 1007;");
    }
    add(FRAME_TEXT, "\xe4\xba");
    expect("", "close 1007;");
}

Test(frames, a_close_is_echoed_once_and_ends_everything)
{
    add(FRAME_TEXT, "before");
    add_close(1000, letters(123));
    add(FRAME_TEXT, "after");
    add(FRAME_PING, "");
    add_close(1001, "");
    expect("before\n", "close 1000;");

    add(FRAME_FIRST_PART, "half");
    add(FRAME_CLOSE, "");
    expect("", "close;");
    add(FRAME_CLOSE, "x");
    expect("", "close 1002;");
    add_close(1000, letters(124));
    expect("", "close 1002;");
    add_close(1000, "\xff");
    expect("", "close 1007;");

    static const int valid[] = {1000, 1001, 1002, 1003, 1007, 1008, 1009,
                                1010, 1011, 3000, 3999, 4000, 4999};
    for (size_t i = 0; i < COUNT_OF(valid); i++) {
        add_close(valid[i], "");
        expect("", format("close %d;", valid[i]));
    }
    static const int invalid[] = {0, 999, 1004, 1005, 1006, 1016, 1100, 2000, 2999, 5000};
    for (size_t i = 0; i < COUNT_OF(invalid); i++) {
        add_close(invalid[i], "");
        expect("", "close 1002;");
    }
}

Test(frames, a_huge_message_is_refused_by_its_header_or_by_its_sum)
{
    text_add_bytes(&wire, "\x81\xff\0\0\0\0\x40\0\0\0maskx", 15);
    expect("", "close 1009;");
    add(FRAME_TEXT, letters(MESSAGE_MAX_BYTES + 1));
    expect("", "close 1009;");
    add(FRAME_FIRST_PART, letters(MESSAGE_MAX_BYTES));
    add(FRAME_LAST_PART, "a");
    expect("", "close 1009;");
}

Test(frames, a_flood_of_frames_that_carry_no_line_is_cut_off)
{
    for (int i = 0; i < SPARE_FRAMES_MAX; i++)
        add(FRAME_PONG, "");
    struct frames *frames = frames_new(&HANDLER, NULL);
    struct backlog *input = &(struct backlog){0}, *lines = &(struct backlog){0};
    for (int round = 0; round < 3; round++) {
        backlog_add(input, wire.bytes, wire.length);
        CHECK(frames_read(frames, input, lines));
        frames_renew_allowance(frames);
    }
    backlog_free(input);
    backlog_free(lines);
    frames_free(frames);

    add(FRAME_FIRST_PART, "");
    expect("", "close 1008;");
}

Test(frames, sockets_that_share_a_parser_never_mix_their_messages)
{
    enum { SOCKETS = 3, ROUNDS = 40 };
    struct text wires[SOCKETS] = {0}, expected[SOCKETS] = {0};
    struct backlog lines[SOCKETS] = {0};
    struct frames *sockets[SOCKETS];
    size_t fed[SOCKETS] = {0};
    struct random random = {5};
    for (int i = 0; i < SOCKETS; i++) {
        sockets[i] = frames_new(&HANDLER, NULL);
        for (int round = 0; round < ROUNDS; round++) {
            const char *text = format("%d é %s", i, letters((size_t)random_below(&random, 140)));
            size_t cut = round % 2 ? 3 : 0; /* within the é */
            if (cut) {
                frame_write(&wires[i], FRAME_FIRST_PART, text, cut);
                frame_write(&wires[i], FRAME_PONG, "", 0);
            }
            frame_write(&wires[i], cut ? FRAME_LAST_PART : FRAME_TEXT, text + cut,
                        strlen(text) - cut);
            text_addf(&expected[i], "%s\n", text);
        }
    }
    for (int turn = 0; turn < 20000; turn++) {
        int i = random_below(&random, SOCKETS);
        size_t length = (size_t)random_below(&random, 6), left = wires[i].length - fed[i];
        struct backlog input = {0};
        backlog_add(&input, wires[i].bytes + fed[i], length < left ? length : left);
        fed[i] += input.length;
        CHECK(frames_read(sockets[i], &input, &lines[i]));
    }
    for (int i = 0; i < SOCKETS; i++) {
        backlog_add(&lines[i], "", 1);
        expect_same_text(backlog_bytes(&lines[i]), expected[i].bytes);
        frames_free(sockets[i]);
        backlog_free(&lines[i]);
        text_free(&wires[i]);
        text_free(&expected[i]);
    }
}
