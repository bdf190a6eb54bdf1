#include "common/record/formats/renjunet_opening.h"

#include <string.h>

#include "common/rules/notation.h"

enum { FIFTH = 4, OPENING_STONES = 6 };

/* The fifth that was played may or may not be listed. With no list, nothing was offered. */
static bool read_offer(const char *at, struct cell played, struct proposal *offer)
{
    static const char separators[] = " ,;";
    bool is_listed = at[strspn(at, separators)] != '\0';
    *offer = (struct proposal){.count = is_listed, .cells = {played}};
    for (struct cell cell; *(at += strspn(at, separators));) {
        if (!cell_scan(&at, &cell) || (offer->count == PROPOSAL_MAX && !cell_equal(cell, played)))
            return false;
        if (!cell_equal(cell, played))
            offer->cells[offer->count++] = cell;
    }
    return true;
}

bool renjunet_opening(const struct opening *opening, const struct cell_list *moves,
                      const char *swaps, const char *alternatives, struct game *game)
{
    struct proposal offer;
    if (!opening->is_championship || moves->count < OPENING_STONES ||
        !read_offer(alternatives, moves->cells[FIFTH], &offer))
        return false;
    game_start_opening(game, variant_default(rule_find("renju")), opening);
    bool is_legal = true;
    while (is_legal && game->move_count < OPENING_STONES) {
        struct turn turn = game_turn(game);
        bool is_offering = game->move_count == FIFTH && offer.count > 0 && !turn.may_pick;
        if (turn.may_choose) {
            /* Whoever may choose has the side of the next stone. To offer ten is to keep it. */
            enum side kept = game_next_stone(game);
            bool is_known =
                *swaps == 'R' || *swaps == '-' || (!*swaps && is_offering && turn.may_move);
            is_legal = is_known &&
                       game_choose(game, choice_of_side(*swaps == 'R' ? side_other(kept) : kept));
            swaps += *swaps != '\0';
        } else if (turn.may_declare) {
            is_legal = game_declare(game, offer.count);
        } else if (is_offering) {
            is_legal = game_propose(game, &offer);
        } else {
            is_legal = game_play(game, moves->cells[game->move_count]) == MOVE_OK;
        }
    }
    return is_legal && !strchr(swaps, 'R');
}
