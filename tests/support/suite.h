/* What every test file starts with. */
#pragma once

#include <criterion/criterion.h>
/* Only in this order: the other way round, TestSuite() silently does nothing. */
#include <criterion/parameterized.h>

/* Criterion loses track of mixed time-outs, so all suites share this one (seconds). */
#define TEST_TIMEOUT 180

#define SUITE(...) TestSuite(__VA_ARGS__, .timeout = TEST_TIMEOUT)
