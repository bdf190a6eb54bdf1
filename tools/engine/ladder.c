/* Plays two levels against each other from the empty board, through all the steps of an opening. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/elo.h"
#include "common/base/number.h"
#include "common/base/version.h"
#include "tools/engine/tool.h"

static const char USAGE[] =
    "usage: ladder [--games N] [--ms N] [--rule NAME] [--opening NAME] [--size N] [--k N]\n"
    "              [--seed N] LEVEL LEVEL\n"
    "The levels take turns to start. --ms counts the thread's CPU time, and limits level 5.";

enum { ENGINE_BYTES = 16 << 20 };

struct contestant {
    struct engine *engine;
    enum level level;
    int64_t longest_us;
    int broken_proofs; /* games that it did not win after announcing a forced win */
};

static struct engine_decision ask(struct contestant *player, const struct game *game, int64_t ms,
                                  uint64_t seed)
{
    int64_t start_us = thread_cpu_us();
    struct engine_request request = {.game = game,
                                     .level = player->level,
                                     .seed = seed,
                                     .budget_ms =
                                         player->level == ENGINE_MAX_LEVEL ? ms : INT32_MAX,
                                     .elapsed_ms = cpu_ms_since,
                                     .context = &start_us};
    struct engine_decision decision = engine_decide(player->engine, &request);
    player->longest_us = max64(player->longest_us, thread_cpu_us() - start_us);
    return decision;
}

/* Returns the seat that won, or SEAT_NONE. */
static enum seat play_game(struct game game, struct contestant *seats[2], int64_t ms, uint64_t seed)
{
    bool claimed[2] = {false, false};
    while (game.result == RESULT_OPEN) {
        struct turn turn = game_turn(&game);
        struct engine_decision decision = ask(seats[turn.seat], &game, ms, seed + turn.seat);
        claimed[turn.seat] |=
            decision.forced_plies > 0 && game.progress.step == game.opening->step_count;
        if (!engine_decision_play(&decision, &game))
            tool_exit(EXIT_FAILURE, "An illegal act was made after %d stones.", game.move_count);
    }
    enum side side = result_winner(game.result);
    enum seat winner = side == SIDE_NONE                           ? SEAT_NONE
                       : (side == SIDE_O) != game.progress.swapped ? SEAT_FIRST
                                                                   : SEAT_SECOND;
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        seats[seat]->broken_proofs += claimed[seat] && winner != seat;
    return winner;
}

static struct game first_position(const char *rule, int64_t size, int64_t k, const char *name)
{
    struct variant variant = tool_variant(rule, size);
    const struct opening *opening = opening_find(name);
    if (k > 0)
        variant.k = (uint8_t)min64(k, UINT8_MAX);
    if (!variant_is_valid(variant))
        tool_exit(EXIT_USAGE, "%s cannot be played with that k.", variant.rule->name);
    if (!opening || !opening_suits(opening, variant))
        tool_exit(EXIT_USAGE, "This game has no opening '%s'.", name);
    struct game game;
    game_start_opening(&game, variant, opening);
    return game;
}

int main(int argc, char **argv)
{
    int64_t games = 100;
    int64_t ms = 20;
    int64_t size = 0;
    int64_t k = 0;
    int64_t seed = 1;
    const char *rule = "gomoku";
    const char *opening = "none";
    const struct tool_option options[] = {
        {"games", &games, NULL},     {"ms", &ms, NULL},     {"rule", NULL, &rule},
        {"opening", NULL, &opening}, {"size", &size, NULL}, {"k", &k, NULL},
        {"seed", &seed, NULL},
    };
    int next = tool_options(argc, argv, USAGE, options, COUNT_OF(options));
    struct contestant players[2] = {{0}};
    for (int i = 0; i < 2; i++) {
        if (argc - next != 2 || games == 0 || !level_parse(argv[next + i], &players[i].level))
            tool_exit(EXIT_USAGE, "%s", USAGE);
        players[i].engine = engine_new(ENGINE_BYTES);
    }
    struct game start = first_position(rule, size, k, opening);

    int tally[3] = {0}; /* by the first level's half points */
    struct elo_sample sample = {0};
    struct random random = {(uint64_t)seed};
    for (int i = 0; i < games; i++) {
        struct contestant *seats[] = {&players[i % 2], &players[1 - i % 2]};
        enum seat winner = play_game(start, seats, ms, random_next(&random));
        int half_points = winner == SEAT_NONE ? 1 : seats[winner] == &players[0] ? 2 : 0;
        tally[half_points]++;
        elo_add(&sample, half_points / 2.0);
    }

    printf("+%d =%d -%d, %.1f%%\n", tally[2], tally[1], tally[0], 100 * elo_estimate(sample).share);
    for (int i = 0; i < 2; i++) {
        printf("  %s: longest decision %.1f ms, %d announced wins not won\n", argv[next + i],
               (double)players[i].longest_us / 1000, players[i].broken_proofs);
        engine_free(players[i].engine);
    }
    return EXIT_SUCCESS;
}
