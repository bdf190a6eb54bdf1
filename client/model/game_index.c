#include "client/model/game_index.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/record/scan.h"
#include "common/rules/notation.h"

enum { MOVES_SHOWN = 5, GAMES_PER_STEP = 1024 };

const char *game_index_column(const struct game_index *index, int game, enum index_column column)
{
    const char *at = index->strings.bytes + index->starts[game];
    for (enum index_column i = COLUMN_BLACK; i < column; i++)
        at += strlen(at) + 1;
    return at;
}

bool game_index_is_refused(const struct game_index *index, int game)
{
    return !*game_index_column(index, game, COLUMN_MOVES);
}

static bool has_word(const struct game_index *index, int game, const char *word)
{
    const char *end = game + 1 < index->count ? index->strings.bytes + index->starts[game + 1]
                                              : index->strings.bytes + index->strings.length;
    int64_t number;
    return find_before(index->strings.bytes + index->starts[game], end, word) ||
           (*word == '#' && number_parse(word + 1, 1, INT32_MAX, &number) && number == game + 1);
}

static void show_if_wanted(struct game_index *index, int game)
{
    const char *end = text_string(&index->search) + index->search.length;
    for (const char *word = text_string(&index->search); word < end; word += strlen(word) + 1)
        if (!has_word(index, game, word))
            return;
    index->shown[index->shown_count++] = game;
}

void game_index_search(struct game_index *index, const char *words)
{
    text_clear(&index->search);
    for (; *words; words++)
        text_add_char(&index->search,
                      (char)(*words == ' ' ? '\0' : *words | (is_letter(*words) ? 0x20 : 0)));
    index->shown_count = 0;
    for (int game = 0; game < index->count; game++)
        show_if_wanted(index, game);
}

static void add_about(struct text *out, const struct record *record)
{
    const struct game *game = &record->game;
    if (record->occasion.event[0])
        text_addf(out, "%s, ", record->occasion.event);
    text_add(out, game->variant.rule->name);
    bool has_names = record->names[SIDE_O][0] || record->names[SIDE_X][0];
    for (int i = 0; !has_names && i < game->move_count && i < MOVES_SHOWN; i++)
        text_addf(out, "%s %s", i ? "" : ",", cell_name(game_move(game, i)).text);
}

static void add_columns(struct text *out, const struct record *record)
{
    static const char *const results[] = {[RESULT_OPEN] = "",
                                          [RESULT_O] = "1-0",
                                          [RESULT_X] = "0-1",
                                          [RESULT_DRAW] = "draw",
                                          [RESULT_VOID] = "void"};
    text_addf(out, "%s%c%s%c%s%c%d%c%s%c", record->names[SIDE_O], '\0', record->names[SIDE_X], '\0',
              results[record->result], '\0', record->game.move_count, '\0', record->date, '\0');
    add_about(out, record);
    text_add_char(out, '\0');
}

void game_index_add(struct game_index *index, struct collection *games)
{
    if (index->count % GAMES_PER_STEP == 0) {
        size_t room = (size_t)index->count + GAMES_PER_STEP;
        index->starts = xrealloc(index->starts, room * sizeof *index->starts);
        index->shown = xrealloc(index->shown, room * sizeof *index->shown);
    }
    index->starts[index->count++] = index->strings.length;
    struct record record;
    struct problem problem;
    if (collection_read(games, &record, &problem)) {
        add_columns(&index->strings, &record);
    } else {
        text_add(&index->strings, problem.text);
        text_add_bytes(&index->strings, (const char[COLUMN_COUNT]){0}, COLUMN_COUNT);
    }
    show_if_wanted(index, index->count - 1);
}

void game_index_free(struct game_index *index)
{
    free(index->starts);
    free(index->shown);
    text_free(&index->strings);
    text_free(&index->search);
    *index = (struct game_index){0};
}
