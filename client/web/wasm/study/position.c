/* What the page is told of a tree, and the paths by which it names the nodes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/web/wasm/study/game_text.h"
#include "client/web/wasm/study/records.h"
#include "common/base/alloc.h"
#include "common/rules/notation.h"
#include "common/study/set_up.h"
#include "common/wire/words.h"

/* A larger tree is folded: only the line that is shown stays, with the first move of each branch.
 */
enum { MAX_UNFOLDED_NODES = 500 };

struct step_name {
    char text[32];
};

static struct step_name plain_name(const struct tree_node *node)
{
    struct step_name name = {"setup"};
    if (node->kind == NODE_ACT || node->kind == NODE_ILLEGAL_STONE)
        snprintf(name.text, sizeof name.text, "%s%s",
                 node->kind == NODE_ACT ? "" : "illegal:", act_name(node->act).text);
    return name;
}

/* "h8", and "h8~1" for a twin. Unlike an index, it holds while variations are moved about. */
static struct step_name step_name(const struct tree_node *node)
{
    struct step_name name = plain_name(node);
    int twins = 0;
    for (const struct tree_node *elder = node->parent->child; elder != node; elder = elder->sibling)
        twins += elder->kind == node->kind &&
                 (node->kind == NODE_SET_UP || act_equal(elder->act, node->act));
    size_t length = strlen(name.text);
    if (twins)
        snprintf(name.text + length, sizeof name.text - length, "~%d", twins);
    return name;
}

struct tree_node *path_follow(struct tree_node *root, const char *path)
{
    struct tree_node *node = root;
    for (struct tree_node *child = root->child; child && *path;) {
        struct step_name name = step_name(child);
        size_t length = strcspn(path, ",");
        if (length == strlen(name.text) && memcmp(path, name.text, length) == 0) {
            path += length + (path[length] == ',');
            node = child;
            child = node->child;
        } else {
            child = child->sibling;
        }
    }
    return node;
}

/* The nodes from the root to this one. The caller frees the array. */
static const struct tree_node **way_to(const struct tree_node *node, int *depth)
{
    *depth = 0;
    for (const struct tree_node *at = node; at->parent; at = at->parent)
        ++*depth;
    const struct tree_node **way = xcalloc((size_t)*depth + 1, sizeof(struct tree_node *));
    for (int i = *depth; i >= 0; i--, node = node->parent)
        way[i] = node;
    return way;
}

static void write_path(struct text *out, const struct tree_node *node)
{
    int depth;
    const struct tree_node **way = way_to(node, &depth);
    text_add(out, " path=");
    for (int i = 1; i <= depth; i++)
        text_addf(out, "%s%s", i > 1 ? "," : "", step_name(way[i]).text);
    free(way);
}

static void add_option(struct text *options, const struct game *game, struct act act)
{
    struct game trial = *game;
    if (game_act(&trial, act))
        text_addf(options, "%s%s", options->length ? "," : "", act_name(act).text);
}

/* The acts that need no cell. */
static void write_options(struct text *out, const struct game *game)
{
    struct text options = {0};
    for (int choice = CHOICE_O; choice <= CHOICE_MORE; choice++)
        add_option(&options, game, (struct act){.kind = ACT_CHOICE, .choice = (uint8_t)choice});
    for (int count = 1; count <= DECLARATION_MAX; count++)
        add_option(&options, game,
                   (struct act){.kind = ACT_DECLARATION, .declared = (uint8_t)count});
    add_option(&options, game, (struct act){.kind = ACT_PASS});
    add_text_field(out, "options", options.bytes);
    text_free(&options);
}

static void write_turn(struct text *out, const struct game *game)
{
    struct turn turn = game_turn(game);
    struct cell_list forbidden;
    game_forbidden(game, &forbidden);
    text_addf(out, " next=%s seat=%d actor=%s", side_name(game_next_stone(game)), turn.seat,
              side_name((turn.seat == SEAT_FIRST) == turn.swapped ? SIDE_X : SIDE_O));
    add_cells_field(out, "forbidden", forbidden.cells, forbidden.count);
    write_options(out, game);
    if (turn.may_pick || turn.propose_count) {
        struct proposal proposal = game_proposal(game);
        add_cells_field(out, "proposed", proposal.cells, proposal.count);
    }
    if (!turn.may_move)
        add_text_field(out, "due",
                       turn.may_pick        ? "pick"
                       : turn.propose_count ? "propose"
                                            : "choose");
}

static void write_result(struct text *out, const struct game *game)
{
    struct cell_list line;
    game_winning_cells(game, &line);
    text_addf(out, " result=%s reason=%s", result_name(game->result),
              reason_name(reason_of_ending(game->ending)));
    add_cells_field(out, "line", line.cells, line.count);
}

static void write_captures(struct text *out, const struct game *game)
{
    struct cell_list captured = {0};
    if (game->move_count > 0)
        game_captured(game, game->move_count - 1, &captured);
    add_cells_field(out, "captured", captured.cells, captured.count);
    text_addf(out, " pairs=%d-%d", game->pairs[SIDE_O], game->pairs[SIDE_X]);
}

void position_write(struct text *out, const struct game_tree *tree, const struct tree_node *node)
{
    struct game game;
    struct text fields = {0};
    tree_game(tree, node, &game);
    game_write(&fields, &game);

    text_add(out, "position");
    write_path(out, node);
    add_text_field(out, "game", fields.bytes + 1);
    stones_write(out, &game.board);
    if (rule_has_captures(game.variant.rule))
        write_captures(out, &game);
    if (game.result == RESULT_OPEN)
        write_turn(out, &game);
    else
        write_result(out, &game);
    add_text_field(out, "comment", node->comment);
    add_text_field(out, "markup", node->markup);
    text_add_char(out, '\n');
    text_free(&fields);
}

static void write_node(struct text *out, const struct tree_node *node, int depth, bool is_folded)
{
    text_addf(out, "node depth=%d step=%s side=%s%s%s\n", depth, step_name(node).text,
              side_name(node->side), node->comment ? " comment=yes" : "",
              is_folded && node->child ? " folded=yes" : "");
}

static bool is_small(const struct tree_node *root)
{
    const struct tree_node *node = root;
    for (int count = 0; node && count < MAX_UNFOLDED_NODES; count++)
        node = tree_next(node);
    return !node;
}

/* Depth first. A line goes on past its parent's children only if it is unfolded. */
void nodes_write(struct text *out, const struct tree_node *root, const struct tree_node *shown)
{
    bool shows_all = is_small(root);
    while (shown->child)
        shown = shown->child;
    int length;
    const struct tree_node **way = way_to(shown, &length);
    int depth = 1;
    for (const struct tree_node *node = root->child; node;) {
        bool is_unfolded = shows_all || node == way[depth];
        write_node(out, node, depth, !is_unfolded);
        if (is_unfolded && node->child) {
            node = node->child;
            depth++;
            continue;
        }
        for (; node && !node->sibling; depth--)
            node = node->parent;
        node = node ? node->sibling : NULL;
    }
    free(way);
}
