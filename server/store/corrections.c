#include "server/store/corrections.h"

#include <stdlib.h>

#include "common/wire/words.h"
#include "server/store/db.h"
#include "server/store/games.h"
#include "server/store/history.h"
#include "server/store/standings.h"
#include "server/store/tournaments.h"

enum { GAMES_A_SEARCH = 32 };

void game_correct(struct db *db, struct stored_game *game, enum result result)
{
    struct match *match = &game->match;
    struct match before = *match;
    match->result = result;
    if (result != before.result)
        match->reason = REASON_ADJUDICATED;
    standing_correct(db, (const char *const *)game->info.player_keys, &before, match,
                     game->info.ended_s);
    const struct standing *standing = &match->standing;
    db_run(db,
           "UPDATE games SET result = ?, reason = ?, wins1 = ?, wins2 = ?, draws = ?,"
           " rating1 = ?, rating2 = ? WHERE id = ?",
           DB_WITH(DB_TEXT(result_name(result)), DB_TEXT(reason_name(match->reason)),
                   DB_INT(standing->wins[SEAT_FIRST]), DB_INT(standing->wins[SEAT_SECOND]),
                   DB_INT(standing->draws), DB_INT(standing->ratings[SEAT_FIRST]),
                   DB_INT(standing->ratings[SEAT_SECOND]), DB_INT(match->id)));
    /* An aborted game would otherwise soon be removed. */
    if (result != RESULT_VOID)
        db_run(db, "DELETE FROM short_lived WHERE game = ?", DB_WITH(DB_INT(match->id)));
    pairing_store_result(db, match, true);
}

static bool cost_the_opponent(struct db *db, int64_t account, int64_t id)
{
    struct stored_game game = {0};
    if (!game_load(db, id, &game))
        return false;
    const char *const *players = (const char *const *)game.info.player_keys;
    enum seat opponent =
        player_key_account(players[SEAT_FIRST]) == account ? SEAT_SECOND : SEAT_FIRST;
    bool cost = standing_rating_change(db, players, &game.match, opponent) < 0;
    game_info_free(&game.info);
    return cost;
}

struct refund_search refund_search(struct db *db, int64_t account, int64_t after)
{
    int64_t games[GAMES_A_SEARCH];
    char *player = player_key_new(account, "");
    int count = history_after(db, player, after, GAMES_A_SEARCH, games);
    free(player);
    for (int i = 0; i < count; i++)
        if (cost_the_opponent(db, account, games[i]))
            return (struct refund_search){.last_seen = games[i], .is_due = true};
    return (struct refund_search){.last_seen = count ? games[count - 1] : 0};
}
