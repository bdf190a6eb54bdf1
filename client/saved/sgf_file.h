/* SGF files that are written with no name given. */
#pragma once

#include "common/base/problem.h"

/*
 * Writes inarow-DATE-N.sgf, with the first N that is free. `folder` is empty or ends in a slash.
 * Returns the path for the caller to free, or NULL.
 */
char *sgf_file_create(const char *folder, const char *sgf, struct problem *problem);
