#include "server/operator/orders.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/version.h"
#include "common/wire/name.h"
#include "common/wire/unicode.h"
#include "server/access/ban.h"
#include "server/access/password.h"
#include "server/loop/log.h"
#include "server/loop/stats.h"
#include "server/net/conn.h"
#include "server/net/origin.h"
#include "server/play/lobby.h"
#include "server/play/table.h"
#include "server/store/store.h"

enum { MADE_PASSWORD_LENGTH = 16 };

struct order {
    struct job job;
    struct hall *hall;
    order_answer *answer;
    void *context;
    void (*sequel)(struct order *order); /* once its job has succeeded */

    char name[NAME_SIZE]; /* empty if the target is an address */
    char *target;         /* of a ban */
    bool banned;
    struct account account;
    struct password_task hashing;
    char password[MADE_PASSWORD_LENGTH + 1];
};

PRINTF_LIKE(3, 4) static void finish(struct order *order, bool succeeded, const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&text, format, arguments);
    va_end(arguments);
    order->answer(order->context, succeeded, text_string(&text));
    text_free(&text);
    free(order->target);
    sodium_memzero(order, sizeof *order);
    free(order);
}

static void finish_job(struct job *job, bool succeeded)
{
    struct order *order = CONTAINER_OF(job, struct order, job);
    if (succeeded)
        order->sequel(order);
    else
        finish(order, false, "the database can't be written; see the server's log\n");
}

static void store(struct order *order, void (*run)(struct job *, struct db *),
                  void (*sequel)(struct order *))
{
    order->job = (struct job){.run = run, .done = finish_job};
    order->sequel = sequel;
    store_write(order->hall->store, &order->job);
}

/* These finish the order if they fail. */
static bool read_name(struct order *order, const char *word)
{
    struct refusal refusal;
    if (name_parse(word, order->name, &refusal))
        return true;
    finish(order, false, "%s\n", refusal.why.text);
    return false;
}

static bool read_target(struct order *order, const char *word)
{
    struct origin origin;
    if (origin_parse(word, &origin))
        order->target = xstrdup(origin.text);
    else if (read_name(order, word))
        order->target = name_key(order->name);
    else
        return false;
    return true;
}

/* Dismisses everyone under the order's name or from its address, and says how many there were. */
static int dismiss(const struct order *order, const char *code, const char *text)
{
    const struct identity *named = order->name[0] ? identity_find(order->hall, order->name) : NULL;
    if (named && named->player) {
        named->player->handler->dismiss(named->player, code, text);
        return 1;
    }
    int count = 0;
    struct player *player, *next;
    DL_FOREACH_SAFE (order->hall->players, player, next) {
        if (!order->name[0] && strcmp(conn_origin(player->conn), order->target) == 0) {
            player->handler->dismiss(player, code, text);
            count++;
        }
    }
    return count;
}

static void order_status(struct order *order, const char *unused)
{
    (void)unused;
    const struct hall *hall = order->hall;
    const struct seek *seek;
    int waiting;
    DL_COUNT(hall->seeks, seek, waiting);
    int adjourned = 0;
    for (const struct table *table = hall->tables; table; table = table->hh.next)
        adjourned += table->match.adjourned;
    finish(order, true,
           "version %s\nconnections %" PRId64 "\nwaiting %d\ngames %u\nadjourned %d\n"
           "games-started %" PRId64 "\nmoves %" PRId64 "\nstorage %s\n",
           INAROW_VERSION, stats.connections, waiting, HASH_COUNT(hall->tables), adjourned,
           stats.games_started, stats.moves, store_is_failing(hall->store) ? "failing" : "ok");
}

static void order_kick(struct order *order, const char *word)
{
    if (!read_target(order, word))
        return;
    int count = dismiss(order, "kicked", "The operator has disconnected you.");
    if (count > 0)
        log_info("admin: kicked %s", order->target);
    finish(order, count > 0, count > 0 ? "kicked %s\n" : "%s is not connected\n", word);
}

static void store_ban(struct job *job, struct db *db)
{
    const struct order *order = CONTAINER_OF(job, struct order, job);
    ban_store(db, order->target, order->banned);
}

static void enforce_ban(struct order *order)
{
    const char *done = order->banned ? "banned" : "unbanned";
    ban_set(&order->hall->bans, order->target, order->banned);
    if (order->banned)
        dismiss(order, "banned", "The operator has banned you from this server.");
    log_info("admin: %s %s", done, order->target);
    finish(order, true, "%s %s\n", done, order->target);
}

static void order_ban(struct order *order, const char *word)
{
    order->banned = true;
    if (read_target(order, word))
        store(order, store_ban, enforce_ban);
}

static void order_unban(struct order *order, const char *word)
{
    if (!read_target(order, word))
        return;
    if (ban_exists(order->hall->bans, order->target))
        store(order, store_ban, enforce_ban);
    else
        finish(order, false, "%s is not banned\n", order->target);
}

static void order_bans(struct order *order, const char *unused)
{
    (void)unused;
    struct text list = {0};
    for (const struct ban *ban = order->hall->bans; ban; ban = ban->hh.next)
        text_addf(&list, "%s\n", ban->target);
    finish(order, true, "%s", text_string(&list));
    text_free(&list);
}

static void finish_hashing(struct task *task)
{
    struct order *order = CONTAINER_OF(task, struct order, hashing.task);
    if (order->hashing.outcome == PASSWORD_DONE)
        store(order, order->job.run, order->sequel);
    else
        finish(order, false, "the password could not be hashed\n");
}

/* The server picks the password, so that none is ever on a command line or in a shell's history. */
static void store_with_new_password(struct order *order, void (*run)(struct job *, struct db *),
                                    void (*sequel)(struct order *))
{
    static const char unmistakable[] = "abcdefghijkmnpqrstuvwxyz23456789";
    for (int i = 0; i < MADE_PASSWORD_LENGTH; i++)
        order->password[i] = unmistakable[randombytes_uniform(sizeof unmistakable - 1)];
    memcpy(order->hashing.chosen, order->password, sizeof order->password);
    order->hashing.task.done = finish_hashing;
    order->job.run = run;
    order->sequel = sequel;
    struct refusal refusal;
    if (!passwords_submit(order->hall->passwords, &order->hashing, &refusal))
        finish(order, false, "%s\n", refusal.why.text);
}

static void create_account(struct job *job, struct db *db)
{
    struct order *order = CONTAINER_OF(job, struct order, job);
    memcpy(order->account.name, order->name, NAME_SIZE);
    memcpy(order->account.password_hash, order->hashing.chosen_hash, PASSWORD_HASH_SIZE);
    account_create(db, &order->account, wall_seconds());
}

static void report_created(struct order *order)
{
    if (!order->account.id) {
        finish(order, false, "%s has an account already\n", order->name);
        return;
    }
    dismiss(order, "kicked", "Your name now belongs to an account.");
    log_info("admin: created the account %s", order->name);
    finish(order, true, "name %s\npassword %s\n", order->name, order->password);
}

static void order_create(struct order *order, const char *word)
{
    if (!read_name(order, word))
        return;
    order->target = name_key(order->name);
    if (name_key_is_reserved(order->target))
        finish(order, false, "%s is kept for the server's use\n", order->name);
    else
        store_with_new_password(order, create_account, report_created);
}

/* Sets the password if one was made, and otherwise deletes the account. */
static void change_account(struct job *job, struct db *db)
{
    struct order *order = CONTAINER_OF(job, struct order, job);
    account_find(db, order->name, &order->account);
    if (order->account.id && order->password[0])
        account_set_password(db, order->account.id, order->hashing.chosen_hash);
    else if (order->account.id)
        account_delete(db, order->account.id);
}

static void report_changed(struct order *order)
{
    if (!order->account.id) {
        finish(order, false, "%s has no account\n", order->name);
    } else if (order->password[0]) {
        dismiss(order, "kicked", "The operator has reset your password.");
        log_info("admin: reset the password of %s", order->account.name);
        finish(order, true, "name %s\npassword %s\n", order->account.name, order->password);
    } else {
        dismiss(order, "kicked", "The operator has deleted your account.");
        log_info("admin: deleted the account %s", order->account.name);
        finish(order, true, "deleted %s\n", order->account.name);
    }
}

static void order_delete(struct order *order, const char *word)
{
    if (read_name(order, word))
        store(order, change_account, report_changed);
}

static void order_reset(struct order *order, const char *word)
{
    if (read_name(order, word))
        store_with_new_password(order, change_account, report_changed);
}

static void order_announce(struct order *order, const char *text)
{
    struct text line = {0};
    text_add(&line, "notice ");
    text_add_safe(&line, text, strlen(text));
    text_add_char(&line, '\n');
    int count = 0;
    for (const struct player *player = order->hall->players; player; player = player->next) {
        if (player->identity->account || !order->hall->settings.members_only) {
            conn_send(player->conn, line.bytes, line.length, SEND_UNHURRIED);
            count++;
        }
    }
    text_free(&line);
    log_info("admin: announced: %s", text);
    finish(order, true, "told %d\n", count);
}

static const struct verb {
    const char *name;
    enum order_argument argument;
    const char *usage;
    void (*run)(struct order *order, const char *argument);
    const char *help;
} VERBS[] = {
    {"status", ORDER_TAKES_NOTHING, "", order_status, "connections, games and storage"},
    {"kick", ORDER_TAKES_WORD, "NAME|ADDRESS", order_kick, "disconnect"},
    {"ban", ORDER_TAKES_WORD, "NAME|ADDRESS", order_ban, "disconnect, and refuse from now on"},
    {"unban", ORDER_TAKES_WORD, "NAME|ADDRESS", order_unban, "lift a ban"},
    {"bans", ORDER_TAKES_NOTHING, "", order_bans, "list the bans"},
    {"create", ORDER_TAKES_WORD, "NAME", order_create, "make an account, and print its password"},
    {"delete", ORDER_TAKES_WORD, "NAME", order_delete, "delete an account and its ratings"},
    {"reset", ORDER_TAKES_WORD, "NAME", order_reset, "print a new password, and revoke its tokens"},
    {"announce", ORDER_TAKES_TEXT, "TEXT", order_announce, "tell everyone who is connected"},
};

static const struct verb *find_verb(const char *name)
{
    for (const struct verb *verb = VERBS; name && verb < VERBS + COUNT_OF(VERBS); verb++)
        if (strcmp(name, verb->name) == 0)
            return verb;
    return NULL;
}

enum order_argument order_argument(const char *name)
{
    const struct verb *verb = find_verb(name);
    return verb ? verb->argument : ORDER_UNKNOWN;
}

void orders_describe(struct text *out)
{
    for (const struct verb *verb = VERBS; verb < VERBS + COUNT_OF(VERBS); verb++)
        text_addf(out, "  %s %-*s %s\n", verb->name, 20 - (int)strlen(verb->name), verb->usage,
                  verb->help);
}

void order_run(struct hall *hall, char *line, order_answer *answer, void *context)
{
    struct order *order = xcalloc(1, sizeof *order);
    *order = (struct order){.hall = hall, .answer = answer, .context = context};
    const struct verb *verb = find_verb(line_cut_word(&line));
    if (verb)
        verb->run(order, line_cut_rest(line));
    else
        finish(order, false, "the running server doesn't know that command\n");
}
