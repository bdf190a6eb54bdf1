#include "server/operator/admin_commands.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/base/version.h"
#include "common/wire/name.h"
#include "common/wire/unicode.h"
#include "server/loop/log.h"
#include "server/loop/stats.h"
#include "server/net/origin.h"
#include "server/operator/admin_games.h"
#include "server/operator/admin_lists.h"
#include "server/store/pruning.h"
#include "server/users/ban.h"
#include "server/users/client.h"
#include "server/users/password.h"

enum { MADE_PASSWORD_LENGTH = 16 };

struct admin_command {
    struct job job;
    struct server *server;
    admin_answer *answer;
    void *context;
    void (*then)(struct admin_command *command); /* once its job has succeeded */

    char name[NAME_SIZE]; /* empty if the target is an address */
    char *target;         /* of a ban */
    bool banned;
    struct pruning pruning, pruned; /* before and after the step that is being committed */
    struct account account;
    struct password_task hashing;
    char password[MADE_PASSWORD_LENGTH + 1];
};

PRINTF_LIKE(3, 4)
static void finish(struct admin_command *command, bool succeeded, const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&text, format, arguments);
    va_end(arguments);
    command->answer(command->context, succeeded, text_string(&text));
    text_free(&text);
    free(command->target);
    sodium_memzero(command, sizeof *command);
    free(command);
}

static void finish_job(struct job *job, bool succeeded)
{
    struct admin_command *command = CONTAINER_OF(job, struct admin_command, job);
    if (succeeded)
        command->then(command);
    else
        finish(command, false, "the database can't be written; see the server's log\n");
}

static void store(struct admin_command *command, void (*run)(struct job *, struct db *),
                  void (*then)(struct admin_command *))
{
    command->job = (struct job){.run = run, .done = finish_job};
    command->then = then;
    store_write(command->server->store, &command->job);
}

/* These finish the command if they fail. */
static bool read_name(struct admin_command *command, const char *word)
{
    struct refusal refusal;
    if (name_parse(word, command->name, &refusal))
        return true;
    finish(command, false, "%s\n", refusal.why.text);
    return false;
}

static bool read_target(struct admin_command *command, const char *word)
{
    struct origin origin;
    if (origin_parse(word, &origin))
        command->target = xstrdup(origin.text);
    else if (read_name(command, word))
        command->target = name_key(command->name);
    else
        return false;
    return true;
}

/* Dismisses everyone under the command's name or from its address, and says how many there were. */
static int dismiss(const struct admin_command *command, const char *code, const char *text)
{
    struct users *users = &command->server->users;
    if (command->name[0]) {
        struct user *user = user_find(users, command->name);
        return user ? user_dismiss_clients(user, NULL, code, text) : 0;
    }
    int count = 0;
    struct client *client, *next;
    DL_FOREACH_SAFE (users->clients, client, next) {
        if (strcmp(conn_origin(client->conn), command->target) == 0) {
            client->dismiss(client, code, text);
            count++;
        }
    }
    return count;
}

static void run_status(struct admin_command *command, const char *unused)
{
    (void)unused;
    const struct server *server = command->server;
    unsigned waiting = HASH_COUNT(lobby_seeks(server->lobby)->by_player);
    int adjourned = 0;
    for (const struct table *table = server->tables.running; table; table = table->hh.next)
        adjourned += table->match.adjourned;
    finish(command, true,
           "version %s\nconnections %" PRId64 "\nwaiting %u\ngames %u\nadjourned %d\n"
           "games-started %" PRId64 "\nmoves %" PRId64 "\nstorage %s\n",
           INAROW_VERSION, stats.connections, waiting, HASH_COUNT(server->tables.running),
           adjourned, stats.games_started, stats.moves,
           store_is_failing(server->store) ? "failing" : "ok");
}

static void run_kick(struct admin_command *command, const char *word)
{
    if (!read_target(command, word))
        return;
    int count = dismiss(command, "kicked", "The operator has disconnected you.");
    if (count > 0)
        log_info("admin: kicked %s", command->target);
    finish(command, count > 0, count > 0 ? "kicked %s\n" : "%s is not connected\n", word);
}

static void store_ban(struct job *job, struct db *db)
{
    const struct admin_command *command = CONTAINER_OF(job, struct admin_command, job);
    ban_store(db, command->target, command->banned);
}

static void enforce_ban(struct admin_command *command)
{
    const char *done = command->banned ? "banned" : "unbanned";
    ban_set(&command->server->users.bans, command->target, command->banned);
    if (command->banned)
        dismiss(command, "banned", "The operator has banned you from this server.");
    log_info("admin: %s %s", done, command->target);
    finish(command, true, "%s %s\n", done, command->target);
}

static void run_ban(struct admin_command *command, const char *word)
{
    command->banned = true;
    if (read_target(command, word))
        store(command, store_ban, enforce_ban);
}

static void run_unban(struct admin_command *command, const char *word)
{
    if (!read_target(command, word))
        return;
    if (ban_exists(command->server->users.bans, command->target))
        store(command, store_ban, enforce_ban);
    else
        finish(command, false, "%s is not banned\n", command->target);
}

static void run_bans(struct admin_command *command, const char *unused)
{
    (void)unused;
    struct text list = {0};
    for (const struct ban *ban = command->server->users.bans; ban; ban = ban->hh.next)
        text_addf(&list, "%s\n", ban->target);
    finish(command, true, "%s", text_string(&list));
    text_free(&list);
}

static void finish_hashing(struct task *task)
{
    struct admin_command *command = CONTAINER_OF(task, struct admin_command, hashing.task);
    if (command->hashing.outcome == PASSWORD_DONE)
        store(command, command->job.run, command->then);
    else
        finish(command, false, "the password could not be hashed\n");
}

/* The server picks the password, so that none is ever on a command line or in a shell's history. */
static void store_with_new_password(struct admin_command *command,
                                    void (*run)(struct job *, struct db *),
                                    void (*then)(struct admin_command *))
{
    static const char unmistakable[] = "abcdefghijkmnpqrstuvwxyz23456789";
    for (int i = 0; i < MADE_PASSWORD_LENGTH; i++)
        command->password[i] = unmistakable[randombytes_uniform(sizeof unmistakable - 1)];
    memcpy(command->hashing.chosen, command->password, sizeof command->password);
    command->hashing.task.done = finish_hashing;
    command->job.run = run;
    command->then = then;
    struct refusal refusal;
    if (!passwords_submit(command->server->users.passwords, &command->hashing, &refusal))
        finish(command, false, "%s\n", refusal.why.text);
}

static void create_account(struct job *job, struct db *db)
{
    struct admin_command *command = CONTAINER_OF(job, struct admin_command, job);
    memcpy(command->account.name, command->name, NAME_SIZE);
    memcpy(command->account.password_hash, command->hashing.chosen_hash, PASSWORD_HASH_SIZE);
    account_create(db, &command->account, wall_seconds());
}

static void report_created(struct admin_command *command)
{
    if (!command->account.id) {
        finish(command, false, "%s has an account already\n", command->name);
        return;
    }
    dismiss(command, "kicked", "Your name now belongs to an account.");
    log_info("admin: created the account %s", command->name);
    finish(command, true, "name %s\npassword %s\n", command->name, command->password);
}

static void run_create(struct admin_command *command, const char *word)
{
    if (!read_name(command, word))
        return;
    command->target = name_key(command->name);
    if (name_key_is_reserved(command->target))
        finish(command, false, "%s is kept for the server's use\n", command->name);
    else
        store_with_new_password(command, create_account, report_created);
}

/* Sets the password if one was made, and otherwise deletes the account. */
static void change_account(struct job *job, struct db *db)
{
    struct admin_command *command = CONTAINER_OF(job, struct admin_command, job);
    account_find(db, command->name, &command->account);
    if (command->account.id && command->password[0])
        account_set_password(db, command->account.id, command->hashing.chosen_hash);
    else if (command->account.id)
        account_delete(db, command->account.id);
}

static void report_changed(struct admin_command *command)
{
    if (!command->account.id) {
        finish(command, false, "%s has no account\n", command->name);
    } else if (command->password[0]) {
        dismiss(command, "kicked", "The operator has reset your password.");
        log_info("admin: reset the password of %s", command->account.name);
        finish(command, true, "name %s\npassword %s\n", command->account.name, command->password);
    } else {
        stored_seeks_forget(command->server->stored_seeks, command->account.id);
        dismiss(command, "kicked", "The operator has deleted your account.");
        log_info("admin: deleted the account %s", command->account.name);
        finish(command, true, "deleted %s\n", command->account.name);
    }
}

static void run_delete(struct admin_command *command, const char *word)
{
    if (read_name(command, word))
        store(command, change_account, report_changed);
}

static void run_reset(struct admin_command *command, const char *word)
{
    if (read_name(command, word))
        store_with_new_password(command, change_account, report_changed);
}

static void run_announce(struct admin_command *command, const char *text)
{
    struct text line = {0};
    text_add(&line, "notice ");
    text_add_safe(&line, text, strlen(text));
    text_add_char(&line, '\n');
    int count = 0;
    for (const struct client *client = command->server->users.clients; client;
         client = client->next) {
        if (client->user->account || !command->server->settings.members_only) {
            client_send(client, &line, SEND_UNHURRIED);
            count++;
        }
    }
    text_free(&line);
    log_info("admin: announced: %s", text);
    finish(command, true, "told %d\n", count);
}

static void store_pruning(struct job *job, struct db *db)
{
    struct admin_command *command = CONTAINER_OF(job, struct admin_command, job);
    command->pruned = pruning_step(db, command->pruning);
}

static void prune_further(struct admin_command *command)
{
    command->pruning = command->pruned;
    int64_t removed = command->pruning.removed;
    if (command->pruning.is_done) {
        log_info("admin: pruned %" PRId64 " games", removed);
        finish(command, true, "pruned %" PRId64 "\n", removed);
    } else if (server_is_stopping(command->server)) {
        finish(command, false, "the server is stopping; %" PRId64 " games were pruned\n", removed);
    } else {
        store(command, store_pruning, prune_further);
    }
}

static void run_prune(struct admin_command *command, const char *word)
{
    enum { DAY_S = 24 * 60 * 60, MAX_DAYS = 100000 };
    int64_t days;
    if (!number_parse(word, 0, MAX_DAYS, &days)) {
        finish(command, false, "prune takes a number of days, not \"%s\"\n", excerpt(word).text);
        return;
    }
    command->pruning.ended_before_s = wall_seconds() - days * DAY_S + 1;
    store(command, store_pruning, prune_further);
}

static const struct verb {
    const char *name;
    enum admin_argument argument;
    const char *usage;
    void (*run)(struct admin_command *command, const char *argument);
    const char *help;
    admin_handler *handler; /* in place of `run`, for a command in another file */
} VERBS[] = {
    {"status", ADMIN_TAKES_NOTHING, "", run_status, "connections, games and storage", NULL},
    {"kick", ADMIN_TAKES_WORD, "NAME|ADDRESS", run_kick, "disconnect", NULL},
    {"ban", ADMIN_TAKES_WORD, "NAME|ADDRESS", run_ban, "disconnect, and refuse from now on", NULL},
    {"unban", ADMIN_TAKES_WORD, "NAME|ADDRESS", run_unban, "lift a ban", NULL},
    {"bans", ADMIN_TAKES_NOTHING, "", run_bans, "list the bans", NULL},
    {"create", ADMIN_TAKES_WORD, "NAME", run_create, "make an account, and print its password",
     NULL},
    {"delete", ADMIN_TAKES_WORD, "NAME", run_delete, "delete an account and its ratings", NULL},
    {"reset", ADMIN_TAKES_WORD, "NAME", run_reset, "print a new password, and revoke its tokens",
     NULL},
    {"prune", ADMIN_TAKES_WORD, "DAYS", run_prune, "remove games that ended at least that long ago",
     NULL},
    {"announce", ADMIN_TAKES_TEXT, "TEXT", run_announce, "tell everyone who is connected", NULL},
    {"connections", ADMIN_TAKES_NOTHING, "", NULL, "list who is connected, and from where",
     admin_connections},
    {"accounts", ADMIN_TAKES_NOTHING, "", NULL, "list the accounts", admin_accounts},
    {"result", ADMIN_TAKES_TEXT, "GAME RESULT", NULL, "end or correct a game: o, x, draw or void",
     admin_result},
    {"refund", ADMIN_TAKES_WORD, "NAME", NULL, "void each game that cost NAME's opponent points",
     admin_refund},
};

static const struct verb *find_verb(const char *name)
{
    for (const struct verb *verb = VERBS; name && verb < VERBS + COUNT_OF(VERBS); verb++)
        if (strcmp(name, verb->name) == 0)
            return verb;
    return NULL;
}

enum admin_argument admin_argument(const char *name)
{
    const struct verb *verb = find_verb(name);
    return verb ? verb->argument : ADMIN_UNKNOWN;
}

void admin_describe(struct text *out)
{
    for (const struct verb *verb = VERBS; verb < VERBS + COUNT_OF(VERBS); verb++)
        text_addf(out, "  %s %-*s %s\n", verb->name, 20 - (int)strlen(verb->name), verb->usage,
                  verb->help);
}

void admin_run(struct server *server, char *line, admin_answer *answer, void *context)
{
    const struct verb *verb = find_verb(line_cut_word(&line));
    if (verb && verb->handler) {
        verb->handler(server, line_cut_rest(line), answer, context);
        return;
    }
    struct admin_command *command = xcalloc(1, sizeof *command);
    *command = (struct admin_command){.server = server, .answer = answer, .context = context};
    if (verb)
        verb->run(command, line_cut_rest(line));
    else
        finish(command, false, "the running server doesn't know that command\n");
}
