/* What a test of the real programs starts with. */
#pragma once

#include "tests/support/check.h"
#include "tests/support/peer.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/server.h"
#include "tests/support/suite.h"

#define SYSTEM_SUITE(name) SUITE(name, .fini = end_test)
