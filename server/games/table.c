#include "server/games/table.h"

struct table *table_by_number(const struct tables *tables, int64_t id)
{
    struct table *table;
    HASH_FIND(hh, tables->running, &id, sizeof id, table);
    if (!table)
        HASH_FIND(hh, tables->slow, &id, sizeof id, table);
    return table;
}

void table_wake(struct table *table)
{
    later_schedule(&table->work, PHASE_COMMANDS);
}

void table_submit(struct table *table, struct request *request)
{
    request->arrived_ms = now_ms();
    DL_APPEND(table->requests, request);
    table_wake(table);
}

void table_seat_set_user(struct table_seat *seat, struct user *user)
{
    if (seat->user == user)
        return;
    if (seat->user)
        DL_DELETE(seat->user->seats, seat);
    if (seat->user && seat->user->has_connected) {
        seat->usage = seat->user->usage;
        seat->has_usage = true;
    }
    user_release(&seat->user);
    if (user) {
        seat->user = user_hold(user);
        DL_APPEND(user->seats, seat);
    }
}

void table_seat_set_address(struct table_seat *seat, struct address_record *address)
{
    if (seat->address == address)
        return;
    /* The table may count among the old address's deserted games. */
    saved_game_set_deserted(seat->table->saved, false, NULL, NULL, NULL);
    address_record_release(&seat->table->tables->users->addresses, &seat->address);
    seat->address = address ? address_record_hold(address) : NULL;
}

int64_t table_seat_account(const struct table_seat *seat)
{
    return player_key_account(seat->table->info.player_keys[seat->index]);
}

bool user_is_joining(const struct user *user)
{
    const struct table_seat *seat = user->seats;
    while (seat && (seat->table->state != TABLE_STARTING || table_is_slow(seat->table)))
        seat = seat->next;
    return seat != NULL;
}

struct table_seat *user_running_seat(const struct user *user)
{
    /* An account may also hold a guest's seat, which only that seat's token leads back to. */
    struct table_seat *seat = user->seats;
    while (seat && (seat->table->state != TABLE_RUNNING || table_is_slow(seat->table) ||
                    table_seat_account(seat) != user->account))
        seat = seat->next;
    return seat;
}
