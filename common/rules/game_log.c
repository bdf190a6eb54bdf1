/* The half of game.h that reads a game's log, and puts one together from its parts. */
#include "common/rules/game.h"

/* Other acts mostly come early, so the search is short. */
int game_act_of_move(const struct game *game, int index)
{
    int at = index;
    for (int i = 0, others = game->act_count - game->move_count; others > 0 && i <= at; i++) {
        if (game_act_at(game, i).kind != ACT_STONE) {
            others--;
            at++;
        }
    }
    return at;
}

struct cell game_move(const struct game *game, int index)
{
    return game_act_at(game, game_act_of_move(game, index)).cell;
}

static bool ends_ply(struct act act)
{
    return act.kind == ACT_STONE || act.kind == ACT_PASS;
}

enum side game_stone(const struct game *game, int index)
{
    int passes = 0;
    for (int i = 0, moves = 0; passes < game->pass_count && moves <= index; i++) {
        passes += game_act_at(game, i).kind == ACT_PASS;
        moves += game_act_at(game, i).kind == ACT_STONE;
    }
    return rule_stone(game->variant.rule, game->start.ply + index + passes);
}

enum seat game_actor(const struct game *game, int act_index)
{
    const struct opening *opening = game->opening;
    const struct rule *rule = game->variant.rule;
    struct opening_progress progress = {0};
    int ply = game->start.ply;
    int i = 0;
    for (; i < act_index && progress.step < opening->step_count; i++) {
        progress = opening_advance(opening, progress, rule_stone(rule, ply), game_act_at(game, i));
        ply += ends_ply(game_act_at(game, i));
    }
    /* Only stones and passes follow the script. */
    return opening_turn(opening, progress, rule_stone(rule, ply + act_index - i)).seat;
}

enum seat game_mover(const struct game *game, int index)
{
    return game_actor(game, game_act_of_move(game, index));
}

int game_undo_point(const struct game *game, enum seat seat)
{
    int at = game->act_count - 1;
    while (at >= 0 &&
           (!(ends_ply(game_act_at(game, at)) || game_act_at(game, at).kind == ACT_PROPOSAL) ||
            (seat != SEAT_NONE && game_actor(game, at) != seat)))
        at--;
    while (at > 0 && game_act_at(game, at).kind == ACT_PROPOSAL &&
           game_act_at(game, at - 1).kind == ACT_PROPOSAL)
        at--;
    /* A swap that was declined by playing on is open again. Released clients don't expect that. */
    if (game->opening->is_championship && at > 0 && game_act_at(game, at - 1).kind == ACT_CHOICE &&
        game_actor(game, at - 1) == game_actor(game, at))
        at--;
    return at;
}

void game_captured(const struct game *game, int index, struct cell_list *cells)
{
    cells->count = 0;
    for (int i = 0; i < game->capture_count; i++)
        if (game->captures[i].move == index)
            capture_cells(game_move(game, index), game->captures[i].ways, cells);
}

void game_moves(const struct game *game, struct cell_list *moves)
{
    moves->count = 0;
    for (int i = 0; i < game->act_count; i++)
        if (game_act_at(game, i).kind == ACT_STONE)
            moves->cells[moves->count++] = game_act_at(game, i).cell;
}

struct choices game_choices(const struct game *game)
{
    struct choices choices = {0};
    /* It stops once it has met every act that isn't a stone. */
    for (int i = 0, moves = 0; i - moves < game->act_count - game->move_count; i++) {
        struct act act = game_act_at(game, i);
        switch ((enum act_kind)act.kind) {
        case ACT_STONE:
            moves++;
            break;
        case ACT_CHOICE:
            choices.made[choices.count++] = act.choice;
            break;
        case ACT_DECLARATION:
            choices.declared = act.declared;
            break;
        case ACT_PROPOSAL:
            choices.proposed.cells[choices.proposed.count++] = act.cell;
            break;
        case ACT_PASS:
            choices.passes[choices.pass_count++] = (uint8_t)moves;
            break;
        }
    }
    return choices;
}

struct proposal game_proposal(const struct game *game)
{
    return game_choices(game).proposed;
}

bool game_replay(struct game *game, const struct cell *moves, int move_count,
                 struct choices choices)
{
    if (choices.count > OPENING_MAX_CHOICES || choices.pass_count > GAME_MAX_PASSES)
        return false;
    /* The script says where among the moves each of the other acts was made. */
    int chosen = 0;
    while (game->move_count < move_count || chosen < choices.count || choices.declared ||
           choices.proposed.count || game->pass_count < choices.pass_count) {
        struct turn turn = game_turn(game);
        bool played;
        if (turn.may_choose) {
            played =
                chosen < choices.count && game_choose(game, (enum choice)choices.made[chosen++]);
        } else if (turn.may_declare) {
            played = game_declare(game, choices.declared);
            choices.declared = 0;
        } else if (turn.propose_count && choices.proposed.count) {
            played = game_propose(game, &choices.proposed);
            choices.proposed.count = 0;
        } else if (game->pass_count < choices.pass_count &&
                   choices.passes[game->pass_count] == game->move_count) {
            played = game_pass(game);
        } else {
            played = game->move_count < move_count &&
                     game_play(game, moves[game->move_count]) == MOVE_OK;
        }
        if (!played)
            return false;
    }
    return true;
}

bool game_leads_to(const struct game *earlier, const struct game *later)
{
    if (earlier->act_count > later->act_count)
        return false;
    for (int i = 0; i < earlier->act_count; i++)
        if (!act_equal(game_act_at(earlier, i), game_act_at(later, i)))
            return false;
    return true;
}
