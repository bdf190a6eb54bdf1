/* Plays two builds or levels of the engine against each other, each opening with both colours. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/elo.h"
#include "common/base/number.h"
#include "common/base/version.h"
#include "tools/engine/tool.h"

static const char USAGE[] =
    "usage: match [--pairs N] [--ms N | --nodes N] [--rule NAME] [--size N] [--seed N] PLAYER "
    "PLAYER\n"
    "A player is a level of this build, such as 4, or the path of an engine.so, at level 5.\n"
    "--ms counts the thread's CPU time, so other load on the machine does not matter.";

enum {
    ENGINE_BYTES = 11 << 20,
    JUDGE_NODES = 10000,
    OPENING_MARGIN = 100,
    DRAWN_AT_STONES = 160,
};

struct player {
    struct engine *engine;
    struct engine_decision (*decide)(struct engine *engine, const struct engine_request *request);
    int64_t level;
    int64_t nodes;
    int64_t cpu_us;
    int broken_proofs; /* games that it did not win after announcing a forced win */
};

struct terms {
    int64_t ms;
    int64_t nodes;
    struct random random;
};

static struct player load_player(const char *name)
{
    struct player player = {.decide = engine_decide, .level = ENGINE_MAX_LEVEL};
    struct engine *(*make)(size_t bytes) = engine_new;
    if (!number_parse(name, ENGINE_MIN_LEVEL, ENGINE_MAX_LEVEL, &player.level)) {
        void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
        if (!library || !(make = dlsym(library, "engine_new")) ||
            !(player.decide = dlsym(library, "engine_decide")))
            tool_exit(EXIT_FAILURE, "Cannot load an engine: %s", dlerror());
    }
    player.engine = make(ENGINE_BYTES);
    return player;
}

static struct engine_decision ask(struct player *player, const struct game *game,
                                  struct terms *terms)
{
    int64_t start_us = thread_cpu_us();
    struct engine_request request = {
        .game = game,
        .level = (int)player->level,
        .seed = random_next(&terms->random),
        .budget_ms = terms->ms,
        .max_nodes = terms->ms > 0 ? 0 : terms->nodes,
        .elapsed_ms = terms->ms > 0 ? cpu_ms_since : NULL,
        .context = &start_us,
    };
    struct engine_decision decision = player->decide(player->engine, &request);
    player->nodes += decision.nodes;
    player->cpu_us += thread_cpu_us() - start_us;
    return decision;
}

/* Returns the first player's half points. */
static int play_game(struct game game, struct player players[2], enum side first_side,
                     struct terms *terms)
{
    bool claimed[2] = {false, false};
    while (game.result == RESULT_OPEN &&
           (game.move_count < DRAWN_AT_STONES || claimed[0] || claimed[1])) {
        int turn = game_next_stone(&game) != first_side;
        struct engine_decision decision = ask(&players[turn], &game, terms);
        claimed[turn] |= decision.forced_plies > 0;
        if (game_play(&game, decision.cell) != MOVE_OK)
            tool_exit(EXIT_FAILURE, "Player %d made an illegal move.", turn + 1);
    }
    enum side winner = result_winner(game.result);
    int half_points = winner == SIDE_NONE ? 1 : winner == first_side ? 2 : 0;
    players[0].broken_proofs += claimed[0] && half_points != 2;
    players[1].broken_proofs += claimed[1] && half_points != 0;
    return half_points;
}

int main(int argc, char **argv)
{
    int64_t pairs = 100;
    int64_t size = 0;
    int64_t seed = 1;
    const char *rule = "gomoku";
    struct terms terms = {.nodes = 20000};
    const struct tool_option options[] = {
        {"pairs", &pairs, NULL}, {"ms", &terms.ms, NULL}, {"nodes", &terms.nodes, NULL},
        {"rule", NULL, &rule},   {"size", &size, NULL},   {"seed", &seed, NULL},
    };
    int next = tool_options(argc, argv, USAGE, options, COUNT_OF(options));
    if (argc - next != 2 || pairs == 0)
        tool_exit(EXIT_USAGE, "%s", USAGE);
    struct variant variant = tool_variant(rule, size);
    struct player players[] = {load_player(argv[next]), load_player(argv[next + 1])};
    struct engine *judge = engine_new(ENGINE_BYTES);
    struct random openings = {(uint64_t)seed};
    terms.random.state = random_next(&openings);

    /* The two games of a pair are not independent, so the error comes from the pairs' totals. */
    int games[3] = {0};
    struct elo_sample sample = {0};
    for (int pair = 0; pair < pairs; pair++) {
        struct game opening;
        balanced_opening(&opening, variant, judge, JUDGE_NODES, OPENING_MARGIN, &openings);
        double share = 0;
        for (enum side side = SIDE_O; side <= SIDE_X; side++) {
            int half_points = play_game(opening, players, side, &terms);
            games[half_points]++;
            share += half_points / 4.0;
        }
        elo_add(&sample, share);
    }
    engine_free(judge);

    struct elo_estimate elo = elo_estimate(sample);
    printf("+%d =%d -%d, %.1f%%, Elo %+.0f (95%%: %+.0f to %+.0f)\n", games[2], games[1], games[0],
           100 * elo.share, elo.difference, elo.low, elo.high);
    for (int i = 0; i < 2; i++)
        printf("  %s: %.2f million nodes a second, %d announced wins not won\n", argv[next + i],
               (double)players[i].nodes / (double)players[i].cpu_us, players[i].broken_proofs);
    return EXIT_SUCCESS;
}
