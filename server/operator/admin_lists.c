#include "server/operator/admin_lists.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/utc.h"
#include "server/games/player.h"
#include "server/users/ban.h"

/* Everyone's moves wait while the store reads. */
enum { ACCOUNTS_A_JOB = 500 };

void admin_connections(struct server *server, char *words, admin_answer *answer, void *context)
{
    (void)words;
    struct text list = {0};
    for (struct client *client = server->users.clients; client; client = client->next) {
        const struct player *player = player_of(client);
        text_addf(&list, "%s address=%s%s", client->user->name, conn_origin(client->conn),
                  client->user->account ? " account=yes" : "");
        if (player_is_playing(player))
            text_addf(&list, " game=%" PRId64, player->table->match.id);
        text_add_char(&list, '\n');
    }
    answer(context, true, text_string(&list));
    text_free(&list);
}

struct account_list {
    struct job job;
    struct server *server;
    admin_answer *answer;
    void *context;
    int64_t after;
    struct account_summary accounts[ACCOUNTS_A_JOB];
    int count;
    struct text text;
};

static void read_accounts(struct job *job, struct db *db)
{
    struct account_list *list = CONTAINER_OF(job, struct account_list, job);
    list->count = accounts_list(db, list->after, ACCOUNTS_A_JOB, list->accounts);
}

/* No address is stored, so only those who are connected have one. */
static void write_account(struct text *out, const struct users *users,
                          const struct account_summary *account)
{
    text_addf(out, "%s created=%s%s", account->name, utc_text(account->created_s).text,
              ban_covers_name(users->bans, account->name) ? " banned=yes" : "");
    const struct user *user = user_find(users, account->name);
    for (const struct client *client = user && user->account == account->id ? user->clients : NULL;
         client; client = client->next_of_user)
        text_addf(out, "%s%s", client == user->clients ? " address=" : ",",
                  conn_origin(client->conn));
    text_add_char(out, '\n');
}

static void list_further(struct job *job, bool succeeded)
{
    struct account_list *list = CONTAINER_OF(job, struct account_list, job);
    for (int i = 0; succeeded && i < list->count; i++) {
        write_account(&list->text, &list->server->users, &list->accounts[i]);
        list->after = list->accounts[i].id;
    }
    if (succeeded && list->count == ACCOUNTS_A_JOB) {
        store_read(list->server->store, job);
        return;
    }
    list->answer(list->context, succeeded,
                 succeeded ? text_string(&list->text)
                           : "the database can't be read; see the server's log\n");
    text_free(&list->text);
    free(list);
}

void admin_accounts(struct server *server, char *words, admin_answer *answer, void *context)
{
    (void)words;
    struct account_list *list = xcalloc(1, sizeof *list);
    list->job = (struct job){.run = read_accounts, .done = list_further};
    list->server = server;
    list->answer = answer;
    list->context = context;
    store_read(server->store, &list->job);
}
