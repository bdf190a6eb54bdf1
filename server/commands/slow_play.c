#include "server/commands/slow_play.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/base/number.h"
#include "common/base/utc.h"
#include "server/commands/checks.h"
#include "server/commands/stages.h"
#include "server/store/slow_games.h"

struct play_query {
    struct slow_play play;
    int64_t account;
    char opponent[NAME_SIZE]; /* or empty */
    struct account target;
};

static void look_up(struct db *db, void *data)
{
    struct play_query *query = data;
    query->play.game_count = slow_games_count(db, query->account);
    if (query->opponent[0])
        account_find(db, query->opponent, &query->target);
}

static void finish_play(struct request *request, const struct refusal *refusal)
{
    struct session *session = request_session(request);
    if (session && refusal) {
        reply_error(session, refusal);
    } else if (session && request->slow_game) {
        reply_ok_with(session, " game=%" PRId64, request->slow_game);
    } else if (session) {
        client_hint(
            &session->player.client,
            "Your offer is stored, so you may leave. Once it is taken, mine lists the game.");
        reply_ok_with(session, " id=%" PRId64 " expires=%s", request->stored_seek,
                      utc_text(stored_seek_expiry_s()).text);
    }
}

static bool take_or_store(struct session *session, void *data, struct refusal *refusal)
{
    struct play_query *query = data;
    if (query->opponent[0] &&
        (!query->target.id || (query->play.target && query->play.target != query->target.id)))
        return refuse(refusal, ERROR_NOT_FOUND, "%s has no account, which a slow game needs.",
                      query->opponent);
    if (query->target.id == query->account)
        return refuse(refusal, ERROR_TERMS, "You can't play yourself.");
    query->play.target = query->target.id;
    query->play.target_name = query->target.id ? query->target.name : NULL;
    struct request *request = session_request(session, finish_play);
    if (stored_seeks_play(session->server->stored_seeks, &query->play, request, refusal))
        return true;
    request_session(request);
    return false;
}

/* For a rematch, `target` is the account that the opponent must be. Otherwise it is 0. */
static bool ask(struct session *session, const struct asked_terms *asked, const char *opponent,
                int64_t target, struct refusal *refusal)
{
    static const struct stage stages[] = {{.read = look_up}, {.loop = take_or_store}, {0}};
    struct play_query query = {
        .play = {&session->player, *asked, .target = target, .is_rematch = target != 0},
        .account = session_user(session)->account};
    if (!query.account)
        return refuse(refusal, ERROR_DENIED, "Slow games need an account; see help register.");
    if (asked->bot_level)
        return refuse(refusal, ERROR_TERMS, "The computer plays no slow games; leave out days=.");
    snprintf(query.opponent, NAME_SIZE, "%s", opponent ? opponent : "");
    session->player.client.features |= FEATURE_DAYS | features_of_asked(asked);
    return stages_run(session, stages, &query, sizeof query, NULL);
}

bool slow_play(struct session *session, const struct asked_terms *asked, const char *opponent,
               struct refusal *refusal)
{
    return ask(session, asked, opponent, 0, refusal);
}

bool slow_rematch(struct session *session, const struct table_seat *seat, struct refusal *refusal)
{
    const struct table *table = seat->table;
    enum seat other = seat_other(seat->index);
    struct asked_terms asked = terms_as_asked(&table->match.terms);
    asked.wants_side = !asked.rated;
    asked.side = other == SEAT_FIRST ? SIDE_O : SIDE_X;
    snprintf(asked.room, sizeof asked.room, "%s", table->info.room);
    return ask(session, &asked, table->match.names[other], table_seat_account(&table->seats[other]),
               refusal);
}

bool slow_cancel(struct session *session, const char *id, struct refusal *refusal)
{
    int64_t number = 0;
    if (id && !number_parse(id, 1, INT64_MAX, &number))
        return refuse_usage(session, refusal, "days= takes an offer's id, which seeks shows.");
    struct request *request = session_request(session, request_reply);
    if (stored_seeks_cancel(session->server->stored_seeks, session_user(session), number, request,
                            refusal))
        return true;
    request_session(request);
    return false;
}

bool slow_decline(struct session *session, const char *name)
{
    struct request *request = session_request(session, request_reply);
    if (stored_seeks_decline(session->server->stored_seeks, session_user(session), name, request))
        return true;
    request_session(request);
    return false;
}
