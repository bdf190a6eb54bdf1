/* Game records, from and to memory. docs/records.md describes the formats. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/base/problem.h"
#include "common/base/text.h"
#include "common/match/terms.h"
#include "common/rules/game.h"

enum {
    RECORD_MAX_FILE_BYTES = 256 * 1024 * 1024,
    RECORD_MAX_BYTES = 16 * 1024 * 1024, /* of one game, with its variations */
    RECORD_MAX_ENTRIES = 2000000,        /* its moves, set-up stones and comments */
    RECORD_MAX_DEPTH = 1000,             /* of its variations */
    RECORD_MAX_NOTES = 8,
    RECORD_NAME_SIZE = 256,
};

enum record_format { RECORD_MOVES, RECORD_SGF, RECORD_PSQ };

/* How a win or a draw came about. */
enum record_ending {
    RECORD_END_UNKNOWN, /* also for RESULT_OPEN and RESULT_VOID */
    RECORD_END_BOARD,
    RECORD_END_RESIGNATION,
    RECORD_END_TIME,
    RECORD_END_FORFEIT,
    RECORD_END_AGREEMENT,
    RECORD_END_ADJUDICATION, /* which alone outranks the board */
};

/* What only SGF has room for. It is zero where it isn't known, and only the event is read. */
struct record_occasion {
    char event[RECORD_NAME_SIZE];
    int round;
    struct time_control time;
};

/* A value that owns nothing. Text that was read is valid UTF-8 without control characters. */
struct record {
    struct game game;
    bool is_edited; /* stones were set up or taken away in mid-game, and `game` starts after that */
    char names[2][RECORD_NAME_SIZE]; /* by side; empty if unknown */
    char date[sizeof "YYYY-MM-DD"];  /* may stop after the year or the month; empty if unknown */
    enum result result;              /* the game's own, if it ended on the board */
    enum record_ending ending;
    struct record_occasion occasion;
    int note_count; /* what the reader assumed or left out, for the user to see */
    struct problem notes[RECORD_MAX_NOTES];
};

/* Whether the game began otherwise than on an empty board with o to move. */
static inline bool record_is_set_up(const struct record *record)
{
    const struct start_position *start = &record->game.start;
    return start->ply > 0 || start->pairs[SIDE_O] || start->pairs[SIDE_X];
}

/* What to assume where a file is silent. NULL and 0 leave it to the reader. */
struct record_hints {
    const struct rule *rule;
    int width;
    int height;
    int k;
    const char *charset;
    int game; /* the one to read of a collection, counting from 1 */
};

/* The main line of the file's first game, or of `hints.game`. collection.h gives the rest. */
bool record_read(const char *bytes, size_t length, struct record_hints hints, struct record *record,
                 struct problem *problem);

/* Says that a file is past RECORD_MAX_FILE_BYTES. Returns false. */
bool record_refuse_size(struct problem *problem);

/* False, with the reason, if the format has no way to hold this game. SGF holds any. */
bool record_fits(const struct record *record, enum record_format format, struct problem *problem);

/*
 * Appends whole lines that end in LF. The game must fit the format. A result on the board outranks
 * `record->result`.
 */
void record_write(struct text *out, const struct record *record, enum record_format format);

/* Gives the record the board's result, if there is one that nothing outranks. */
void record_settle(struct record *record);

/* "moves", "sgf" or "psq". */
bool record_format_parse(const char *word, enum record_format *format);
