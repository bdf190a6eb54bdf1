/* What every fuzz target starts with. */
#pragma once

#include <sanitizer/common_interface_defs.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/wire/unicode.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

/* By the sanitizer's own channel, which stays open when a target's stderr is closed. */
static inline _Noreturn void give_up(const char *file, int line, const char *condition)
{
    __sanitizer_report_error_summary(xasprintf("%s:%d: not true: %s", file, line, condition));
    abort();
}

#define require(condition) ((condition) ? (void)0 : give_up(__FILE__, __LINE__, #condition))

/* UTF-8 with no control character but tab. */
static inline bool is_clean(const char *text)
{
    return unicode_check(text, strlen(text)) == TEXT_CLEAN;
}

/* The input up to any NUL, for strsep(). The caller frees it. */
static inline char *input_text(const uint8_t *bytes, size_t length)
{
    return must_have(strndup((const char *)bytes, length));
}
