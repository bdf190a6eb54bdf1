#include "server/lobby/stored_seeks.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/wire/name.h"
#include "common/wire/terms_text.h"
#include "server/games/start.h"
#include "server/lobby/seek.h"
#include "server/store/db.h"
#include "server/users/allowance.h"
#include "server/users/ban.h"

enum { LAPSE_S = 14 * 24 * 60 * 60, LAPSE_CHECK_MS = 60 * 1000, MAX_SEEKS = 20000 };

/* While it waits, a seek counts as this much of its address's storage, so few can't take them all.
 */
enum { CHARGED_BYTES = 40000 };

struct stored_seeks {
    struct tables *tables;
    struct stored_seek *oldest_first;
    int count;
    int64_t last_id;
    struct timer timer;
    bool stopped;
};

/* Stores one seek, or deletes some. It knows them by id, as they may be gone before it is done. */
struct seek_job {
    struct job job;
    struct stored_seeks *seeks;
    struct request *request; /* may be NULL */
    const char *reason;      /* for `cancelled`; NULL for a seek that is taken */
    struct offer_row row;
    int count;
    int64_t ids[SLOW_GAMES_MAX];
};

const struct stored_seek *stored_seeks_first(const struct stored_seeks *seeks)
{
    return seeks->oldest_first;
}

int64_t stored_seek_expiry_s(void)
{
    return wall_seconds() + LAPSE_S;
}

static bool is_public(const struct stored_seek *seek)
{
    return !seek->row.target && !seek->row.asked.room[0];
}

void stored_seek_write_terms(struct text *out, const struct stored_seek *seek)
{
    offered_terms_write(out, &seek->row.asked, is_public(seek));
}

static struct stored_seek *find(const struct stored_seeks *seeks, int64_t id)
{
    struct stored_seek *seek = seeks->oldest_first;
    while (seek && seek->row.id != id)
        seek = seek->next;
    return seek;
}

static void add(const struct offer_row *row, const char *name, const char *target_name,
                void *context)
{
    struct stored_seeks *seeks = context;
    struct stored_seek *seek = xcalloc(1, sizeof *seek);
    *seek = (struct stored_seek){.row = *row,
                                 .name = xstrdup(name),
                                 .key = name_key(name),
                                 .target_name = row->target ? xstrdup(target_name) : NULL};
    DL_APPEND(seeks->oldest_first, seek);
    seeks->count++;
    if (!seeks->timer.handle && !seeks->stopped)
        timer_set(&seeks->timer, now_ms() + LAPSE_CHECK_MS);
}

static void remove_seek(struct stored_seeks *seeks, struct stored_seek *seek)
{
    struct users *users = seeks->tables->users;
    if (seek->address)
        allowance_charge_storage(users, seek->address, -CHARGED_BYTES);
    address_record_release(&users->addresses, &seek->address);
    DL_DELETE(seeks->oldest_first, seek);
    seeks->count--;
    free(seek->name);
    free(seek->key);
    free(seek->target_name);
    free(seek);
}

/* The first of the account's clients, for a walk by `next_of_user`. */
static const struct client *clients_of(const struct stored_seeks *seeks, int64_t account)
{
    const struct user *user = user_find_account(seeks->tables->users, account);
    return user ? user->clients : NULL;
}

static bool hears_challenges(const struct client *client)
{
    return client->features & FEATURE_DAYS && !client->is_muted && client_keeps_up(client);
}

static void tell_cancelled(const struct stored_seeks *seeks, int64_t account, const char *name,
                           const char *reason, int64_t id)
{
    for (const struct client *client = clients_of(seeks, account); client;
         client = client->next_of_user)
        if (hears_challenges(client))
            client_sendf(client, "cancelled %s %s id=%" PRId64, name, reason, id);
}

static void finish_request(struct request *request, bool succeeded)
{
    struct refusal refusal;
    refuse_storage(&refusal);
    if (request)
        request->done(request, succeeded ? NULL : &refusal);
}

static void store_deletion(struct job *base, struct db *db)
{
    const struct seek_job *job = CONTAINER_OF(base, struct seek_job, job);
    for (int i = 0; i < job->count; i++)
        if (!offer_delete(db, job->ids[i]) && !job->reason)
            db_fail(db, "the offer %" PRId64 " was never stored", job->ids[i]);
}

static void finish_deletion(struct job *base, bool succeeded)
{
    struct seek_job *job = CONTAINER_OF(base, struct seek_job, job);
    for (int i = 0; i < job->count; i++) {
        struct stored_seek *seek = find(job->seeks, job->ids[i]);
        if (seek)
            seek->is_going = false;
        if (!seek || !succeeded)
            continue;
        if (seek->row.target && job->reason && strcmp(job->reason, "declined") == 0)
            tell_cancelled(job->seeks, seek->row.account, seek->target_name, job->reason,
                           seek->row.id);
        else if (seek->row.target && job->reason && seek->was_announced)
            tell_cancelled(job->seeks, seek->row.target, seek->name, job->reason, seek->row.id);
        remove_seek(job->seeks, seek);
    }
    finish_request(job->request, succeeded);
    free(job);
}

static struct seek_job *deletion_new(struct stored_seeks *seeks, const char *reason,
                                     struct request *request)
{
    struct seek_job *job = xcalloc(1, sizeof *job);
    *job = (struct seek_job){
        {.run = store_deletion, .done = finish_deletion}, seeks, request, .reason = reason};
    return job;
}

static void deletion_add(struct seek_job *job, struct stored_seek *seek)
{
    if (!seek->is_going && job->count < SLOW_GAMES_MAX) {
        seek->is_going = true;
        job->ids[job->count++] = seek->row.id;
    }
}

/* Returns false, and frees it, if it has nothing to delete. */
static bool deletion_submit(struct seek_job *job)
{
    if (job->count == 0) {
        free(job);
        return false;
    }
    store_write(job->seeks->tables->store, &job->job);
    return true;
}

bool stored_seeks_cancel(struct stored_seeks *seeks, const struct user *user, int64_t id,
                         struct request *request, struct refusal *refusal)
{
    struct seek_job *job = deletion_new(seeks, "withdrawn", request);
    for (struct stored_seek *seek = seeks->oldest_first; seek; seek = seek->next)
        if (seek->row.account == user->account && (!id || seek->row.id == id))
            deletion_add(job, seek);
    return deletion_submit(job) ||
           refuse(refusal, ERROR_NOT_FOUND, "You have no such stored offer; seeks lists yours.");
}

bool stored_seeks_decline(struct stored_seeks *seeks, const struct user *user, const char *name,
                          struct request *request)
{
    struct seek_job *job = deletion_new(seeks, "declined", request);
    for (struct stored_seek *seek = seeks->oldest_first; seek; seek = seek->next)
        if (user->account && seek->row.target == user->account && names_equal(seek->name, name))
            deletion_add(job, seek);
    return deletion_submit(job);
}

static void let_old_ones_lapse(struct timer *timer)
{
    struct stored_seeks *seeks = CONTAINER_OF(timer, struct stored_seeks, timer);
    struct seek_job *job = deletion_new(seeks, "withdrawn", NULL);
    for (struct stored_seek *seek = seeks->oldest_first; seek; seek = seek->next)
        if (seek->row.expires_s <= wall_seconds())
            deletion_add(job, seek);
    deletion_submit(job);
    if (seeks->oldest_first)
        timer_set(timer, now_ms() + LAPSE_CHECK_MS);
}

void stored_seeks_forget(struct stored_seeks *seeks, int64_t account)
{
    struct stored_seek *seek, *next;
    DL_FOREACH_SAFE (seeks->oldest_first, seek, next)
        if (seek->row.account == account || seek->row.target == account)
            remove_seek(seeks, seek);
}

/* A request, with what is worked out once for a search of all the seeks. */
struct wanted {
    const struct slow_play *play;
    char *target_key; /* or NULL */
    bool is_settled;
    struct terms terms;
};

/* Whether the request is meant for this seek, by the same rules as in lobby.c. */
static bool is_addressed_to(const struct stored_seek *seek, const struct wanted *wanted)
{
    const struct offer_row *row = &seek->row;
    const struct asked_terms *asked = &wanted->play->asked;
    int64_t account = wanted->play->player->client.user->account;
    if ((row->target && row->target != account) || row->account == account)
        return false;
    bool same_room = strcmp(row->asked.room, asked->room) == 0;
    if (wanted->target_key)
        return (row->target || same_room) && strcmp(seek->key, wanted->target_key) == 0;
    if (asked->room[0])
        return same_room;
    struct terms theirs;
    return is_public(seek) && wanted->is_settled && !terms_sides_clash(&row->asked, asked) &&
           row->asked.time.permove_ms == asked->time.permove_ms &&
           terms_settle(&row->asked, &theirs, &(struct refusal){0}) &&
           terms_equal(&wanted->terms, &theirs);
}

static bool agree_on_terms(const struct stored_seek *seek, const struct asked_terms *asked,
                           struct terms *terms, struct refusal *refusal)
{
    return offered_terms_agree(&seek->row.asked, is_public(seek), seek->name, asked, terms,
                               refusal);
}

static bool suits(const struct stored_seek *seek, struct asked_terms asked, bool rated)
{
    asked.rated = rated;
    return agree_on_terms(seek, &asked, &(struct terms){0}, &(struct refusal){0});
}

/* One on other terms is passed over, or it could block its room, or its maker, for two weeks. */
const struct stored_seek *stored_seeks_match(const struct stored_seeks *seeks,
                                             const struct slow_play *play)
{
    struct wanted wanted = {play,
                            .target_key = play->target_name ? name_key(play->target_name) : NULL};
    wanted.is_settled = terms_settle(&play->asked, &wanted.terms, &(struct refusal){0});
    const struct stored_seek *best = NULL, *but_for_rating = NULL;
    int64_t now_s = wall_seconds();
    for (const struct stored_seek *seek = seeks->oldest_first; seek && !best; seek = seek->next) {
        if (seek->is_going || seek->row.expires_s <= now_s || !is_addressed_to(seek, &wanted) ||
            ban_covers_name(seeks->tables->users->bans, seek->name))
            continue;
        if (suits(seek, play->asked, play->asked.rated))
            best = seek;
        else if (!but_for_rating && !play->asked.time.is_slow &&
                 suits(seek, play->asked, seek->row.asked.rated))
            but_for_rating = seek;
    }
    free(wanted.target_key);
    return best ? best : but_for_rating;
}

/* Its maker may be away, and then only what they named in it is known. */
static uint32_t makers_features(const struct stored_seeks *seeks, const struct stored_seek *seek)
{
    uint32_t features = features_of_asked(&seek->row.asked);
    for (const struct client *client = clients_of(seeks, seek->row.account); client;
         client = client->next_of_user)
        features |= client->features;
    return features;
}

static bool take(struct stored_seeks *seeks, struct stored_seek *seek, const struct slow_play *play,
                 struct request *request, struct refusal *refusal)
{
    struct terms terms;
    if (!agree_on_terms(seek, &play->asked, &terms, refusal) ||
        !features_check_both(play->player->client.features, seek->name,
                             makers_features(seeks, seek), &terms, refusal))
        return false;
    /* Or a challenge of a few seconds a move could pass for one of days. */
    if (!play->asked.time.is_slow && terms.time.permove_ms < SLOW_DAY_MS)
        return refuse(refusal, ERROR_TERMS,
                      "That gives under a day a move; add days=%.9g to agree.",
                      (double)terms.time.permove_ms / SLOW_DAY_MS);
    struct user *maker = user_of_account(seeks->tables->users, seek->row.account, seek->name);
    enum side makers_side = terms.rated ? (enum side)randombytes_uniform(2)
                                        : terms_waiting_side(&seek->row.asked, &play->asked);
    struct entrant entrants[2] = {{.user = play->player->client.user},
                                  {.user = play->player->client.user}};
    entrants[makers_side == SIDE_O ? SEAT_FIRST : SEAT_SECOND].user = maker;
    start_arrange(seeks->tables, &terms, entrants);
    request->slow_game = start_game(seeks->tables, &terms,
                                    play->asked.room[0] ? play->asked.room : seek->row.asked.room,
                                    entrants, request);
    user_release(&maker);

    /* One transaction, so that no crash leaves both the game and its seek, or neither. */
    struct seek_job *job = deletion_new(seeks, NULL, NULL);
    job->job.needs_previous = true;
    deletion_add(job, seek);
    return deletion_submit(job);
}

static void store_seek(struct job *job, struct db *db)
{
    offer_store(db, &CONTAINER_OF(job, struct seek_job, job)->row);
}

/* The challenge is stored either way; the allowance only keeps a loop of them from being heard. */
static void announce_challenge(const struct stored_seeks *seeks, struct stored_seek *seek)
{
    const struct client *maker = clients_of(seeks, seek->row.account);
    const struct client *client = clients_of(seeks, seek->row.target);
    if (!maker || !client || !allowance_take_challenge(maker, &(struct refusal){0}))
        return;
    seek->was_announced = true;
    struct text terms = {0};
    stored_seek_write_terms(&terms, seek);
    struct asked_terms answer = seek->row.asked;
    struct text answer_terms = {0};
    answer.wants_side = false;
    asked_terms_write(&answer_terms, &answer);
    for (; client; client = client->next_of_user) {
        if (hears_challenges(client))
            client_sendf(client, "challenge %s%s id=%" PRId64, seek->name, terms.bytes,
                         seek->row.id);
        if (!client->is_muted && client_keeps_up(client))
            client_hint(client, "%s challenges you to a slow game: play vs=%s%s accepts it.",
                        seek->name, seek->name, answer_terms.bytes);
    }
    text_free(&answer_terms);
    text_free(&terms);
}

static void finish_storing(struct job *base, bool succeeded)
{
    struct seek_job *job = CONTAINER_OF(base, struct seek_job, job);
    struct stored_seek *seek = find(job->seeks, job->row.id);
    if (seek && !succeeded)
        remove_seek(job->seeks, seek);
    else if (seek && seek->row.target)
        announce_challenge(job->seeks, seek);
    finish_request(job->request, succeeded);
    free(job);
}

/* It can be taken at once, so that two who ask together meet. That is committed after this. */
static bool store(struct stored_seeks *seeks, const struct slow_play *play, struct request *request,
                  struct refusal *refusal)
{
    const struct client *client = &play->player->client;
    if (!play->asked.time.is_slow)
        return refuse(refusal, ERROR_NOT_FOUND, "That offer has just gone; try again.");
    if (seeks->count >= MAX_SEEKS)
        return refuse(refusal, ERROR_BUSY, "The server holds too many offers; take one of seeks.");
    bool is_open = !play->target && !play->asked.room[0];
    if (!(is_open ? terms_settle(&play->asked, &(struct terms){0}, refusal)
                  : terms_are_possible(&play->asked, refusal)))
        return false;
    struct seek_job *job = xcalloc(1, sizeof *job);
    *job = (struct seek_job){
        {.run = store_seek, .done = finish_storing},
        seeks,
        request,
        .row = {++seeks->last_id, client->user->account, play->target, stored_seek_expiry_s(),
                play->asked},
    };
    add(&job->row, client->user->name, play->target_name, seeks);
    seeks->oldest_first->prev->address = address_record_hold(client->address);
    allowance_charge_storage(client->user->users, client->address, CHARGED_BYTES);
    request->stored_seek = job->row.id;
    store_write(seeks->tables->store, &job->job);
    return true;
}

/* Each seek keeps a place for its game, so whoever takes one never finds its maker full. */
static int64_t places_used(const struct stored_seeks *seeks, const struct slow_play *play)
{
    const struct user *user = play->player->client.user;
    int64_t count = play->game_count;
    for (const struct stored_seek *seek = seeks->oldest_first; seek; seek = seek->next)
        count += seek->row.account == user->account && !seek->is_going;
    for (const struct table_seat *seat = user->seats; seat; seat = seat->next)
        count += seat->table->state == TABLE_STARTING && table_is_slow(seat->table);
    return count;
}

static bool has_challenged(const struct stored_seeks *seeks, const struct slow_play *play)
{
    const struct stored_seek *seek = seeks->oldest_first;
    while (seek && (seek->row.account != play->player->client.user->account ||
                    seek->row.target != play->target || seek->is_going))
        seek = seek->next;
    return seek != NULL;
}

bool stored_seeks_play(struct stored_seeks *seeks, const struct slow_play *play,
                       struct request *request, struct refusal *refusal)
{
    if (places_used(seeks, play) >= SLOW_GAMES_MAX)
        return refuse(refusal, ERROR_BUSY,
                      "You have %d slow games and offers; finish one, or cancel days.",
                      SLOW_GAMES_MAX);
    const struct stored_seek *seek = stored_seeks_match(seeks, play);
    const struct applicant applicant = {play->player, play->asked.rated,
                                        .takes_stored_seek = seek != NULL};
    if (!start_admit(seeks->tables, &applicant, refusal))
        return false;
    if (!seek && play->is_rematch && has_challenged(seeks, play))
        return refuse(refusal, ERROR_BUSY, "You have challenged %s already; seeks lists that.",
                      play->target_name);
    return seek ? take(seeks, find(seeks, seek->row.id), play, request, refusal)
                : store(seeks, play, request, refusal);
}

struct stored_seeks *stored_seeks_new(struct tables *tables, struct db *db)
{
    struct stored_seeks *seeks = xcalloc(1, sizeof *seeks);
    *seeks = (struct stored_seeks){.tables = tables, .timer.fire = let_old_ones_lapse};
    seeks->last_id = offers_load(db, add, seeks);
    return seeks;
}

void stored_seeks_stop(struct stored_seeks *seeks)
{
    seeks->stopped = true;
    timer_stop(&seeks->timer);
}

void stored_seeks_free(struct stored_seeks *seeks)
{
    stored_seeks_stop(seeks);
    while (seeks->oldest_first)
        remove_seek(seeks, seeks->oldest_first);
    free(seeks);
}
