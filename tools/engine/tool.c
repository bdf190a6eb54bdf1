#include "tools/engine/tool.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/base/number.h"
#include "common/base/version.h"
#include "common/rules/notation.h"

void tool_exit(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(status == EXIT_SUCCESS ? stdout : stderr, format, arguments);
    va_end(arguments);
    fputc('\n', status == EXIT_SUCCESS ? stdout : stderr);
    exit(status);
}

int tool_options(int argc, char **argv, const char *usage, const struct tool_option *options,
                 size_t count)
{
    int next = 1;
    for (; next < argc && strncmp(argv[next], "--", 2) == 0; next += 2) {
        const char *name = argv[next] + 2;
        const struct tool_option *option = options;
        while (option < options + count && strcmp(option->name, name) != 0)
            option++;
        if (strcmp(name, "help") == 0)
            tool_exit(EXIT_SUCCESS, "%s", usage);
        if (option == options + count || next + 1 == argc)
            tool_exit(EXIT_USAGE, "--%s is unknown or lacks its value.\n%s", name, usage);
        if (option->word)
            *option->word = argv[next + 1];
        else if (!number_parse(argv[next + 1], 0, INT32_MAX, option->number))
            tool_exit(EXIT_USAGE, "--%s takes a whole number, not '%s'.", name, argv[next + 1]);
    }
    return next;
}

FILE *tool_open(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        tool_exit(EXIT_FAILURE, "Cannot read %s: %s.", path, strerror(errno));
    return file;
}

struct variant tool_variant(const char *rule_name, int64_t size)
{
    const struct rule *rule = rule_find(rule_name);
    if (!rule)
        tool_exit(EXIT_USAGE, "There is no rule '%s'.", rule_name);
    struct variant variant = variant_default(rule);
    if (size > 0)
        variant.width = variant.height = (uint8_t)min64(size, UINT8_MAX);
    if (!variant_is_valid(variant))
        tool_exit(EXIT_USAGE, "%s cannot be played at that size.", rule->name);
    return variant;
}

int64_t thread_cpu_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int64_t cpu_ms_since(void *start_us)
{
    return (thread_cpu_us() - *(const int64_t *)start_us) / 1000;
}

static void scatter_stones(struct game *game, struct random *random)
{
    int stones = 2 + random_below(random, 6);
    int reach = 2 + random_below(random, 3);
    /* The sum of two dice favours the middle, and still visits the edges. */
    int width = game->board.width;
    int height = game->board.height;
    int col = random_below(random, width / 2 + 1);
    int row = random_below(random, height / 2 + 1);
    col += random_below(random, (width + 1) / 2);
    row += random_below(random, (height + 1) / 2);
    if (rule_has_captures(game->variant.rule)) {
        col = board_centre(&game->board).col;
        row = board_centre(&game->board).row;
    }
    while (game->move_count < stones && game->result == RESULT_OPEN) {
        int across = random_below(random, 2 * reach + 1) - reach;
        int up = random_below(random, 2 * reach + 1) - reach;
        game_play(game, cell_at(col + across,
                                rule_has_gravity(game->variant.rule) ? ROW_LOWEST_FREE : row + up));
    }
}

static bool is_even(const struct game *game, struct engine *judge, int64_t nodes, int margin)
{
    struct engine_request request = {.game = game, .level = ENGINE_MAX_LEVEL, .max_nodes = nodes};
    return abs(engine_decide(judge, &request).score) <= margin;
}

void balanced_opening(struct game *game, struct variant variant, struct engine *judge,
                      int64_t nodes, int margin, struct random *random)
{
    do {
        game_start(game, variant);
        scatter_stones(game, random);
    } while (game->result != RESULT_OPEN || !is_even(game, judge, nodes / 10 + 1, 2 * margin) ||
             !is_even(game, judge, nodes, margin));
}

bool play_moves(struct game *game, const char *moves)
{
    struct cell cell;
    for (; *moves != '\0'; moves += strspn(moves, " "))
        if (!cell_scan(&moves, &cell) || game_play(game, cell) != MOVE_OK)
            return false;
    return true;
}
