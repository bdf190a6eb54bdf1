/* tournament, join, withdraw, begin, award, remove, abandon: the commands that change one. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/keyword.h"
#include "common/base/number.h"
#include "common/base/utc.h"
#include "common/tournament/swiss.h"
#include "common/wire/name.h"
#include "common/wire/terms_text.h"
#include "common/wire/unicode.h"
#include "server/commands/checks.h"
#include "server/commands/handlers.h"
#include "server/commands/tournament_lookup.h"
#include "server/users/allowance.h"
#include "server/users/token.h"

enum {
    TITLE_MAX_BYTES = 64,
    DEFAULT_PAUSE_MS = 10 * 1000,
    DEFAULT_NOSHOW_MS = 60 * 1000,
    DAY_S = 24 * 60 * 60,
    STARTS_WITHIN_DAYS = 90,
};

/* What an address is charged for storing a tournament, or a place in one with its pairings. */
enum { STORED_BYTES = 2000 };

/* A request, while its tournament has it. */
struct pending {
    struct tournament_request request;
    struct session *session;
    struct token token; /* of join */
};

static void reply(struct session *session, const struct pending *pending)
{
    const struct client *client = &session->player.client;
    const struct tournament *tournament = pending->request.tournament;
    const struct tournament_info *info = &tournament->rows.info;
    enum tournament_action action = pending->request.action;
    if (action == TOURNAMENT_CREATE || action == TOURNAMENT_JOIN)
        allowance_charge_storage(&session->server->users, client->address, STORED_BYTES);

    if (action == TOURNAMENT_CREATE) {
        client_hint(client, "Players enter with join %" PRId64 "%s%s; begin %" PRId64 " starts it.",
                    info->id, info->room[0] ? " room=" : "", info->room, info->id);
        reply_ok_with(session, " tournament=%" PRId64, info->id);
    } else if (action == TOURNAMENT_JOIN) {
        client_hint(client, "You are in %s. Stay connected, and each game will start by itself.",
                    info->title);
        reply_ok_with(session, " token=%s", pending->token.text);
    } else if (action == TOURNAMENT_BEGIN) {
        reply_ok_with(session, " rounds=%d%s", info->rounds,
                      tournament_has_too_many_rounds(tournament) ? " warning=rounds" : "");
    } else {
        reply_ok(session);
    }
}

static void finish(struct tournament_request *request, const struct refusal *refusal)
{
    struct pending *pending = CONTAINER_OF(request, struct pending, request);
    bool is_there = session_release(pending->session);
    if (is_there && refusal)
        reply_error(pending->session, refusal);
    else if (is_there)
        reply(pending->session, pending);
    user_release(&request->user);
    free(pending);
}

static struct pending *pending_new(struct session *session,
                                   const struct tournament_request *request)
{
    struct pending *pending = xcalloc(1, sizeof *pending);
    *pending = (struct pending){.request = *request, .session = session};
    pending->request.user = user_hold(session_user(session));
    pending->request.done = finish;
    session_hold(session);
    return pending;
}

static bool submit(struct session *session, struct tournament *tournament,
                   struct tournament_query *query, struct refusal *refusal)
{
    bool joins = query->request.action == TOURNAMENT_JOIN;
    if (joins && !allowance_check_storage(&session->player.client, refusal))
        return false;
    struct pending *pending = pending_new(session, &query->request);
    if (joins) {
        session->player.client.features |= features_of_terms(&tournament->rows.info.terms);
        pending->token = token_for_entry(tournament->rows.info.id);
        pending->request.token = token_hash(pending->token.text);
    }
    tournament_submit(tournament, &pending->request);
    return true;
}

static bool ask(struct session *session, const struct line *line, struct tournament_request request,
                struct refusal *refusal)
{
    return tournament_look_up(
        session, line, &(struct tournament_query){.use = submit, .request = request}, refusal);
}

bool command_tournament_act(struct session *session, const struct line *line,
                            struct refusal *refusal)
{
    static const char *const verbs[] = {
        [TOURNAMENT_JOIN] = "join",       [TOURNAMENT_WITHDRAW] = "withdraw",
        [TOURNAMENT_BEGIN] = "begin",     [TOURNAMENT_REMOVE] = "remove",
        [TOURNAMENT_ABANDON] = "abandon",
    };
    struct tournament_request request = {
        .action = (enum tournament_action)keyword_find(line->verb, verbs, COUNT_OF(verbs))};
    return (request.action != TOURNAMENT_REMOVE ||
            name_parse(line->words[1], request.name, refusal)) &&
           ask(session, line, request, refusal);
}

bool command_award(struct session *session, const struct line *line, struct refusal *refusal)
{
    static const char *const words[] = {[OUTCOME_WIN] = "win",
                                        [OUTCOME_DRAW] = "draw",
                                        [OUTCOME_LOSS] = "loss",
                                        [OUTCOME_VOID] = "void"};
    int64_t round;
    int outcome = keyword_find(line->words[3], words, COUNT_OF(words));
    if (!number_parse(line->words[1], 1, INT32_MAX, &round))
        return refuse_usage(session, refusal, "A round is named by its number, from 1.");
    if (outcome < 0)
        return refuse_usage(session, refusal, "There is no such result.");
    struct tournament_request request = {
        .action = TOURNAMENT_AWARD, .round = (int)round, .outcome = (enum outcome)outcome};
    return name_parse(line->words[2], request.name, refusal) &&
           ask(session, line, request, refusal);
}

/* tournament TITLE system=... */

static bool read_count(const struct field *field, int max, int32_t *count, struct refusal *refusal)
{
    int64_t value;
    if (!number_parse(field->value, 1, max, &value))
        return refuse(refusal, ERROR_TERMS, "%s= takes a number from 1 to %d.", field->key, max);
    *count = (int32_t)value;
    return true;
}

static bool read_seconds(const struct field *field, bool may_be_zero, int32_t *duration_ms,
                         struct refusal *refusal)
{
    int64_t value;
    if (!decimal_parse(field->value, 1000, DAY_S * INT64_C(1000), &value) ||
        (!value && !may_be_zero))
        return refuse(refusal, ERROR_TERMS, "%s= takes seconds%s, up to a day's worth.", field->key,
                      may_be_zero ? "" : ", more than 0");
    *duration_ms = (int32_t)value;
    return true;
}

static bool read_start(const char *value, int64_t *starts_s, struct refusal *refusal)
{
    int64_t now_s = wall_seconds();
    if (!utc_parse(value, starts_s))
        return refuse(refusal, ERROR_TERMS, "starts= takes a time in UTC, as in starts=%s.",
                      utc_text(now_s + DAY_S).text);
    /* A time that has only just passed means now; an older one is likely in the wrong zone. */
    if (*starts_s < now_s - 60 || *starts_s > now_s + (int64_t)STARTS_WITHIN_DAYS * DAY_S)
        return refuse(refusal, ERROR_TERMS,
                      "starts= must be within the next %d days. It is now %s.", STARTS_WITHIN_DAYS,
                      utc_text(now_s).text);
    return true;
}

static bool read_field(const struct field *field, struct tournament_info *info,
                       struct asked_terms *asked, struct refusal *refusal)
{
    bool is_swiss = info->system == SYSTEM_SWISS;
    if (keyword_is(field->key, "system"))
        return true;
    if (keyword_is(field->key, is_swiss ? "cycles" : "rounds"))
        return refuse(refusal, ERROR_TERMS, "A Swiss takes rounds=, and a round robin cycles=.");
    if (keyword_is(field->key, "rounds"))
        return read_count(field, SWISS_MAX_ROUNDS, &info->rounds, refusal);
    if (keyword_is(field->key, "cycles"))
        return read_count(field, TOURNAMENT_MAX_ROUNDS, &info->cycles, refusal);
    if (keyword_is(field->key, "pause"))
        return read_seconds(field, true, &info->pause_ms, refusal);
    if (keyword_is(field->key, "noshow"))
        return read_seconds(field, false, &info->noshow_ms, refusal);
    if (keyword_is(field->key, "starts"))
        return read_start(field->value, &info->starts_s, refusal);
    if (keyword_is(field->key, "side") || keyword_is(field->key, "vs") ||
        keyword_is(field->key, "bot"))
        return refuse(refusal, ERROR_TERMS, "A tournament picks opponents and sides itself.");
    return asked_terms_read(asked, field->key, field->value, refusal);
}

static bool read_info(const struct session *session, const struct line *line,
                      struct tournament_info *info, struct refusal *refusal)
{
    const char *system = line_field(line, "system");
    struct asked_terms asked = {0};
    if (!system || !pairing_system_parse(system, &info->system))
        return refuse_usage(session, refusal, "Name the system.");
    if (strlen(line->words[0]) > TITLE_MAX_BYTES)
        return refuse(refusal, ERROR_TOO_LONG, "A title holds at most %d bytes.", TITLE_MAX_BYTES);
    for (int i = 1; i < line->word_count; i++)
        if (!asked_terms_read(&asked, NULL, line->words[i], refusal))
            return refuse(refusal, refusal->code, "A title is one word. %s", refusal->why.text);
    for (const struct field *field = line->fields; field < line->fields + line->field_count;
         field++) {
        if (line_field(line, field->key) != field->value)
            return refuse(refusal, ERROR_USAGE, "The key \"%s\" is given twice.",
                          excerpt(field->key).text);
        if (!read_field(field, info, &asked, refusal))
            return false;
    }
    if (!terms_settle(&asked, &info->terms, refusal))
        return false;
    if (!time_is_limited(info->terms.time))
        return refuse(refusal, ERROR_TERMS,
                      "A tournament needs a clock, such as clock=5+3 or permove=30.");
    copy_safely(info->title, sizeof info->title, line->words[0]);
    memcpy(info->room, asked.room, ROOM_SIZE);
    return true;
}

bool command_tournament(struct session *session, const struct line *line, struct refusal *refusal)
{
    const struct user *user = session_user(session);
    struct tournament_info info = {.organiser = user->account,
                                   .cycles = 1,
                                   .pause_ms = DEFAULT_PAUSE_MS,
                                   .noshow_ms = DEFAULT_NOSHOW_MS};
    snprintf(info.organiser_name, NAME_SIZE, "%s", user->name);
    if (!user->account)
        return refuse(refusal, ERROR_DENIED, "An organiser needs an account; see help register.");
    if (!read_info(session, line, &info, refusal) ||
        !allowance_check_storage(&session->player.client, refusal))
        return false;
    struct pending *pending =
        pending_new(session, &(struct tournament_request){.action = TOURNAMENT_CREATE});
    if (!tournament_create(session->server->tournaments, &info, &pending->request, refusal))
        finish(&pending->request, refusal);
    return true;
}
