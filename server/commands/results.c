/* history, archive, score, top: lists from the database. The store's thread writes the page. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/utc.h"
#include "common/wire/name.h"
#include "common/wire/terms_text.h"
#include "common/wire/words.h"
#include "server/commands/checks.h"
#include "server/commands/handlers.h"
#include "server/commands/page.h"
#include "server/commands/stages.h"
#include "server/store/archive.h"
#include "server/store/games.h"
#include "server/store/history.h"
#include "server/store/standings.h"

struct list_query {
    struct page page;
    char *asker;          /* a player key */
    char name[NAME_SIZE]; /* whom it is about; empty for the asker */
    char room[ROOM_SIZE];
    const struct rule *rule; /* NULL for all */
    bool picks_rule;         /* `top` was given none */
    struct standing total;   /* of `score` */
    int64_t since_s;         /* of `archive` */
};

static void clean_up(void *data)
{
    struct list_query *query = data;
    free(query->asker);
    text_free(&query->page.items);
}

/* `name` and `rule` are empty if they weren't given. */
static bool run_query(struct session *session, const struct line *line, const char *name,
                      const char *rule, const struct stage *stages, struct refusal *refusal)
{
    struct list_query query = {.rule = rule[0] ? rule_read(rule, refusal) : NULL};
    if ((rule[0] && !query.rule) || (name[0] && !name_parse(name, query.name, refusal)) ||
        !page_open(&query.page, session, line, refusal))
        return false;
    const char *since = line_field(line, "since");
    if (since && !utc_parse(since, &query.since_s))
        return refuse_usage(session, refusal,
                            "since= takes a date or a time in UTC, as in 2026-03-06T19:30Z.");
    query.asker = user_player_key(session_user(session));
    snprintf(query.room, sizeof query.room, "%s", room_named(line));
    return stages_run(session, stages, &query, sizeof query, clean_up);
}

static bool reply_with_page(struct session *session, void *data, struct refusal *refusal)
{
    (void)refusal;
    return page_reply(&((struct list_query *)data)->page, session);
}

static void add_finished_game(struct db *db, int64_t id, void *page)
{
    struct game_summary game;
    struct text *item = game_load_summary(db, id, &game) ? page_add_game(page, id) : NULL;
    if (!item)
        return;
    terms_write(item, &game.terms);
    text_addf(item, " o=%s x=%s moves=%d result=%s reason=%s date=%s", game.names[SIDE_O],
              game.names[SIDE_X], game.move_count, result_name(game.result),
              reason_name(game.reason), utc_text(game.ended_s).text);
}

static void list_history(struct db *db, void *data)
{
    struct list_query *query = data;
    char *named = query->name[0] ? player_key_find(db, query->name) : NULL;
    const struct history_query history = {
        .player = named            ? named
                  : query->room[0] ? NULL
                                   : query->asker,
        .room = query->room,
        .with_all_rooms = !query->room[0] && (!named || strcmp(named, query->asker) == 0),
        .before = query->page.after ? query->page.after : INT64_MAX,
        .limit = (int)query->page.limit + 1,
    };
    history_list(db, &history, add_finished_game, &query->page);
    free(named);
}

bool command_history(struct session *session, const struct line *line, struct refusal *refusal)
{
    static const struct stage stages[] = {{.read = list_history}, {.loop = reply_with_page}, {0}};
    return run_query(session, line, line_word(line, 0), "", stages, refusal);
}

static void list_archive(struct db *db, void *data)
{
    struct list_query *query = data;
    const struct archive_query archive = {query->room, query->since_s, query->page.after,
                                          (int)query->page.limit + 1};
    archive_list(db, &archive, add_finished_game, &query->page);
}

bool command_archive(struct session *session, const struct line *line, struct refusal *refusal)
{
    static const struct stage stages[] = {{.read = list_archive}, {.loop = reply_with_page}, {0}};
    return run_query(session, line, "", "", stages, refusal);
}

#define SCORE_FORMAT " score=%" PRId64 "-%" PRId64 "-%" PRId64

static void list_scores(struct db *db, void *data)
{
    struct list_query *query = data;
    char *named = player_key_find(db, query->name);
    for (const struct rule *rule = RULES; rule < RULES + RULE_COUNT; rule++) {
        struct standing score = {0};
        if (!query->rule || query->rule == rule)
            score_read(db, (const char *const[]){query->asker, named}, rule, &score);
        if (score.wins[0] + score.wins[1] + score.draws == 0)
            continue;
        text_addf(page_add(&query->page, "score", 0), " rule=%s" SCORE_FORMAT, rule->name,
                  score.wins[0], score.wins[1], score.draws);
        query->total.wins[0] += score.wins[0];
        query->total.wins[1] += score.wins[1];
        query->total.draws += score.draws;
    }
    free(named);
}

static bool reply_with_total(struct session *session, void *data, struct refusal *refusal)
{
    (void)refusal;
    struct list_query *query = data;
    const struct standing *total = &query->total;
    page_send_items(&query->page, session);
    reply_ok_with(session, SCORE_FORMAT, total->wins[0], total->wins[1], total->draws);
    return true;
}

bool command_score(struct session *session, const struct line *line, struct refusal *refusal)
{
    static const struct stage stages[] = {{.read = list_scores}, {.loop = reply_with_total}, {0}};
    return run_query(session, line, line_word(line, 0), line_word(line, 1), stages, refusal);
}

static void add_ranked(const struct ranked *ranked, void *context)
{
    struct list_query *query = context;
    int64_t rank = query->page.after + query->page.count + 1;
    struct text *item = page_add(&query->page, "rating", rank);
    if (item)
        text_addf(item,
                  " rank=%" PRId64 " name=%s rule=%s rating=%ld deviation=%ld games=%" PRId64 "%s",
                  rank, ranked->name, query->rule->name, lround(ranked->rating.value),
                  lround(ranked->rating.deviation), ranked->games,
                  rating_is_provisional(ranked->rating) ? " provisional=yes" : "");
}

static void list_ratings(struct db *db, void *data)
{
    struct list_query *query = data;
    query->picks_rule = !query->rule;
    if (query->picks_rule)
        query->rule = ratings_default_rule(db);
    ratings_list(db, query->rule, query->page.after, (int)query->page.limit + 1, add_ranked, query);
}

static bool reply_with_rule(struct session *session, void *data, struct refusal *refusal)
{
    struct list_query *query = data;
    if (!query->picks_rule)
        return reply_with_page(session, data, refusal);
    client_hint(&session->player.client, "Ratings at %s; top RULE lists another rule's.",
                query->rule->name);
    page_send_items(&query->page, session);
    if (query->page.has_more)
        reply_ok_with(session, " more=%" PRId64 " rule=%s", query->page.last, query->rule->name);
    else
        reply_ok_with(session, " rule=%s", query->rule->name);
    return true;
}

bool command_top(struct session *session, const struct line *line, struct refusal *refusal)
{
    static const struct stage stages[] = {{.read = list_ratings}, {.loop = reply_with_rule}, {0}};
    return run_query(session, line, "", line_word(line, 0), stages, refusal);
}
