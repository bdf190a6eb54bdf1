/* From a file's bytes, however they were saved, to one kind of text, a piece at a time. */
#pragma once

#include "common/record/charset_label.h"
#include "common/record/record.h"

struct byte_source {
    /* Gives how many bytes it stored, which is 0 only at the end; or -1, with the problem set. */
    ptrdiff_t (*read)(void *context, char *bytes, size_t size, struct problem *problem);
    void *context;
};

struct decoder {
    struct byte_source source;
    const char *asked; /* the user's charset, or NULL */
    struct text bytes; /* read, and from `start` on not yet decoded */
    size_t start;
    size_t total;
    bool has_all;
    bool has_begun;

    size_t unit; /* 2 for UTF-16, 4 for UTF-32, and otherwise 1 */
    bool is_big_endian;
    bool is_marked_utf8;
    bool may_be_sgf;
    char declared[CHARSET_NAME_SIZE]; /* by the game that is being decoded */
    char guessed[CHARSET_NAME_SIZE];
    struct problem doubt; /* a note for the games whose text is not ASCII, or empty */

    int line;
    bool after_return;
    size_t padding; /* NULs, which are wrong unless the file ends with them */
    bool has_failed;
    struct problem problem;
};

void decoder_start(struct decoder *decoder, struct byte_source source, const char *charset);
void decoder_free(struct decoder *decoder);

/* Before any decoding: the file's first bytes, at least that many if it has them. */
const struct text *decoder_peek(struct decoder *decoder, size_t wanted);

/* Appends more UTF-8, with LF line ends, no byte-order mark and no NUL. False once it is over. */
bool decoder_read(struct decoder *decoder, struct text *out);

/* At the end of the file, or where `has_failed` was set. */
bool decoder_is_over(const struct decoder *decoder);

/*
 * Settles the charset of these samples of a binary format's text: the one that was asked for, or
 * UTF-8, or a guess, which gets a note. NULL stands for UTF-8.
 */
const char *encoding_of(const struct text *samples, const char *asked,
                        char guessed[CHARSET_NAME_SIZE], struct record *record);
