/* Scores level 5 on Connect Four positions whose exact values are known. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/number.h"
#include "common/base/version.h"
#include "tools/engine/tool.h"

static const char USAGE[] =
    "usage: columns [--ms N] [--mib N] FILE\n"
    "FILE has a line for each 7x6 position, in fields parted by tabs: its moves as digits from 1,\n"
    "its value for the side to move, and the value of each column, or - for a full one.\n"
    "Each search starts with an empty table of --mib. --ms counts the thread's CPU time.";

enum { COLUMNS = 7 };

struct row {
    struct game game;
    long value;
    long values[COLUMNS];
};

static bool parse_row(char *line, struct row *row)
{
    game_start(&row->game, tool_variant("connect4", 0));
    for (; *line >= '1' && *line <= '9'; line++)
        if (game_play(&row->game, cell_at(*line - '1', ROW_LOWEST_FREE)) != MOVE_OK)
            return false;
    for (int field = 0; field <= COLUMNS; field++) {
        const char *word = strtok(field == 0 ? line : NULL, " \t\r\n");
        if (!word)
            return false;
        *(field == 0 ? &row->value : &row->values[field - 1]) =
            strcmp(word, "-") == 0 ? LONG_MIN : strtol(word, NULL, 10);
    }
    return row->game.result == RESULT_OPEN;
}

static int sign(long value)
{
    return (value > 0) - (value < 0);
}

static void score_rows(FILE *file, struct engine *engine, int64_t ms)
{
    int total = 0, kept = 0, fastest = 0, proved = 0, misjudged = 0;
    int64_t all_us = 0, longest_us = 0, nodes = 0;
    char line[1024];
    for (int number = 1; fgets(line, sizeof line, file); number++) {
        struct row row;
        if (line[0] == '#')
            continue;
        if (!parse_row(line, &row))
            tool_exit(EXIT_FAILURE, "Line %d is not an open position with its values.", number);
        engine_forget(engine);
        int64_t start_us = thread_cpu_us();
        struct engine_request request = {.game = &row.game,
                                         .level = ENGINE_MAX_LEVEL,
                                         .budget_ms = ms,
                                         .elapsed_ms = cpu_ms_since,
                                         .context = &start_us};
        struct engine_decision decision = engine_decide(engine, &request);
        int64_t taken_us = thread_cpu_us() - start_us;
        long reached = row.values[decision.cell.col];
        bool is_proved = decision.forced_plies != 0 || decision.is_drawn;
        if (sign(reached) != sign(row.value))
            printf("line %d: played column %d\n", number, decision.cell.col + 1);
        total++;
        kept += sign(reached) == sign(row.value);
        fastest += reached == row.value;
        proved += is_proved;
        misjudged += is_proved && sign(decision.forced_plies) != sign(row.value);
        all_us += taken_us;
        nodes += decision.nodes;
        longest_us = max64(longest_us, taken_us);
    }
    printf("%d of %d keep the outcome, and %d the exact value; %d outcomes proved, %d wrongly\n",
           kept, total, fastest, proved, misjudged);
    printf("%.0f ms in all, longest %.0f ms, %.2f million nodes a second\n", (double)all_us / 1000,
           (double)longest_us / 1000, (double)nodes / (double)max64(all_us, 1));
}

int main(int argc, char **argv)
{
    int64_t ms = 1000;
    int64_t mib = 16;
    const struct tool_option options[] = {{"ms", &ms, NULL}, {"mib", &mib, NULL}};
    int next = tool_options(argc, argv, USAGE, options, COUNT_OF(options));
    if (argc - next != 1)
        tool_exit(EXIT_USAGE, "%s", USAGE);
    FILE *file = fopen(argv[next], "r");
    if (!file)
        tool_exit(EXIT_FAILURE, "Cannot read %s: %s.", argv[next], strerror(errno));
    struct engine *engine = engine_new((size_t)mib << 20);
    score_rows(file, engine, ms);
    engine_free(engine);
    fclose(file);
    return EXIT_SUCCESS;
}
