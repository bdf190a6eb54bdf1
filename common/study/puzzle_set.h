/* The built-in puzzles as puzzle_write() has them. `make puzzle-set` writes puzzle_set.c. */
#pragma once

extern const char *const PUZZLE_SET[];
extern const int PUZZLE_SET_COUNT;
