#include "server/tournaments/tournaments.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "server/games/tables.h"
#include "server/loop/log.h"
#include "server/store/db.h"
#include "server/tournaments/boards.h"
#include "server/tournaments/news.h"
#include "server/tournaments/rounds.h"

enum {
    ROUND_CHECK_MS = 1000,          /* for players who have left a game, of which nothing tells */
    DATE_CHECK_MS = 60 * 60 * 1000, /* as the system's clock may be set */
    LAPSES_AFTER_S = 7 * 24 * 60 * 60,
};

static void tournament_free(struct tournament *tournament)
{
    HASH_DEL(tournament->all->by_id, tournament);
    for (int i = 0; i < tournament->rows.participant_count; i++)
        tournament_set_member(tournament, i, NULL);
    later_cancel(&tournament->work);
    timer_stop(&tournament->timer);
    timer_stop(&tournament->news_timer);
    stored_tournament_free(&tournament->rows);
    free(tournament->members);
    free(tournament);
}

/* These return when to look again, if nothing wakes the tournament sooner. */
static int64_t await_start(struct tournament *tournament)
{
    const struct tournament_info *info = &tournament->rows.info;
    int64_t now_s = wall_seconds();
    int64_t lapses_s = max64(info->created_s, info->starts_s) + LAPSES_AFTER_S;
    bool begins =
        info->starts_s && now_s >= info->starts_s && tournament_active_players(tournament) >= 2;
    if (!begins && now_s < lapses_s) {
        int64_t due_s = now_s < info->starts_s ? info->starts_s : lapses_s;
        return now_ms() + min64((due_s - now_s) * 1000, DATE_CHECK_MS);
    }
    struct amendment *amendment = amendment_new(tournament);
    if (begins)
        rounds_begin(amendment);
    else
        amendment_end_early(amendment, EARLY_LAPSED);
    amendment_commit(amendment);
    return NEVER;
}

static int64_t run_round(struct tournament *tournament)
{
    const struct tournament_info *info = &tournament->rows.info;
    int64_t now = now_ms();
    if (!boards_attend(tournament)) {
        if (tournament_is_slow(tournament)) /* where nobody need be present */
            return NEVER;
        int64_t noshow_ends_ms = tournament->paired_ms + info->noshow_ms;
        return min64(now + ROUND_CHECK_MS, noshow_ends_ms > now ? noshow_ends_ms : NEVER);
    }
    if (!tournament->pause_ends_ms)
        tournament->pause_ends_ms = now + info->pause_ms;
    if (now < tournament->pause_ends_ms && info->round > 0 && info->round < info->rounds &&
        tournament_active_players(tournament) >= 2)
        return tournament->pause_ends_ms;
    rounds_pair_next(tournament);
    return NEVER;
}

static int64_t close_down(struct tournament *tournament)
{
    if (!tournament->rows.info.closed_s && boards_attend(tournament)) {
        struct amendment *amendment = amendment_new(tournament);
        amendment->rows.info.closed_s = wall_seconds();
        amendment_commit(amendment);
    }
    return NEVER;
}

static bool is_anyone_back(const struct tournament *tournament)
{
    for (int i = 0; i < tournament->rows.participant_count; i++)
        if (tournament->members[i] && tournament->members[i]->user->clients)
            return true;
    return false;
}

static int64_t act_alone(struct tournament *tournament)
{
    int64_t now = now_ms();
    if (now < tournament->retry_ms)
        return tournament->retry_ms;
    if (tournament_is_over(tournament))
        return close_down(tournament);
    if (tournament->is_adjourned) {
        int64_t gives_up_ms = tournament->resumed_ms + POLICY_MAX_ADJOURNED_MS;
        if (now < gives_up_ms && !is_anyone_back(tournament) &&
            tournament_active_players(tournament) > 0)
            return gives_up_ms;
        tournament->is_adjourned = false;
        tournament->resumed_ms = tournament->paired_ms = now;
    }
    return tournament->rows.info.status == TOURNAMENT_OPEN ? await_start(tournament)
                                                           : run_round(tournament);
}

/* Whenever this leaves it with a job, the end of that job wakes it again. */
static void run(struct later *later)
{
    struct tournament *tournament = CONTAINER_OF(later, struct tournament, work);
    /* Its own business comes first, or a stream of requests could hold up its rounds. */
    bool may_act = !tournament->jobs && tournament->is_stored && !tournament->all->tables->closing;
    int64_t due_ms = may_act ? act_alone(tournament) : NEVER;
    if (due_ms == NEVER)
        timer_stop(&tournament->timer);
    else
        timer_set(&tournament->timer, due_ms);

    while (!tournament->jobs && tournament->requests)
        tournament_serve_request(tournament);
    if ((tournament->rows.info.closed_s || !tournament->is_stored) && !tournament->jobs &&
        !tournament->followers)
        tournament_free(tournament);
}

static void on_timer(struct timer *timer)
{
    tournament_wake(CONTAINER_OF(timer, struct tournament, timer));
}

static struct tournament *tournament_new(struct tournaments *all, struct stored_tournament *rows)
{
    struct tournament *tournament = xcalloc(1, sizeof *tournament);
    *tournament = (struct tournament){
        .all = all,
        .rows = *rows,
        .members = xcalloc((size_t)rows->participant_count, sizeof(struct membership *)),
        .work.run = run,
        .timer.fire = on_timer,
    };
    *rows = (struct stored_tournament){0};
    news_init(tournament);
    HASH_ADD(hh, all->by_id, rows.info.id, sizeof tournament->rows.info.id, tournament);
    tournament_wake(tournament);
    return tournament;
}

struct tournament *tournament_adopt(struct tournaments *all, struct stored_tournament *rows)
{
    struct tournament *tournament = tournament_by_number(all, rows->info.id);
    if (!tournament) {
        tournament = tournament_new(all, rows);
        tournament->is_stored = true;
    }
    return tournament;
}

bool tournament_create(struct tournaments *all, const struct tournament_info *info,
                       struct tournament_request *request, struct refusal *refusal)
{
    int unfinished = 0, theirs = 0;
    for (const struct tournament *each = all->by_id; each; each = each->hh.next) {
        unfinished += !tournament_is_over(each);
        theirs += !tournament_is_over(each) && each->rows.info.organiser == info->organiser;
    }
    if (theirs >= TOURNAMENTS_FOR_AN_ORGANISER)
        return refuse(refusal, ERROR_BUSY,
                      "You can organise %d tournaments at once; finish or abandon one.",
                      TOURNAMENTS_FOR_AN_ORGANISER);
    if (unfinished >= TOURNAMENTS_FOR_A_SERVER)
        return refuse(refusal, ERROR_BUSY, "This server has all the tournaments that it can run.");
    struct stored_tournament rows = {.info = *info};
    rows.info.id = ++all->last_id;
    rows.info.created_s = wall_seconds();
    tournament_submit(tournament_new(all, &rows), request);
    return true;
}

void tournaments_note_result(struct tournaments *all, const struct match *match, bool is_correction)
{
    struct tournament *tournament = tournament_by_number(all, match->terms.fixture.tournament);
    struct pairing *pairing = tournament ? pairing_of_game(tournament, match->id) : NULL;
    if (!pairing)
        return;
    if (is_correction || pairing_is_pending(pairing))
        pairing_outcomes(match, pairing->outcomes);
    if (is_correction)
        news_of_change(tournament);
    tournament_wake(tournament);
}

static void store_end(const struct observer *observer, struct db *db,
                      const struct stored_game *game)
{
    (void)observer;
    if (game->match.terms.fixture.tournament)
        pairing_store_result(db, &game->match, false);
}

static void on_ended(struct observer *observer, struct table *table)
{
    struct tournaments *all = CONTAINER_OF(observer, struct tournaments, observer);
    struct tournament *tournament =
        tournament_by_number(all, table->match.terms.fixture.tournament);
    tournaments_note_result(all, &table->match, false);
    if (tournament)
        news_of_game(tournament, table);
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        if (table->seats[seat].user)
            user_wake_tournaments(table->seats[seat].user);
}

/* A game from the disk has only accounts in its seats, but a tournament knows its guests too. */
static void on_opened(struct observer *observer, struct table *table)
{
    struct tournaments *all = CONTAINER_OF(observer, struct tournaments, observer);
    struct tournament *tournament =
        tournament_by_number(all, table->match.terms.fixture.tournament);
    const struct pairing *pairing = tournament && !match_is_over(&table->match)
                                        ? pairing_of_game(tournament, table->match.id)
                                        : NULL;
    if (!pairing)
        return;
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        const struct membership *member = tournament->members[pairing->players[seat]];
        if (member && !table->seats[seat].user)
            table_seat_set_user(&table->seats[seat], member->user);
    }
    if (!table->match.restarted)
        news_of_game(tournament, table);
}

/* The caller holds the user. A guest may be in several tournaments. */
static struct user *user_of(struct users *users, const struct participant *participant)
{
    if (participant->account)
        return user_of_account(users, participant->account, participant->name);
    struct user *guest = user_find(users, participant->name);
    return guest ? user_hold(guest) : user_new_guest(users, participant->name);
}

static void recover(struct tournaments *all, struct stored_tournament *rows)
{
    struct tournament *tournament = tournament_adopt(all, rows);
    tournament->is_adjourned =
        !tournament_is_slow(tournament) &&
        (tournament->rows.info.status == TOURNAMENT_RUNNING || tournament->rows.info.starts_s);
    tournament->resumed_ms = now_ms();
    for (int i = 0; !tournament_is_over(tournament) && i < tournament->rows.participant_count;
         i++) {
        if (tournament->rows.participants[i].status != PARTICIPANT_IN)
            continue;
        struct user *user = user_of(all->tables->users, &tournament->rows.participants[i]);
        tournament_set_member(tournament, i, user);
        user_release(&user);
    }
}

struct tournaments *tournaments_new(struct tables *tables, struct db *db)
{
    struct tournaments *all = xcalloc(1, sizeof *all);
    *all = (struct tournaments){
        .observer = {.opened = on_opened, .store_end = store_end, .ended = on_ended},
        .tables = tables,
        .last_id = tournaments_last_id(db),
    };
    tables_observe(tables, &all->observer);
    struct stored_tournament rows;
    for (int64_t id = 0; (id = tournaments_next_unclosed(db, id));)
        if (tournament_load_if_sound(db, id, &rows))
            recover(all, &rows);
        else
            log_error("tournament %" PRId64 " is set aside, as its rows make no sense", id);
    return all;
}

bool tournaments_are_idle(const struct tournaments *all)
{
    return !all->pairer || worker_backlog(all->pairer) == 0;
}

void tournaments_free(struct tournaments *all)
{
    struct tournament *tournament, *next;
    HASH_ITER (hh, all->by_id, tournament, next)
        tournament_free(tournament);
    if (all->pairer)
        worker_free(all->pairer);
    free(all);
}
