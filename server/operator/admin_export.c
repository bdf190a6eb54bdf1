#include "server/operator/admin_export.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "server/store/archive.h"
#include "server/store/folder.h"
#include "server/store/schema.h"

/* A game that is damaged is named and passed over. Returns whether all were written. */
static bool write_games(struct db *db, int64_t since_s)
{
    struct text sgf = {0};
    struct problem problem;
    bool is_whole = true;
    for (int64_t id = 0; !ferror(stdout) && (id = archive_next(db, id, since_s));) {
        text_clear(&sgf);
        archive_write_sgf(db, id, &sgf);
        /* This also ends the read, so that a slow reader doesn't make the server's log grow. */
        if (db_take_error(db, &problem)) {
            warnx("%s", problem.text);
            is_whole = false;
        }
        fputs(text_string(&sgf), stdout);
    }
    text_free(&sgf);
    if (!db_take_error(db, &problem))
        return is_whole;
    warnx("cannot read the games: %s", problem.text);
    return false;
}

int admin_export(const char *folder, int64_t since_s)
{
    char *path = xasprintf("%s/" DATABASE_FILE, folder);
    struct problem problem;
    struct db *db = schema_open_to_read(path, &SCHEMA, &problem);
    free(path);
    if (!db) {
        warnx("%s", problem.text);
        return EXIT_FAILURE;
    }
    bool is_whole = write_games(db, since_s);
    db_close(db);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return is_whole ? EXIT_SUCCESS : EXIT_FAILURE;
    warn("cannot write to standard output");
    return EXIT_FAILURE;
}
