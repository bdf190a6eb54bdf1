#include <stdlib.h>
#include <string.h>

#include "common/base/random.h"
#include "common/base/text.h"
#include "common/tournament/berger.h"
#include "common/tournament/swiss.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/crosstables.h"
#include "tests/unit/common/positions.h"

SUITE(pairing);

static const char *pairs_text(const struct pair pairs[], int count)
{
    const char *text = "";
    for (int i = 0; i < count; i++)
        text = format("%s%s%d-%d", text, i ? " " : "", pairs[i].opener + 1, pairs[i].second + 1);
    return text;
}

Test(pairing, a_round_robin_of_six_is_the_printed_table)
{
    static const char *const printed[] = {"1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5",
                                          "6-5 1-4 2-3", "3-6 4-2 5-1"};
    struct pair pairs[3];
    for (int round = 1; round <= 5; round++)
        expect_text(pairs_text(pairs, berger_pair(6, 1, round, pairs)), printed[round - 1]);
    expect_text(pairs_text(pairs, berger_pair(5, 1, 2, pairs)), "5-3 1-2 4-0");
}

static void check_round_robin(int players, int cycles)
{
    set_context(format("%d players, %d cycles", players, cycles));
    int opened[32][32] = {0}, run[32] = {0}, balance[32] = {0};
    for (int round = 1; round <= cycles * berger_cycle_length(players); round++) {
        struct pair pairs[16];
        bool seen[32] = {0};
        int count = berger_pair(players, cycles, round, pairs);
        expect_number(count, (players + 1) / 2);
        for (int i = 0; i < count; i++) {
            int a = pairs[i].opener, b = pairs[i].second;
            CHECK(!seen[a] && (b == NOBODY || !seen[b]));
            seen[a] = true;
            if (b == NOBODY)
                continue;
            seen[b] = true;
            opened[a][b]++;
            balance[a]++, balance[b]--;
            run[a] = run[a] > 0 ? run[a] + 1 : 1;
            run[b] = run[b] < 0 ? run[b] - 1 : -1;
            CHECK(players == 4 || (run[a] < 3 && run[b] > -3), "round %d", round);
        }
    }
    for (int a = 0; a < players; a++) {
        CHECK(abs(balance[a]) <= cycles % 2);
        for (int b = 0; b < a; b++)
            CHECK(opened[a][b] + opened[b][a] == cycles && abs(opened[a][b] - opened[b][a]) <= 1);
    }
}

Test(pairing, in_a_round_robin_all_meet_once_a_cycle_and_take_turns_to_open)
{
    for (int players = 2; players <= 32; players++)
        for (int cycles = 1; cycles <= 5; cycles++)
            check_round_robin(players, cycles);
}

/* The round that is to be paired. What follows judges it afresh, by the letter of FIDE's rules. */
struct round {
    struct crosstable before;
    bool present[SWISS_MAX_PLAYERS];
    bool is_last;
};

static int score_of(const struct round *round, int player)
{
    return crosstable_score(&round->before, player, round->before.rounds);
}

/* 1 if they must open, -1 if they must not, else 0. */
static int absolute_preference(const struct round *round, int player)
{
    int balance = 0, last = 0, before_last = 0;
    for (int i = 1; i <= round->before.rounds; i++) {
        const struct round_entry *entry = crosstable_at(&round->before, player, i);
        if (outcome_is_played(entry->outcome)) {
            before_last = last;
            balance += last = entry->opens ? 1 : -1;
        }
    }
    return balance > 1 ? -1 : balance < -1 ? 1 : last == before_last ? -last : 0;
}

static bool is_allowed(const struct round *round, int a, int b)
{
    int rounds = round->before.rounds;
    for (int i = 1; i <= rounds; i++) {
        const struct round_entry *entry = crosstable_at(&round->before, a, i);
        if (b == NOBODY ? outcome_is_free_point(entry->outcome)
                        : outcome_is_played(entry->outcome) && entry->opponent == b)
            return false;
    }
    return b == NOBODY || absolute_preference(round, a) * absolute_preference(round, b) != 1 ||
           (round->is_last && (score_of(round, a) > rounds || score_of(round, b) > rounds));
}

struct quality {
    int bye_score;
    int gaps;
    int squared_gaps;
    int widest_gap;
};

static struct quality judge(const struct round *round, const struct pair pairs[], int count)
{
    struct quality quality = {0};
    int seen[SWISS_MAX_PLAYERS] = {0};
    for (int i = 0; i < count; i++) {
        int a = pairs[i].opener, b = pairs[i].second;
        CHECK(is_allowed(round, a, b), "%d-%d", a + 1, b + 1);
        seen[a]++;
        if (b == NOBODY) {
            quality.bye_score = score_of(round, a);
            continue;
        }
        seen[b]++;
        if (absolute_preference(round, a) != absolute_preference(round, b))
            CHECK(absolute_preference(round, a) > absolute_preference(round, b));
        int gap = abs(score_of(round, a) - score_of(round, b));
        quality.gaps += gap;
        quality.squared_gaps += gap * gap;
        quality.widest_gap = gap > quality.widest_gap ? gap : quality.widest_gap;
    }
    for (int player = 0; player < round->before.players; player++)
        expect_number(seen[player], round->present[player]);
    return quality;
}

struct agreement {
    int rounds, pairs, same_pairs;
};

static void compare_round(const struct crosstable *table, int number, struct agreement *agreement)
{
    struct round round = {crosstable_until(table, number - 1), .is_last = number == table->rounds};
    struct pair theirs[EVENT_MAX_PLAYERS], ours[EVENT_MAX_PLAYERS];
    int count = 0;
    for (int player = 0; player < table->players; player++) {
        const struct round_entry *entry = crosstable_at(table, player, number);
        round.present[player] = entry->opponent != NOBODY || entry->outcome == OUTCOME_BYE;
        if (entry->opens || entry->outcome == OUTCOME_BYE)
            theirs[count++] = (struct pair){player, entry->opponent};
    }
    expect_number(swiss_pair(&round.before, round.present, round.is_last, ours), count);
    struct quality fide = judge(&round, theirs, count), own = judge(&round, ours, count);
    expect_number(own.bye_score, fide.bye_score);
    CHECK(own.gaps <= fide.gaps);
    CHECK(own.squared_gaps <= fide.squared_gaps);
    CHECK(own.widest_gap <= fide.widest_gap);

    for (int i = 0; i < count; i++) {
        const struct round_entry *entry = crosstable_at(table, ours[i].opener, number);
        bool is_same = entry->opponent == ours[i].second;
        CHECK(is_same || number > 1);
        agreement->same_pairs += is_same;
        /* Their lot decided the sides of two players with no games. */
        bool has_played = false;
        for (int earlier = 1; earlier < number; earlier++)
            has_played |= outcome_is_played(crosstable_at(table, ours[i].opener, earlier)->outcome);
        if (is_same && has_played && ours[i].second != NOBODY)
            CHECK(entry->opens, "%d-%d", ours[i].opener + 1, ours[i].second + 1);
    }
    agreement->pairs += count;
    agreement->rounds++;
}

static struct agreement compare_with_fide(FILE *file)
{
    static struct recorded_event event;
    struct agreement agreement = {0};
    while (read_event(file, &event))
        for (int round = 1; round <= event.table.rounds; round++) {
            set_context(format("event %s, round %d", event.name, round));
            compare_round(&event.table, round, &agreement);
        }
    fclose(file);
    CHECK(agreement.same_pairs * 4 > agreement.pairs * 3, "%d of %d", agreement.same_pairs,
          agreement.pairs);
    return agreement;
}

Test(pairing, swiss_score_differences_are_no_worse_than_fides_in_the_sample)
{
    CHECK(compare_with_fide(open_sample("swiss-fide.tsv")).rounds > 50);
}

Test(pairing, swiss_score_differences_are_no_worse_than_fides_in_all_the_vectors)
{
    CHECK(compare_with_fide(open_outside_data("vectors/swiss-fide.tsv")).rounds > 200);
}

static bool can_be_paired(const struct round *round, unsigned left, bool has_bye)
{
    if (!left)
        return true;
    int first = 0;
    while (!(left >> first & 1))
        first++;
    left ^= 1U << first;
    if (has_bye && is_allowed(round, first, NOBODY) && can_be_paired(round, left, false))
        return true;
    for (int other = first + 1; left >> other; other++)
        if (left >> other & 1 && is_allowed(round, first, other) &&
            can_be_paired(round, left ^ 1U << other, has_bye))
            return true;
    return false;
}

static void play_round(struct crosstable *table, int round, const struct pair pairs[], int count,
                       struct random *random)
{
    static const enum outcome results[][2] = {
        {OUTCOME_WIN, OUTCOME_LOSS},  {OUTCOME_WIN, OUTCOME_LOSS},
        {OUTCOME_LOSS, OUTCOME_WIN},  {OUTCOME_LOSS, OUTCOME_WIN},
        {OUTCOME_DRAW, OUTCOME_DRAW}, {OUTCOME_FORFEIT_LOSS, OUTCOME_FORFEIT_WIN},
    };
    for (int i = 0; i < count; i++) {
        const enum outcome *result = results[random_below(random, COUNT_OF(results))];
        crosstable_set(table, round, pairs[i], pairs[i].second == NOBODY ? OUTCOME_BYE : result[0],
                       result[1]);
    }
}

/* Returns whether every round could be paired. */
static bool run_swiss(int players, int rounds, struct random *random)
{
    struct crosstable table;
    crosstable_init(&table, SYSTEM_SWISS, players, rounds);
    keep(table.entries);
    for (int number = 1; number <= rounds; number++) {
        struct round round = {crosstable_until(&table, number - 1), .is_last = number == rounds};
        for (int player = 0; player < players; player++)
            round.present[player] = player < 2 || random_below(random, 12) > 0;
        struct pair pairs[SWISS_MAX_PLAYERS / 2];
        int count = swiss_pair(&round.before, round.present, round.is_last, pairs);
        if (count == 0) {
            unsigned set = 0;
            CHECK(players < 32);
            for (int player = 0; player < players; player++)
                set |= (unsigned)round.present[player] << player;
            CHECK(!can_be_paired(&round, set, __builtin_popcount(set) % 2));
            return false;
        }
        judge(&round, pairs, count);
        play_round(&table, number, pairs, count, random);
    }
    return true;
}

Test(pairing, a_swiss_keeps_the_absolute_criteria_and_stops_only_when_no_pairing_exists)
{
    int finished = 0, events = 600;
    for (int seed = 0; seed < events; seed++) {
        set_context(format("seed %d", seed));
        struct random random = {(uint64_t)seed};
        int players = 2 + random_below(&random, 11);
        finished += run_swiss(players, players / 2 + random_below(&random, players), &random);
    }
    CHECK(finished > events / 5 && finished < events * 4 / 5, "%d", finished);
}

Test(pairing, a_large_swiss_keeps_them_too)
{
    CHECK(run_swiss(250, 9, &(struct random){1}));
}

Test(pairing, the_bye_passes_over_a_forfeit_winner_and_a_latecomer)
{
    struct crosstable table = crosstable_of(SYSTEM_SWISS, "2o1 3x1/1x0 4o0/4o+ 1o0/3x- 2x1/Z Z");
    struct pair pairs[3];
    expect_number(swiss_pair(&table, (bool[]){1, 1, 1, 1, 1}, false, pairs), 3);
    expect_text(pairs_text(pairs, 3), "... 2-0");
}
