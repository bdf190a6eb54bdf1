#include "server/store/chat.h"

#include <inttypes.h>
#include <string.h>

#include "common/wire/unicode.h"
#include "server/store/db.h"

enum { MAX_STORED_BYTES = 1500 };

void chat_add(struct db *db, int64_t game, enum seat speaker, const char *text, bool was_heard)
{
    int64_t number =
        db_integer(db, "SELECT max(number) + 1 FROM chat WHERE game = ?", DB_WITH(DB_INT(game)));
    db_run(
        db, "INSERT INTO chat (game, number, seat, heard, text) VALUES (?, ?, ?, ?, ?)",
        DB_WITH(DB_INT(game), DB_INT(number), DB_INT(speaker), DB_INT(was_heard), DB_TEXT(text)));
    db_run(db, "DELETE FROM chat WHERE game = ? AND number <= ? - ?",
           DB_WITH(DB_INT(game), DB_INT(number), DB_INT(CHAT_LINES_KEPT)));
}

int chat_read(struct db *db, const struct match *match, enum seat reader, bool all,
              struct text *lines)
{
    int waiting = 0;
    sqlite3_stmt *row =
        db_query(db, "SELECT seat, heard, text FROM chat WHERE game = ? ORDER BY number",
                 DB_WITH(DB_INT(match->id)));
    while (db_next(db, row)) {
        enum seat speaker = sqlite3_column_int(row, 0) ? SEAT_SECOND : SEAT_FIRST;
        bool waits = speaker != reader && !sqlite3_column_int(row, 1);
        waiting += waits;
        if (all || waits) {
            text_addf(lines, "said %" PRId64 " %s ", match->id, match->names[speaker]);
            text_add_safe(lines, db_text(row, 2), strnlen(db_text(row, 2), MAX_STORED_BYTES));
            text_add_char(lines, '\n');
        }
    }
    return waiting;
}

int chat_count_waiting(struct db *db, int64_t game, enum seat reader)
{
    return (int)db_integer(db,
                           "SELECT count(*) FROM chat WHERE game = ? AND seat != ? AND NOT heard",
                           DB_WITH(DB_INT(game), DB_INT(reader)));
}

void chat_mark_heard(struct db *db, int64_t game, enum seat reader)
{
    db_run(db, "UPDATE chat SET heard = 1 WHERE game = ? AND seat != ?",
           DB_WITH(DB_INT(game), DB_INT(reader)));
}

void chat_delete(struct db *db, int64_t game)
{
    db_run(db, "DELETE FROM chat WHERE game = ?", DB_WITH(DB_INT(game)));
}
