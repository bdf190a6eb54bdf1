/*
 * weights.bin: the 14 letters "inarow-weights", then WEIGHTS_VERSION and each number of struct
 * weights in its order, all as 16 bits with the low byte first.
 */
#pragma once

#include <stdio.h>

#include "common/engine/five/weights.h"

void weights_write(FILE *file, const struct weights *weights);

/* Exits unless the file is whole and of this version. */
void weights_read(const char *path, struct weights *weights);
