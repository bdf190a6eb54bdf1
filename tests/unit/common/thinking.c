#include "tests/unit/common/thinking.h"

#include "tests/support/check.h"

struct engine *engine;

void start_engine(void)
{
    engine = engine_new(1);
}

void stop_engine(void)
{
    engine_free(engine);
}

struct engine_decision decide(const struct game *game, int level, uint64_t seed, int64_t nodes)
{
    struct engine_request request = {
        .game = game, .level = level, .seed = seed, .max_nodes = nodes};
    return engine_decide(engine, &request);
}

enum result play_out(struct game game, const struct opening *opening, const int levels[2],
                     uint64_t seed, int64_t nodes)
{
    if (opening != &OPENINGS[0])
        game_start_opening(&game, game.variant, opening);
    struct engine_request request = {.game = &game, .seed = seed, .max_nodes = nodes};
    enum side announced = SIDE_NONE;
    while (game.result == RESULT_OPEN) {
        struct turn turn = game_turn(&game);
        request.level = levels[turn.seat];
        struct engine_decision decision = engine_decide(engine, &request);
        if (decision.forced_plies > 0 && request.level == 5 && turn.settled)
            announced = game_next_stone(&game);
        CHECK(engine_decision_play(&decision, &game), "%s, seed %d, act %d", opening->name,
              (int)seed, game.act_count);
    }
    CHECK(announced == SIDE_NONE || announced == result_winner(game.result), "%s, seed %d",
          game.variant.rule->name, (int)seed);
    return game.result;
}

int score_against(const struct game *game, int level, int other, int games, int64_t nodes)
{
    int half_points = 0;
    for (int i = 0; i < games; i++) {
        const int levels[] = {i % 2 ? other : level, i % 2 ? level : other};
        enum side winner = result_winner(play_out(*game, &OPENINGS[0], levels, (uint64_t)i, nodes));
        half_points += winner == SIDE_NONE ? 1 : levels[winner] == level ? 2 : 0;
    }
    return 50 * half_points / games;
}
