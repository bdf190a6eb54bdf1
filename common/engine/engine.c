#include "common/engine/engine.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/engine/connect4/search.h"
#include "common/engine/five/search.h"
#include "common/engine/general/search.h"
#include "common/engine/helpers.h"
#include "common/engine/levels.h"
#include "common/engine/novice.h"
#include "common/engine/pente/search.h"
#include "common/engine/swap.h"

enum {
    MIB = 1 << 20,
    DEFAULT_BYTES = 36 * MIB,
    LEAST_BYTES = 4 * MIB,
    MOST_BYTES = 1024 * MIB,
    BYTES_BESIDE_TABLE = 3 * MIB,
    SCRATCH_TABLE_BYTES = MIB / 4,

    UNLIMITED_NODES = 2000000, /* for a request that sets no limit at all */
    EARLY_STONES = 4,
    EARLY_NOISE = 25,
    SCORE_FOR_A_DRAW = -30, /* below this, a pass is answered with a pass */
};

struct engine {
    struct five_search *five;
    struct helpers *helpers;
    struct general_search *general;
    struct connect4_search *connect4;
    struct pente_search *pente;
    struct transposition_table lasting; /* level 5's */
    /* The other levels', emptied for each decision so that a seed repeats it. */
    struct transposition_table scratch;
};

struct engine *engine_new(size_t memory_bytes)
{
    size_t bytes = memory_bytes == 0 ? DEFAULT_BYTES : memory_bytes;
    bytes = bytes < LEAST_BYTES ? LEAST_BYTES : bytes > MOST_BYTES ? MOST_BYTES : bytes;
    struct engine *engine = xcalloc(1, sizeof *engine);
    engine->five = five_search_new();
    engine->helpers = helpers_new();
    engine->general = general_search_new();
    engine->connect4 = connect4_search_new();
    engine->pente = pente_search_new();
    transposition_init(&engine->lasting, bytes - BYTES_BESIDE_TABLE);
    transposition_init(&engine->scratch, SCRATCH_TABLE_BYTES);
    return engine;
}

void engine_free(struct engine *engine)
{
    if (!engine)
        return;
    transposition_free(&engine->lasting);
    transposition_free(&engine->scratch);
    free(engine->five);
    helpers_free(engine->helpers);
    free(engine->general);
    free(engine->connect4);
    free(engine->pente);
    free(engine);
}

void engine_forget(struct engine *engine)
{
    transposition_clear(&engine->lasting);
}

static bool find_winning_cell(const struct search_params *params, struct cell *cell)
{
    const struct game *game = params->game;
    enum side mover = game_next_stone(game);
    for (int i = 0; i < game->board.width * game->board.height; i++) {
        *cell = cell_at(i % game->board.width, i / game->board.width);
        if (board_is_free(&game->board, *cell) && stone_wins(game, *cell, mover) &&
            game_check(game, *cell) == MOVE_OK)
            return true;
    }
    return false;
}

static bool win_at_once(const struct search_params *params, struct engine_decision *decision)
{
    *decision = (struct engine_decision){.score = SCORE_WIN - 1, .forced_plies = 1, .depth = 1};
    return find_winning_cell(params, &decision->cell);
}

static bool is_five_in_a_row(struct variant variant)
{
    enum family family = variant.rule->family;
    return variant.k == 5 && (family == FAMILY_GOMOKU || family == FAMILY_RENJU);
}

/* Threads would make a search of so many nodes unrepeatable, and most such searches are brief. */
static int helper_count(const struct search_limit *limit)
{
    return limit->max_nodes == INT64_MAX ? limit->request->threads - 1 : 0;
}

static struct engine_decision search(void *context, const struct search_params *params,
                                     int64_t nodes)
{
    struct engine *engine = context;
    struct engine_decision decision;
    if (win_at_once(params, &decision))
        return decision;
    search_limit_allow(params->limit, nodes);
    struct variant variant = params->game->variant;
    switch (variant.rule->family) {
    case FAMILY_GOMOKU:
    case FAMILY_RENJU:
        return is_five_in_a_row(variant)
                   ? helpers_search(engine->helpers, helper_count(params->limit), engine->five,
                                    params)
                   : general_search_run(engine->general, params);
    case FAMILY_CONNECT6:
        return general_search_run(engine->general, params);
    case FAMILY_CONNECT4:
        return connect4_search_run(engine->connect4, params);
    case FAMILY_PENTE:
        return pente_search_run(engine->pente, params);
    }
    abort();
}

static struct engine_decision play_freely(const struct opening_search *opening,
                                          const struct skill *skill)
{
    const struct search_params *params = opening->params;
    if (skill->noise_percent == 0)
        return search(opening->context, params, opening->nodes);
    struct engine_decision decision;
    return win_at_once(params, &decision)
               ? decision
               : novice_decide(params, skill->noise_percent, skill->sees_threes);
}

static struct engine_decision decide(struct engine *engine, const struct search_params *params,
                                     const struct skill *skill)
{
    const struct game *game = params->game;
    const struct engine_request *request = params->limit->request;
    bool is_limited = request->max_nodes > 0 || request->elapsed_ms || request->should_stop;
    struct opening_search opening = {.search = search,
                                     .context = engine,
                                     .params = params,
                                     .nodes = is_limited ? skill->nodes
                                                         : min64(skill->nodes, UNLIMITED_NODES)};

    if (request->is_analysis)
        return search(engine, params, opening.nodes);
    struct turn turn = game_turn(game);
    if (!turn.settled)
        return swap_decide(&opening);
    if (turn.may_pass && !has_legal_stone(game))
        return (struct engine_decision){.act = ACT_PASS};
    struct engine_decision decision = play_freely(&opening, skill);
    if (turn.may_pass && game_act_at(game, game->act_count - 1).kind == ACT_PASS &&
        decision.score < SCORE_FOR_A_DRAW)
        return (struct engine_decision){.act = ACT_PASS, .depth = decision.depth};
    return decision;
}

struct engine_decision engine_decide(struct engine *engine, const struct engine_request *request)
{
    /* So that one seed can serve a whole game. */
    uint64_t seed = scramble(scramble(request->seed) + (uint64_t)game_ply(request->game));
    bool is_free_play = game_turn(request->game).settled && !request->is_analysis;
    const struct skill *skill =
        is_free_play ? skill_for(request->level, scramble(seed)) : skill_at_best(request->level);
    bool counts_nodes = skill->nodes < INT64_MAX;
    bool is_five = is_five_in_a_row(request->game->variant);
    int noise = is_five ? skill->noise_for_five : skill->noise;
    /* Openings and the other games' searches share out the budget by themselves. */
    struct engine_request bounded = *request;
    bounded.reserve_ms = is_five && is_free_play && !counts_nodes ? request->reserve_ms : 0;
    /* A foul that loses is no more worth playing than one that is refused. */
    struct game game = *request->game;
    game.variant.fouls_lose = false;
    struct search_limit limit = {.request = &bounded};
    struct search_params params = {
        .game = &game,
        .table = counts_nodes ? &engine->scratch : &engine->lasting,
        .limit = &limit,
        .max_depth = skill->max_depth,
        .noise = max_int(noise, game_ply(request->game) < EARLY_STONES ? EARLY_NOISE : 0),
        .seed = seed,
    };
    if (request->is_analysis)
        params.noise = 0;
    if (counts_nodes)
        transposition_clear(params.table);
    else
        transposition_age(params.table);

    struct engine_decision decision = decide(engine, &params, skill);
    decision.nodes = limit.nodes;
    return decision;
}
