/* Plays the engine against itself, and writes what it found as samples for the tuner. */
#include <stdlib.h>

#include "common/base/version.h"
#include "tools/engine/knobs.h"
#include "tools/engine/samples.h"
#include "tools/engine/tool.h"

static const char USAGE[] =
    "usage: selfplay [--samples N] [--nodes N | --us N] [--level N] [--rule NAME] [--seed N]\n"
    "                [--pace THOUSANDTHS] [CONSTANT=STEP...] > FILE\n"
    "Without --rule it plays a mix of gomoku, standard and renju. --us is CPU time for a move.\n"
    "Each TUNABLE constant that is named, such as RAZOR_BASE=120 or WORTH_TO_MOVER[1]=14, is\n"
    "tuned on the way, and printed at the end.";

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
    struct engine *engines[2]; /* one for each side, as their constants differ */
    struct knobs knobs;
    struct random random;
    enum level level;
    int64_t nodes;
    int64_t us;
    int64_t written;
};

/* The engine takes these for milliseconds, which lets a budget be finer than one. */
static int64_t cpu_us_since(void *start_us)
{
    return thread_cpu_us() - *(const int64_t *)start_us;
}

static struct engine_decision decide(struct player *player, const struct game *game,
                                     enum level level)
{
    enum side side = game_next_stone(game);
    int64_t start_us = thread_cpu_us();
    struct engine_request request = {
        .game = game,
        .level = level,
        .seed = random_next(&player->random),
        .budget_ms = player->us,
        .max_nodes = player->us > 0 ? 0 : player->nodes,
        .elapsed_ms = player->us > 0 ? cpu_us_since : NULL,
        .context = &start_us,
    };
    knobs_set(&player->knobs, side);
    return engine_decide(player->engines[side], &request);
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
    struct cell cell =
        decide(player, game, (enum level)(1 + random_below(&player->random, DETOUR_LEVEL))).cell;
    if (!cell_equal(cell, best) && game_play(&detour, cell) == MOVE_OK &&
        detour.result == RESULT_OPEN)
        record(player, &detour, decide(player, &detour, player->level), OUTCOME_UNKNOWN);
}

static void play_game(struct player *player, struct variant variant)
{
    struct game game;
    struct engine_decision decisions[MAX_STONES];
    bool can_judge = player->level == ENGINE_MAX_LEVEL;
    knobs_shake(&player->knobs, &player->random);
    knobs_set(&player->knobs, SIDE_NONE);
    balanced_opening(&game, variant, player->engines[SIDE_O], player->nodes / 4,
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
    knobs_follow(&player->knobs, winner);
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
    const char *rule = NULL;
    const char *level = "5";
    struct player player = {.nodes = 4000, .knobs.pace = 8};
    const struct tool_option options[] = {
        {"samples", &samples, NULL},
        {"nodes", &player.nodes, NULL},
        {"us", &player.us, NULL},
        {"level", NULL, &level},
        {"rule", NULL, &rule},
        {"seed", &seed, NULL},
        {"pace", &player.knobs.pace, NULL},
    };
    for (int i = tool_options(argc, argv, USAGE, options, COUNT_OF(options)); i < argc; i++)
        knobs_add(&player.knobs, argv[i]);
    if (!level_parse(level, &player.level))
        tool_exit(EXIT_USAGE, "There is no level '%s'.", level);

    player.engines[SIDE_O] = engine_new(ENGINE_BYTES);
    player.engines[SIDE_X] = engine_new(ENGINE_BYTES);
    player.random.state = (uint64_t)seed;
    samples_write_header(stdout);
    for (size_t i = 0; player.written < samples; i = (i + 1) % COUNT_OF(MIX))
        play_game(&player, rule ? tool_variant(rule, 0) : tool_variant(MIX[i].rule, MIX[i].size));
    knobs_print(&player.knobs);
    engine_free(player.engines[SIDE_O]);
    engine_free(player.engines[SIDE_X]);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
