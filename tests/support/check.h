/* Failing a test, waiting for something, and tidying up after it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/macros.h"

/* How long to wait for what must happen. Only a failing test ever waits this long. */
enum { PATIENCE_MS = 45000 };

/* Like cr_assert_fail(), at a fraction of the cost to compile. */
PRINTF_LIKE(1, 2) _Noreturn void fail(const char *format, ...);

/* Says where the test is, for any failure from now on. */
void set_context(const char *where);

/* Tests assert with these. CHECK and expect_same_text may be given a format and its values too. */
#define CHECK(condition, ...)                                                                      \
    ((condition) ? (void)0 : fail("%s: not true: %s%s", HERE, #condition, CHECK_NOTE(__VA_ARGS__)))
#define expect_number(...) expect_number_at(HERE, __VA_ARGS__)
#define expect_text(...) expect_text_at(HERE, __VA_ARGS__)
#define expect_same_text(text, expected, ...)                                                      \
    expect_same_text_at(HERE, text, expected, CHECK_NOTE(__VA_ARGS__))

#define QUOTE(number) #number
#define QUOTE_VALUE(number) QUOTE(number)
#define HERE __FILE__ ":" QUOTE_VALUE(__LINE__)
#define CHECK_NOTE(...) check_note("\n" __VA_ARGS__)

/* Valid until the next call. */
PRINTF_LIKE(1, 2) const char *check_note(const char *format, ...);
void expect_number_at(const char *place, int64_t actual, int64_t expected);
void expect_text_at(const char *place, const char *text, const char *pattern);
void expect_same_text_at(const char *place, const char *text, const char *expected,
                         const char *note);

/* In a pattern `...` stands for any text, and the rest for itself. */
bool text_matches(const char *text, const char *pattern);

/* The value of ` key=` in `line`, or NULL. */
const char *find_field(const char *line, const char *key);

/* For polling: `for (struct patience p = {0}; !done();) if (!be_patient(&p)) fail(...);` */
struct patience {
    int64_t start_ms;
};

/* Naps, for longer as time goes on. False once PATIENCE_MS have passed. */
bool be_patient(struct patience *patience);

/*
 * Everything that the support code returns lasts until the test ends, and is then released, newest
 * first. Tests free nothing.
 */
void at_test_end(void (*release)(void *), void *thing);
void *keep(void *memory);
PRINTF_LIKE(1, 2) char *format(const char *format, ...);

/* A long test can release early all that it has been given since a mark. */
const struct chore *mark_chores(void);
void release_since(const struct chore *mark);

/* Runs at exit. A suite with peers needs it sooner, as its `.fini`, while OpenSSL is still up. */
void end_test(void);
