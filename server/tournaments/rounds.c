#include "server/tournaments/rounds.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/tournament/berger.h"
#include "common/tournament/swiss.h"

/* Pairing yields to everything that a player is waiting for. */
enum { PAIRER_NICENESS = 10 };

static int by_seed(const void *left, const void *right)
{
    const struct participant *a = *(const struct participant *const *)left;
    const struct participant *b = *(const struct participant *const *)right;
    return a->rating != b->rating ? (a->rating < b->rating ? 1 : -1) : a->number - b->number;
}

static int rounds_to_find_a_winner(int players)
{
    int rounds = 1;
    while (1 << rounds < players)
        rounds++;
    return rounds;
}

void rounds_begin(struct amendment *amendment)
{
    const struct tournament *tournament = amendment->tournament;
    const struct participant *seeds[TOURNAMENT_MAX_PLAYERS];
    int count = 0;
    for (int i = 0; i < tournament->rows.participant_count; i++)
        if (tournament->members[i])
            seeds[count++] = &tournament->rows.participants[i];
    qsort(seeds, (size_t)count, sizeof(const struct participant *), by_seed);
    for (int i = 0; i < count; i++)
        amendment_add_participant(amendment, seeds[i], tournament->members[seeds[i]->number]->user)
            ->number = i;
    amendment->renumbers = true;

    struct tournament_info *info = &amendment->rows.info;
    info->status = TOURNAMENT_RUNNING;
    info->began_s = wall_seconds();
    if (info->system == SYSTEM_ROUND_ROBIN)
        info->rounds = info->cycles * berger_cycle_length(count);
    else if (!info->rounds)
        info->rounds = rounds_to_find_a_winner(count);
}

/* While the worker has it, the loop leaves it alone. */
struct next_round {
    struct task task;
    struct amendment *amendment;
    struct crosstable table;
    bool is_last;
    bool present[TOURNAMENT_MAX_PLAYERS];
    struct pair pairs[TOURNAMENT_MAX_PLAYERS / 2];
    int pair_count;
};

/* A free round between the two doesn't part them, but joining again wipes the slate. */
static bool has_missed_twice(const struct crosstable *table, const struct participant *participant)
{
    int missed = 0;
    for (int round = table->rounds; round > participant->since_round && missed < 2; round--) {
        const struct round_entry *entry = crosstable_at(table, participant->number, round);
        if (entry->outcome == OUTCOME_FORFEIT_LOSS)
            missed++;
        else if (entry->opponent != NOBODY)
            break;
    }
    return missed == 2;
}

/* Returns how many are left. */
static int drop_absentees(struct next_round *next)
{
    const struct tournament *tournament = next->amendment->tournament;
    int count = 0;
    next->amendment->dropping = "missed";
    for (int i = 0; i < tournament->rows.participant_count; i++) {
        const struct participant *participant = &tournament->rows.participants[i];
        const struct membership *member = tournament->members[i];
        next->present[i] = member && !has_missed_twice(&next->table, participant);
        count += next->present[i];
        if (member && !next->present[i])
            amendment_add_participant(next->amendment, participant, member->user)->status =
                PARTICIPANT_WITHDRAWN;
    }
    return count;
}

/* A round robin's table has those who are out too, and their opponents win at once. */
static void add_pair(const struct next_round *next, struct pair pair)
{
    struct amendment *amendment = next->amendment;
    struct pairing *pairing = amendment_new_pairing(amendment, amendment->rows.info.round, pair);
    if (pair.second == NOBODY) {
        pairing->outcomes[SEAT_FIRST] =
            next->table.system == SYSTEM_SWISS ? OUTCOME_BYE : OUTCOME_ABSENT;
        return;
    }
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        pairing->outcomes[seat] = !next->present[pairing->players[seat]] ? OUTCOME_FORFEIT_LOSS
                                  : !next->present[pairing->players[seat_other(seat)]]
                                      ? OUTCOME_FORFEIT_WIN
                                      : OUTCOME_PENDING;
}

static void commit_round(struct next_round *next, enum early_end if_no_pairs)
{
    if (next->pair_count > 0)
        next->amendment->rows.info.round++;
    else
        amendment_end_early(next->amendment, if_no_pairs);
    for (int i = 0; i < next->pair_count; i++)
        add_pair(next, next->pairs[i]);
    amendment_commit(next->amendment);
    crosstable_free(&next->table);
    free(next);
}

static void pair_swiss(struct task *task)
{
    struct next_round *next = CONTAINER_OF(task, struct next_round, task);
    next->pair_count = swiss_pair(&next->table, next->present, next->is_last, next->pairs);
}

static void finish_swiss(struct task *task)
{
    struct next_round *next = CONTAINER_OF(task, struct next_round, task);
    next->amendment->tournament->jobs--;
    commit_round(next, EARLY_UNPAIRABLE);
}

void rounds_pair_next(struct tournament *tournament)
{
    const struct tournament_info *info = &tournament->rows.info;
    struct next_round *next = xcalloc(1, sizeof *next);
    next->amendment = amendment_new(tournament);
    next->table = tournament_crosstable(tournament);
    next->is_last = info->round + 1 == info->rounds;
    if (info->round == info->rounds) {
        commit_round(next, EARLY_NOT);
        return;
    }
    /* The last player left in a round robin still has forfeits to collect. */
    int present = drop_absentees(next);
    if (present < (info->system == SYSTEM_SWISS ? 2 : 1)) {
        commit_round(next, EARLY_DESERTED);
    } else if (info->system == SYSTEM_ROUND_ROBIN) {
        next->pair_count =
            berger_pair(next->table.players, info->cycles, info->round + 1, next->pairs);
        commit_round(next, EARLY_NOT);
    } else {
        struct tournaments *all = tournament->all;
        if (!all->pairer)
            all->pairer = worker_new("pairer", PAIRER_NICENESS);
        next->task = (struct task){.run = pair_swiss, .done = finish_swiss};
        tournament->jobs++;
        worker_submit(all->pairer, &next->task);
    }
}
