/* A game with its variations, comments and set-up positions. */
#pragma once

#include "common/record/record.h"

enum node_kind {
    NODE_START,  /* the empty board: a root with nothing set up */
    NODE_SET_UP, /* a position of its own, at the root or anywhere else */
    NODE_ACT,
    /* A stone that the rule refuses, as a file's variations may show: a foul, or out of turn. */
    NODE_ILLEGAL_STONE,
};

struct set_up {
    struct board board;
    enum side next;
    uint8_t pairs[2]; /* that each side has captured */
};

/* The position that a game has reached. If that is over, with a pair too few to win. */
struct set_up set_up_of(const struct game *game);

/* Starts the game again from there, under the same variant. */
void set_up_start(struct game *game, const struct set_up *set_up);

/* Read these fields freely, and change them through the functions below. */
struct tree_node {
    struct tree_node *parent;  /* NULL at the root */
    struct tree_node *child;   /* the first, which the main line takes */
    struct tree_node *sibling; /* the parent's next child */
    enum node_kind kind;
    enum side side;        /* whose stone came next, before the act */
    struct act act;        /* of NODE_ACT and NODE_ILLEGAL_STONE */
    struct set_up *set_up; /* of NODE_SET_UP */
    char *comment;         /* NULL, or UTF-8 whose only control character is the newline */
    char *markup;          /* NULL, or SGF's other properties as they are written: "TR[hh]" */
};

/* Owns its nodes, which never move. */
struct game_tree {
    struct record record; /* its game is the main line as it was read, whatever was edited since */
    const struct opening *opening; /* of the lines that start from the empty board */
    struct tree_node *root;
};

/* The tree whose only line is the record's game, from that game's start position. */
void tree_from_record(struct game_tree *tree, const struct record *record);

/* A zeroed tree may be freed too. */
void tree_free(struct game_tree *tree);

/* The game that has reached this node. It starts at the last set-up position on the way. */
void tree_game(const struct game_tree *tree, const struct tree_node *node, struct game *game);

/* Takes the game at the node's parent one step on, to the node. */
void tree_step(struct game *game, const struct tree_node *node);

/*
 * Gives the node of `later`, which is the game at `node` with more acts. Those that the tree lacks
 * become its last variation there.
 */
struct tree_node *tree_follow(struct game_tree *tree, struct tree_node *node,
                              const struct game *later);

/* Adds a position as the node's last child. The board must be the size of the tree's. */
struct tree_node *tree_add_set_up(struct tree_node *node, const struct set_up *set_up);

/* The end of the line that takes each first child from here. */
struct tree_node *tree_line_end(struct tree_node *node);

/* The node after this one, depth first and main line first. NULL after the last. */
struct tree_node *tree_next(const struct tree_node *node);

/* Makes the way to this node the main line. */
void tree_promote(struct tree_node *node);

/* Frees the node and all that follows it, and gives its parent. It must not be the root. */
struct tree_node *tree_delete(struct tree_node *node);

/* Keeps a copy, with what is unsafe to show replaced. Blank text removes the comment. */
void tree_set_comment(struct tree_node *node, const char *text);

/* Appends the whole tree as SGF. The record's result is left out if the main line has changed. */
void tree_write_sgf(struct text *out, const struct game_tree *tree);

/*
 * For readers, which have checked what they add. It comes last among the parent's children, where
 * `elder`, if it isn't NULL, is one of those. A NULL parent makes a root.
 */
struct tree_node *tree_node_new(struct tree_node *parent, struct tree_node *elder,
                                enum node_kind kind);
