/* Measures level 5: its speed, its time-keeping, and how many forced wins it finds. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/base/version.h"
#include "common/rules/notation.h"
#include "tools/engine/tool.h"

static const char USAGE[] =
    "usage: measure [--ms N] [--moves N] [--rule NAME] [--size N] [--clock wall|cpu] speed\n"
    "       measure [--ms N] wins FILE\n"
    "FILE has a line for each 15x15 gomoku position: its moves, a tab, and the winning cells.";

enum { MIDDLE_GAME_FROM = 12, MIDDLE_GAME_TO = 60, OPENING_NODES = 10000, OPENING_MARGIN = 100 };

struct timed {
    struct engine_decision decision;
    int64_t wall_us;
    int64_t cpu_us;
};

static int64_t wall_ms_since(void *start_us)
{
    return (monotonic_us() - *(const int64_t *)start_us) / 1000;
}

static struct timed think(struct engine *engine, const struct game *game, int64_t ms, bool by_wall)
{
    int64_t wall_us = monotonic_us();
    int64_t cpu_us = thread_cpu_us();
    struct engine_request request = {
        .game = game,
        .level = ENGINE_MAX_LEVEL,
        .budget_ms = ms,
        .elapsed_ms = by_wall ? wall_ms_since : cpu_ms_since,
        .context = by_wall ? &wall_us : &cpu_us,
    };
    struct engine_decision decision = engine_decide(engine, &request);
    return (struct timed){decision, monotonic_us() - wall_us, thread_cpu_us() - cpu_us};
}

static void measure_speed(struct engine *engine, struct variant variant, int64_t ms, int64_t moves,
                          bool by_wall)
{
    struct random random = {1};
    struct game game = {.result = RESULT_VOID};
    int64_t nodes = 0;
    int64_t cpu_us = 0;
    int64_t depths = 0;
    int64_t longest_us = 0;
    for (int64_t counted = 0; counted < moves;) {
        if (game.result != RESULT_OPEN || game.move_count > MIDDLE_GAME_TO)
            balanced_opening(&game, variant, engine, OPENING_NODES, OPENING_MARGIN, &random);
        struct timed move = think(engine, &game, ms, by_wall);
        int64_t taken_us = by_wall ? move.wall_us : move.cpu_us;
        longest_us = max64(longest_us, taken_us);
        if (game.move_count >= MIDDLE_GAME_FROM && taken_us >= ms * 1000 / 2) {
            nodes += move.decision.nodes;
            cpu_us += move.cpu_us;
            depths += move.decision.depth;
            counted++;
        }
        game_play(&game, move.decision.cell);
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf(
        "%.2f million nodes a CPU second, mean depth %.1f, longest move %.1f ms, peak %.1f MiB\n",
        (double)nodes / (double)cpu_us, (double)depths / (double)moves, (double)longest_us / 1000,
        (double)usage.ru_maxrss / 1024);
}

static bool lists_cell(const char *list, struct cell wanted)
{
    struct cell cell;
    while (cell_scan(&list, &cell)) {
        if (cell_equal(cell, wanted))
            return true;
        list += strspn(list, " ,");
    }
    return false;
}

static void measure_wins(struct engine *engine, const char *path, int64_t ms)
{
    FILE *file = tool_open(path);
    int total = 0;
    int found = 0;
    int proven = 0;
    int64_t cpu_us = 0;
    int64_t longest_us = 0;
    char line[4 * BOARD_MAX_CELLS];
    for (int number = 1; fgets(line, sizeof line, file); number++) {
        if (line[0] == '#')
            continue;
        char *winning = line;
        struct game game;
        game_start(&game, tool_variant("gomoku", 15));
        if (!play_moves(&game, strsep(&winning, "\t")) || !winning || game.result != RESULT_OPEN)
            tool_exit(EXIT_FAILURE, "Line %d of %s is not an open position.", number, path);
        engine_forget(engine);
        struct timed move = think(engine, &game, ms, false);
        bool is_listed = lists_cell(winning, move.decision.cell);
        if (!is_listed)
            printf("line %d: played %s, score %d\n", number, cell_name(move.decision.cell).text,
                   move.decision.score);
        total++;
        found += is_listed;
        proven += move.decision.forced_plies > 0;
        cpu_us += move.cpu_us;
        longest_us = max64(longest_us, move.cpu_us);
    }
    fclose(file);
    printf("%d of %d listed moves found, %d wins proven, %.0f ms in all, longest %.0f ms\n", found,
           total, proven, (double)cpu_us / 1000, (double)longest_us / 1000);
}

int main(int argc, char **argv)
{
    int64_t ms = 200;
    int64_t moves = 50;
    int64_t size = 0;
    const char *rule = "gomoku";
    const char *clock = "wall";
    const struct tool_option options[] = {
        {"ms", &ms, NULL},     {"moves", &moves, NULL}, {"rule", NULL, &rule},
        {"size", &size, NULL}, {"clock", NULL, &clock},
    };
    int next = tool_options(argc, argv, USAGE, options, COUNT_OF(options));
    bool by_wall = strcmp(clock, "wall") == 0;
    if (!by_wall && strcmp(clock, "cpu") != 0)
        tool_exit(EXIT_USAGE, "--clock is wall or cpu, not '%s'.", clock);
    struct engine *engine = engine_new(0);
    if (argc - next == 1 && strcmp(argv[next], "speed") == 0 && moves > 0)
        measure_speed(engine, tool_variant(rule, size), ms, moves, by_wall);
    else if (argc - next == 2 && strcmp(argv[next], "wins") == 0)
        measure_wins(engine, argv[next + 1], ms);
    else
        tool_exit(EXIT_USAGE, "%s", USAGE);
    engine_free(engine);
    return EXIT_SUCCESS;
}
