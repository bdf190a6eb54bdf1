/* The database's layout and its versions. docs/storage.md describes them. */
#pragma once

#include "server/store/db.h"

#define DATABASE_FILE "inarow.db"

enum durability { SYNC_FULL, SYNC_NORMAL };

/* Migration N takes the schema from version N to N + 1. A released one is never edited. */
struct schema {
    const char *const *migrations;
    int version;
};

extern const struct schema SCHEMA;

/* Makes the file if it is missing. Refuses one that is empty, as that has lost its contents. */
bool schema_prepare_file(const char *path, const struct schema *schema, struct problem *problem);

/* Opens the file, or makes it, and brings it up to date. One that is refused is not written to. */
struct db *schema_open(const char *path, const struct schema *schema, enum durability durability,
                       struct problem *problem);

/* Closes it, leaving one whole file with no log beside it. db_close() would leave the log. */
void schema_close(struct db *db);

/* Whether reading it at start-up met an error, which is then put into words for the operator. */
bool schema_found_damage(struct db *db, struct problem *problem);

/* Copies the database as it is at one instant. Safe while a server is writing to it. */
bool schema_back_up(const char *path, const char *copy_path, struct problem *problem);

/* For another process than the server, which may be running. Close it with db_close(). */
struct db *schema_open_to_read(const char *path, const struct schema *schema,
                               struct problem *problem);
