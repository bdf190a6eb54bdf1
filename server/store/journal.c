#include "server/store/journal.h"

static const struct column COLUMNS[] = {
    COLUMN("entry", struct journal_entry, number),
    COLUMN("game", struct journal_entry, game),
    COLUMN("kept", struct journal_entry, kept),
    SNAPSHOT_COLUMNS(struct journal_entry),
    COLUMN("running", struct journal_entry, snapshot.running_ms),
};
static const struct layout JOURNAL = {"journal", COLUMNS, COUNT_OF(COLUMNS)};

void journal_append(struct db *db, const struct journal_entry *entry)
{
    row_insert(db, &JOURNAL, entry);
}

void journal_trim(struct db *db, int64_t first_needed)
{
    db_run(db, "DELETE FROM journal WHERE entry < ?", DB_WITH(DB_INT(first_needed)));
}

void journal_read(struct db *db, void (*found)(const struct journal_entry *entry, void *context),
                  void *context)
{
    struct journal_entry entry;
    sqlite3_stmt *query = row_select(db, &JOURNAL, "ORDER BY entry", NULL);
    while (row_next(db, &JOURNAL, query, &entry))
        found(&entry, context);
}
