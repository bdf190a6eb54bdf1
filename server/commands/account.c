/* name, register, login, auth, password, logout */
#include <sodium.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/wire/name.h"
#include "server/access/ban.h"
#include "server/access/password.h"
#include "server/access/throttle.h"
#include "server/access/token.h"
#include "server/commands/command.h"
#include "server/commands/errand.h"
#include "server/loop/log.h"
#include "server/play/parking.h"
#include "server/play/seat.h"

enum { VERDICT_POLL_MS = 100 };

/* Goes between the store's thread and the one that hashes, as often as its command needs. */
struct paperwork {
    struct errand errand;
    char name[NAME_SIZE];
    struct account account;
    struct password_task password;
    struct token_hash presented;
    struct token token; /* empty unless one is being issued */
    bool has_parked_game;
    struct stored_game parked_game;
    struct identity *reserved; /* the name, while it is being registered */
    char *origin;              /* of a password that is being tried */
};

static struct player *player_of(const struct paperwork *papers)
{
    return &papers->errand.session->player;
}

static void shred(struct errand *errand)
{
    struct paperwork *papers = (struct paperwork *)errand;
    identity_release(player_of(papers)->hall, &papers->reserved);
    booking_free(&papers->parked_game.booking);
    if (papers->origin)
        throttle_note_judging(&player_of(papers)->hall->throttles, papers->origin, false);
    free(papers->origin);
    sodium_memzero(&papers->password, sizeof papers->password);
    sodium_memzero(&papers->token, sizeof papers->token);
}

/* Moves what a handler has checked and gathered to where it can outlast the handler. */
static struct errand *file(struct session *session, struct paperwork *draft)
{
    struct paperwork *papers = errand_new(session, sizeof *papers);
    draft->errand = papers->errand;
    draft->errand.clean_up = shred;
    *papers = *draft;
    sodium_memzero(draft, sizeof *draft);
    return &papers->errand;
}

static void find_account(struct errand *errand, struct db *db)
{
    struct paperwork *papers = (struct paperwork *)errand;
    account_find(db, papers->name, &papers->account);
}

static void finish_hashing(struct task *task)
{
    struct paperwork *papers = CONTAINER_OF(task, struct paperwork, password.task);
    errand_return(&papers->errand, papers->password.outcome != PASSWORD_FAILED);
}

static bool hash(struct paperwork *papers, errand_sequel *sequel, struct refusal *refusal)
{
    papers->password.task.done = finish_hashing;
    if (!passwords_submit(player_of(papers)->hall->passwords, &papers->password, refusal))
        return false;
    errand_depart(&papers->errand, sequel);
    return true;
}

static void issue_token(struct paperwork *papers, struct db *db)
{
    papers->token = token_for_account();
    struct token_hash hashed = token_hash(papers->token.text);
    account_add_token(db, papers->account.id, &hashed);
}

static bool check_not_banned(const struct hall *hall, const char *name, struct refusal *refusal)
{
    return !ban_covers_name(hall->bans, name) ||
           refuse(refusal, ERROR_DENIED, "%s is banned from this server.", name);
}

static bool refuse_credentials(const struct paperwork *papers, struct refusal *refusal)
{
    log_warning("failed sign-in from %s%s%s", conn_origin(player_of(papers)->conn),
                papers->account.id ? " as " : "", papers->account.name);
    return refuse(refusal, ERROR_DENIED, "%s",
                  papers->name[0] ? "That name and password don't match."
                                  : "That token is unknown or revoked; sign in with login.");
}

static bool sign_in(struct errand *errand, struct refusal *refusal)
{
    struct paperwork *papers = (struct paperwork *)errand;
    const struct account *account = &papers->account;
    struct player *player = player_of(papers);
    if (!account->id)
        return refuse_credentials(papers, refusal);
    if (!check_not_banned(player->hall, account->name, refusal))
        return false;

    struct identity *identity = identity_find(player->hall, account->name);
    if (identity && identity->account != account->id && identity->player &&
        identity->player != player)
        identity->player->handler->dismiss(identity->player, "replaced",
                                           "Your name now belongs to an account.");
    identity = identity_find(player->hall, account->name);
    if (!identity || identity->account != account->id)
        identity = identity_new(player->hall, account->name, account->id);

    /* The seat first, so that the opponent doesn't see a connection that is replaced as gone. */
    identity_hold(identity);
    if (papers->has_parked_game)
        parking_retrieve(player->hall, &papers->parked_game);
    enum seat seat;
    struct table *table = seat_find(player->hall, account->id, &seat);
    if (table)
        seat_return(player, table, seat);
    player_assume(player, identity);
    identity_release(player->hall, &identity);

    log_info("%s signed in from %s", account->name, conn_origin(player->conn));
    reply_ok_with(errand->session, " name=%s%s%s", account->name,
                  papers->token.text[0] ? " token=" : "", papers->token.text);
    return true;
}

/* The loop's half of whether a name is free; the database has the other half. */
static bool check_name_is_free(const struct player *player, const char *name,
                               struct refusal *refusal)
{
    char *key = name_key(name);
    bool reserved = name_key_is_reserved(key);
    free(key);
    if (reserved)
        return refuse(refusal, ERROR_NAME_TAKEN, "%s is kept for the server's use; pick another.",
                      name);
    const struct identity *holder = identity_find(player->hall, name);
    if (holder && holder != player->identity)
        return refuse(refusal, ERROR_NAME_TAKEN, "%s is in use; pick another name.", name);
    return check_not_banned(player->hall, name, refusal);
}

static bool refuse_registered(const char *name, struct refusal *refusal)
{
    return refuse(refusal, ERROR_NAME_TAKEN,
                  "%s is registered; pick another name, or login if it is yours.", name);
}

static bool check_may_change_name(const struct player *player, const char *deed,
                                  struct refusal *refusal)
{
    if (player->identity->account)
        return refuse(refusal, ERROR_DENIED, "You are signed in as %s; logout first.",
                      player->identity->name);
    return check_unengaged(player, deed, refusal);
}

static bool take_name(struct errand *errand, struct refusal *refusal)
{
    const struct paperwork *papers = (struct paperwork *)errand;
    struct player *player = player_of(papers);
    if (papers->account.id)
        return refuse_registered(papers->name, refusal);
    if (!check_name_is_free(player, papers->name, refusal))
        return false;
    player_assume(player, identity_new(player->hall, papers->name, 0));
    reply_ok(errand->session);
    return true;
}

bool command_name(struct session *session, const struct line *line, struct refusal *refusal)
{
    struct paperwork draft = {0};
    if (!name_parse(line->words[0], draft.name, refusal) ||
        !check_may_change_name(&session->player, "change your name", refusal))
        return false;
    errand_read(file(session, &draft), find_account, take_name);
    return true;
}

static void create_account(struct errand *errand, struct db *db)
{
    struct paperwork *papers = (struct paperwork *)errand;
    memcpy(papers->account.name, papers->name, NAME_SIZE);
    memcpy(papers->account.password_hash, papers->password.chosen_hash, PASSWORD_HASH_SIZE);
    account_create(db, &papers->account, wall_seconds());
    if (papers->account.id)
        issue_token(papers, db);
}

static bool welcome(struct errand *errand, struct refusal *refusal)
{
    const struct paperwork *papers = (struct paperwork *)errand;
    if (!papers->account.id)
        return refuse_registered(papers->name, refusal);
    log_info("%s registered", papers->name);
    return sign_in(errand, refusal);
}

static bool store_new_account(struct errand *errand, struct refusal *refusal)
{
    (void)refusal;
    errand_write(errand, create_account, welcome);
    return true;
}

static bool hash_first_password(struct errand *errand, struct refusal *refusal)
{
    struct paperwork *papers = (struct paperwork *)errand;
    struct player *player = player_of(papers);
    if (papers->account.id)
        return refuse_registered(papers->name, refusal);
    if (!check_name_is_free(player, papers->name, refusal))
        return false;
    if (player->hall->settings.rate &&
        !throttle_registration(&player->hall->throttles, conn_origin(player->conn)))
        return refuse(refusal, ERROR_RATE,
                      "Too many new accounts from your address; wait a minute.");
    struct identity *own = identity_find(player->hall, papers->name);
    papers->reserved = identity_hold(own ? own : identity_new(player->hall, papers->name, 0));
    return hash(papers, store_new_account, refusal);
}

bool command_register(struct session *session, const struct line *line, struct refusal *refusal)
{
    struct paperwork draft = {0};
    if (session->player.hall->settings.members_only)
        return refuse(refusal, ERROR_DENIED, "Only the operator makes accounts on this server.");
    if (!name_parse(line->words[0], draft.name, refusal) ||
        !check_may_change_name(&session->player, "register", refusal) ||
        !password_read(line->words[1], draft.password.chosen, refusal))
        return false;
    errand_read(file(session, &draft), find_account, hash_first_password);
    return true;
}

/* The password may have been changed, or the account deleted, while the old one was being checked.
 */
static void renew(struct errand *errand, struct db *db)
{
    struct paperwork *papers = (struct paperwork *)errand;
    if (!account_is_current(db, &papers->account)) {
        papers->account.id = 0;
        return;
    }
    if (papers->password.chosen_hash[0])
        account_set_password(db, papers->account.id, papers->password.chosen_hash);
    issue_token(papers, db);
    papers->has_parked_game = game_load_parked_of(db, papers->account.id, &papers->parked_game);
}

static bool confirm_new_password(struct errand *errand, struct refusal *refusal)
{
    const struct paperwork *papers = (struct paperwork *)errand;
    if (!papers->account.id)
        return refuse_credentials(papers, refusal);
    log_info("%s changed their password", papers->account.name);
    reply_ok_with(errand->session, " token=%s", papers->token.text);
    return true;
}

static bool accept_password(struct errand *errand, struct refusal *refusal)
{
    struct paperwork *papers = (struct paperwork *)errand;
    struct player *player = player_of(papers);
    if (papers->password.outcome != PASSWORD_DONE)
        return refuse_credentials(papers, refusal);
    throttle_succeeded(&player->hall->throttles, conn_origin(player->conn), papers->name);
    errand_write(errand, renew, papers->password.chosen_hash[0] ? confirm_new_password : sign_in);
    return true;
}

/* Which names are registered is no secret (`name` tells), so an unknown one costs no hash. */
static bool check_password(struct errand *errand, struct refusal *refusal)
{
    struct paperwork *papers = (struct paperwork *)errand;
    if (!papers->account.id || !papers->account.password_hash[0] || !papers->password.given[0])
        return refuse_credentials(papers, refusal);
    memcpy(papers->password.hash, papers->account.password_hash, PASSWORD_HASH_SIZE);
    return hash(papers, accept_password, refusal);
}

/* Tries the password once the throttle allows, which may take a second run of the command. */
static bool try_password(struct session *session, struct paperwork *draft, const char *word,
                         struct refusal *refusal)
{
    struct throttle **throttles = &session->player.hall->throttles;
    const char *origin = conn_origin(session->player.conn);
    if (!session->is_repeating && throttle_awaits_verdicts(throttles, origin)) {
        session_pause(session, now_ms() + VERDICT_POLL_MS);
        return true;
    }
    int64_t go_ahead_ms = 0;
    if (!session->is_repeating && !throttle_attempt(throttles, origin, draft->name, &go_ahead_ms))
        return refuse(refusal, ERROR_RATE,
                      "Too many failed logins from your address; wait a little.");
    if (go_ahead_ms > now_ms()) {
        session_postpone(session, go_ahead_ms);
        return true;
    }
    password_read(word, draft->password.given, refusal); /* one that can't be is just wrong */
    draft->origin = xstrdup(origin);
    throttle_note_judging(throttles, origin, true);
    errand_read(file(session, draft), find_account, check_password);
    return true;
}

bool command_login(struct session *session, const struct line *line, struct refusal *refusal)
{
    struct paperwork draft = {0};
    return name_parse(line->words[0], draft.name, refusal) &&
           check_unengaged(&session->player, "sign in", refusal) &&
           try_password(session, &draft, line->words[1], refusal);
}

static bool check_signed_in(const struct player *player, struct refusal *refusal)
{
    return player->identity->account ||
           refuse(refusal, ERROR_DENIED, "You aren't signed in; type login NAME PASSWORD.");
}

bool command_password(struct session *session, const struct line *line, struct refusal *refusal)
{
    struct paperwork draft = {0};
    return check_signed_in(&session->player, refusal) &&
           name_parse(session->player.identity->name, draft.name, refusal) &&
           password_read(line->words[1], draft.password.chosen, refusal) &&
           try_password(session, &draft, line->words[0], refusal);
}

static void find_account_by_token(struct errand *errand, struct db *db)
{
    struct paperwork *papers = (struct paperwork *)errand;
    account_find_by_token(db, &papers->presented, &papers->account);
    papers->has_parked_game = game_load_parked_of(db, papers->account.id, &papers->parked_game);
}

bool command_auth(struct session *session, const struct line *line, struct refusal *refusal)
{
    struct paperwork draft = {.presented = token_hash(line->words[0])};
    if (!check_unengaged(&session->player, "sign in", refusal))
        return false;
    errand_read(file(session, &draft), find_account_by_token, sign_in);
    return true;
}

static void revoke_tokens(struct errand *errand, struct db *db)
{
    account_revoke_tokens(db, ((struct paperwork *)errand)->account.id);
}

static bool sign_out(struct errand *errand, struct refusal *refusal)
{
    (void)refusal;
    struct player *player = &errand->session->player;
    log_info("%s signed out", player->identity->name);
    player_become_guest(player, hall_new_guest_number(player->hall));
    reply_ok_with(errand->session, " name=%s", player->identity->name);
    return true;
}

bool command_logout(struct session *session, const struct line *line, struct refusal *refusal)
{
    (void)line;
    struct paperwork draft = {.account.id = session->player.identity->account};
    if (!check_signed_in(&session->player, refusal) ||
        !check_unengaged(&session->player, "sign out", refusal))
        return false;
    errand_write(file(session, &draft), revoke_tokens, sign_out);
    return true;
}
