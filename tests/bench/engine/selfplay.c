/* Plays the engine against itself, and writes what it found as samples for the tuner. */
#include <stdlib.h>

#include "common/base/version.h"
#include "tests/bench/engine/samples.h"
#include "tests/bench/engine/tool.h"

static const char USAGE[] =
    "usage: selfplay [--samples N] [--nodes N] [--level N] [--seed N] > FILE";

enum {
    ENGINE_BYTES = 6 << 20,
    MAX_STONES = 130,
    OPENING_MARGIN = 250,
    DETOUR_PERCENT = 30,
    DETOUR_LEVEL = 3,
    SHORT_WIN_PLIES = 5, /* the search sees these without asking the network */
};

static const struct {
    const char *rule;
    int size;
} MIX[] = {
    {"gomoku", 15}, {"renju", 15},  {"standard", 15}, {"renju", 15},
    {"gomoku", 20}, {"gomoku", 15}, {"renju", 15},    {"standard", 15},
};

struct player {
    struct engine *engine;
    struct random random;
    int64_t level;
    int64_t nodes;
    int64_t written;
};

static struct engine_decision decide(struct player *player, const struct game *game, int64_t level)
{
    struct engine_request request = {.game = game,
                                     .level = (int)level,
                                     .max_nodes = player->nodes,
                                     .seed = random_next(&player->random)};
    return engine_decide(player->engine, &request);
}

static void record(struct player *player, const struct game *game, struct engine_decision decision,
                   int outcome)
{
    sample_write(stdout, &(struct sample){*game, decision.cell, decision.score, outcome});
    player->written++;
}

/* A search meets mostly positions that follow a poor move, so the network must know those too. */
static void take_detour(struct player *player, const struct game *game, struct cell best)
{
    struct game detour = *game;
    struct cell cell = decide(player, game, 1 + random_below(&player->random, DETOUR_LEVEL)).cell;
    if (!cell_equal(cell, best) && game_play(&detour, cell) == MOVE_OK &&
        detour.result == RESULT_OPEN)
        record(player, &detour, decide(player, &detour, player->level), OUTCOME_UNKNOWN);
}

static void play_game(struct player *player, struct variant variant)
{
    struct game game;
    struct engine_decision decisions[MAX_STONES];
    bool can_judge = player->level == ENGINE_MAX_LEVEL;
    balanced_opening(&game, variant, player->engine, player->nodes / 4,
                     can_judge ? OPENING_MARGIN : ENGINE_MAX_ESTIMATE, &player->random);
    int first = game.move_count;
    enum side winner = SIDE_NONE;
    while (game.result == RESULT_OPEN && game.move_count < MAX_STONES) {
        struct engine_decision decision = decide(player, &game, player->level);
        if (decision.forced_plies > 0 && decision.forced_plies <= SHORT_WIN_PLIES) {
            winner = game_next_stone(&game);
            break;
        }
        if (can_judge && decision.forced_plies == 0 &&
            random_below(&player->random, 100) < DETOUR_PERCENT)
            take_detour(player, &game, decision.cell);
        decisions[game.move_count] = decision;
        game_play(&game, decision.cell);
    }
    while (game.move_count > first) {
        game_rewind(&game, game.move_count - 1);
        int outcome = winner == SIDE_NONE ? 0 : winner == game_next_stone(&game) ? 1 : -1;
        record(player, &game, decisions[game.move_count], outcome);
    }
}

int main(int argc, char **argv)
{
    int64_t samples = 100000;
    int64_t seed = 1;
    struct player player = {.level = ENGINE_MAX_LEVEL, .nodes = 3000};
    const struct tool_option options[] = {
        {"samples", &samples, NULL},
        {"nodes", &player.nodes, NULL},
        {"level", &player.level, NULL},
        {"seed", &seed, NULL},
    };
    if (tool_options(argc, argv, USAGE, options, COUNT_OF(options)) != argc)
        tool_exit(EXIT_USAGE, "%s", USAGE);

    player.engine = engine_new(ENGINE_BYTES);
    player.random.state = (uint64_t)seed;
    samples_write_header(stdout);
    for (size_t i = 0; player.written < samples; i = (i + 1) % COUNT_OF(MIX))
        play_game(&player, tool_variant(MIX[i].rule, MIX[i].size));
    engine_free(player.engine);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
