/* Time that only goes forward, from an arbitrary start. */
#pragma once

#include <stdint.h>
#include <sys/time.h>

int64_t monotonic_us(void);
int64_t monotonic_ms(void);

/* A duration as libevent wants it; a negative one becomes zero. */
struct timeval timeval_from_ms(int64_t duration_ms);
