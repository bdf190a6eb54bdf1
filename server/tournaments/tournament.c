#include "server/tournaments/tournament.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/tournament/swiss.h"
#include "common/wire/name.h"

struct tournament *tournament_by_number(const struct tournaments *all, int64_t id)
{
    struct tournament *tournament;
    HASH_FIND(hh, all->by_id, &id, sizeof id, tournament);
    return tournament;
}

void tournament_wake(struct tournament *tournament)
{
    later_schedule(&tournament->work, PHASE_COMMANDS);
}

static const struct participant *participant_by_key(const struct tournament *tournament,
                                                    const char *key)
{
    const struct stored_tournament *rows = &tournament->rows;
    for (int i = 0; i < rows->participant_count; i++)
        if (strncmp(rows->participants[i].key, key, NAME_SIZE - 1) == 0)
            return &rows->participants[i];
    return NULL;
}

const struct participant *participant_by_name(const struct tournament *tournament, const char *name)
{
    char *key = name_key(name);
    const struct participant *participant = participant_by_key(tournament, key);
    free(key);
    return participant;
}

const struct participant *participant_of_user(const struct tournament *tournament,
                                              const struct user *user)
{
    const struct participant *participant = participant_by_key(tournament, user->key);
    return participant && participant->account == user->account ? participant : NULL;
}

/* Both search from the end, where the latest round is. */
struct pairing *pairing_of_player(const struct tournament *tournament, int round, int number)
{
    for (int i = tournament->rows.pairing_count - 1; i >= 0; i--) {
        struct pairing *pairing = &tournament->rows.pairings[i];
        if (pairing->round == round && pairing->players[pairing_seat_of(pairing, number)] == number)
            return pairing;
    }
    return NULL;
}

struct pairing *pairing_of_game(const struct tournament *tournament, int64_t game)
{
    for (int i = tournament->rows.pairing_count - 1; i >= 0; i--)
        if (tournament->rows.pairings[i].game == game)
            return &tournament->rows.pairings[i];
    return NULL;
}

enum result pairing_result(const struct pairing *pairing)
{
    int first = outcome_score(pairing->outcomes[SEAT_FIRST]);
    int second = outcome_score(pairing->outcomes[SEAT_SECOND]);
    if (first != second)
        return first > second ? RESULT_O : RESULT_X;
    return first ? RESULT_DRAW : pairing_is_pending(pairing) ? RESULT_OPEN : RESULT_VOID;
}

struct crosstable tournament_crosstable(const struct tournament *tournament)
{
    const struct stored_tournament *rows = &tournament->rows;
    struct crosstable table;
    crosstable_init(&table, rows->info.system, rows->participant_count, rows->info.round);
    for (int i = 0; i < rows->pairing_count; i++) {
        const struct pairing *pairing = &rows->pairings[i];
        crosstable_set(&table, pairing->round,
                       (struct pair){pairing->players[SEAT_FIRST], pairing->players[SEAT_SECOND]},
                       pairing->outcomes[SEAT_FIRST], pairing->outcomes[SEAT_SECOND]);
    }
    return table;
}

int tournament_active_players(const struct tournament *tournament)
{
    int count = 0;
    for (int i = 0; i < tournament->rows.participant_count; i++)
        count += tournament->members[i] != NULL;
    return count;
}

bool tournament_has_too_many_rounds(const struct tournament *tournament)
{
    const struct tournament_info *info = &tournament->rows.info;
    return info->system == SYSTEM_SWISS && info->rounds > swiss_safe_rounds(info->players);
}

bool tournament_is_visible(const struct tournament *tournament, const struct user *user,
                           const char *room)
{
    const struct tournament_info *info = &tournament->rows.info;
    return tournament->is_stored &&
           (!info->room[0] || strcmp(info->room, room) == 0 || user->account == info->organiser ||
            participant_of_user(tournament, user));
}

void tournament_set_member(struct tournament *tournament, int number, struct user *user)
{
    struct membership *old = tournament->members[number];
    tournament->members[number] = NULL;
    if (user) {
        struct membership *member = tournament->members[number] = xcalloc(1, sizeof *member);
        *member = (struct membership){
            .tournament = tournament, .user = user_hold(user), .number = number};
        DL_APPEND(user->memberships, member);
    }
    if (old) {
        DL_DELETE(old->user->memberships, old);
        user_release(&old->user);
        free(old);
    }
}

const struct membership *membership_in(const struct user *user, int64_t tournament)
{
    const struct membership *member = user->memberships;
    while (member && member->tournament->rows.info.id != tournament)
        member = member->next;
    return member;
}

bool user_has_games_to_come(const struct user *user)
{
    const struct membership *member;
    DL_FOREACH (user->memberships, member) {
        const struct tournament_info *info = &member->tournament->rows.info;
        if (tournament_is_slow(member->tournament))
            continue;
        if (info->status == TOURNAMENT_OPEN || info->round < info->rounds)
            return true;
        const struct pairing *last =
            pairing_of_player(member->tournament, info->round, member->number);
        if (last && pairing_is_pending(last))
            return true;
    }
    return false;
}

void user_wake_tournaments(const struct user *user)
{
    const struct membership *member;
    DL_FOREACH (user->memberships, member)
        tournament_wake(member->tournament);
}

const char *tournament_status_name(enum tournament_status status)
{
    return (const char *const[]){"open", "running", "finished", "abandoned"}[status];
}

const char *early_end_name(enum early_end early_end)
{
    return (const char *const[]){"", "unpairable", "deserted", "abandoned", "lapsed"}[early_end];
}
