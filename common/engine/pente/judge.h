/* What a Pente position and its moves seem to be worth, before any search. */
#pragma once

#include "common/engine/pente/field.h"

/* For the side to move. */
int pente_estimate(const struct field *field);

/* Of a free cell, for the side to move. It is 0 for one that does nothing for either side. */
int pente_priority(const struct field *field, int index);
