#include "client/study/describe.h"

#include <math.h>
#include <stdlib.h>

#include "common/rules/notation.h"
#include "common/study/set_up.h"
#include "common/words/describe.h"

enum { MOST_VARIATIONS_NAMED = 40 };

void describe_variation(struct text *out, const struct tree_node *node)
{
    if (node->kind == NODE_START || node->kind == NODE_SET_UP) {
        text_add(out, "position");
        return;
    }
    switch ((enum act_kind)node->act.kind) {
    case ACT_STONE:
        text_add(out, cell_name(node->act.cell).text);
        break;
    case ACT_CHOICE:
        text_addf(out, "choose %s", choice_name((enum choice)node->act.choice));
        break;
    case ACT_DECLARATION:
        text_addf(out, "declare %d", node->act.declared);
        break;
    case ACT_PROPOSAL:
        text_addf(out, "propose %s", cell_name(node->act.cell).text);
        break;
    case ACT_PASS:
        text_add(out, "pass");
        break;
    }
}

void describe_captures(struct text *out, const struct game *game)
{
    struct cell_list captured;
    game_captured(game, game->move_count - 1, &captured);
    text_add(out, captured.count ? ", capturing" : "");
    describe_cells(out, captured.cells, captured.count);
}

void describe_last_act(struct text *out, const struct game *game, enum side side)
{
    struct act act = game_act_at(game, game->act_count - 1);
    struct proposal proposal = game_proposal(game);
    switch ((enum act_kind)act.kind) {
    case ACT_STONE:
        text_addf(out, "%d. %s %s", game->move_count, side_name(side), cell_name(act.cell).text);
        describe_captures(out, game);
        text_add_char(out, '.');
        break;
    case ACT_CHOICE:
        if (game->opening->is_championship)
            text_add(out, game->progress.just_swapped ? "The players swap sides." : "No swap.");
        else if (act.choice == CHOICE_MORE)
            text_add(out, "The choice is to place two more stones.");
        else
            text_addf(out, "The choice is %s.", choice_name((enum choice)act.choice));
        break;
    case ACT_DECLARATION:
        text_addf(out, "Fifth stones to be proposed: %d.", act.declared);
        break;
    case ACT_PROPOSAL:
        text_add(out, "Proposed:");
        for (int i = 0; i < proposal.count; i++)
            text_addf(out, " %s", cell_name(proposal.cells[i]).text);
        text_add_char(out, '.');
        break;
    case ACT_PASS:
        text_addf(out, "%s passes.", side_name(side));
        break;
    }
}

/* The record's own result is that of the game as it was read, and not of a variation. */
static void describe_end(struct text *out, const struct study *study)
{
    const struct game *game = &study->game;
    struct record record = study->tree->record;
    bool is_recorded =
        game->act_count == record.game.act_count && game_continues(game, &record.game);
    if (game->result == RESULT_OPEN && (!is_recorded || game->act_count == 0))
        return;
    if (!is_recorded) {
        record.game = *game;
        record.result = game->result;
        record.ending = RECORD_END_BOARD;
    }
    text_add_char(out, ' ');
    describe_record_result(out, &record);
}

/* At the end of a line, where nothing else would show that an opening wants more than a stone. */
static void describe_demand(struct text *out, const struct game *game)
{
    struct turn turn = game_turn(game);
    if (turn.may_declare)
        text_add(out, " Next: declare N.");
    else if (turn.may_pick)
        text_add(out, " Next: play one of them.");
    else if (turn.may_choose)
        text_add(out, " Next: a stone, or choose o|x.");
    else if (turn.propose_count > 0)
        text_addf(out, " Next: %spropose %d cells.", turn.may_move ? "a stone, or " : "",
                  turn.propose_count);
}

void describe_node(struct text *out, const struct study *study)
{
    const struct tree_node *node = study->node;
    switch (node->kind) {
    case NODE_START:
        text_add(out, "The start.");
        break;
    case NODE_SET_UP:
        text_addf(out, "A position with %s to move.", side_name(node->set_up->next));
        break;
    case NODE_ACT:
        describe_last_act(out, &study->game, node->side);
        break;
    case NODE_ILLEGAL_STONE:
        text_addf(out, "%s %s, which the rule doesn't allow.", side_name(node->side),
                  cell_name(node->act.cell).text);
        break;
    }
    describe_end(out, study);
    if (!node->child && study->game.result == RESULT_OPEN)
        describe_demand(out, &study->game);
}

void describe_branch(struct text *out, const struct study *study)
{
    const struct tree_node *branch = study_branch(study);
    int named = 0;
    if (!branch)
        return;
    text_add(out, "Variations:");
    for (const struct tree_node *node = branch->parent->child; node; node = node->sibling) {
        if (node != branch && named++ >= MOST_VARIATIONS_NAMED)
            continue;
        text_add(out, node == branch ? " [" : " ");
        describe_variation(out, node);
        text_add(out, node == branch ? "]" : "");
    }
}

static void describe_speed(struct text *out, const struct analysis *analysis,
                           const struct game *game)
{
    int moves = analysis_moves_to_win(analysis, game);
    if (moves <= 1)
        text_add(out, analysis->forced_plies == 1 ? "at once" : "with its next move");
    else
        text_addf(out, "within %d moves", moves);
}

void describe_verdict(struct text *out, const struct review *review, int index)
{
    struct move_review move;
    if (!review_move(review, index, &move) || !move_is_marked(move))
        return;
    const struct analysis *best = review_position(review, index);
    struct cell_name better = cell_name(analysis_best(best));
    struct game game = review_game_at(review, index);
    if (move.misses_win) {
        text_addf(out, "Missed a forced win: %s wins ", better.text);
        describe_speed(out, best, &game);
        text_add(out, move.verdict == VERDICT_BLUNDER ? ". A blunder" : "");
    } else {
        text_add(out, move.verdict == VERDICT_BLUNDER ? "A blunder" : "A mistake");
    }
    if (index == review_losing_move(review))
        text_add(out, ", and the move that lost");
    else if (move.loses)
        text_add(out, ", which loses by force");
    else if (move.verdict == VERDICT_BLUNDER)
        text_add(out, ", which only draws");
    text_add_char(out, '.');
    if (!move.misses_win)
        text_addf(out, " %s was better.", better.text);
}

const char *verdict_mark(struct move_review move)
{
    return move.verdict == VERDICT_BLUNDER ? "??" : move_is_marked(move) ? "?" : "";
}

void describe_outlook(struct text *out, const struct analysis *analysis, const struct game *game)
{
    enum side mover = game_next_stone(game);
    const char *leader = side_name(analysis->score > 0 ? mover : side_other(mover));
    double chance = analysis_chance(analysis);
    if (analysis->forced_plies != 0) {
        text_addf(out, "%s wins ", leader);
        describe_speed(out, analysis, game);
    } else if (analysis->score == 0) {
        text_add(out, analysis->is_drawn ? "a draw with best play" : "level");
    } else {
        text_addf(out, "%s leads by %d (%.0f%%)", leader, abs(analysis->score),
                  fmin(99, 100 * fmax(chance, 1 - chance)));
    }
}

void describe_opinion(struct text *out, const struct analysis *analysis, const struct game *game)
{
    text_addf(out, "The engine plays %s: ", cell_name(analysis_best(analysis)).text);
    describe_outlook(out, analysis, game);
    if (!analysis_is_proved(analysis))
        text_addf(out, ", depth %d", analysis->depth);
    text_add_char(out, '.');
}

void describe_line(struct text *out, const struct engine_line *line)
{
    for (int i = 0; i < line->count; i++)
        text_addf(out, "%s%s", i ? " " : "", cell_name(line->cells[i]).text);
}
