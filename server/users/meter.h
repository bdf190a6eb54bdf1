/* A token bucket, kept as the one time at which it will be full again. All zero is full. */
#pragma once

#include <stdint.h>

struct meter {
    int64_t full_ns; /* on the scale of now_ms() */
};

struct rate {
    int64_t unit_ns; /* how long one unit takes to come back; 0 for no limit */
    int64_t burst;   /* how many units a full meter holds */
};

/* When it will hold that many units, or 0 if it does now. */
int64_t meter_ready_ms(const struct meter *meter, struct rate rate, int64_t units);

/* This may overdraw it. Negative units are given back. */
void meter_charge(struct meter *meter, struct rate rate, int64_t units);
