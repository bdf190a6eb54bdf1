#include "server/store/accounts.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/wire/name.h"
#include "server/store/columns.h"

char *player_key_new(int64_t account_id, const char *name)
{
    return account_id ? xasprintf("#%" PRId64, account_id) : name_key(name);
}

int64_t player_key_account(const char *player_key)
{
    int64_t id;
    return player_key[0] == '#' && number_parse(player_key + 1, 1, INT64_MAX, &id) ? id : 0;
}

char *player_key_find(struct db *db, const char *name)
{
    struct account account;
    account_find(db, name, &account);
    return player_key_new(account.id, name);
}

static void read_account(sqlite3_stmt *row, struct account *account)
{
    *account = (struct account){0};
    if (!row)
        return;
    account->id = sqlite3_column_int64(row, 0);
    column_name(row, 1, account->name);
    snprintf(account->password_hash, sizeof account->password_hash, "%s", db_text(row, 2));
}

void account_find(struct db *db, const char *name, struct account *account)
{
    char *key = name_key(name);
    read_account(
        db_row(db, "SELECT id, name, password FROM accounts WHERE key = ?", DB_WITH(DB_TEXT(key))),
        account);
    free(key);
}

void account_find_by_token(struct db *db, const struct token_hash *token, struct account *account)
{
    read_account(db_row(db,
                        "SELECT accounts.id, name, password FROM tokens"
                        " JOIN accounts ON accounts.id = account WHERE hash = ?",
                        DB_WITH(DB_BLOB(token, sizeof *token))),
                 account);
}

void account_create(struct db *db, struct account *account, int64_t now_s)
{
    char *key = name_key(account->name);
    int made = db_run(
        db, "INSERT OR IGNORE INTO accounts (key, name, password, created) VALUES (?, ?, ?, ?)",
        DB_WITH(DB_TEXT(key), DB_TEXT(account->name), DB_TEXT(account->password_hash),
                DB_INT(now_s)));
    account->id = made ? sqlite3_last_insert_rowid(db_handle(db)) : 0;
    free(key);
}

bool account_is_current(struct db *db, const struct account *account)
{
    return db_row(db, "SELECT 1 FROM accounts WHERE id = ? AND password = ?",
                  DB_WITH(DB_INT(account->id), DB_TEXT(account->password_hash))) != NULL;
}

void account_set_password(struct db *db, int64_t id, const char *password_hash)
{
    db_run(db, "UPDATE accounts SET password = ? WHERE id = ?",
           DB_WITH(DB_TEXT(password_hash), DB_INT(id)));
    account_revoke_tokens(db, id);
}

void account_delete(struct db *db, int64_t id)
{
    account_revoke_tokens(db, id);
    db_run(db, "DELETE FROM accounts WHERE id = ?", DB_WITH(DB_INT(id)));
}

void account_add_token(struct db *db, int64_t id, const struct token_hash *token)
{
    db_run(db, "INSERT INTO tokens (hash, account) VALUES (?, ?)",
           DB_WITH(DB_BLOB(token, sizeof *token), DB_INT(id)));
    db_run(db,
           "DELETE FROM tokens WHERE id IN"
           " (SELECT id FROM tokens WHERE account = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
           DB_WITH(DB_INT(id), DB_INT(TOKENS_PER_ACCOUNT)));
}

void account_revoke_tokens(struct db *db, int64_t id)
{
    db_run(db, "DELETE FROM tokens WHERE account = ?", DB_WITH(DB_INT(id)));
    db_run(db, "DELETE FROM entry_tokens WHERE account = ?", DB_WITH(DB_INT(id)));
    db_run(db, "UPDATE open_games SET token1 = x'' WHERE player1 = '#' || ?", DB_WITH(DB_INT(id)));
    db_run(db, "UPDATE open_games SET token2 = x'' WHERE player2 = '#' || ?", DB_WITH(DB_INT(id)));
}

int accounts_list(struct db *db, int64_t after, int limit, struct account_summary accounts[])
{
    int count = 0;
    sqlite3_stmt *row =
        db_query(db, "SELECT id, name, created FROM accounts WHERE id > ? ORDER BY id",
                 DB_WITH(DB_INT(after)));
    for (; count < limit && db_next(db, row); count++) {
        accounts[count].id = sqlite3_column_int64(row, 0);
        column_name(row, 1, accounts[count].name);
        accounts[count].created_s = sqlite3_column_int64(row, 2);
    }
    return count;
}

void ban_store(struct db *db, const char *target, bool banned)
{
    db_run(db,
           banned ? "INSERT OR IGNORE INTO bans (target) VALUES (?)"
                  : "DELETE FROM bans WHERE target = ?",
           DB_WITH(DB_TEXT(target)));
}

void bans_load(struct db *db, void (*found)(const char *target, void *context), void *context)
{
    for (sqlite3_stmt *row = db_query(db, "SELECT target FROM bans", NULL); db_next(db, row);)
        found(db_text(row, 0), context);
}
