/* A puzzle as a line of text, which is how the built-in ones and the player's own are kept. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/study/puzzle.h"
#include "common/study/puzzle_set.h"
#include "common/study/set_up.h"
#include "common/wire/terms_text.h"

static void write_position(struct text *out, const struct game *game)
{
    const struct variant variant = game->variant;
    text_addf(out, "rule=%s size=%dx%d k=%d", variant.rule->name, variant.width, variant.height,
              variant.k);
    set_up_write(out, game);
}

void puzzle_write(struct text *out, const struct puzzle *puzzle)
{
    write_position(out, &puzzle->game);
    text_addf(out, " moves=%d", puzzle->moves);
}

/* FNV-1a */
struct puzzle_id puzzle_id(const struct puzzle *puzzle)
{
    struct text position = {0};
    write_position(&position, &puzzle->game);
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < position.length; i++)
        hash = (hash ^ (unsigned char)position.bytes[i]) * 0x100000001b3U;
    text_free(&position);
    struct puzzle_id id;
    snprintf(id.text, sizeof id.text, "%016" PRIx64, hash);
    return id;
}

static bool read_puzzle(const struct line *line, struct puzzle *puzzle)
{
    const char *moves = line_field(line, "moves");
    struct terms terms;
    int64_t count;
    if (!terms_read(line, &terms) || !set_up_read(line, terms.variant, &puzzle->game) || !moves ||
        !number_parse(moves, 1, BOARD_MAX_CELLS, &count))
        return false;
    puzzle->moves = (int)count;
    return set_up_check(&puzzle->game, &(struct problem){0});
}

bool puzzle_parse(const char *text, struct puzzle *puzzle)
{
    char *copy = xstrdup(text);
    char *cursor = copy;
    struct line line;
    line_begin(&line, "puzzle");
    for (char *word; (word = line_cut_word(&cursor));)
        line_add(&line, word);
    bool is_valid = read_puzzle(&line, puzzle);
    free(copy);
    return is_valid;
}

int puzzle_set_count(void)
{
    return PUZZLE_SET_COUNT;
}

void puzzle_set_get(int index, struct puzzle *puzzle)
{
    if (!puzzle_parse(PUZZLE_SET[index], puzzle))
        abort();
}
