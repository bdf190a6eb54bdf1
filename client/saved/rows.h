/*
 * The shape of every list that the client keeps: a text file with a version on its first line,
 * then rows of words. Rows that it doesn't understand are kept. docs/client-files.md has the rest.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/files.h"
#include "common/base/problem.h"

enum { SAVED_FILE_VERSION = 1 };

/* The latest time that a row may hold. */
#define LAST_SECOND_OF_9999 INT64_C(253402300799)

struct saved_file {
    enum xdg_folder folder;
    const char *format; /* as its first line names it */
    const char *name;   /* under the folder's inarow/ */
    int max_rows;       /* beyond this the oldest are dropped; 0 for no limit */
};

struct saved_rows {
    const struct saved_file *file;
    char *path;
    int count;
    char **rows; /* oldest first, with one space between words */
};

/* A missing file has no rows. Free it whether or not this succeeds. */
bool saved_rows_read(const struct saved_file *file, struct saved_rows *saved,
                     struct problem *problem);
void saved_rows_free(struct saved_rows *saved);

/* What follows `key`, which is one or more words, in the row that starts with it; or NULL. */
const char *saved_rows_get(const struct saved_rows *saved, const char *key);

/* Puts the row last, in place of any with that key. A NULL value only removes. */
void saved_rows_set(struct saved_rows *saved, const char *key, const char *value);
void saved_rows_remove(struct saved_rows *saved, int index);

/* Reads, edits and replaces the file under a lock, so that two clients lose nothing. */
bool saved_rows_update(const struct saved_file *file,
                       void (*edit)(struct saved_rows *saved, void *context), void *context,
                       struct problem *problem);

/* An update of one row, as saved_rows_set() makes it. */
bool saved_rows_store(const struct saved_file *file, const char *key, const char *value,
                      struct problem *problem);

/* The path of `name` under the folder's inarow/, with the folders above it made. Caller frees. */
char *saved_path(enum xdg_folder folder, const char *name, struct problem *problem);
