/* Reading the fields of a server's line, where a missing or malformed one is simply empty. */
#pragma once

#include <stdint.h>

#include "common/wire/line.h"

const char *field_text(const struct line *line, const char *key);
bool field_is_yes(const struct line *line, const char *key);
int64_t field_number(const struct line *line, const char *key);
int field_count(const struct line *line, const char *key);

/* As Unix time. */
int64_t field_time(const struct line *line, const char *key);

/* "2026-03-06 19:30", in this machine's time zone. */
struct local_time_text {
    char text[32];
};

struct local_time_text local_time_text(int64_t seconds);
