/*
 * The games of a file, one at a time, in memory that doesn't grow with their number. A file of one
 * game is a collection too. The format and the encoding are told from the bytes.
 */
#pragma once

#include "common/record/encoding.h"
#include "common/record/tree.h"

struct collection;

/* Whatever is wrong with the file is told as the first game is read. */
struct collection *collection_open(struct byte_source source, struct record_hints hints);

/* The bytes must outlast the collection. */
struct collection *collection_open_bytes(const char *bytes, size_t length,
                                         struct record_hints hints);

void collection_free(struct collection *collection);

/* Always true at first. The three calls below need it, and each moves on by one game. */
bool collection_has_next(const struct collection *collection);

/*
 * The main line alone, which is quicker than the tree. A problem starts with its place, if any.
 * After a game that is refused, the others can still be read.
 */
bool collection_read(struct collection *collection, struct record *record, struct problem *problem);

/* The caller frees the tree, if this returns true. */
bool collection_read_tree(struct collection *collection, struct game_tree *tree,
                          struct problem *problem);

/* Quicker still. It fails only if the file can't be read any further. */
bool collection_skip(struct collection *collection, struct problem *problem);

/* In a collection that was just opened, skips to the game with this number, counting from 1. */
bool collection_seek(struct collection *collection, int number, struct problem *problem);
