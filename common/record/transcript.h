/* What a file says of one game, before any rule has judged it. Each format's reader fills one in.
 */
#pragma once

#include "common/record/record.h"
#include "common/record/scan.h"

enum entry_kind {
    ENTRY_ACT,
    ENTRY_SET_UP,  /* a stone is put on the cell, or with SIDE_NONE taken off */
    ENTRY_TO_PLAY, /* ends each run of those, and may say whose turn it is */
    ENTRY_COMMENT,
    ENTRY_MARKUP, /* SGF properties that mean nothing to us */
    ENTRY_LABEL,  /* a value for LB, shown in the position before the last act */
    ENTRY_OPEN,   /* a variation */
    ENTRY_CLOSE,
};

/* Bytes in place of enums, as a library has millions. */
struct entry {
    uint8_t kind;   /* enum entry_kind */
    uint8_t side;   /* enum side; SIDE_NONE if the format doesn't say */
    bool is_forced; /* the file wants this stone on the board, legal or not */
    struct act act;
    int8_t pairs[2]; /* of ENTRY_TO_PLAY: Pente's captures, or -1 */
    uint32_t words;  /* where its text starts in the transcript's `words` */
    const char *place;
};

struct transcript {
    /* The game as UTF-8 with LF line ends, or a binary file's bytes. Each `place` points into it.
     */
    const char *text;
    size_t length;
    bool is_binary;
    bool is_last; /* the file ends where the text does */
    int first_line;
    int first_column;

    struct record *record; /* names, date, stated result and notes go straight here */
    struct problem *problem;
    struct record_hints hints;  /* the user's */
    struct record_hints stated; /* the file's */
    struct record_hints usual;  /* the format's, where both are silent */
    bool fouls_lose;
    const struct opening *opening; /* or NULL */
    bool rows_from_top;            /* so a cell has no name until the board's height is known */
    bool may_be_go;
    bool last_move_may_lose; /* an engine's illegal move is saved, and loses */

    /* In the order of a walk through the tree, depth first. So the main line comes first. */
    struct entry *entries;
    int count;
    int capacity;
    int main_count;
    int move_count; /* the stones that are played in the main line */
    int depth;
    int content_count; /* the entries that neither open nor close */
    bool has_variations;
    struct text words;
};

void transcript_free(struct transcript *transcript);

/* Sets the problem, with the line and column of `place` in front. Returns false. */
PRINTF_LIKE(3, 4)
bool transcript_fail(const struct transcript *transcript, const char *place, const char *format,
                     ...);

/* A note that the record already has is not repeated. */
PRINTF_LIKE(2, 3) void record_note(struct record *record, const char *format, ...);

/* Notes that the line at `place` is ignored, as it comes after the moves. */
void transcript_ignore_rest(struct transcript *transcript, const char *place);

int transcript_line(const struct transcript *transcript, const char *place);

/* These fail at the limits in record.h. */
bool transcript_add(struct transcript *transcript, struct entry entry);
bool transcript_add_act(struct transcript *transcript, const char *place, struct act act,
                        enum side side);
bool transcript_add_move(struct transcript *transcript, const char *place, struct cell cell,
                         enum side side);
/* Adds nothing for blank text. */
bool transcript_add_text(struct transcript *transcript, const char *place, enum entry_kind kind,
                         const char *text);
/* An SGF property with one value, as markup. */
bool transcript_add_property(struct transcript *transcript, const char *place, const char *name,
                             const char *value);

static inline bool transcript_is_on_main_line(const struct transcript *transcript)
{
    return transcript->main_count == transcript->count;
}

static inline bool entry_is(const struct entry *entry, enum act_kind kind)
{
    return entry->kind == ENTRY_ACT && entry->act.kind == kind;
}

bool transcript_set_size(struct transcript *transcript, const char *place, int64_t width,
                         int64_t height);

/* Into one of the record's names, or its event. */
void transcript_set_name(struct transcript *transcript, char into[RECORD_NAME_SIZE],
                         const char *name, size_t length);

/* These take text that they don't understand as unknown, with a note that calls it `what`. */
void transcript_set_date(struct transcript *transcript, const char *what, const char *text);
void transcript_set_result(struct transcript *transcript, const char *what, const char *text);
