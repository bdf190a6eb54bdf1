#include "server/store/stored_game.h"

#include <stdlib.h>

#include "common/base/alloc.h"

struct game_info game_info_copy(const struct game_info *info)
{
    struct game_info copy = *info;
    copy.room = xstrdup(info->room);
    copy.player_keys[SEAT_FIRST] = xstrdup(info->player_keys[SEAT_FIRST]);
    copy.player_keys[SEAT_SECOND] = xstrdup(info->player_keys[SEAT_SECOND]);
    return copy;
}

void game_info_free(struct game_info *info)
{
    free(info->room);
    free(info->player_keys[SEAT_FIRST]);
    free(info->player_keys[SEAT_SECOND]);
    *info = (struct game_info){0};
}

enum seat game_info_seat_of(const struct game_info *info, int64_t account)
{
    for (enum seat seat = SEAT_FIRST; account && seat <= SEAT_SECOND; seat++)
        if (player_key_account(info->player_keys[seat]) == account)
            return seat;
    return SEAT_NONE;
}
