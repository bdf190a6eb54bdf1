#include "common/engine/fifths.h"

#include <limits.h>
#include <stdlib.h>

enum {
    FOURTH_REACH = 2,
    FIFTH_REACH = 3,
    FINALISTS = 4, /* the fourth stones whose fifths are ranked */
};

static bool is_near_a_stone(const struct board *board, struct cell cell, int reach)
{
    for (int across = -reach; across <= reach; across++)
        for (int up = -reach; up <= reach; up++)
            if (board_stone(board, cell_at(cell.col + across, cell.row + up)) != SIDE_NONE)
                return true;
    return false;
}

static bool has_twin(const struct shortlist *list, const struct board *board, struct cell cell)
{
    for (int i = 0; i < list->count; i++)
        if (cells_are_symmetric(board, list->all[i].cell, cell))
            return true;
    return false;
}

/* The allowed cells within reach of a stone, nearest first, and one of each symmetric set. */
static void list_cells(const struct game *game, int reach, uint64_t seed, struct shortlist *list)
{
    const struct board *board = &game->board;
    int count = board->width * board->height;
    int first = (int)(seed % (uint64_t)count);
    list->count = 0;
    for (int ring = 1; ring <= reach; ring++) {
        for (int i = first; i < first + count; i++) {
            struct cell cell = cell_at(i % board->width, i % count / board->width);
            if (is_near_a_stone(board, cell, ring) && !is_near_a_stone(board, cell, ring - 1) &&
                game_check(game, cell) == MOVE_OK && !has_twin(list, board, cell))
                shortlist_add(list, cell);
        }
    }
}

/* The best for black first. There are always more than can be asked for. */
static void rank_fifths(const struct opening_search *opening, const struct game *game, int wanted,
                        int64_t nodes, struct shortlist *fifths)
{
    struct game plain;
    game_without_opening(&plain, game);
    list_cells(&plain, FIFTH_REACH, opening->params->seed, fifths);
    shortlist_rank(fifths, opening, &plain, AIM_HIGHEST, wanted, nodes);
}

/* The rank of the most even among the first `count` fifths that lie in the zone, or else 0. */
static int most_even(const struct shortlist *fifths, int count, struct zone zone,
                     const struct board *board)
{
    int best = 0;
    int least = INT_MAX;
    for (int i = 0; i < count; i++) {
        if (abs(fifths->all[i].score) < least && zone_contains(zone, board, fifths->all[i].cell)) {
            least = abs(fifths->all[i].score);
            best = i;
        }
    }
    return best;
}

/* After a declaration either side may be taken, so the best is the one that leaves least to take.
 */
static int best_declaration(const struct shortlist *fifths, const struct board *board)
{
    return 1 + most_even(fifths, DECLARATION_MAX, (struct zone){0, BOARD_MAX}, board);
}

/* What the opponent can get out of the position after the fourth stone. */
static int risk_of(const struct shortlist *fifths, struct turn turn, const struct board *board)
{
    if (turn.may_declare)
        return abs(fifths->all[best_declaration(fifths, board) - 1].score);
    int single = abs(fifths->all[most_even(fifths, fifths->count, turn.zone, board)].score);
    return max_int(fifths->all[turn.propose_count - 1].score, single);
}

struct engine_decision fifths_place_fourth(const struct opening_search *opening, struct turn next)
{
    /* Black's best fifth should be even; if none is, the strongest fourths come nearest. */
    const struct game *game = opening->params->game;
    int64_t share = shortlist_nodes(opening) / (FINALISTS + 2);
    struct shortlist fourths;
    list_cells(game, FOURTH_REACH, opening->params->seed, &fourths);
    shortlist_rank(&fourths, opening, game, AIM_EVEN, FINALISTS, 2 * share);

    struct engine_decision decision = {.cell = fourths.all[0].cell, .depth = 1};
    int least = INT_MAX;
    for (int i = 0; i < min_int(FINALISTS, fourths.count); i++) {
        struct game after = *game;
        struct shortlist fifths;
        game_play(&after, fourths.all[i].cell);
        rank_fifths(opening, &after, next.may_declare ? DECLARATION_MAX : next.propose_count, share,
                    &fifths);
        if (shortlist_must_stop(opening))
            break;
        int risk = risk_of(&fifths, next, &game->board);
        if (risk < least) {
            least = risk;
            decision.cell = fourths.all[i].cell;
            decision.score = -risk;
        }
    }
    return decision;
}

struct engine_decision fifths_declare(const struct opening_search *opening)
{
    const struct game *game = opening->params->game;
    struct shortlist fifths;
    rank_fifths(opening, game, DECLARATION_MAX, shortlist_nodes(opening), &fifths);
    int count = best_declaration(&fifths, &game->board);
    return (struct engine_decision){.act = ACT_DECLARATION,
                                    .declared = count,
                                    .score = fifths.all[count - 1].score,
                                    .depth = 1};
}

struct engine_decision fifths_propose(const struct opening_search *opening, struct turn turn)
{
    const struct game *game = opening->params->game;
    struct shortlist fifths;
    rank_fifths(opening, game, turn.propose_count, shortlist_nodes(opening), &fifths);
    struct candidate worst = fifths.all[turn.propose_count - 1];
    struct engine_decision decision = {.cell = worst.cell, .score = worst.score, .depth = 1};

    /* A single fifth is followed by a swap, so whoever must play it loses what it is off even. */
    struct candidate single = fifths.all[most_even(&fifths, fifths.count, turn.zone, &game->board)];
    if (turn.may_choose && worst.score < (turn.may_move ? abs(single.score) : 0)) {
        decision.act = ACT_CHOICE;
        decision.choice = choice_of_side(side_other(game_next_stone(game)));
    } else if (worst.score < -abs(single.score) && game_check(game, single.cell) == MOVE_OK) {
        decision.cell = single.cell;
        decision.score = single.score;
    } else {
        decision.act = ACT_PROPOSAL;
        decision.proposal.count = turn.propose_count;
        /* In the order of their worth they would tell white which to keep. */
        struct random random = {opening->params->seed};
        for (int i = 0; i < turn.propose_count; i++) {
            int place = random_below(&random, i + 1);
            decision.proposal.cells[i] = decision.proposal.cells[place];
            decision.proposal.cells[place] = fifths.all[i].cell;
        }
    }
    return decision;
}

struct engine_decision fifths_pick(const struct opening_search *opening)
{
    const struct game *game = opening->params->game;
    struct proposal proposal = game_proposal(game);
    struct shortlist fifths = {0};
    for (int i = 0; i < proposal.count; i++)
        shortlist_add(&fifths, proposal.cells[i]);
    if (fifths.count > 1)
        shortlist_rank(&fifths, opening, game, AIM_LOWEST, 1, shortlist_nodes(opening));
    return (struct engine_decision){
        .cell = fifths.all[0].cell, .score = fifths.all[0].score, .depth = 1};
}
