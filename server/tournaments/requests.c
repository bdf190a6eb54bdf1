#include "server/tournaments/requests.h"

#include <stdio.h>

#include "common/tournament/berger.h"
#include "server/tournaments/rounds.h"

static bool refuse_over(const struct tournament *tournament, struct refusal *refusal)
{
    return refuse(refusal, ERROR_DENIED, "%s is over.", tournament->rows.info.title);
}

static bool has_room_for(const struct tournament_info *info, int players)
{
    if (info->system == SYSTEM_SWISS)
        return players <= TOURNAMENT_MAX_PLAYERS;
    int rounds = info->cycles * berger_cycle_length(players);
    return players <= ROUND_ROBIN_MAX_PLAYERS && rounds <= TOURNAMENT_MAX_ROUNDS &&
           rounds * (players / 2) <= ROUND_ROBIN_MAX_GAMES;
}

/* Before the start, someone who withdrew leaves a number for the next to take. */
static int free_number(const struct tournament *tournament)
{
    const struct stored_tournament *rows = &tournament->rows;
    for (int i = 0; rows->info.status == TOURNAMENT_OPEN && i < rows->participant_count; i++)
        if (rows->participants[i].status == PARTICIPANT_WITHDRAWN)
            return i;
    return rows->participant_count;
}

/* The latecomer's games are what would have been the others' free rounds, and some have gone by. */
static void take_the_free_rounds(struct amendment *amendment, int number)
{
    const struct stored_tournament *rows = &amendment->tournament->rows;
    for (int i = 0; i < rows->pairing_count; i++) {
        if (rows->pairings[i].players[SEAT_SECOND] != NOBODY)
            continue;
        struct pairing *pairing = amendment_add_pairing(amendment, &rows->pairings[i]);
        pairing->players[SEAT_SECOND] = number;
        pairing->outcomes[SEAT_FIRST] = OUTCOME_FORFEIT_WIN;
        pairing->outcomes[SEAT_SECOND] = OUTCOME_FORFEIT_LOSS;
    }
}

static bool admit_newcomer(struct amendment *amendment, struct user *user, struct refusal *refusal)
{
    struct tournament_info *info = &amendment->rows.info;
    bool is_late = info->status == TOURNAMENT_RUNNING;
    struct participant newcomer = {.number = free_number(amendment->tournament),
                                   .account = user->account,
                                   .since_round = info->round};
    if (newcomer.number == TOURNAMENT_MAX_PLAYERS || !has_room_for(info, info->players + 1))
        return refuse(refusal, ERROR_BUSY, "%s is full.", info->title);
    if (is_late && info->round == info->rounds)
        return refuse(refusal, ERROR_DENIED, "The last round of %s has begun.", info->title);
    if (is_late && info->system == SYSTEM_ROUND_ROBIN) {
        if (info->players % 2 == 0)
            return refuse(refusal, ERROR_DENIED, "%s has begun, and its table has no free place.",
                          info->title);
        take_the_free_rounds(amendment, newcomer.number);
    }
    snprintf(newcomer.name, NAME_SIZE, "%s", user->name);
    snprintf(newcomer.key, NAME_SIZE, "%s", user->key);
    amendment_add_participant(amendment, &newcomer, user);
    info->players++;
    return true;
}

/* A guest must withdraw in order to register, so a guest's row passes to whoever has the name. */
static bool may_take_row(const struct user *user, const struct participant *participant,
                         const struct membership *member)
{
    return member ? member->user == user
                  : !participant->account || participant->account == user->account;
}

/* Whoever comes back has their old row, with any bye that they have had. */
static bool join(struct amendment *amendment, const struct tournament_request *request,
                 struct refusal *refusal)
{
    const struct tournament *tournament = amendment->tournament;
    struct tournament_info *info = &amendment->rows.info;
    struct user *user = request->user;
    const struct participant *known = participant_by_name(tournament, user->name);
    const struct membership *member = known ? tournament->members[known->number] : NULL;
    const struct membership *each;
    int joined;
    DL_COUNT(user->memberships, each, joined);
    if ((info->terms.rated || info->terms.time.is_slow) && !user->account)
        return refuse(refusal, ERROR_DENIED, "%s needs an account; see help register.",
                      info->title);
    if (known && !may_take_row(user, known, member))
        return refuse(refusal, ERROR_NAME_TAKEN, "Someone else has entered %s as %s.", info->title,
                      known->name);
    if (known && known->status == PARTICIPANT_REMOVED)
        return refuse(refusal, ERROR_DENIED, "The organiser has removed you from %s.", info->title);
    if (!member && joined >= TOURNAMENTS_FOR_A_PLAYER)
        return refuse(refusal, ERROR_BUSY, "You can be in %d tournaments at once.",
                      TOURNAMENTS_FOR_A_PLAYER);

    amendment->is_joining = true;
    amendment->token = request->token;
    if (!known)
        return admit_newcomer(amendment, user, refusal);
    if (!member && info->status == TOURNAMENT_OPEN && !has_room_for(info, ++info->players))
        return refuse(refusal, ERROR_BUSY, "%s is full.", info->title);
    struct participant *participant = amendment_add_participant(amendment, known, user);
    participant->status = PARTICIPANT_IN;
    participant->account = user->account;
    if (!member)
        participant->since_round = info->round;
    return true;
}

static void take_out(struct amendment *amendment, const struct participant *participant,
                     enum participation status)
{
    const struct membership *member = amendment->tournament->members[participant->number];
    amendment_add_participant(amendment, participant, member ? member->user : NULL)->status =
        (uint8_t)status;
    if (member && amendment->rows.info.status == TOURNAMENT_OPEN)
        amendment->rows.info.players--;
}

static bool withdraw(struct amendment *amendment, const struct user *user, struct refusal *refusal)
{
    const struct stored_tournament *rows = &amendment->tournament->rows;
    const struct membership *member = membership_in(user, rows->info.id);
    if (!member)
        return refuse(refusal, ERROR_NOT_FOUND, "You aren't in %s.", rows->info.title);
    take_out(amendment, &rows->participants[member->number], PARTICIPANT_WITHDRAWN);
    return true;
}

static const struct participant *find_named(const struct tournament *tournament, const char *name,
                                            struct refusal *refusal)
{
    const struct participant *participant = participant_by_name(tournament, name);
    if (!participant)
        refuse(refusal, ERROR_NOT_FOUND, "%s isn't in %s.", name, tournament->rows.info.title);
    return participant;
}

static bool remove_player(struct amendment *amendment, const char *name, struct refusal *refusal)
{
    const struct participant *participant = find_named(amendment->tournament, name, refusal);
    if (participant)
        take_out(amendment, participant, PARTICIPANT_REMOVED);
    amendment->dropping = "removed";
    return participant != NULL;
}

static bool begin(struct amendment *amendment, struct refusal *refusal)
{
    const struct tournament_info *info = &amendment->rows.info;
    if (info->status != TOURNAMENT_OPEN)
        return refuse(refusal, ERROR_DENIED, "%s has begun already.", info->title);
    if (tournament_active_players(amendment->tournament) < 2)
        return refuse(refusal, ERROR_DENIED, "%s needs two players; they enter with join %jd.",
                      info->title, (intmax_t)info->id);
    rounds_begin(amendment);
    return true;
}

/* With no opponent in that round, a win or a draw is a bye of a point or of half a point. */
static bool award(struct amendment *amendment, const struct tournament_request *request,
                  struct refusal *refusal)
{
    const struct tournament *tournament = amendment->tournament;
    const struct participant *participant = find_named(tournament, request->name, refusal);
    if (!participant)
        return false;
    if (request->round > tournament->rows.info.round)
        return refuse(refusal, ERROR_NOT_FOUND, "Round %d hasn't been paired.", request->round);
    const struct pairing *old = pairing_of_player(tournament, request->round, participant->number);
    struct pairing *pairing =
        old ? amendment_add_pairing(amendment, old)
            : amendment_new_pairing(amendment, request->round,
                                    (struct pair){participant->number, NOBODY});
    enum outcome outcome = request->outcome;
    if (pairing->players[SEAT_SECOND] == NOBODY) {
        pairing->outcomes[SEAT_FIRST] = outcome == OUTCOME_WIN    ? OUTCOME_BYE
                                        : outcome == OUTCOME_DRAW ? OUTCOME_HALF_BYE
                                                                  : OUTCOME_ABSENT;
        return true;
    }
    enum seat seat = pairing_seat_of(pairing, participant->number);
    pairing->outcomes[seat] = (uint8_t)outcome;
    pairing->outcomes[seat_other(seat)] = (uint8_t)(outcome == OUTCOME_WIN    ? OUTCOME_LOSS
                                                    : outcome == OUTCOME_LOSS ? OUTCOME_WIN
                                                                              : outcome);
    return true;
}

static bool abandon(struct amendment *amendment)
{
    const struct stored_tournament *rows = &amendment->tournament->rows;
    for (int i = 0; i < rows->pairing_count; i++) {
        if (pairing_is_pending(&rows->pairings[i])) {
            struct pairing *pairing = amendment_add_pairing(amendment, &rows->pairings[i]);
            pairing->outcomes[SEAT_FIRST] = pairing->outcomes[SEAT_SECOND] = OUTCOME_VOID;
        }
    }
    amendment_end_early(amendment, EARLY_ABANDONED);
    return true;
}

static bool draft(struct amendment *amendment, const struct tournament_request *request,
                  struct refusal *refusal)
{
    const struct tournament *tournament = amendment->tournament;
    const struct tournament_info *info = &tournament->rows.info;
    if (request->action >= TOURNAMENT_BEGIN && request->user->account != info->organiser)
        return refuse(refusal, ERROR_DENIED, "Only %s, who organises %s, can do that.",
                      info->organiser_name, info->title);
    if (request->action != TOURNAMENT_AWARD && tournament_is_over(tournament))
        return refuse_over(tournament, refusal);
    switch (request->action) {
    case TOURNAMENT_CREATE:
        break;
    case TOURNAMENT_JOIN:
        return join(amendment, request, refusal);
    case TOURNAMENT_WITHDRAW:
        return withdraw(amendment, request->user, refusal);
    case TOURNAMENT_BEGIN:
        return begin(amendment, refusal);
    case TOURNAMENT_AWARD:
        return award(amendment, request, refusal);
    case TOURNAMENT_REMOVE:
        return remove_player(amendment, request->name, refusal);
    case TOURNAMENT_ABANDON:
        return abandon(amendment);
    }
    return true;
}

static bool cuts_short(const struct stored_tournament *changed, const struct pairing *pairing)
{
    for (int i = 0; i < changed->pairing_count; i++)
        if (changed->pairings[i].position == pairing->position)
            return true;
    for (int i = 0; i < changed->participant_count; i++) {
        const struct participant *participant = &changed->participants[i];
        if (participant->status == PARTICIPANT_REMOVED &&
            pairing->players[pairing_seat_of(pairing, participant->number)] == participant->number)
            return true;
    }
    return false;
}

/* A rated game that is cut short is void, which would be a way out of losing one. */
static bool check_own_game_stands(const struct amendment *amendment, const struct user *user,
                                  struct refusal *refusal)
{
    const struct tournament *tournament = amendment->tournament;
    const struct tournament_info *info = &tournament->rows.info;
    const struct participant *own =
        info->terms.rated ? participant_of_user(tournament, user) : NULL;
    const struct pairing *pairing =
        own ? pairing_of_player(tournament, info->round, own->number) : NULL;
    if (pairing && pairing->game && pairing_is_pending(pairing) &&
        cuts_short(&amendment->rows, pairing))
        return refuse(refusal, ERROR_DENIED,
                      "That would void your own rated game; finish it or resign first.");
    return true;
}

static void finish(void *context, const struct refusal *refusal)
{
    struct tournament_request *request = context;
    request->done(request, refusal);
}

void tournament_submit(struct tournament *tournament, struct tournament_request *request)
{
    request->tournament = tournament;
    DL_APPEND(tournament->requests, request);
    tournament_wake(tournament);
}

void tournament_serve_request(struct tournament *tournament)
{
    struct tournament_request *request = tournament->requests;
    DL_DELETE(tournament->requests, request);
    struct amendment *amendment = amendment_new(tournament);
    amendment->done = finish;
    amendment->context = request;
    struct refusal refusal;
    if (draft(amendment, request, &refusal) &&
        check_own_game_stands(amendment, request->user, &refusal)) {
        amendment_commit(amendment);
    } else {
        amendment_free(amendment);
        request->done(request, &refusal);
    }
}
