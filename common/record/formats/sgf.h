/* SGF's reader, for the formats that differ from it only in how they write a move. */
#pragma once

#include "common/record/formats/sgf_syntax.h"

typedef bool sgf_move_reader(struct transcript *transcript, const struct sgf_property *move,
                             enum side side);

bool sgf_read_dialect(struct transcript *transcript, const char *start, sgf_move_reader *read);
