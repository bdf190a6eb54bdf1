/*
 * name, register, login, password, auth, logout
 *
 * Each is a list of stages (stages.h), as the database and the hashing are on other threads. Other
 * clients act between two stages, so whatever must still hold is checked again where it is used.
 */
#include <sodium.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/wire/name.h"
#include "server/commands/checks.h"
#include "server/commands/handlers.h"
#include "server/commands/stages.h"
#include "server/commands/take_over.h"
#include "server/games/lifecycle.h"
#include "server/loop/log.h"
#include "server/store/games.h"
#include "server/users/throttle.h"
#include "server/users/token.h"

/* What the stages of one of these commands share. */
struct account_request {
    struct users *users;
    char name[NAME_SIZE];          /* as given; empty for `auth` */
    struct token_hash given_token; /* for `auth` */
    struct account account;        /* as stored; its id is 0 if there is none */
    struct password_task password;
    struct token new_token; /* empty unless one is being issued */
    bool has_parked_game;
    struct stored_game parked_game;
    struct user *name_holder; /* keeps the name while it is being registered */
    struct attempt attempt;
};

static void clean_up(void *data)
{
    struct account_request *request = data;
    user_release(&request->name_holder);
    game_info_free(&request->parked_game.info);
    attempt_end(&request->attempt, request->password.outcome != PASSWORD_FAILED);
}

static bool run(struct session *session, const struct stage *stages,
                struct account_request *request)
{
    request->users = &session->server->users;
    stages_run(session, stages, request, sizeof *request, clean_up);
    sodium_memzero(request, sizeof *request);
    return true;
}

static const char *origin_of(const struct session *session)
{
    return conn_origin(session->player.client.conn);
}

/* name NAME */

static bool check_may_change_name(const struct session *session, const char *what,
                                  struct refusal *refusal)
{
    if (session_user(session)->account)
        return refuse(refusal, ERROR_DENIED, "You are signed in as %s; logout first.",
                      session_user(session)->name);
    if (session_user(session)->memberships)
        return refuse(refusal, ERROR_BUSY, "You can't %s while in a tournament; withdraw first.",
                      what);
    return check_idle(session, what, refusal);
}

static void find_account(struct db *db, void *data)
{
    struct account_request *request = data;
    account_find(db, request->name, &request->account);
}

static bool refuse_registered(const char *name, struct refusal *refusal)
{
    return refuse(refusal, ERROR_NAME_TAKEN,
                  "%s is registered; pick another name, or login if it is yours.", name);
}

/* For a name that no account has now. A deleted one keeps it as a guest would, during its grace. */
static bool keeps_name(const struct user *user)
{
    const struct table_seat *seat = user_running_seat(user);
    return !user->account || user->clients || user->memberships ||
           (seat && !seat->table->match.adjourned);
}

static bool check_name_is_free(struct session *session, void *data, struct refusal *refusal)
{
    const struct account_request *request = data;
    const char *name = request->name;
    if (request->account.id)
        return refuse_registered(name, refusal);

    char *key = name_key(name);
    bool is_reserved = name_key_is_reserved(key);
    free(key);
    if (is_reserved)
        return refuse(refusal, ERROR_NAME_TAKEN, "%s is kept for the server's use; pick another.",
                      name);

    const struct user *holder = user_find(request->users, name);
    if (holder && holder != session_user(session) && keeps_name(holder))
        return refuse(refusal, ERROR_NAME_TAKEN, "%s is in use; pick another name.", name);
    return check_not_banned(session, name, refusal);
}

static bool take_name(struct session *session, void *data, struct refusal *refusal)
{
    (void)refusal;
    const struct account_request *request = data;
    struct user *guest = user_new_guest(request->users, request->name);
    client_set_user(&session->player.client, guest);
    user_release(&guest);
    reply_ok(session);
    return true;
}

bool command_name(struct session *session, const struct line *line, struct refusal *refusal)
{
    static const struct stage stages[] = {
        {.read = find_account}, {.loop = check_name_is_free}, {.loop = take_name}, {0}};
    struct account_request request = {0};
    return name_parse(line->words[0], request.name, refusal) &&
           check_may_change_name(session, "change your name", refusal) &&
           run(session, stages, &request);
}

/* Signing in, which ends register, login and auth */

static bool refuse_credentials(const struct session *session, const struct account_request *request,
                               struct refusal *refusal)
{
    log_warning("failed sign-in from %s%s%s", origin_of(session), request->account.id ? " as " : "",
                request->account.name);
    return refuse(refusal, ERROR_DENIED, "%s",
                  request->name[0] ? "That name and password don't match."
                                   : "That token is unknown or revoked; sign in with login.");
}

static bool sign_in(struct session *session, void *data, struct refusal *refusal)
{
    struct account_request *request = data;
    const struct account *account = &request->account;
    if (!account->id)
        return refuse_credentials(session, request, refusal);
    if (!check_not_banned(session, account->name, refusal))
        return false;

    struct user *namesake = user_find(request->users, account->name);
    if (namesake && namesake->account != account->id)
        user_dismiss_clients(namesake, &session->player.client, "replaced",
                             "Your name now belongs to an account.");
    if (request->has_parked_game)
        table_unpark(&session->server->tables, &request->parked_game);
    struct user *user = user_of_account(request->users, account->id, account->name);
    bool took_over = take_over(session, user, user_running_seat(user), refusal);
    user_release(&user);
    if (!took_over)
        return false;

    log_info("%s signed in from %s", account->name, origin_of(session));
    const char *token = request->new_token.text;
    reply_ok_with(session, " name=%s%s%s", account->name, token[0] ? " token=" : "", token);
    return true;
}

/* register NAME PASSWORD */

static bool reserve_name(struct session *session, void *data, struct refusal *refusal)
{
    struct account_request *request = data;
    if (request->users->limits.rate &&
        !throttle_registration(&request->users->throttles, origin_of(session)))
        return refuse(refusal, ERROR_RATE,
                      "Too many new accounts from your address; wait a minute.");
    struct user *holder = user_find(request->users, request->name);
    request->name_holder = holder == session_user(session)
                               ? user_hold(holder)
                               : user_new_guest(request->users, request->name);
    return true;
}

static struct password_task *password_task_of(void *data)
{
    return &((struct account_request *)data)->password;
}

static void issue_token(struct db *db, struct account_request *request)
{
    request->new_token = token_for_account();
    struct token_hash hash = token_hash(request->new_token.text);
    account_add_token(db, request->account.id, &hash);
}

static void create_account(struct db *db, void *data)
{
    struct account_request *request = data;
    memcpy(request->account.name, request->name, NAME_SIZE);
    memcpy(request->account.password_hash, request->password.chosen_hash, PASSWORD_HASH_SIZE);
    account_create(db, &request->account, wall_seconds());
    if (request->account.id)
        issue_token(db, request);
}

/* The operator may have made that account meanwhile. */
static bool check_created(struct session *session, void *data, struct refusal *refusal)
{
    (void)session;
    const struct account_request *request = data;
    if (!request->account.id)
        return refuse_registered(request->name, refusal);
    log_info("%s registered", request->name);
    return true;
}

bool command_register(struct session *session, const struct line *line, struct refusal *refusal)
{
    static const struct stage stages[] = {
        {.read = find_account},    {.loop = check_name_is_free},
        {.loop = reserve_name},    {.hash = password_task_of},
        {.write = create_account}, {.loop = check_created},
        {.loop = sign_in},         {0},
    };
    struct account_request request = {0};
    if (session->server->settings.members_only)
        return refuse(refusal, ERROR_DENIED, "Only the operator makes accounts on this server.");
    return name_parse(line->words[0], request.name, refusal) &&
           check_may_change_name(session, "register", refusal) &&
           password_read(line->words[1], request.password.chosen, refusal) &&
           run(session, stages, &request);
}

/* login NAME PASSWORD */

static bool queue_attempt(struct session *session, void *data, struct refusal *refusal)
{
    (void)refusal;
    struct account_request *request = data;
    attempt_begin(&request->attempt, &request->users->throttles, origin_of(session), request->name,
                  session->failed_login);
    session->failed_login = true; /* until it proves right */
    return true;
}

static int64_t await_turn(void *data)
{
    return attempt_take_turn(&((struct account_request *)data)->attempt);
}

/* A word that can't be a password is left out, and so treated as a wrong one. */
static bool read_given_password(const char *word, struct account_request *request)
{
    password_read(word, request->password.given, &(struct refusal){0});
    return true;
}

/* Which names are registered is no secret (`name` tells), so an unknown one costs no hash. */
static bool check_account_exists(struct session *session, void *data, struct refusal *refusal)
{
    struct account_request *request = data;
    if (!request->account.id || !request->account.password_hash[0] || !request->password.given[0])
        return refuse_credentials(session, request, refusal);
    memcpy(request->password.hash, request->account.password_hash, PASSWORD_HASH_SIZE);
    return true;
}

static bool check_password_matched(struct session *session, void *data, struct refusal *refusal)
{
    struct account_request *request = data;
    if (request->password.outcome != PASSWORD_DONE)
        return refuse_credentials(session, request, refusal);
    attempt_end(&request->attempt, false);
    session->failed_login = false;
    return true;
}

/* Forgets an account that was deleted, or given another password, while the old was checked. */
static bool confirm_account(struct db *db, struct account_request *request)
{
    if (!account_is_current(db, &request->account))
        request->account.id = 0;
    return request->account.id != 0;
}

static void find_parked_game(struct db *db, struct account_request *request)
{
    game_info_free(&request->parked_game.info);
    request->has_parked_game = game_load_parked_of(db, request->account.id, &request->parked_game);
}

static void store_login(struct db *db, void *data)
{
    if (!confirm_account(db, data))
        return;
    issue_token(db, data);
    find_parked_game(db, data);
}

bool command_login(struct session *session, const struct line *line, struct refusal *refusal)
{
    static const struct stage stages[] = {
        {.loop = queue_attempt},
        {.wait = await_turn},
        {.read = find_account},
        {.loop = check_account_exists},
        {.hash = password_task_of},
        {.loop = check_password_matched},
        {.write = store_login},
        {.loop = sign_in},
        {0},
    };
    struct account_request request = {0};
    return name_parse(line->words[0], request.name, refusal) &&
           check_idle(session, "sign in", refusal) &&
           read_given_password(line->words[1], &request) && run(session, stages, &request);
}

/* password OLD NEW */

static void store_password(struct db *db, void *data)
{
    struct account_request *request = data;
    if (!confirm_account(db, request))
        return;
    account_set_password(db, request->account.id, request->password.chosen_hash);
    issue_token(db, request);
}

static bool reply_with_token(struct session *session, void *data, struct refusal *refusal)
{
    const struct account_request *request = data;
    if (!request->account.id)
        return refuse_credentials(session, request, refusal);
    log_info("%s changed their password", request->account.name);
    user_dismiss_clients(session_user(session), &session->player.client, "replaced",
                         "Your password was changed on another device.");
    reply_ok_with(session, " token=%s", request->new_token.text);
    return true;
}

bool command_password(struct session *session, const struct line *line, struct refusal *refusal)
{
    static const struct stage stages[] = {
        {.loop = queue_attempt},
        {.wait = await_turn},
        {.read = find_account},
        {.loop = check_account_exists},
        {.hash = password_task_of},
        {.loop = check_password_matched},
        {.write = store_password},
        {.loop = reply_with_token},
        {0},
    };
    struct account_request request = {0};
    return check_signed_in(session, refusal) &&
           name_parse(session_user(session)->name, request.name, refusal) &&
           password_read(line->words[1], request.password.chosen, refusal) &&
           read_given_password(line->words[0], &request) && run(session, stages, &request);
}

/* auth TOKEN */

static void find_account_by_token(struct db *db, void *data)
{
    struct account_request *request = data;
    account_find_by_token(db, &request->given_token, &request->account);
    find_parked_game(db, request);
}

bool command_auth(struct session *session, const struct line *line, struct refusal *refusal)
{
    static const struct stage stages[] = {{.read = find_account_by_token}, {.loop = sign_in}, {0}};
    struct account_request request = {.given_token = token_hash(line->words[0])};
    return check_idle(session, "sign in", refusal) && run(session, stages, &request);
}

/* logout */

static void revoke_tokens(struct db *db, void *data)
{
    account_revoke_tokens(db, ((struct account_request *)data)->account.id);
}

static bool sign_out(struct session *session, void *data, struct refusal *refusal)
{
    (void)data, (void)refusal;
    log_info("%s signed out", session_user(session)->name);
    user_dismiss_clients(session_user(session), &session->player.client, "replaced",
                         "You have signed out on another device.");
    client_become_new_guest(&session->player.client);
    reply_ok_with(session, " name=%s", session_user(session)->name);
    return true;
}

bool command_logout(struct session *session, const struct line *line, struct refusal *refusal)
{
    (void)line;
    static const struct stage stages[] = {{.write = revoke_tokens}, {.loop = sign_out}, {0}};
    struct account_request request = {.account.id = session_user(session)->account};
    return check_signed_in(session, refusal) && check_idle(session, "sign out", refusal) &&
           run(session, stages, &request);
}
