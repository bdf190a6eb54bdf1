#include "common/engine/five/weights.h"

#include <stdalign.h>

/* Made from weights.bin, by tools/engine/embed.sh. */
#include "build/weights.h"

_Static_assert(WEIGHTS_FILE_VERSION == WEIGHTS_VERSION, "weights.bin is of another version");
_Static_assert(WEIGHTS_FILE_BYTES == sizeof(struct weights), "weights.bin has the wrong length");

/* The file is one flat list, in the order of the struct. */
#pragma GCC diagnostic ignored "-Wmissing-braces"
alignas(64) const struct weights WEIGHTS = {WEIGHTS_FILE_NUMBERS};
