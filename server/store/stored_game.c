#include "server/store/stored_game.h"

#include <stdlib.h>

#include "common/base/alloc.h"

struct game_info game_info_copy(const struct game_info *info)
{
    struct game_info copy = *info;
    copy.room = xstrdup(info->room);
    copy.players[SEAT_FIRST] = xstrdup(info->players[SEAT_FIRST]);
    copy.players[SEAT_SECOND] = xstrdup(info->players[SEAT_SECOND]);
    return copy;
}

void game_info_free(struct game_info *info)
{
    free(info->room);
    free(info->players[SEAT_FIRST]);
    free(info->players[SEAT_SECOND]);
    *info = (struct game_info){0};
}
