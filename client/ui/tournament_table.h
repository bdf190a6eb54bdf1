/* A tournament's standings, with as much of its crosstable as there is room for. */
#pragma once

#include "client/model/tournament_view.h"
#include "client/ui/list_view.h"

/* `you` is the player's row, or NO_ROW. */
void tournament_table_draw(struct list_view *list, const struct tournament_view *view, int you,
                           struct area area);
