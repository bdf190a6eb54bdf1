/* Written by tools/engine/book.c. */
#include "common/engine/connect4/book.h"

const char *const BOOK_LINES[] = {"d+"};
const size_t BOOK_LINE_COUNT = sizeof BOOK_LINES / sizeof *BOOK_LINES;
