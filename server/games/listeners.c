#include "server/games/listeners.h"

#include "common/base/alloc.h"

/* The latest that a player has picked: more than an account can have unfinished. */
struct picks {
    int64_t games[128];
    size_t count;
};

bool player_has_picked(const struct player *player, int64_t game)
{
    for (size_t i = 0; player->picks && i < COUNT_OF(player->picks->games); i++)
        if (player->picks->games[i] == game)
            return true;
    return false;
}

/* An opponent can make events in many slow games at once, so one who is behind is spared all. */
static bool hears_slow_game(const struct player *player, const struct table *table)
{
    return player_table(player) == table || ((player->client.features & FEATURE_DAYS ||
                                              player_has_picked(player, table->match.id)) &&
                                             client_keeps_up(&player->client));
}

struct player *listener_next(const struct table_seat *seat, const struct player *previous)
{
    if (!table_is_slow(seat->table))
        return previous ? previous->next : seat->players;
    const struct user *user =
        user_find_account(seat->table->tables->users, table_seat_account(seat));
    struct client *client = previous ? previous->client.next_of_user : user ? user->clients : NULL;
    while (client && !hears_slow_game(player_of(client), seat->table))
        client = client->next_of_user;
    return client ? player_of(client) : NULL;
}

bool player_listens_at(const struct player *player, const struct table *table)
{
    if (!table_is_slow(table))
        return player->table == table;
    return game_info_seat_of(&table->info, player->client.user->account) != SEAT_NONE &&
           hears_slow_game(player, table);
}

void player_pick(struct player *player, struct table_seat *seat)
{
    int64_t game = seat->table->match.id;
    player->picked = seat;
    seat->table->pickers++;
    if (!player->picks)
        player->picks = xcalloc(1, sizeof *player->picks);
    if (!player_has_picked(player, game))
        player->picks->games[player->picks->count++ % COUNT_OF(player->picks->games)] = game;
}

void player_unpick(struct player *player)
{
    if (!player->picked)
        return;
    player->picked->table->pickers--;
    table_wake(player->picked->table);
    player->picked = NULL;
}
