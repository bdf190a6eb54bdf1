/*
 * The shape of every list that the client keeps: a text file with a version on its first line,
 * then rows of words. Rows that it doesn't understand are kept. docs/client-files.md has the rest.
 */
#pragma once

#include <stdbool.h>

#include "common/base/files.h"
#include "common/base/problem.h"

enum { LEDGER_VERSION = 1 };

struct ledger_file {
    enum xdg_folder folder;
    const char *format; /* as its first line names it */
    const char *name;   /* under the folder's inarow/ */
};

struct ledger {
    const struct ledger_file *file;
    char *path;
    int count;
    char **rows; /* oldest first, with one space between words */
};

/* A missing file is an empty ledger. Free it whether or not this succeeds. */
bool ledger_read(const struct ledger_file *file, struct ledger *ledger, struct problem *problem);
void ledger_free(struct ledger *ledger);

/* What follows `key`, which is one or more words, in the row that starts with it; or NULL. */
const char *ledger_get(const struct ledger *ledger, const char *key);

/* Puts the row last, in place of any with that key. A NULL value only removes. */
void ledger_set(struct ledger *ledger, const char *key, const char *value);
void ledger_remove(struct ledger *ledger, int index);

/* Reads, edits and replaces the file under a lock, so that two clients lose nothing. */
bool ledger_update(const struct ledger_file *file,
                   void (*edit)(struct ledger *ledger, void *context), void *context,
                   struct problem *problem);

/* An update of one row, as ledger_set() makes it. */
bool ledger_store(const struct ledger_file *file, const char *key, const char *value,
                  struct problem *problem);

/* The path of `name` under the folder's inarow/, with the folders above it made. Caller frees. */
char *saved_path(enum xdg_folder folder, const char *name, struct problem *problem);
