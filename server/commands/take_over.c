#include "server/commands/take_over.h"

#include "server/games/seat.h"
#include "server/users/allowance.h"

bool take_over(struct session *session, struct user *user, struct table_seat *seat,
               struct refusal *refusal)
{
    struct player *player = &session->player;
    if (seat && seat->table->match.gone[seat->index] && !allowance_take_return(user, refusal))
        return false;
    client_set_user(&player->client, user);
    if (seat) {
        /* The new one sits before the old one leaves, so the opponent never sees the seat empty. */
        seat_return(player, seat);
        struct player *other, *next;
        DL_FOREACH_SAFE (seat->players, other, next)
            if (other != player)
                other->client.dismiss(&other->client, "replaced",
                                      "Another connection has taken your seat.");
    }
    user_dismiss_clients(user, &player->client, "replaced",
                         "Another connection has taken your place.");
    user_wake_tournaments(user);
    return true;
}
