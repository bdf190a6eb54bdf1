/* A reader and a writer for each format. A `_find` gives where the record starts, or NULL. */
#pragma once

#include "common/record/transcript.h"

const char *sgf_find(const char *text);
bool sgf_read(struct transcript *transcript, const char *start);
void sgf_write(struct text *out, const struct record *record);

#define PSQ_MAGIC "piskvork"

const char *psq_find(const char *text);
bool psq_read(struct transcript *transcript, const char *start);
void psq_write(struct text *out, const struct record *record);

bool move_list_read(struct transcript *transcript);
void move_list_write(struct text *out, const struct record *record);
