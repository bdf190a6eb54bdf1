#include "server/games/quota.h"

#include "server/games/player.h"
#include "server/store/games.h"
#include "server/store/pruning.h"
#include "server/users/allowance.h"

static bool admit(const struct observer *observer, const struct applicant *applicant,
                  struct refusal *refusal)
{
    (void)observer;
    return allowance_check_storage(&applicant->player->client, refusal);
}

static void charge(const struct table *table, int64_t bytes)
{
    struct address_record *first = table->seats[SEAT_FIRST].address;
    struct address_record *second = table->seats[SEAT_SECOND].address;
    if (first)
        allowance_charge_storage(table->tables->users, first, bytes);
    if (second && second != first)
        allowance_charge_storage(table->tables->users, second, bytes);
}

/* Now, since a game that is abandoned is stored too. One from the disk has no addresses yet. */
static void on_opened(struct observer *observer, struct table *table)
{
    (void)observer;
    charge(table, game_stored_bytes(&table->match, &table->info));
}

static void on_ended(struct observer *observer, struct table *table)
{
    (void)observer;
    int64_t move_bytes = table->match.game.move_count * (int64_t)sizeof(struct cell);
    charge(table, game_is_short_lived(&table->match)
                      ? move_bytes - game_stored_bytes(&table->match, &table->info)
                      : move_bytes);
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        if (table->seats[seat].user && match_both_acted(&table->match))
            allowance_earn_chat(table->seats[seat].user);
}

struct observer quota_observer(void)
{
    return (struct observer){.admit = admit, .opened = on_opened, .ended = on_ended};
}
