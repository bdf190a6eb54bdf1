#include "server/tournaments/amendment.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "server/loop/log.h"
#include "server/tournaments/news.h"

enum { RETRY_MS = 1000 };

struct amendment *amendment_new(struct tournament *tournament)
{
    struct amendment *amendment = xcalloc(1, sizeof *amendment);
    *amendment = (struct amendment){.tournament = tournament, .rows.info = tournament->rows.info};
    return amendment;
}

void amendment_free(struct amendment *amendment)
{
    for (int i = 0; i < amendment->rows.participant_count; i++)
        user_release(&amendment->users[i]);
    free(amendment->users);
    stored_tournament_free(&amendment->rows);
    free(amendment);
}

/* Makes room for one more. It doubles whenever the count is a power of two. */
static void *extend(void *array, int count, size_t size)
{
    return count & (count - 1) ? array : xrealloc(array, (size_t)(count ? 2 * count : 1) * size);
}

struct participant *amendment_add_participant(struct amendment *amendment,
                                              const struct participant *participant,
                                              struct user *user)
{
    struct stored_tournament *rows = &amendment->rows;
    int index = rows->participant_count++;
    rows->participants = extend(rows->participants, index, sizeof *participant);
    amendment->users = extend(amendment->users, index, sizeof(struct user *));
    rows->participants[index] = *participant;
    amendment->users[index] = user ? user_hold(user) : NULL;
    return &rows->participants[index];
}

struct pairing *amendment_add_pairing(struct amendment *amendment, const struct pairing *pairing)
{
    struct stored_tournament *rows = &amendment->rows;
    rows->pairings = extend(rows->pairings, rows->pairing_count, sizeof *pairing);
    rows->pairings[rows->pairing_count] = *pairing;
    return &rows->pairings[rows->pairing_count++];
}

/* An amendment has either new pairings or changed ones, never both. */
struct pairing *amendment_new_pairing(struct amendment *amendment, int round, struct pair pair)
{
    const struct pairing pairing = {
        .position = amendment->tournament->rows.pairing_count + amendment->rows.pairing_count,
        .round = round,
        .players = {pair.opener, pair.second},
    };
    return amendment_add_pairing(amendment, &pairing);
}

void amendment_end_early(struct amendment *amendment, enum early_end why)
{
    struct tournament_info *info = &amendment->rows.info;
    info->status = why >= EARLY_ABANDONED ? TOURNAMENT_ABANDONED : TOURNAMENT_FINISHED;
    info->early_end = why;
}

static void store(struct job *job, struct db *db)
{
    struct amendment *amendment = CONTAINER_OF(job, struct amendment, job);
    const struct tournament_info *info = &amendment->rows.info;
    if (amendment->renumbers)
        tournament_delete_participants(db, info->id);
    if (amendment->is_joining) {
        struct participant *joiner = &amendment->rows.participants[0];
        joiner->rating = participant_rating(db, joiner->account, info->terms.variant.rule);
        entry_token_store(db, info->id, joiner, &amendment->token);
    }
    tournament_store(db, &amendment->rows);
}

static void apply_participants(struct tournament *tournament, const struct amendment *amendment)
{
    struct stored_tournament *rows = &tournament->rows;
    while (amendment->renumbers && rows->participant_count > amendment->rows.participant_count)
        tournament_set_member(tournament, --rows->participant_count, NULL);
    for (int i = 0; i < amendment->rows.participant_count; i++) {
        const struct participant *participant = &amendment->rows.participants[i];
        int number = participant->number;
        if (number == rows->participant_count) {
            size_t count = (size_t)++rows->participant_count;
            rows->participants = xrealloc(rows->participants, count * sizeof *participant);
            tournament->members =
                xrealloc(tournament->members, count * sizeof(struct membership *));
            tournament->members[number] = NULL;
        }
        rows->participants[number] = *participant;
        bool is_in = participant->status == PARTICIPANT_IN;
        tournament_set_member(tournament, number, is_in ? amendment->users[i] : NULL);
        if (amendment->dropping && amendment->users[i])
            news_of_dropping(tournament, amendment->users[i], amendment->dropping);
    }
}

static void apply_pairings(struct stored_tournament *rows, const struct stored_tournament *changed)
{
    if (changed->pairing_count > 0 && changed->pairings[0].position == rows->pairing_count) {
        rows->pairing_count += changed->pairing_count;
        rows->pairings =
            xrealloc(rows->pairings, (size_t)rows->pairing_count * sizeof *rows->pairings);
    }
    for (int i = 0; i < changed->pairing_count; i++)
        rows->pairings[changed->pairings[i].position] = changed->pairings[i];
}

static void announce_end(struct tournament *tournament)
{
    const struct tournament_info *info = &tournament->rows.info;
    log_info("tournament %" PRId64 " %s after %d rounds", info->id,
             tournament_status_name(info->status), info->round);
    news_of_end(tournament);
    for (int i = 0; i < tournament->rows.participant_count; i++) {
        if (!tournament->members[i])
            continue;
        struct user *user = user_hold(tournament->members[i]->user);
        tournament_set_member(tournament, i, NULL);
        news_wake(user);
        user_release(&user);
    }
}

/* Whoever waits for a game may have none left now. */
static void wake_those_affected(const struct tournament *tournament,
                                const struct amendment *amendment)
{
    for (int i = 0; i < amendment->rows.participant_count; i++)
        if (amendment->users[i] && !amendment->renumbers)
            news_wake(amendment->users[i]);
    for (int i = 0; i < amendment->rows.pairing_count; i++) {
        const struct pairing *pairing = &amendment->rows.pairings[i];
        for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
            if (!pairing_is_pending(pairing) && pairing->players[seat] != NOBODY &&
                tournament->members[pairing->players[seat]])
                news_wake(tournament->members[pairing->players[seat]]->user);
    }
}

static void apply(struct tournament *tournament, const struct amendment *amendment)
{
    const struct tournament_info *info = &amendment->rows.info;
    bool is_new_round = info->round > tournament->rows.info.round;
    bool was_over = tournament_is_over(tournament);
    tournament->is_stored = true;
    tournament->rows.info = *info;
    apply_participants(tournament, amendment);
    apply_pairings(&tournament->rows, &amendment->rows);
    if (is_new_round) {
        log_info("tournament %" PRId64 " round %d", info->id, info->round);
        tournament->paired_ms = now_ms();
        tournament->pause_ends_ms = 0;
        news_of_round(tournament);
    }
    news_of_change(tournament);
    if (tournament_is_over(tournament) && !was_over)
        announce_end(tournament);
    wake_those_affected(tournament, amendment);
}

void tournament_end_job(struct tournament *tournament, bool succeeded)
{
    /* Nobody forfeits because the server couldn't start their game. */
    if (!succeeded)
        tournament->retry_ms = tournament->paired_ms = now_ms() + RETRY_MS;
    tournament->jobs--;
    tournament_wake(tournament);
}

static void finish(struct job *job, bool succeeded)
{
    struct amendment *amendment = CONTAINER_OF(job, struct amendment, job);
    struct refusal refusal;
    if (succeeded)
        apply(amendment->tournament, amendment);
    else
        refuse_storage(&refusal);
    tournament_end_job(amendment->tournament, succeeded);
    if (amendment->done)
        amendment->done(amendment->context, succeeded ? NULL : &refusal);
    amendment_free(amendment);
}

void amendment_commit(struct amendment *amendment)
{
    amendment->job = (struct job){.run = store, .done = finish};
    amendment->tournament->jobs++;
    store_write(amendment->tournament->all->tables->store, &amendment->job);
}
