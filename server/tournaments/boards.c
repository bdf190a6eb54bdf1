#include "server/tournaments/boards.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "server/games/lifecycle.h"
#include "server/games/start.h"
#include "server/store/slow_games.h"
#include "server/tournaments/amendment.h"
#include "server/tournaments/news.h"
#include "server/users/allowance.h"

/* A large round starts over several commits, so that other games' moves get in between. */
enum { JOBS_AT_ONCE = 16 };

/* The start of a pairing's game, or the early end of it. */
struct board_job {
    struct request request;
    struct job link; /* writes the game's number to the pairing, in the start's transaction */
    struct tournament *tournament;
    int64_t tournament_id;
    int32_t position;
    int64_t game;
};

static struct user *user_at(const struct tournament *tournament, const struct pairing *pairing,
                            enum seat seat)
{
    const struct membership *member = tournament->members[pairing->players[seat]];
    return member ? member->user : NULL;
}

/* A slow game is usually on disk, and has no table. */
static bool has_game(const struct tournament *tournament, const struct pairing *pairing,
                     const struct table *table)
{
    return table || (tournament_is_slow(tournament) && pairing->game);
}

static bool is_ready(const struct tournament *tournament, const struct user *user)
{
    if (tournament_is_slow(tournament))
        return user != NULL;
    if (!user || !user->clients || user_is_joining(user) || user_running_seat(user))
        return false;
    struct client *client;
    DL_FOREACH2 (user->clients, client, next_of_user)
        if (player_is_playing(player_of(client)) ||
            !allowance_check_storage(client, &(struct refusal){0}))
            return false;
    return true;
}

static void store_link(struct job *link, struct db *db)
{
    const struct board_job *job = CONTAINER_OF(link, struct board_job, link);
    pairing_store_game(db, job->tournament_id, job->position, job->game);
}

static void finish_start(struct job *link, bool succeeded)
{
    struct board_job *job = CONTAINER_OF(link, struct board_job, link);
    if (!succeeded)
        job->tournament->rows.pairings[job->position].game = 0;
    tournament_end_job(job->tournament, succeeded);
    free(job);
}

static void start(struct tournament *tournament, struct pairing *pairing)
{
    const struct tournament_info *info = &tournament->rows.info;
    struct tables *tables = tournament->all->tables;
    struct terms terms = info->terms;
    terms.fixture = (struct fixture){info->id, pairing->round, info->noshow_ms};
    const struct entrant entrants[2] = {{.user = user_at(tournament, pairing, SEAT_FIRST)},
                                        {.user = user_at(tournament, pairing, SEAT_SECOND)}};
    pairing->game = start_game(tables, &terms, info->room, entrants, NULL);

    struct board_job *job = xcalloc(1, sizeof *job);
    *job = (struct board_job){
        .link = {.run = store_link, .done = finish_start, .needs_previous = true},
        .tournament = tournament,
        .tournament_id = info->id,
        .position = pairing->position,
        .game = pairing->game,
    };
    tournament->jobs++;
    store_write(tables->store, &job->link);
}

static void finish_ending(struct request *request, const struct refusal *refusal)
{
    struct board_job *job = CONTAINER_OF(request, struct board_job, request);
    tournament_end_job(job->tournament, !refusal || refusal->code != ERROR_STORAGE);
    free(job);
}

/* An organiser has no say over ratings, so a rated game is void whatever was awarded. */
static void end_game(struct tournament *tournament, const struct pairing *pairing,
                     struct table *table)
{
    struct board_job *job = xcalloc(1, sizeof *job);
    job->tournament = tournament;
    job->request = (struct request){
        .action = {.kind = ACTION_ADJUDICATE,
                   .verdict = table->match.terms.rated ? RESULT_VOID : pairing_result(pairing)},
        .done = finish_ending,
    };
    tournament->jobs++;
    table_submit(table, &job->request);
}

/* After a restart, everyone has at least the grace period in which to reconnect. */
static bool noshow_has_passed(const struct tournament *tournament)
{
    int64_t now = now_ms();
    return now >= tournament->paired_ms + tournament->rows.info.noshow_ms &&
           (!tournament->resumed_ms ||
            now >= tournament->resumed_ms + tournament->all->tables->grace_ms);
}

/* The referee would let such a game stand, and with it the round. */
static bool both_have_left(const struct tournament *tournament, const struct match *match)
{
    int64_t grace_ms = tournament->all->tables->grace_ms;
    if (match->restarted)
        grace_ms = max64(grace_ms, match->policy->restart_grace_ms);
    return match->gone[SEAT_FIRST] && match->gone[SEAT_SECOND] &&
           now_ms() >= max64(match->adjourned_ms, tournament->resumed_ms) + grace_ms;
}

/* Finds who forfeits a pending pairing now, if anyone. `table` may be NULL. */
static bool find_defaulters(const struct tournament *tournament, const struct pairing *pairing,
                            const struct table *table, bool defaults[2])
{
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        const struct user *user = user_at(tournament, pairing, seat);
        if (has_game(tournament, pairing, table))
            defaults[seat] =
                (table && both_have_left(tournament, &table->match)) ||
                tournament->rows.participants[pairing->players[seat]].status == PARTICIPANT_REMOVED;
        else
            defaults[seat] =
                !user || (!is_ready(tournament, user) && noshow_has_passed(tournament));
    }
    return defaults[SEAT_FIRST] || defaults[SEAT_SECOND];
}

static void announce_forfeits(void *context, const struct refusal *refusal)
{
    const struct amendment *amendment = context;
    for (int i = 0; !refusal && i < amendment->rows.pairing_count; i++)
        news_of_forfeit(amendment->tournament, &amendment->rows.pairings[i]);
}

/* A game that is storing a step may be about to end, and its own result then stands. */
static bool commit_forfeits(struct tournament *tournament)
{
    struct amendment *amendment = NULL;
    for (int i = 0; i < tournament->rows.pairing_count; i++) {
        const struct pairing *pairing = &tournament->rows.pairings[i];
        if (!pairing_is_pending(pairing))
            continue;
        const struct table *table = table_by_number(tournament->all->tables, pairing->game);
        bool defaults[2];
        if ((table && saved_game_is_busy(table->saved)) ||
            !find_defaulters(tournament, pairing, table, defaults))
            continue;
        if (!amendment)
            amendment = amendment_new(tournament);
        struct pairing *forfeit = amendment_add_pairing(amendment, pairing);
        for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
            forfeit->outcomes[seat] = defaults[seat] ? OUTCOME_FORFEIT_LOSS : OUTCOME_FORFEIT_WIN;
    }
    if (!amendment)
        return false;
    amendment->done = announce_forfeits;
    amendment->context = amendment;
    amendment_commit(amendment);
    return true;
}

struct sweep_job {
    struct job job;
    struct tournament *tournament;
    int64_t tournament_id;
    int decided;
    size_t count;
    struct stored_game games[JOBS_AT_ONCE];
};

static void load_decided(struct job *job, struct db *db)
{
    struct sweep_job *sweep = CONTAINER_OF(job, struct sweep_job, job);
    sweep->count = slow_games_load_decided(db, sweep->tournament_id, sweep->games, JOBS_AT_ONCE);
}

static void end_decided(struct job *job, bool succeeded)
{
    struct sweep_job *sweep = CONTAINER_OF(job, struct sweep_job, job);
    struct tournament *tournament = sweep->tournament;
    for (struct stored_game *game = sweep->games; game < sweep->games + sweep->count; game++) {
        const struct pairing *pairing = pairing_of_game(tournament, game->match.id);
        if (succeeded && pairing)
            end_game(tournament, pairing, table_unpark(tournament->all->tables, game));
        game_info_free(&game->info);
    }
    if (succeeded && sweep->count == 0)
        tournament->swept_pairings = sweep->decided;
    tournament_end_job(tournament, succeeded);
    free(sweep);
}

/* A pairing that was awarded or forfeited may have left its slow game running, on disk. */
static bool sweep_slow_games(struct tournament *tournament)
{
    int decided = 0;
    for (int i = 0; tournament_is_slow(tournament) && i < tournament->rows.pairing_count; i++)
        decided += !pairing_is_pending(&tournament->rows.pairings[i]);
    if (decided == tournament->swept_pairings)
        return false;
    struct sweep_job *sweep = xcalloc(1, sizeof *sweep);
    sweep->job = (struct job){.run = load_decided, .done = end_decided};
    sweep->tournament = tournament;
    sweep->tournament_id = tournament->rows.info.id;
    sweep->decided = decided;
    tournament->jobs++;
    store_read(tournament->all->tables->store, &sweep->job);
    return true;
}

bool boards_attend(struct tournament *tournament)
{
    if (commit_forfeits(tournament) || sweep_slow_games(tournament))
        return false;
    bool is_over = true;
    for (int i = 0; i < tournament->rows.pairing_count && tournament->jobs < JOBS_AT_ONCE; i++) {
        struct pairing *pairing = &tournament->rows.pairings[i];
        if (pairing->round != tournament->rows.info.round)
            continue;
        struct table *table = table_by_number(tournament->all->tables, pairing->game);
        bool is_pending = pairing_is_pending(pairing);
        is_over = is_over && !is_pending && !table;
        if (table && !is_pending)
            end_game(tournament, pairing, table);
        else if (is_pending && !has_game(tournament, pairing, table) &&
                 is_ready(tournament, user_at(tournament, pairing, SEAT_FIRST)) &&
                 is_ready(tournament, user_at(tournament, pairing, SEAT_SECOND)))
            start(tournament, pairing);
    }
    return is_over;
}
