#include "common/study/puzzle_set.h"

const char *const PUZZLE_SET[] = {"rule=tictactoe size=3x3 k=3 next=o o=b2 x=b3 moves=3"};
const int PUZZLE_SET_COUNT = 1;
