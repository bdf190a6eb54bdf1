#include "server/store/tournaments.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/wire/name.h"
#include "common/wire/terms_text.h"
#include "server/store/columns.h"
#include "server/store/games.h"

/* The info, and those of its parts that are stored in another form. */
struct info_row {
    struct tournament_info info;
    const char *room;
    const char *terms;
    const char *system;
    uint8_t status;
    uint8_t early_end;
};

struct participant_row {
    int64_t tournament;
    struct participant participant;
};

struct pairing_row {
    int64_t tournament;
    struct pairing pairing;
};

#define INFO(name, field) COLUMN(name, struct info_row, field)
#define PARTICIPANT(name, field) COLUMN(name, struct participant_row, field)
#define PAIRING(name, field) COLUMN(name, struct pairing_row, field)

static const struct column INFO_COLUMNS[] = {
    INFO("id", info.id),
    INFO("title", info.title),
    INFO("organiser", info.organiser),
    INFO("organiser_name", info.organiser_name),
    INFO("room", room),
    INFO("terms", terms),
    INFO("system", system),
    INFO("status", status),
    INFO("early_end", early_end),
    INFO("cycles", info.cycles),
    INFO("rounds", info.rounds),
    INFO("round", info.round),
    INFO("players", info.players),
    INFO("pause", info.pause_ms),
    INFO("noshow", info.noshow_ms),
    INFO("starts", info.starts_s),
    INFO("created", info.created_s),
    INFO("began", info.began_s),
    INFO("closed", info.closed_s),
};

static const struct column PARTICIPANT_COLUMNS[] = {
    PARTICIPANT("tournament", tournament),
    PARTICIPANT("number", participant.number),
    PARTICIPANT("name", participant.name),
    PARTICIPANT("account", participant.account),
    PARTICIPANT("rating", participant.rating),
    PARTICIPANT("status", participant.status),
    PARTICIPANT("since_round", participant.since_round),
};

static const struct column PAIRING_COLUMNS[] = {
    PAIRING("tournament", tournament),
    PAIRING("position", pairing.position),
    PAIRING("round", pairing.round),
    PAIRING("player1", pairing.players[SEAT_FIRST]),
    PAIRING("player2", pairing.players[SEAT_SECOND]),
    PAIRING("outcome1", pairing.outcomes[SEAT_FIRST]),
    PAIRING("outcome2", pairing.outcomes[SEAT_SECOND]),
    PAIRING("game", pairing.game),
};

static const struct layout INFOS = {"tournaments", INFO_COLUMNS, COUNT_OF(INFO_COLUMNS)};
static const struct layout PARTICIPANTS = {"participants", PARTICIPANT_COLUMNS,
                                           COUNT_OF(PARTICIPANT_COLUMNS)};
static const struct layout PAIRINGS = {"pairings", PAIRING_COLUMNS, COUNT_OF(PAIRING_COLUMNS)};

void stored_tournament_free(struct stored_tournament *stored)
{
    free(stored->participants);
    free(stored->pairings);
    *stored = (struct stored_tournament){0};
}

void tournament_store(struct db *db, const struct stored_tournament *rows)
{
    const struct tournament_info *info = &rows->info;
    struct text terms = {0};
    terms_write(&terms, &info->terms);
    row_insert(db, &INFOS,
               &(struct info_row){*info, info->room, terms.bytes + 1,
                                  pairing_system_name(info->system), (uint8_t)info->status,
                                  (uint8_t)info->early_end});
    text_free(&terms);
    for (int i = 0; i < rows->participant_count; i++)
        row_insert(db, &PARTICIPANTS, &(struct participant_row){info->id, rows->participants[i]});
    for (int i = 0; i < rows->pairing_count; i++)
        row_insert(db, &PAIRINGS, &(struct pairing_row){info->id, rows->pairings[i]});
    if (info->closed_s)
        db_run(db, "DELETE FROM entry_tokens WHERE tournament = ?", DB_WITH(DB_INT(info->id)));
}

void tournament_delete_participants(struct db *db, int64_t id)
{
    db_run(db, "DELETE FROM participants WHERE tournament = ?", DB_WITH(DB_INT(id)));
}

static bool is_within(int64_t number, int64_t least, int64_t most)
{
    return number >= least && number <= most;
}

static bool info_from_row(const struct info_row *row, struct tournament_info *info)
{
    *info = row->info;
    info->status = (enum tournament_status)row->status;
    info->early_end = (enum early_end)row->early_end;
    snprintf(info->room, sizeof info->room, "%s", row->room);
    return stored_terms_read(row->terms, &info->terms) &&
           pairing_system_parse(row->system, &info->system) &&
           row->status <= TOURNAMENT_ABANDONED && row->early_end <= EARLY_LAPSED &&
           is_within(info->cycles, 1, TOURNAMENT_MAX_ROUNDS) &&
           is_within(info->rounds, 0, TOURNAMENT_MAX_ROUNDS) &&
           is_within(info->round, 0, info->rounds) && info->pause_ms >= 0 && info->noshow_ms > 0 &&
           db_is_plausible(info->starts_s) && db_is_plausible(info->created_s);
}

static bool load_participants(struct db *db, struct stored_tournament *stored)
{
    const struct db_value *id = DB_WITH(DB_INT(stored->info.id));
    int64_t count = db_integer(db, "SELECT count(*) FROM participants WHERE tournament = ?", id);
    if (count > TOURNAMENT_MAX_PLAYERS)
        return false;
    stored->participants = xcalloc((size_t)count, sizeof *stored->participants);
    sqlite3_stmt *query = row_select(db, &PARTICIPANTS, "WHERE tournament = ? ORDER BY number", id);
    for (struct participant_row row = {0};
         stored->participant_count < count && row_next(db, &PARTICIPANTS, query, &row);) {
        if (row.participant.number != stored->participant_count)
            return false;
        char *key = name_key(row.participant.name);
        snprintf(row.participant.key, NAME_SIZE, "%s", key);
        free(key);
        stored->participants[stored->participant_count++] = row.participant;
    }
    return stored->info.round == 0 || stored->participant_count >= 2;
}

static bool pairing_fits(const struct pairing *pairing, const struct stored_tournament *stored)
{
    int last = stored->participant_count - 1;
    return pairing->position == stored->pairing_count &&
           is_within(pairing->round, 1, stored->info.round) &&
           is_within(pairing->players[SEAT_FIRST], 0, last) &&
           is_within(pairing->players[SEAT_SECOND], NOBODY, last) &&
           pairing->outcomes[SEAT_FIRST] < OUTCOME_COUNT &&
           pairing->outcomes[SEAT_SECOND] < OUTCOME_COUNT &&
           (pairing->players[SEAT_SECOND] != NOBODY ||
            outcome_needs_no_opponent(pairing->outcomes[SEAT_FIRST]));
}

static bool load_pairings(struct db *db, struct stored_tournament *stored)
{
    const struct db_value *id = DB_WITH(DB_INT(stored->info.id));
    int64_t count = db_integer(db, "SELECT count(*) FROM pairings WHERE tournament = ?", id);
    stored->pairings = xcalloc((size_t)count, sizeof *stored->pairings);
    sqlite3_stmt *query = row_select(db, &PAIRINGS, "WHERE tournament = ? ORDER BY position", id);
    for (struct pairing_row row = {0};
         stored->pairing_count < count && row_next(db, &PAIRINGS, query, &row);) {
        if (!pairing_fits(&row.pairing, stored))
            return false;
        stored->pairings[stored->pairing_count++] = row.pairing;
    }
    return true;
}

bool tournament_load_if_sound(struct db *db, int64_t id, struct stored_tournament *stored)
{
    struct info_row row = {0};
    *stored = (struct stored_tournament){0};
    if (!row_next(db, &INFOS, row_select(db, &INFOS, "WHERE id = ?", DB_WITH(DB_INT(id))), &row))
        return false;
    if (info_from_row(&row, &stored->info) && load_participants(db, stored) &&
        load_pairings(db, stored) && !db_failure(db))
        return true;
    stored_tournament_free(stored);
    return false;
}

bool tournament_load(struct db *db, int64_t id, struct stored_tournament *stored)
{
    if (tournament_load_if_sound(db, id, stored))
        return true;
    if (db_row(db, "SELECT 1 FROM tournaments WHERE id = ?", DB_WITH(DB_INT(id))))
        db_fail(db, "tournament %jd makes no sense", (intmax_t)id);
    return false;
}

int64_t tournaments_last_id(struct db *db)
{
    int64_t last = db_integer(db, "SELECT max(id) FROM tournaments", NULL);
    if (!db_is_plausible(last))
        db_fail(db, "a tournament's number is absurd");
    return last;
}

int64_t tournaments_next_unclosed(struct db *db, int64_t after)
{
    return db_integer(db, "SELECT min(id) FROM tournaments WHERE closed = 0 AND id > ?",
                      DB_WITH(DB_INT(after)));
}

int tournaments_list(struct db *db, const char *room, int64_t before, int limit,
                     struct tournament_info infos[])
{
    int count = 0;
    sqlite3_stmt *query = row_select(db, &INFOS, "WHERE room = ? AND id < ? ORDER BY id DESC",
                                     DB_WITH(DB_TEXT(room), DB_INT(before)));
    for (struct info_row row = {0}; count < limit && row_next(db, &INFOS, query, &row);)
        count += info_from_row(&row, &infos[count]);
    return count;
}

void pairing_store_game(struct db *db, int64_t tournament, int32_t position, int64_t game)
{
    db_run(db, "UPDATE pairings SET game = ? WHERE tournament = ? AND position = ?",
           DB_WITH(DB_INT(game), DB_INT(tournament), DB_INT(position)));
}

void pairing_outcomes(const struct match *match, uint8_t outcomes[2])
{
    enum seat winner = match_seat_of(match, result_winner(match->result));
    if (winner == SEAT_NONE) {
        outcomes[SEAT_FIRST] = outcomes[SEAT_SECOND] =
            match->result == RESULT_DRAW ? OUTCOME_DRAW : OUTCOME_VOID;
        return;
    }
    bool is_forfeit = match_is_no_show(match);
    outcomes[winner] = is_forfeit ? OUTCOME_FORFEIT_WIN : OUTCOME_WIN;
    outcomes[seat_other(winner)] = is_forfeit ? OUTCOME_FORFEIT_LOSS : OUTCOME_LOSS;
}

void pairing_store_result(struct db *db, const struct match *match, bool is_correction)
{
    uint8_t outcomes[2];
    pairing_outcomes(match, outcomes);
    db_run(db,
           "UPDATE pairings SET outcome1 = ?, outcome2 = ? WHERE game = ? AND (? OR outcome1 = ?)",
           DB_WITH(DB_INT(outcomes[SEAT_FIRST]), DB_INT(outcomes[SEAT_SECOND]), DB_INT(match->id),
                   DB_INT(is_correction), DB_INT(OUTCOME_PENDING)));
}

void entry_token_store(struct db *db, int64_t tournament, const struct participant *participant,
                       const struct token_hash *token)
{
    db_run(db,
           "INSERT OR REPLACE INTO entry_tokens (tournament, key, name, account, hash)"
           " VALUES (?, ?, ?, ?, ?)",
           DB_WITH(DB_INT(tournament), DB_TEXT(participant->key), DB_TEXT(participant->name),
                   DB_INT(participant->account), DB_BLOB(token, sizeof *token)));
}

bool entry_token_find(struct db *db, int64_t tournament, const struct token_hash *token,
                      struct participant *participant)
{
    sqlite3_stmt *row =
        db_row(db, "SELECT name, account FROM entry_tokens WHERE tournament = ? AND hash = ?",
               DB_WITH(DB_INT(tournament), DB_BLOB(token, sizeof *token)));
    if (!row)
        return false;
    column_name(row, 0, participant->name);
    participant->account = sqlite3_column_int64(row, 1);
    struct account account;
    account_find(db, participant->name, &account);
    return account.id == participant->account;
}

int32_t participant_rating(struct db *db, int64_t account, const struct rule *rule)
{
    return (int32_t)db_integer(db,
                               "SELECT round(rating) FROM ratings WHERE account = ? AND rule = ?",
                               DB_WITH(DB_INT(account), DB_TEXT(rule->name)));
}
