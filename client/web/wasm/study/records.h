/* The commands of records.wasm. docs/browser.md lists them. */
#pragma once

#include "client/web/wasm/study/command.h"
#include "common/record/tree.h"

/* file.c: the games of the file in hand. */
bool command_list(const struct request *request);
bool command_extract(const struct request *request);

/* The tree of the game that the line's `number` names, or of the first. */
bool file_read_tree(const struct request *request, struct game_tree *tree);

/* "file sgf=TEXT", as a whole line. */
void sgf_line_write(struct text *out, const struct game_tree *tree);

/* Who played, under what terms, and with what result. */
void record_fields_write(struct text *out, const struct record *record);

/* position.c: a node's `position` line, and a `node` line for each one that is in view. */
void position_write(struct text *out, const struct game_tree *tree, const struct tree_node *node);
void nodes_write(struct text *out, const struct tree_node *root, const struct tree_node *shown);

/* Follows a path as `position` spells it, for as far as the tree has it. */
struct tree_node *path_follow(struct tree_node *root, const char *path);
