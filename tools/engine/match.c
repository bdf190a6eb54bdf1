/* Plays two builds or levels of the engine against each other, each opening with both colours. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/elo.h"
#include "common/base/number.h"
#include "common/base/version.h"
#include "tools/engine/player.h"
#include "tools/engine/tool.h"

static const char USAGE[] =
    "usage: match [--pairs N] [--ms N | --nodes N] [--rule NAME] [--size N] [--seed N]\n"
    "             [--openings FILE] [--draw-at STONES] [--threads N] [--clock MS] PLAYER PLAYER\n"
    "A player is a level of this build, such as 4, the path of an engine.so, at level 5, or\n"
    "both, as in before.so:4. --threads is for the first player.\n"
    "--ms counts the thread's CPU time, so other load on the machine does not matter.\n"
    "With --clock, each player has that long for the game, and --ms is added for each move.\n"
    "FILE has an opening on each line, such as h8 h9 f8. Without it, they are random and even.\n"
    "The score so far goes to standard error after each pair.";

enum { ENGINE_BYTES = 35 << 20, JUDGE_NODES = 10000, OPENING_MARGIN = 100 };

struct player {
    void *engine;
    void (*ask)(void *player, const struct player_question *question, struct player_answer *answer);
    enum level level;
    int threads;
    int64_t left_us; /* on its clock */
    int overruns;    /* moves that took longer than that */
    int64_t nodes;
    int64_t cpu_us;
    int broken_proofs; /* games that it did not win after announcing a forced win */
};

struct terms {
    struct player_question question;
    int64_t clock_ms;
    int64_t drawn_at_stones;
    struct random random;
};

struct tally {
    int games[3]; /* by the first player's half points */
    /* The two games of a pair are not independent, so the error comes from the pairs' totals. */
    struct elo_sample pairs;
};

static struct player load_player(const char *name, int threads)
{
    struct player player = {.ask = player_ask, .level = ENGINE_MAX_LEVEL, .threads = threads};
    void *(*make)(size_t bytes) = player_new;
    if (!level_parse(name, &player.level)) {
        char *path = xstrdup(name);
        char *colon = strrchr(path, ':');
        if (colon && level_parse(colon + 1, &player.level))
            *colon = '\0';
        void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
        if (!library || !(make = dlsym(library, "player_new")) ||
            !(player.ask = dlsym(library, "player_ask")))
            tool_exit(EXIT_FAILURE, "Cannot load an engine: %s", dlerror());
        free(path);
    }
    player.engine = make(ENGINE_BYTES);
    return player;
}

static struct player_answer ask(struct player *player, const struct game *game, struct terms *terms)
{
    struct player_stone stones[BOARD_MAX_CELLS];
    for (int i = 0; i < game->move_count; i++)
        stones[i] = (struct player_stone){game_move(game, i).col, game_move(game, i).row};
    struct player_question question = terms->question;
    question.stones = stones;
    question.stone_count = game->move_count;
    question.level = (int)player->level;
    question.threads = player->threads;
    question.left_ms = terms->clock_ms > 0 ? max64(player->left_us / 1000, 1) : 0;
    question.seed = random_next(&terms->random);

    struct player_answer answer = {0};
    int64_t start_us = thread_cpu_us();
    player->ask(player->engine, &question, &answer);
    player->nodes += answer.nodes;
    int64_t taken_us = thread_cpu_us() - start_us;
    player->cpu_us += taken_us;
    player->overruns += terms->clock_ms > 0 && taken_us > player->left_us;
    player->left_us += question.ms * 1000 - taken_us;
    return answer;
}

/* Returns the first player's half points. */
static int play_game(struct game game, struct player players[2], enum side first_side,
                     struct terms *terms)
{
    bool claimed[2] = {false, false};
    players[0].left_us = players[1].left_us = terms->clock_ms * 1000;
    while (game.result == RESULT_OPEN && game.move_count < BOARD_MAX_CELLS &&
           (game.move_count < terms->drawn_at_stones || claimed[0] || claimed[1])) {
        int turn = game_next_stone(&game) != first_side;
        struct player_answer answer = ask(&players[turn], &game, terms);
        claimed[turn] |= answer.forced_plies > 0;
        if (game_play(&game, cell_at(answer.stone.col, answer.stone.row)) != MOVE_OK)
            tool_exit(EXIT_FAILURE, "Player %d made an illegal move.", turn + 1);
    }
    enum side winner = result_winner(game.result);
    int half_points = winner == SIDE_NONE ? 1 : winner == first_side ? 2 : 0;
    players[0].broken_proofs += claimed[0] && half_points != 2;
    players[1].broken_proofs += claimed[1] && half_points != 0;
    return half_points;
}

static void play_pair(const struct game *opening, struct player players[2], struct terms *terms,
                      struct tally *tally)
{
    double share = 0;
    for (enum side side = SIDE_O; side <= SIDE_X; side++) {
        int half_points = play_game(*opening, players, side, terms);
        tally->games[half_points]++;
        share += half_points / 4.0;
    }
    elo_add(&tally->pairs, share);
}

static void print_tally(FILE *file, const struct tally *tally, const char *end)
{
    struct elo_estimate elo = elo_estimate(tally->pairs);
    fprintf(file, "+%d =%d -%d, %.1f%%, Elo %+.0f (95%%: %+.0f to %+.0f)%s", tally->games[2],
            tally->games[1], tally->games[0], 100 * elo.share, elo.difference, elo.low, elo.high,
            end);
}

/* After the last line it starts again. */
static void read_opening(FILE *file, struct variant variant, struct game *opening)
{
    char line[4 * BOARD_MAX_CELLS];
    if (!fgets(line, sizeof line, file) &&
        (fseek(file, 0, SEEK_SET) != 0 || !fgets(line, sizeof line, file)))
        tool_exit(EXIT_FAILURE, "There are no more openings.");
    line[strcspn(line, "\r\n")] = '\0';
    game_start(opening, variant);
    if (!play_moves(opening, line) || opening->result != RESULT_OPEN)
        tool_exit(EXIT_FAILURE, "'%s' is not an opening of this game.", line);
}

int main(int argc, char **argv)
{
    int64_t pairs = 100;
    int64_t size = 0;
    int64_t seed = 1;
    int64_t threads = 1;
    const char *openings_path = NULL;
    struct terms terms = {.question = {.rule = "gomoku", .nodes = 20000}, .drawn_at_stones = 160};
    const struct tool_option options[] = {
        {"pairs", &pairs, NULL},
        {"ms", &terms.question.ms, NULL},
        {"clock", &terms.clock_ms, NULL},
        {"nodes", &terms.question.nodes, NULL},
        {"rule", NULL, &terms.question.rule},
        {"size", &size, NULL},
        {"seed", &seed, NULL},
        {"openings", NULL, &openings_path},
        {"draw-at", &terms.drawn_at_stones, NULL},
        {"threads", &threads, NULL},
    };
    int next = tool_options(argc, argv, USAGE, options, COUNT_OF(options));
    if (argc - next != 2 || pairs == 0 || (terms.clock_ms > 0 && terms.question.ms == 0))
        tool_exit(EXIT_USAGE, "%s", USAGE);
    struct variant variant = tool_variant(terms.question.rule, size);
    terms.question.size = (int)size;
    struct player players[] = {load_player(argv[next], (int)threads),
                               load_player(argv[next + 1], 1)};
    FILE *openings = openings_path ? tool_open(openings_path) : NULL;
    struct engine *judge = engine_new(0);
    struct random random = {(uint64_t)seed};
    terms.random.state = random_next(&random);

    struct tally tally = {0};
    for (int pair = 0; pair < pairs; pair++) {
        struct game opening;
        if (openings)
            read_opening(openings, variant, &opening);
        else
            balanced_opening(&opening, variant, judge, JUDGE_NODES, OPENING_MARGIN, &random);
        play_pair(&opening, players, &terms, &tally);
        print_tally(stderr, &tally, isatty(STDERR_FILENO) ? "\033[K\r" : "\n");
    }
    engine_free(judge);
    if (openings)
        fclose(openings);

    print_tally(stdout, &tally, "\n");
    for (int i = 0; i < 2; i++)
        printf("  %s: %.2f million nodes a second, %d announced wins not won, %d overruns\n",
               argv[next + i], (double)players[i].nodes / (double)players[i].cpu_us,
               players[i].broken_proofs, players[i].overruns);
    return EXIT_SUCCESS;
}
