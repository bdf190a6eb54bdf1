/* A line about each game of a collection, to list them and search among them. */
#pragma once

#include "common/record/collection.h"

enum index_column {
    COLUMN_BLACK, /* of a game that is refused: the reason, with the other columns empty */
    COLUMN_WHITE,
    COLUMN_RESULT,
    COLUMN_MOVES,
    COLUMN_DATE,
    COLUMN_ABOUT, /* the event, the rule, and for a game without names its first moves */
    COLUMN_COUNT,
};

/* All zero is empty. */
struct game_index {
    int count;
    size_t *starts; /* of each game's columns, which follow one another in `strings` */
    struct text strings;
    int shown_count;
    int *shown; /* the games that match the search, counting from 0 */
    struct text search;
};

/* Reads the collection's next game. */
void game_index_add(struct game_index *index, struct collection *games);

/* Shows only the games that have each of these words, in any letter case. */
void game_index_search(struct game_index *index, const char *words);

const char *game_index_column(const struct game_index *index, int game, enum index_column column);
bool game_index_is_refused(const struct game_index *index, int game);

void game_index_free(struct game_index *index);
