/* Makes a tree of a transcript whose main line has been played. */
#pragma once

#include "common/record/main_line.h"

/* What can't be kept is left out with a note, so this never fails. */
void variations_grow(const struct transcript *transcript, const struct trial *trial,
                     struct game_tree *tree);
