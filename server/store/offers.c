#include "server/store/offers.h"

#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/wire/terms_text.h"
#include "server/store/columns.h"
#include "server/store/counters.h"

void offer_store(struct db *db, const struct offer_row *offer)
{
    struct text terms = {0};
    asked_terms_write(&terms, &offer->asked);
    db_run(db,
           "INSERT INTO offers (id, account, target, expires, terms)"
           " VALUES (?, ?, nullif(?, 0), ?, ?)",
           DB_WITH(DB_INT(offer->id), DB_INT(offer->account), DB_INT(offer->target),
                   DB_INT(offer->expires_s), DB_TEXT(terms.bytes + 1)));
    counter_set(db, "offer", offer->id);
    text_free(&terms);
}

bool offer_delete(struct db *db, int64_t id)
{
    return db_run(db, "DELETE FROM offers WHERE id = ?", DB_WITH(DB_INT(id))) > 0;
}

static bool read_asked(const char *stored, struct asked_terms *asked)
{
    char *words = xstrdup(stored), *rest = words;
    struct refusal unused;
    bool read = true;
    for (const char *word; read && (word = line_cut_word(&rest));)
        read = asked_terms_read_word(asked, word, &unused);
    free(words);
    return read && asked->time.is_slow;
}

int64_t offers_load(struct db *db,
                    void (*found)(const struct offer_row *offer, const char *name,
                                  const char *target_name, void *context),
                    void *context)
{
    sqlite3_stmt *row =
        db_query(db,
                 "SELECT offers.id, account, target, expires, terms, maker.name,"
                 " other.name FROM offers JOIN accounts AS maker ON maker.id = account"
                 " LEFT JOIN accounts AS other ON other.id = target ORDER BY 1",
                 NULL);
    while (db_next(db, row)) {
        struct offer_row offer = {.id = sqlite3_column_int64(row, 0),
                                  .account = sqlite3_column_int64(row, 1),
                                  .target = sqlite3_column_int64(row, 2),
                                  .expires_s = sqlite3_column_int64(row, 3)};
        char name[NAME_SIZE], target_name[NAME_SIZE];
        column_name(row, 5, name);
        column_name(row, 6, target_name);
        if (db_is_plausible(offer.id) && db_is_plausible(offer.expires_s) &&
            read_asked(db_text(row, 4), &offer.asked))
            found(&offer, name, target_name, context);
    }
    return counter_get(db, "offer");
}
