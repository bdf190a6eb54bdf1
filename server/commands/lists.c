/* who, seeks, games, history, score, top */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/base/number.h"
#include "common/wire/message.h"
#include "common/wire/name.h"
#include "common/wire/terms_text.h"
#include "common/wire/words.h"
#include "server/commands/command.h"
#include "server/commands/errand.h"
#include "server/play/lobby.h"
#include "server/store/standings.h"

enum { PAGE_DEFAULT = 50, PAGE_MAX = 100 };

/* A page of long names is cut short, to stay well within what a client may leave unread. */
enum { PAGE_MAX_BYTES = 32 * 1024 };

struct page {
    int64_t after; /* the cursor that was given, or 0 */
    int64_t limit;
    int64_t count;
    int64_t last; /* the cursor of the latest item */
    bool has_more;
    struct text items;
};

static bool page_open(struct page *page, const struct session *session, const struct line *line,
                      struct refusal *refusal)
{
    *page = (struct page){.limit = PAGE_DEFAULT};
    const char *after = line_field(line, "after");
    const char *limit = line_field(line, "limit");
    if (after && !number_parse(after, 1, INT64_MAX / 2, &page->after))
        return refuse_usage(session, refusal, "after= takes what the last page gave as more=.");
    if (limit && !number_parse(limit, 1, PAGE_MAX, &page->limit))
        return refuse_usage(session, refusal, "limit= takes a number from 1 to 100.");
    return true;
}

/* Starts an item's line, or returns NULL if the page is full. */
static struct text *page_add(struct page *page, const char *kind, int64_t cursor)
{
    page->has_more = page->count == page->limit || page->items.length > PAGE_MAX_BYTES;
    if (page->has_more)
        return NULL;
    text_addf(&page->items, "%sitem %s", page->count++ ? "\n" : "", kind);
    page->last = cursor;
    return &page->items;
}

static void page_send_items(struct page *page, const struct session *session)
{
    if (page->count > 0)
        text_add_char(&page->items, '\n');
    player_send(&session->player, &page->items);
    text_free(&page->items);
}

static bool page_reply(struct page *page, struct session *session)
{
    page_send_items(page, session);
    if (page->has_more)
        reply_ok_with(session, " more=%" PRId64, page->last);
    else
        reply_ok(session);
    return true;
}

static void write_player(struct text *item, const struct player *player, const char *room)
{
    bool playing = player_is_playing(player);
    text_addf(item, " name=%s status=%s", player->identity->name,
              playing                     ? "playing"
              : player_is_waiting(player) ? "waiting"
                                          : "idle");
    const struct table *table = player->table;
    if (playing && (!table->booking.room[0] || strcmp(table->booking.room, room) == 0))
        text_addf(item, " game=%" PRId64, table->match.id);
    if (player->identity->account)
        text_add(item, " account=yes");
}

bool command_who(struct session *session, const struct line *line, struct refusal *refusal)
{
    struct page page;
    if (!page_open(&page, session, line, refusal))
        return false;
    for (const struct player *player = session->player.hall->players; player && !page.has_more;
         player = player->next) {
        struct text *item =
            player->number > page.after ? page_add(&page, "player", player->number) : NULL;
        if (item)
            write_player(item, player, room_named(line));
    }
    return page_reply(&page, session);
}

bool command_seeks(struct session *session, const struct line *line, struct refusal *refusal)
{
    struct page page;
    if (!page_open(&page, session, line, refusal))
        return false;
    const char *room = room_named(line);
    for (const struct seek *seek = session->player.hall->seeks; seek && !page.has_more;
         seek = seek->next) {
        bool listed =
            seek->target ? seek->target == &session->player : strcmp(seek->asked.room, room) == 0;
        struct text *item =
            listed && seek->number > page.after ? page_add(&page, "seek", seek->number) : NULL;
        if (item) {
            text_addf(item, " name=%s", seek->player->identity->name);
            seek_write_terms(item, seek);
            text_add(item, seek->target ? " challenge=yes" : "");
        }
    }
    return page_reply(&page, session);
}

static struct text *page_add_game(struct page *page, int64_t id)
{
    struct text *item = page_add(page, "game", id);
    if (item)
        text_addf(item, " game=%" PRId64, id);
    return item;
}

bool command_games(struct session *session, const struct line *line, struct refusal *refusal)
{
    struct page page;
    if (!page_open(&page, session, line, refusal))
        return false;
    const char *room = room_named(line);
    for (const struct table *table = session->player.hall->tables; table && !page.has_more;
         table = table->hh.next) {
        bool listed = table->match.id > page.after && strcmp(table->booking.room, room) == 0;
        struct text *item = listed ? page_add_game(&page, table->match.id) : NULL;
        if (item) {
            message_write_pairing(item, &table->match);
            text_addf(item, " moves=%d watchers=%d%s", table->match.game.move_count,
                      table->watcher_count, table->match.adjourned ? " adjourned=yes" : "");
        }
    }
    return page_reply(&page, session);
}

/* A list that the store's thread writes. */
struct inquiry {
    struct errand errand;
    struct page page;
    char *asker;          /* a player key */
    char name[NAME_SIZE]; /* whom it is about; empty for the asker */
    char room[ROOM_SIZE];
    const struct rule *rule; /* NULL for all */
    struct standing total;
};

static void free_inquiry(struct errand *errand)
{
    struct inquiry *inquiry = (struct inquiry *)errand;
    free(inquiry->asker);
    text_free(&inquiry->page.items);
}

static bool reply_with_page(struct errand *errand, struct refusal *refusal)
{
    (void)refusal;
    return page_reply(&((struct inquiry *)errand)->page, errand->session);
}

/* `name_word` and `rule_word` may be NULL. */
static bool inquire(struct session *session, const struct line *line, const char *name_word,
                    const char *rule_word, errand_work *work, errand_sequel *sequel,
                    struct refusal *refusal)
{
    struct inquiry asked = {.rule = rule_word ? rule_read(rule_word, refusal) : NULL};
    if ((rule_word && !asked.rule) || (name_word && !name_parse(name_word, asked.name, refusal)) ||
        !page_open(&asked.page, session, line, refusal))
        return false;
    const struct identity *identity = session->player.identity;
    asked.asker = player_key_new(identity->account, identity->name);
    snprintf(asked.room, sizeof asked.room, "%s", room_named(line));

    struct inquiry *inquiry = errand_new(session, sizeof *inquiry);
    asked.errand = inquiry->errand;
    asked.errand.clean_up = free_inquiry;
    *inquiry = asked;
    errand_read(&inquiry->errand, work, sequel);
    return true;
}

static const char *word_at(const struct line *line, int index)
{
    return index < line->word_count ? line->words[index] : NULL;
}

static void add_finished_game(const struct past_game *game, void *page)
{
    struct text *item = page_add_game(page, game->id);
    if (!item)
        return;
    char date[32] = "";
    struct tm utc;
    if (gmtime_r(&(time_t){game->ended_s}, &utc))
        strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", &utc);
    terms_write(item, &game->terms);
    text_addf(item, " o=%s x=%s moves=%d result=%s reason=%s date=%s", game->names[SIDE_O],
              game->names[SIDE_X], game->move_count, result_name(game->result),
              reason_name(game->reason), date);
}

static void list_history(struct errand *errand, struct db *db)
{
    struct inquiry *inquiry = (struct inquiry *)errand;
    char *named = inquiry->name[0] ? player_key_find(db, inquiry->name) : NULL;
    const struct history_query query = {
        .player = named ? named : inquiry->asker,
        .room = inquiry->room,
        .with_all_rooms = !inquiry->room[0] && (!named || strcmp(named, inquiry->asker) == 0),
        .before = inquiry->page.after ? inquiry->page.after : INT64_MAX,
        .limit = (int)inquiry->page.limit + 1,
    };
    history_list(db, &query, add_finished_game, &inquiry->page);
    free(named);
}

bool command_history(struct session *session, const struct line *line, struct refusal *refusal)
{
    return inquire(session, line, word_at(line, 0), NULL, list_history, reply_with_page, refusal);
}

#define SCORE_FORMAT " score=%" PRId64 "-%" PRId64 "-%" PRId64

static void list_scores(struct errand *errand, struct db *db)
{
    struct inquiry *inquiry = (struct inquiry *)errand;
    char *named = player_key_find(db, inquiry->name);
    for (const struct rule *rule = RULES; rule < RULES + RULE_COUNT; rule++) {
        struct standing score = {0};
        if (!inquiry->rule || inquiry->rule == rule)
            score_read(db, (const char *const[]){inquiry->asker, named}, rule, &score);
        if (score.wins[0] + score.wins[1] + score.draws == 0)
            continue;
        text_addf(page_add(&inquiry->page, "score", 0), " rule=%s" SCORE_FORMAT, rule->name,
                  score.wins[0], score.wins[1], score.draws);
        inquiry->total.wins[0] += score.wins[0];
        inquiry->total.wins[1] += score.wins[1];
        inquiry->total.draws += score.draws;
    }
    free(named);
}

static bool reply_with_total(struct errand *errand, struct refusal *refusal)
{
    (void)refusal;
    struct inquiry *inquiry = (struct inquiry *)errand;
    const struct standing *total = &inquiry->total;
    page_send_items(&inquiry->page, errand->session);
    reply_ok_with(errand->session, SCORE_FORMAT, total->wins[0], total->wins[1], total->draws);
    return true;
}

bool command_score(struct session *session, const struct line *line, struct refusal *refusal)
{
    return inquire(session, line, word_at(line, 0), word_at(line, 1), list_scores, reply_with_total,
                   refusal);
}

static void add_ranked(const struct ranked *ranked, void *context)
{
    struct inquiry *inquiry = context;
    int64_t rank = inquiry->page.after + inquiry->page.count + 1;
    struct text *item = page_add(&inquiry->page, "rating", rank);
    if (item)
        text_addf(item,
                  " rank=%" PRId64 " name=%s rule=%s rating=%ld deviation=%ld games=%" PRId64 "%s",
                  rank, ranked->name, inquiry->rule->name, lround(ranked->rating.value),
                  lround(ranked->rating.deviation), ranked->games,
                  rating_is_provisional(ranked->rating) ? " provisional=yes" : "");
}

static void list_ratings(struct errand *errand, struct db *db)
{
    struct inquiry *inquiry = (struct inquiry *)errand;
    ratings_list(db, inquiry->rule, inquiry->page.after, (int)inquiry->page.limit + 1, add_ranked,
                 inquiry);
}

bool command_top(struct session *session, const struct line *line, struct refusal *refusal)
{
    const char *rule = line->word_count ? line->words[0] : RULES[0].name;
    if (line->word_count == 0)
        player_hint(&session->player, "Ratings at %s; for another rule, try top gomoku.", rule);
    return inquire(session, line, NULL, rule, list_ratings, reply_with_page, refusal);
}
