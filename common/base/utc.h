/* Dates and times in ISO 8601, always in UTC. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct utc_text {
    char text[32];
};

/* "2026-03-06T19:30:00Z", from Unix time. */
struct utc_text utc_text(int64_t seconds);

/* Reads that, with or without the Z, the seconds, or the whole time of day. */
bool utc_parse(const char *string, int64_t *seconds);
