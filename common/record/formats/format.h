/* What each format's file provides. table.c lists them, and docs/records.md describes them. */
#pragma once

#include "common/record/transcript.h"

/* Text is UTF-8 with LF line ends, up to a NUL. It may stop short of the file's end. */
struct format {
    /* Where the first game starts, or NULL if the text is not in this format. */
    const char *(*find)(const char *text);
    /* Where the game after this one starts, or NULL if the text has no other. */
    const char *(*next)(const char *game);
    /* The transcript's text ends where the next game starts. */
    bool (*read)(struct transcript *transcript, const char *start, const void *tables);

    /* Optional: what the games refer to, read once from the start of the file. */
    void *(*read_tables)(const char *text);
    void (*free_tables)(void *tables);

    /* A binary format has this in place of `find` and `next`, and its file is one game. */
    const char *magic;
};

extern const struct format CONTEST_FORMAT, GOLEM_FORMAT, GOMOTUR_FORMAT, MOVE_LINES_FORMAT,
    MOVE_LIST_FORMAT, OFFSETS_FORMAT, PLAYOK_FORMAT, PSQ_FORMAT, RENJUNET_FORMAT, RENLIB_FORMAT,
    SGF_FORMAT, YIXIN_FORMAT;

/* NULL unless the file starts as a binary format of ours does. */
const struct format *format_of_bytes(const char *bytes, size_t length);

/* Never NULL, as a list of moves has no mark to know it by. */
const struct format *format_of_text(const char *text, const char **start);

/* False, with its name in the problem, if the file is of a kind that we know and don't read. */
bool unread_check_bytes(const char *bytes, size_t length, struct problem *problem);
bool unread_check_text(const char *text, struct problem *problem);

#define PSQ_MAGIC "piskvork"

void move_list_write(struct text *out, const struct record *record);
void psq_write(struct text *out, const struct record *record);
void sgf_write(struct text *out, const struct record *record);

/* `NAME[value]`, escaped. Nothing for an empty value. */
void sgf_write_property(struct text *out, const char *name, const char *value);
