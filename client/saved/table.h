/*
 * The shape of every list that the client keeps: a text file with a version on its first line,
 * then rows of words. Rows that it doesn't understand are kept. docs/client-files.md has the rest.
 */
#pragma once

#include <stdbool.h>

#include "common/base/files.h"
#include "common/base/problem.h"

enum { TABLE_VERSION = 1 };

struct table_file {
    enum xdg_folder folder;
    const char *name; /* under the folder's inarow/ */
};

struct table {
    const struct table_file *file;
    char *path;
    int count;
    char **rows; /* oldest first, with one space between words */
};

/* A missing file is an empty table. Free it whether or not this succeeds. */
bool table_read(const struct table_file *file, struct table *table, struct problem *problem);
void table_free(struct table *table);

/* What follows `key`, which is one or more words, in the row that starts with it; or NULL. */
const char *table_get(const struct table *table, const char *key);

/* Puts the row last, in place of any with that key. A NULL value only removes. */
void table_set(struct table *table, const char *key, const char *value);
void table_remove(struct table *table, int index);

/* Reads, edits and replaces the file under a lock, so that two clients lose nothing. */
bool table_update(const struct table_file *file, void (*edit)(struct table *table, void *context),
                  void *context, struct problem *problem);

/* An update of one row, as table_set() makes it. */
bool table_store(const struct table_file *file, const char *key, const char *value,
                 struct problem *problem);

/* The path of `name` under the folder's inarow/, with the folders above it made. Caller frees. */
char *saved_path(enum xdg_folder folder, const char *name, struct problem *problem);
