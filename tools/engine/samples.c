#include "tools/engine/samples.h"

#include <stdlib.h>
#include <string.h>

#include "common/rules/notation.h"
#include "tools/engine/tool.h"

static const char HEADER[] = "inarow-samples 1: rule size best score outcome moves\n";

enum { FIELD_COUNT = 6 };

void samples_write_header(FILE *file)
{
    fputs(HEADER, file);
}

void sample_write(FILE *file, const struct sample *sample)
{
    const struct game *game = &sample->game;
    fprintf(file, "%s %d %s %d %d ", game->variant.rule->name, game->variant.width,
            cell_name(sample->best).text, sample->score, sample->outcome);
    for (int i = 0; i < game->move_count; i++)
        fputs(cell_name(game_move(game, i)).text, file);
    fputc('\n', file);
}

FILE *samples_open(const char *path)
{
    char line[sizeof HEADER];
    FILE *file = tool_open(path);
    if (!fgets(line, sizeof line, file) || strcmp(line, HEADER) != 0)
        tool_exit(EXIT_FAILURE, "%s does not hold samples of version 1.", path);
    return file;
}

bool sample_read(FILE *file, struct sample *sample)
{
    char line[4 * BOARD_MAX_CELLS];
    if (!fgets(line, sizeof line, file) || !strchr(line, '\n'))
        return false;
    const char *fields[FIELD_COUNT];
    char *rest = line;
    for (int i = 0; i < FIELD_COUNT; i++)
        if (!(fields[i] = strsep(&rest, " \n")))
            tool_exit(EXIT_FAILURE, "A sample has too few fields.");
    game_start(&sample->game, tool_variant(fields[0], strtol(fields[1], NULL, 10)));
    sample->score = (int)strtol(fields[3], NULL, 10);
    sample->outcome = (int)strtol(fields[4], NULL, 10);
    if (!cell_parse(fields[2], &sample->game.board, &sample->best) ||
        !play_moves(&sample->game, fields[5]))
        tool_exit(EXIT_FAILURE, "A sample has a bad move: %s %s", fields[2], fields[5]);
    return true;
}
