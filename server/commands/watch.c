/* board, watch, unwatch, record: looking at a game, running or finished. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "common/base/number.h"
#include "common/record/from_match.h"
#include "common/wire/name.h"
#include "server/commands/checks.h"
#include "server/commands/handlers.h"
#include "server/commands/stages.h"
#include "server/games/audience.h"
#include "server/games/lifecycle.h"
#include "server/games/listeners.h"
#include "server/games/watch.h"
#include "server/store/games.h"
#include "server/users/allowance.h"

struct found_game {
    const struct match *match;
    const struct game_info *info;
    struct table *table; /* NULL for a finished game from the database */
};

/* Which game to find, and what to do with it. */
struct game_query {
    int64_t id;
    char room[ROOM_SIZE];
    enum record_format format;
    bool (*show)(struct session *session, const struct game_query *query, struct found_game game,
                 struct refusal *refusal);
};

/* For a game that isn't in memory. */
struct disk_query {
    struct game_query query;
    bool found;
    struct stored_game game;
};

/* A game in someone else's room gets the same words as one that never was. */
static bool refuse_unknown(int64_t id, struct refusal *refusal)
{
    return refuse(refusal, ERROR_NOT_FOUND,
                  "There is no game %" PRId64 "; for one in a room, add room=WORD.", id);
}

static enum seat seat_in(const struct player *player, struct found_game game)
{
    return game.table && game.table == player->table ? player->seat : SEAT_NONE;
}

static bool is_visible(const struct session *session, const char *room, struct found_game game)
{
    const struct game_info *info = game.info;
    if (!info->room[0] || strcmp(info->room, room) == 0 ||
        seat_in(&session->player, game) != SEAT_NONE)
        return true;
    /* Anyone can take a guest's name once it is free, so that opens only games that are over. */
    if (!session_user(session)->account && !match_is_over(game.match))
        return false;
    char *key = user_player_key(session_user(session));
    bool is_theirs = strcmp(key, info->player_keys[SEAT_FIRST]) == 0 ||
                     strcmp(key, info->player_keys[SEAT_SECOND]) == 0;
    free(key);
    return is_theirs;
}

static bool show_if_visible(struct session *session, const struct game_query *query,
                            struct found_game game, struct refusal *refusal)
{
    if (!is_visible(session, query->room, game))
        return refuse_unknown(query->id, refusal);
    bool may_be_slow = rule_has_fouls(game.match->terms.variant.rule) &&
                       !match_is_over(game.match) && seat_in(&session->player, game) == SEAT_NONE;
    return (!may_be_slow || allowance_check_address_work(&session->player.client, refusal)) &&
           query->show(session, query, game, refusal);
}

static struct found_game game_at(struct table *table)
{
    return (struct found_game){&table->match, &table->info, table};
}

static void load(struct db *db, void *data)
{
    struct disk_query *disk = data;
    disk->found = game_load(db, disk->query.id, &disk->game);
}

/* The game may have started, or come back from the disk, while it was being looked for. */
static bool show_loaded(struct session *session, void *data, struct refusal *refusal)
{
    struct disk_query *disk = data;
    struct tables *tables = &session->server->tables;
    struct table *table = disk->found && !match_is_over(&disk->game.match)
                              ? table_unpark(tables, &disk->game)
                              : table_by_number(tables, disk->query.id);
    if (!table && !disk->found)
        return refuse_unknown(disk->query.id, refusal);
    struct found_game finished = {&disk->game.match, &disk->game.info, NULL};
    return show_if_visible(session, &disk->query, table ? game_at(table) : finished, refusal);
}

static void free_loaded(void *data)
{
    game_info_free(&((struct disk_query *)data)->game.info);
}

static bool read_number(const struct session *session, const char *word, int64_t *id,
                        struct refusal *refusal)
{
    return number_parse(word, 0, INT64_MAX, id) ||
           refuse_usage(session, refusal, "A game is named by its number; games lists them.");
}

/* The game is the one that the line's first word names, or else the game in hand. */
static bool find_and_show(struct session *session, const struct line *line, struct game_query query,
                          struct refusal *refusal)
{
    static const struct stage stages[] = {{.read = load}, {.loop = show_loaded}, {0}};
    struct table *table = session->player.table;
    if (line->word_count == 0 && !table)
        return refuse(refusal, ERROR_NO_GAME,
                      "You have no game; type play, or name a game's number.");
    if (line->word_count > 0 && !read_number(session, line->words[0], &query.id, refusal))
        return false;
    if (line->word_count > 0 && (!table || table->match.id != query.id))
        table = table_by_number(&session->server->tables, query.id);
    snprintf(query.room, sizeof query.room, "%s", room_named(line));
    if (table)
        return show_if_visible(session, &query, game_at(table), refusal);
    struct disk_query disk = {.query = query};
    return stages_run(session, stages, &disk, sizeof disk, free_loaded);
}

static bool show_board(struct session *session, const struct game_query *query,
                       struct found_game game, struct refusal *refusal)
{
    (void)query, (void)refusal;
    audience_send_board(&session->player, game.match, seat_in(&session->player, game));
    reply_ok(session);
    return true;
}

bool command_board(struct session *session, const struct line *line, struct refusal *refusal)
{
    return find_and_show(session, line, (struct game_query){.show = show_board}, refusal);
}

static bool show_and_watch(struct session *session, const struct game_query *query,
                           struct found_game game, struct refusal *refusal)
{
    (void)query;
    struct player *player = &session->player;
    if (!match_is_over(game.match)) {
        if (seat_in(player, game) != SEAT_NONE || player_listens_at(player, game.table))
            return refuse(refusal, ERROR_BUSY, "You are playing that game; board shows it.");
        if (!watch_add(player, game.table))
            return refuse(refusal, ERROR_BUSY, "You can watch %d games at once; unwatch one first.",
                          WATCHES_MAX);
    } else {
        watch_note_result(player, game.match);
    }
    audience_send_state(player, game.match, SEAT_NONE);
    reply_ok(session);
    return true;
}

/* A name may be all digits too, but a number is always taken for a game's. */
static bool names_a_game(const struct line *line)
{
    const char *word = line_word(line, 0);
    return *word && !word[strspn(word, "0123456789")];
}

static bool subscribe(struct session *session, const struct line *line, struct refusal *refusal)
{
    char name[NAME_SIZE];
    if (line->word_count == 0 && !room_named(line)[0])
        return refuse_usage(session, refusal, "Something is missing.");
    if (line->word_count > 0 && !name_parse(line->words[0], name, refusal))
        return refuse_usage(session, refusal, "That is neither a game's number nor a name.");
    if (!subscription_add(&session->server->subscriptions, &session->player,
                          line->word_count > 0 ? name : NULL, room_named(line)))
        return refuse(refusal, ERROR_BUSY,
                      "You can watch %d rooms and players at once; unwatch one first.",
                      SUBSCRIPTIONS_MAX);
    client_hint(&session->player.client, "Each of %s's games will be shown as it starts.",
                line->word_count > 0 ? name : "that room");
    reply_ok(session);
    return true;
}

bool command_watch(struct session *session, const struct line *line, struct refusal *refusal)
{
    if (!names_a_game(line))
        return subscribe(session, line, refusal);
    return find_and_show(session, line, (struct game_query){.show = show_and_watch}, refusal);
}

bool command_unwatch(struct session *session, const struct line *line, struct refusal *refusal)
{
    struct subscriptions *subscriptions = &session->server->subscriptions;
    struct player *player = &session->player;
    int64_t id;
    char name[NAME_SIZE];
    if (names_a_game(line)) {
        if (!read_number(session, line->words[0], &id, refusal))
            return false;
        /* No error for a game that isn't watched: it may have ended a moment ago. */
        const struct table *table = table_by_number(&session->server->tables, id);
        if (table)
            watch_remove(player, table);
    } else if (line->word_count > 0) {
        if (!name_parse(line->words[0], name, refusal))
            return refuse_usage(session, refusal, "That is neither a game's number nor a name.");
        subscription_remove(subscriptions, player, name, room_named(line));
    } else if (!subscription_remove(subscriptions, player, NULL, room_named(line))) {
        subscriptions_remove_all(subscriptions, player);
        watch_remove(player, NULL);
    }
    reply_ok(session);
    return true;
}

static bool show_record(struct session *session, const struct game_query *query,
                        struct found_game game, struct refusal *refusal)
{
    struct record record;
    struct problem problem;
    record_from_match(&record, game.match, (time_t)game.info->started_s);
    if (!record_fits(&record, query->format, &problem))
        return refuse(refusal, ERROR_USAGE, "Ask for sgf: %s.", problem.text);
    struct text file = {0};
    record_write(&file, &record, query->format);
    for (const char *at = text_string(&file); *at;) {
        int length = (int)strcspn(at, "\n");
        client_sendf(&session->player.client, "record %" PRId64 "%s%.*s", game.match->id,
                     length ? " " : "", length, at);
        at += length + (at[length] == '\n');
    }
    text_free(&file);
    reply_ok(session);
    return true;
}

bool command_record(struct session *session, const struct line *line, struct refusal *refusal)
{
    struct game_query query = {.show = show_record};
    if (!record_format_parse(line->words[1], &query.format))
        return refuse_usage(session, refusal, "There is no such format.");
    return find_and_show(session, line, query, refusal);
}
