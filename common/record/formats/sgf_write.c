#include <string.h>

#include "common/base/number.h"
#include "common/base/version.h"
#include "common/record/formats/format.h"
#include "common/record/rule_label.h"
#include "common/record/tree.h"

enum { MOVES_PER_LINE = 12 };

void sgf_write_property(struct text *out, const char *name, const char *value)
{
    if (!*value)
        return;
    text_addf(out, "%s[", name);
    for (; *value; value++) {
        if (*value == ']' || *value == '\\')
            text_add_char(out, '\\');
        text_add_char(out, *value);
    }
    text_add_char(out, ']');
}

static void write_result(struct text *out, const struct record *record)
{
    static const char *const results[] = {
        [RESULT_O] = "B+", [RESULT_X] = "W+", [RESULT_DRAW] = "0", [RESULT_VOID] = "Void"};
    static const char *const endings[RECORD_END_ADJUDICATION + 1] = {
        [RECORD_END_RESIGNATION] = "R", [RECORD_END_TIME] = "T", [RECORD_END_FORFEIT] = "F"};
    if (record->result == RESULT_OPEN)
        return;
    const char *how = result_winner(record->result) != SIDE_NONE ? endings[record->ending] : NULL;
    text_addf(out, "RE[%s%s]", results[record->result], how ? how : "");
}

static void write_seconds(struct text *out, const char *before, int32_t ms, const char *after)
{
    text_add(out, before);
    decimal_write(out, ms, 1000);
    text_add(out, after);
}

static void write_occasion(struct text *out, const struct record_occasion *occasion)
{
    const struct time_control *time = &occasion->time;
    sgf_write_property(out, "EV", occasion->event);
    if (occasion->round)
        text_addf(out, "RO[%d]", occasion->round);
    if (time_is_limited(*time))
        write_seconds(out, "TM[", time->base_ms, "]");
    if (time->increment_ms)
        write_seconds(out, "OT[", time->increment_ms,
                      time->permove_ms ? " fischer, " : " fischer]");
    if (time->permove_ms)
        write_seconds(out, time->increment_ms ? "" : "OT[", time->permove_ms, " simple]");
}

static void write_header(struct text *out, const struct game_tree *tree,
                         const struct record *record)
{
    const struct game *game = &record->game;
    text_addf(out, "(;FF[4]GM[4]CA[UTF-8]AP[inarow:" INAROW_VERSION "]SZ[%d", game->board.width);
    if (game->board.height != game->board.width)
        text_addf(out, ":%d", game->board.height);
    text_add(out, "]RU[");
    rule_label_write(out, game->variant);
    text_add_char(out, ']');
    sgf_write_property(out, "PB", record->names[SIDE_O]);
    sgf_write_property(out, "PW", record->names[SIDE_X]);
    sgf_write_property(out, "DT", record->date);
    write_occasion(out, &record->occasion);
    text_add(out, tree->root->markup ? tree->root->markup : "");
    sgf_write_property(out, "ON", tree->opening->step_count ? tree->opening->name : "");
    write_result(out, record);
}

static void write_point(struct text *out, struct cell cell, int height)
{
    const char point[] = {'[', (char)('a' + cell.col), (char)('a' + height - 1 - cell.row), ']'};
    text_add_bytes(out, point, sizeof point);
}

/* SGF sets up a position by how it differs from the one before. */
static void write_set_up(struct text *out, const struct board *before, const struct set_up *set_up)
{
    static const char *const names[] = {[SIDE_O] = "AB", [SIDE_X] = "AW", [SIDE_NONE] = "AE"};
    for (enum side side = SIDE_O; side <= SIDE_NONE; side++) {
        const char *name = names[side];
        for (int i = 0; i < before->width * before->height; i++) {
            struct cell cell = cell_at(i / before->height, before->height - 1 - i % before->height);
            if (board_stone(&set_up->board, cell) == side && board_stone(before, cell) != side) {
                text_add(out, name);
                write_point(out, cell, before->height);
                name = "";
            }
        }
    }
    text_add(out, set_up->next == SIDE_O ? "PL[B]" : "PL[W]");
}

static void write_act(struct text *out, const struct tree_node *node, int height)
{
    static const char *const choices[] = {
        [CHOICE_O] = "B", [CHOICE_X] = "W", [CHOICE_MORE] = "more"};
    switch ((enum act_kind)node->act.kind) {
    case ACT_STONE:
        text_add_char(out, node->side == SIDE_O ? 'B' : 'W');
        write_point(out, node->act.cell, height);
        break;
    case ACT_PASS:
        text_add(out, node->side == SIDE_O ? "B[]" : "W[]");
        break;
    case ACT_CHOICE:
        sgf_write_property(out, "SIDE", choices[node->act.choice]);
        break;
    case ACT_DECLARATION:
        text_addf(out, "FIFTHS[%d]", node->act.declared);
        break;
    case ACT_PROPOSAL:
        text_add(out, "OFFER");
        write_point(out, node->act.cell, height);
        break;
    }
}

static void write_node(struct text *out, const struct game_tree *tree, const struct tree_node *node)
{
    if (node->kind == NODE_SET_UP) {
        struct game before;
        game_start(&before, tree->record.game.variant);
        if (node->parent)
            tree_game(tree, node->parent, &before);
        write_set_up(out, &before.board, node->set_up);
        if (rule_has_captures(before.variant.rule))
            text_addf(out, "PAIRS[%d:%d]", node->set_up->pairs[SIDE_O],
                      node->set_up->pairs[SIDE_X]);
    } else if (node->kind != NODE_START) {
        write_act(out, node, tree->record.game.board.height);
    }
    /* SGF's way of saying that a move is meant, legal or not. */
    if (node->kind == NODE_ILLEGAL_STONE)
        text_add(out, "KO[]");
    if (node->parent && node->markup)
        text_add(out, node->markup);
    if (node->comment)
        sgf_write_property(out, "C", node->comment);
}

static bool is_variation(const struct tree_node *node)
{
    return node->parent && node->parent->child->sibling;
}

/* The cells of one offer are values of one property. */
static bool joins_offer(const struct tree_node *node)
{
    const struct tree_node *parent = node->parent;
    return node->act.kind == ACT_PROPOSAL && parent->act.kind == ACT_PROPOSAL &&
           !is_variation(node) && !parent->comment && !parent->markup && !node->comment &&
           !node->markup;
}

static void write_nodes(struct text *out, const struct game_tree *tree)
{
    write_node(out, tree, tree->root);
    int count = 0;
    for (const struct tree_node *node = tree->root->child; node; node = tree_next(node)) {
        if (joins_offer(node)) {
            write_point(out, node->act.cell, tree->record.game.board.height);
        } else {
            count = is_variation(node) ? 0 : count;
            if (count++ % MOVES_PER_LINE == 0)
                text_add_char(out, '\n');
            text_add(out, is_variation(node) ? "(;" : ";");
            write_node(out, tree, node);
        }
        for (const struct tree_node *ended = node->child ? NULL : node; ended;
             ended = ended->sibling ? NULL : ended->parent)
            if (is_variation(ended))
                text_add_char(out, ')');
    }
    text_add(out, ")\n");
}

/* Since its last set-up position, as the record's game starts there. */
static bool is_main_line_as_read(const struct game_tree *tree)
{
    const struct game *game = &tree->record.game;
    const struct tree_node *node = tree_line_end(tree->root);
    for (int i = game->act_count - 1; i >= 0; i--, node = node->parent)
        if (node->kind != NODE_ACT || !act_equal(node->act, game_act_at(game, i)))
            return false;
    if (node->kind == NODE_ACT)
        return false;
    struct game start;
    tree_game(tree, node, &start);
    return memcmp(start.board.stones, game->start.board.stones, sizeof start.board.stones) == 0;
}

void tree_write_sgf(struct text *out, const struct game_tree *tree)
{
    struct record record = tree->record;
    if (!is_main_line_as_read(tree)) {
        tree_game(tree, tree_line_end(tree->root), &record.game);
        record.result = RESULT_OPEN;
        record.ending = RECORD_END_UNKNOWN;
        record_settle(&record);
    }
    write_header(out, tree, &record);
    write_nodes(out, tree);
}

void sgf_write(struct text *out, const struct record *record)
{
    struct game_tree tree;
    tree_from_record(&tree, record);
    write_header(out, &tree, record);
    write_nodes(out, &tree);
    tree_free(&tree);
}
