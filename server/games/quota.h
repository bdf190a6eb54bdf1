/* Charges each game to its players' addresses, so that what one can store in a day is bounded. */
#pragma once

#include "server/games/table.h"

/* It has no state of its own. */
struct observer quota_observer(void);
