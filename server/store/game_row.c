#include "server/store/game_row.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/wire/terms_text.h"
#include "server/store/standings.h"

bool game_row_find(struct db *db, const struct layout *layout, int64_t id, struct game_row *row)
{
    return row_next(db, layout, row_select(db, layout, "WHERE id = ?", DB_WITH(DB_INT(id))), row);
}

bool stored_terms_read(const char *stored, struct terms *terms)
{
    char *words = xasprintf("terms %s", stored);
    struct line line;
    bool read = line_split_message(words, &line) && terms_read(&line, terms);
    free(words);
    return read;
}

/* For a row that makes no sense. Frees the info, and returns false. */
static bool reject(struct game_info *info)
{
    game_info_free(info);
    return false;
}

bool game_row_start(struct game_row *row, struct stored_game *game)
{
    struct terms terms;
    if (!stored_terms_read(row->terms, &terms) || !db_is_plausible(row->info.started_s) ||
        !db_is_plausible(row->info.ended_s))
        return reject(&row->info);
    match_start(&game->match, &terms, 0);
    game->match.id = row->id;
    memcpy(game->match.names, row->names, sizeof row->names);
    game->info = row->info;
    return true;
}

bool game_continue(struct db *db, struct stored_game *game, const struct snapshot *snapshot,
                   int64_t now_s)
{
    if (snapshot &&
        (!snapshot_restore(snapshot, &game->match) || game->match.game.result != RESULT_OPEN))
        return reject(&game->info);
    game->info.adjourned_s = snapshot ? snapshot->adjourned_s : 0;
    standing_read(db, game_info_players(&game->info), &game->match, now_s);
    return true;
}

bool game_row_summarise(struct game_row *row, struct game_summary *summary)
{
    struct choices choices;
    *summary = (struct game_summary){.id = row->id,
                                     .move_count = snapshot_move_count(&row->snapshot),
                                     .ended_s = row->info.ended_s};
    game_info_free(&row->info);
    if (!stored_terms_read(row->terms, &summary->terms) ||
        !snapshot_choices(&row->snapshot, &choices))
        return false;

    /* The opening decides who had which side. */
    struct game game;
    choices.pass_count = 0;
    game_start_opening(&game, summary->terms.variant, summary->terms.opening);
    game_replay(&game, row->snapshot.moves.bytes,
                (int)min64(summary->move_count, game.opening->step_count), choices);
    enum seat o = summary->seat_of_o = game_turn(&game).swapped ? SEAT_SECOND : SEAT_FIRST;
    memcpy(summary->names[SIDE_O], row->names[o], NAME_SIZE);
    memcpy(summary->names[SIDE_X], row->names[seat_other(o)], NAME_SIZE);
    return true;
}
