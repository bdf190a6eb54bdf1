#include "client/ui/fall.h"

#include "common/base/number.h"

/* A pasted row of moves isn't worth waiting for; a move and the computer's answer are. */
enum { WHOLE_FALL_MS = 240, MOST_WAITING = 2 };

static int64_t row_ms(const struct game *game)
{
    return WHOLE_FALL_MS / game->board.height;
}

void fall_skip(struct fall *fall, const struct game *game)
{
    *fall = (struct fall){.landed = game->move_count};
}

static int rows_left(const struct fall *fall, const struct game *game, int64_t now_ms)
{
    int height = game->board.height - 1 - game_move(game, fall->landed).row;
    return (int)max64(0, height - (now_ms - fall->start_ms) / row_ms(game));
}

int64_t fall_follow(struct fall *fall, const struct game *game, int64_t now_ms)
{
    if (fall->landed >= game->move_count || game->move_count - fall->landed > MOST_WAITING)
        fall_skip(fall, game);
    while (fall->landed < game->move_count) {
        if (!fall->is_moving)
            *fall = (struct fall){.landed = fall->landed, .is_moving = true, .start_ms = now_ms};
        fall->rows_left = rows_left(fall, game, now_ms);
        if (fall->rows_left > 0)
            return row_ms(game) - (now_ms - fall->start_ms) % row_ms(game);
        *fall = (struct fall){.landed = fall->landed + 1};
    }
    return NEVER;
}
