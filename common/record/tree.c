/* Nothing here recurses, so that no file can exhaust the stack. */
#include "common/record/tree.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/record/scan.h"
#include "common/wire/unicode.h"

struct set_up set_up_of(const struct game *game)
{
    struct set_up set_up = {game->board, .next = rule_stone(game->variant.rule, game_ply(game))};
    for (enum side side = SIDE_O; side <= SIDE_X; side++)
        set_up.pairs[side] = (uint8_t)min64(game->pairs[side], PAIRS_TO_WIN - 1);
    return set_up;
}

void set_up_start(struct game *game, const struct set_up *set_up)
{
    game_start_from(game, game->variant, &set_up->board, set_up->next);
    game_start_with_pairs(game, set_up->pairs);
}

struct tree_node *tree_node_new(struct tree_node *parent, struct tree_node *elder,
                                enum node_kind kind)
{
    struct tree_node *node = xcalloc(1, sizeof *node);
    *node = (struct tree_node){.parent = parent, .kind = kind, .side = SIDE_NONE};
    if (parent) {
        struct tree_node **link = elder ? &elder->sibling : &parent->child;
        while (*link)
            link = &(*link)->sibling;
        *link = node;
    }
    return node;
}

struct tree_node *tree_add_set_up(struct tree_node *node, const struct set_up *set_up)
{
    struct tree_node *added = tree_node_new(node, NULL, NODE_SET_UP);
    added->set_up = xcalloc(1, sizeof *set_up);
    *added->set_up = *set_up;
    return added;
}

void tree_from_record(struct game_tree *tree, const struct record *record)
{
    const struct game *game = &record->game;
    struct set_up start = {game->start.board,
                           rule_stone(game->variant.rule, game->start.ply),
                           {game->start.pairs[SIDE_O], game->start.pairs[SIDE_X]}};
    tree->record = *record;
    tree->opening = game->opening;
    tree->root = record_is_set_up(record) ? tree_add_set_up(NULL, &start)
                                          : tree_node_new(NULL, NULL, NODE_START);
    tree_follow(tree, tree->root, game);
}

static void free_from(struct tree_node *top)
{
    for (struct tree_node *node = top; node;) {
        struct tree_node *child = node->child;
        if (child) {
            node->child = child->sibling;
            node = child;
            continue;
        }
        struct tree_node *parent = node == top ? NULL : node->parent;
        free(node->set_up);
        free(node->comment);
        free(node->markup);
        free(node);
        node = parent;
    }
}

void tree_free(struct game_tree *tree)
{
    free_from(tree->root);
    tree->root = NULL;
}

void tree_step(struct game *game, const struct tree_node *node)
{
    struct set_up with_stone;
    switch (node->kind) {
    case NODE_START:
        game_start_opening(game, game->variant, game->opening);
        break;
    case NODE_SET_UP:
        set_up_start(game, node->set_up);
        break;
    case NODE_ACT:
        game_act(game, node->act);
        break;
    case NODE_ILLEGAL_STONE:
        with_stone = set_up_of(game);
        with_stone.next = side_other(node->side);
        board_set(&with_stone.board, node->act.cell, node->side);
        set_up_start(game, &with_stone);
        break;
    }
}

void tree_game(const struct game_tree *tree, const struct tree_node *node, struct game *game)
{
    size_t length = 1;
    for (const struct tree_node *at = node; at->parent && at->kind != NODE_SET_UP; at = at->parent)
        length++;
    const struct tree_node **path = xcalloc(length, sizeof(struct tree_node *));
    for (size_t i = length; i-- > 0; node = node->parent)
        path[i] = node;
    game_start_opening(game, tree->record.game.variant, tree->opening);
    for (size_t i = 0; i < length; i++)
        tree_step(game, path[i]);
    free(path);
}

struct tree_node *tree_follow(struct game_tree *tree, struct tree_node *node,
                              const struct game *later)
{
    struct game game;
    tree_game(tree, node, &game);
    for (int i = game.act_count; i < later->act_count; i++) {
        struct tree_node *child = node->child;
        while (child && (child->kind != NODE_ACT || !act_equal(child->act, game_act_at(later, i))))
            child = child->sibling;
        if (!child) {
            child = tree_node_new(node, NULL, NODE_ACT);
            child->act = game_act_at(later, i);
            child->side = game_next_stone(&game);
        }
        tree_step(&game, child);
        node = child;
    }
    return node;
}

struct tree_node *tree_line_end(struct tree_node *node)
{
    while (node->child)
        node = node->child;
    return node;
}

struct tree_node *tree_next(const struct tree_node *node)
{
    if (node->child)
        return node->child;
    while (node && !node->sibling)
        node = node->parent;
    return node ? node->sibling : NULL;
}

static void unlink_node(struct tree_node *node)
{
    struct tree_node **link = &node->parent->child;
    while (*link != node)
        link = &(*link)->sibling;
    *link = node->sibling;
}

void tree_promote(struct tree_node *node)
{
    for (; node->parent; node = node->parent) {
        unlink_node(node);
        node->sibling = node->parent->child;
        node->parent->child = node;
    }
}

struct tree_node *tree_delete(struct tree_node *node)
{
    struct tree_node *parent = node->parent;
    unlink_node(node);
    free_from(node);
    return parent;
}

void tree_set_comment(struct tree_node *node, const char *text)
{
    struct text safe = {0};
    if (*skip_space(text))
        text_add_safe_lines(&safe, text);
    free(node->comment);
    node->comment = safe.bytes;
}
