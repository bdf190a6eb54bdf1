#include "tests/support/check.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/base/text.h"

struct chore {
    void (*release)(void *);
    void *thing;
    struct chore *older;
};

static struct chore *chores;
static bool ending;
static char context[256];

void set_context(const char *where)
{
    snprintf(context, sizeof context, "%s\n", where);
}

void fail(const char *format, ...)
{
    struct text message = {0};
    text_add(&message, context);
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&message, format, arguments);
    va_end(arguments);
    keep(message.bytes);
    if (!ending)
        cr_assert_fail("%s", text_string(&message));
    /* Criterion has given its verdict by now, and only a crash still fails the run. */
    fprintf(stderr, "After the test: %s\n", text_string(&message));
    end_test();
    abort();
}

const char *check_note(const char *format, ...)
{
    static char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return text;
}

void expect_number_at(const char *place, int64_t actual, int64_t expected)
{
    if (actual != expected)
        fail("%s: expected %" PRId64 ", got %" PRId64, place, expected, actual);
}

bool text_matches(const char *text, const char *pattern)
{
    const char *gap = strstr(pattern, "...");
    if (!gap)
        return strcmp(text, pattern) == 0;
    size_t length = (size_t)(gap - pattern);
    if (strncmp(text, pattern, length) != 0)
        return false;
    /* Each piece between two gaps takes its first place, which leaves the most for the others. */
    text += length;
    for (pattern = gap + 3; (gap = strstr(pattern, "...")); pattern = gap + 3) {
        length = (size_t)(gap - pattern);
        text = memmem(text, strlen(text), pattern, length);
        if (!text)
            return false;
        text += length;
    }
    size_t left = strlen(text);
    return left >= strlen(pattern) && strcmp(text + left - strlen(pattern), pattern) == 0;
}

void expect_text_at(const char *place, const char *text, const char *pattern)
{
    if (!text || !text_matches(text, pattern))
        fail("%s:\nexpected: %s\n     got: %s", place, pattern, text ? text : "(nothing)");
}

void expect_same_text_at(const char *place, const char *text, const char *expected,
                         const char *note)
{
    if (!text || strcmp(text, expected) != 0)
        fail("%s:\nexpected: %s\n     got: %s%s", place, expected, text ? text : "(nothing)", note);
}

const char *find_field(const char *line, const char *key)
{
    const char *field = strstr(line, format(" %s=", key));
    if (!field)
        return NULL;
    const char *value = field + strlen(key) + 2;
    return format("%.*s", (int)strcspn(value, " \n"), value);
}

bool be_patient(struct patience *patience)
{
    if (!patience->start_ms)
        patience->start_ms = monotonic_ms();
    int64_t waited_ms = monotonic_ms() - patience->start_ms;
    usleep((useconds_t)(1000 * min64(1 + waited_ms / 8, 100)));
    return waited_ms < PATIENCE_MS;
}

void at_test_end(void (*release)(void *), void *thing)
{
    static bool registered;
    if (!registered)
        registered = atexit(end_test) == 0;
    struct chore *chore = xcalloc(1, sizeof *chore);
    *chore = (struct chore){release, thing, chores};
    chores = chore;
}

void *keep(void *memory)
{
    at_test_end(free, memory);
    return memory;
}

char *format(const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&text, format, arguments);
    va_end(arguments);
    return keep(text.bytes);
}

const struct chore *mark_chores(void)
{
    return chores;
}

void release_since(const struct chore *mark)
{
    while (chores != mark) {
        struct chore chore = *chores;
        free(chores);
        chores = chore.older;
        chore.release(chore.thing);
    }
}

void end_test(void)
{
    ending = true;
    release_since(NULL);
}
