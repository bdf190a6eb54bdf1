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

#define CHECK(condition)                                                                           \
    ((condition) ? (void)0 : fail("%s:%d: not true: %s", __FILE__, __LINE__, #condition))

void expect_number(int64_t actual, int64_t expected);

/* In a pattern `...` stands for any text, and the rest for itself. */
bool text_matches(const char *text, const char *pattern);
void expect_text(const char *text, const char *pattern);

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

/* Runs at exit. A suite with peers needs it sooner, as its `.fini`, while OpenSSL is still up. */
void end_test(void);
