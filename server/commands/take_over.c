#include "server/commands/take_over.h"

#include "server/games/seat.h"
#include "server/tournaments/tournament.h"
#include "server/users/allowance.h"

/*
 * A user who is new at a seat goes on from what the seat had used, so that a neighbour's debts cost
 * them no time. If that is forgotten, and on a board where fouls can be very slow to list, the
 * address's stand in, or parking a game would renew them.
 */
static void inherit_from_seat(const struct session *session, struct user *user,
                              const struct table_seat *seat)
{
    bool is_newcomer =
        user == session_user(session) && !session->has_opened && !user->account && !user->seats;
    if (user->has_connected && !is_newcomer)
        return;
    struct variant variant = seat->table->match.terms.variant;
    bool is_risky = !seat->has_usage && rule_has_fouls(variant.rule) && !variant_is_usual(variant);
    user->usage = is_risky ? session->player.client.address->inherited : seat->usage;
    user->has_connected = true;
}

/* The `turn` that a return brings may list fouls, and a new connection's `resume` hasn't waited. */
static bool check_return(struct user *user, const struct table_seat *seat, struct refusal *refusal)
{
    const struct match *match = &seat->table->match;
    return (!rule_has_fouls(match->terms.variant.rule) || allowance_check_work(user, refusal)) &&
           (!match->gone[seat->index] || allowance_take_return(user, refusal));
}

enum { DEVICES_MAX = 8 };

/* One device too many replaces the one that has been here longest. */
static void replace_others(struct user *user, const struct client *newcomer)
{
    struct client *client, *next;
    int count;
    DL_COUNT2(user->clients, client, count, next_of_user);
    DL_FOREACH_SAFE2 (user->clients, client, next, next_of_user) {
        if (client == newcomer || (clients_coexist(client, newcomer) && count <= DEVICES_MAX))
            continue;
        count--;
        client->dismiss(client, "replaced", "Another connection has taken your place.");
    }
}

/* Whether the session could be seated in the user's live game, and in those of their tournaments.
 */
static bool check_understands_games_of(const struct session *session, const struct user *user,
                                       struct refusal *refusal)
{
    uint32_t needed = 0;
    for (const struct table_seat *seat = user->seats; seat; seat = seat->next)
        if (!table_is_slow(seat->table))
            needed |= features_of_terms(&seat->table->match.terms);
    for (const struct membership *member = user->memberships; member; member = member->next)
        if (!tournament_is_slow(member->tournament))
            needed |= features_of_terms(&member->tournament->rows.info.terms);
    return features_check(session->player.client.features, needed, refusal);
}

bool take_over(struct session *session, struct user *user, struct table_seat *seat,
               struct refusal *refusal)
{
    struct player *player = &session->player;
    if (user != player->client.user && !check_understands_games_of(session, user, refusal))
        return false;
    if (seat)
        inherit_from_seat(session, user, seat);
    if (seat && !check_return(user, seat, refusal))
        return false;
    /* A finished game's seat stays with the account's other devices, as its rematch is theirs. */
    if (user != player->client.user && player->table &&
        player->table->seats[player->seat].players->next)
        seat_leave(player);
    client_set_user(&player->client, user);
    if (seat) {
        /* The new one sits before the old one leaves, so the opponent never sees the seat empty. */
        seat_return(player, seat);
        struct player *other, *next;
        DL_FOREACH_SAFE (seat->players, other, next)
            if (other != player && !clients_coexist(&other->client, &player->client))
                other->client.dismiss(&other->client, "replaced",
                                      "Another connection has taken your seat.");
    }
    replace_others(user, &player->client);
    user_wake_tournaments(user);
    return true;
}
