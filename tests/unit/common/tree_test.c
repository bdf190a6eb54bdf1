/* Editing a game's tree, as seen in the SGF that it writes. */
#include <string.h>

#include "common/record/tree.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/positions.h"

SUITE(tree);

static void start_tree(struct game_tree *tree, const char *cells)
{
    struct record record = {.result = RESULT_X, .ending = RECORD_END_TIME};
    game_start(&record.game, variant_default(rule_find("gomoku")));
    play_cells(&record.game, cells);
    tree_from_record(tree, &record);
}

static struct tree_node *follow(struct game_tree *tree, struct tree_node *node, const char *cells)
{
    struct game game;
    tree_game(tree, node, &game);
    play_cells(&game, cells);
    return tree_follow(tree, node, &game);
}

static void expect_sgf(const struct game_tree *tree, const char *after_rule)
{
    struct text out = {0};
    tree_write_sgf(&out, tree);
    expect_same_text(strstr(out.bytes, "RU[gomoku]") + strlen("RU[gomoku]"), after_rule);
    text_free(&out);
}

Test(tree, variations_are_added_promoted_and_deleted)
{
    struct game_tree tree;
    start_tree(&tree, "h8 i9 j10");
    CHECK(follow(&tree, tree.root, "h8 i9 j10") == tree_line_end(tree.root));
    struct tree_node *other = follow(&tree, tree.root, "h8 a1 a2");
    follow(&tree, other->parent, "a3");
    tree_set_comment(other, "a]\r\n\x1b\\");
    expect_sgf(&tree, "RE[W+T]\n;B[hh]\n(;W[ig];B[jf])\n(;W[ao]\n(;B[an]C[a\\]\n\ufffd\\\\])\n"
                      "(;B[am])))\n");

    tree_promote(other->sibling);
    CHECK(tree_delete(other) == tree.root->child->child);
    expect_sgf(&tree, "\n;B[hh]\n(;W[ao];B[am])\n(;W[ig];B[jf]))\n");
    tree_free(&tree);
}

Test(tree, a_position_is_set_up_by_its_differences)
{
    struct game_tree tree;
    start_tree(&tree, "h8 i9");
    struct set_up set_up = {tree.record.game.board, .next = SIDE_X};
    board_set(&set_up.board, cell_at(7, 7), SIDE_NONE);
    board_set(&set_up.board, cell_at(0, 0), SIDE_X);
    follow(&tree, tree_add_set_up(tree_line_end(tree.root), &set_up), "h8");
    expect_sgf(&tree, "\n;B[hh];W[ig];AW[ao]AE[hh]PL[W];W[hh])\n");
    tree_free(&tree);
}
