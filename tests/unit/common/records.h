/* Checking what is read from a game file. In what is expected, "*" stands for the rest. */
#pragma once

#include "common/record/collection.h"

#define SGF "(;FF[4]GM[4]SZ[15]"
#define PSQ "Piskvorky 15x15, 11:11, 0\n"
#define GOMOKU "gomoku 15x15 "

/* The main line: "renju 15x15 h8 i9 | ann | bob | 2025-03-01 | o time | note: ...", or "refused:
 * ...". */
void expect_hinted(const char *file, struct record_hints hints, const char *expected);
void expect_bytes(const char *bytes, size_t length, const char *expected);

/* Pairs of a file and that description. */
void expect_all(const char *const cases[][2], size_t count);

/* The description of every game, a line each. Here `...` stands for any text. */
void expect_games(const char *file, const char *expected);

/* The first game's tree as SGF, from its RU on and without newlines, and then its notes. */
void expect_tree(const char *bytes, size_t length, const char *expected);
void expect_trees(const char *const cases[][2], size_t count);
