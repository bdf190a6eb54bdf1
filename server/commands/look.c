/* board, watch, unwatch, record: looking at a game, running or finished. */
#include <inttypes.h>
#include <stdio.h>
#include <time.h>

#include "common/base/number.h"
#include "common/record/from_match.h"
#include "server/commands/command.h"
#include "server/commands/errand.h"
#include "server/play/audience.h"
#include "server/play/parking.h"

/* A game that was found. `table` is NULL for one from the database. */
struct sight {
    const struct match *match;
    const struct booking *booking;
    struct table *table;
};

struct look;
typedef bool look_handler(const struct look *look, struct sight sight, struct refusal *refusal);

struct look {
    struct session *session;
    int64_t id;
    char room[ROOM_SIZE];
    enum record_format format;
    look_handler *show;
};

struct lookup {
    struct errand errand;
    struct look look;
    bool found;
    struct stored_game game;
};

/* A game in someone else's room gets the same words as one that never was. */
static bool refuse_unknown(int64_t id, struct refusal *refusal)
{
    return refuse(refusal, ERROR_NOT_FOUND,
                  "There is no game %" PRId64 "; for one in a room, add room=WORD.", id);
}

static bool show_if_visible(const struct look *look, struct sight sight, struct refusal *refusal)
{
    const struct player *player = &look->session->player;
    bool in_hand = sight.table && sight.table == player->table;
    if (!in_hand && !booking_is_visible(sight.booking, player, look->room))
        return refuse_unknown(look->id, refusal);
    return look->show(look, sight, refusal);
}

static void load(struct errand *errand, struct db *db)
{
    struct lookup *lookup = (struct lookup *)errand;
    lookup->found = game_load(db, lookup->look.id, &lookup->game);
}

static bool show_loaded(struct errand *errand, struct refusal *refusal)
{
    struct lookup *lookup = (struct lookup *)errand;
    struct hall *hall = errand->session->player.hall;
    struct table *table = lookup->found && !match_is_over(&lookup->game.match)
                              ? parking_retrieve(hall, &lookup->game)
                              : table_by_number(hall, lookup->look.id);
    if (table)
        return show_if_visible(&lookup->look, (struct sight){&table->match, &table->booking, table},
                               refusal);
    if (!lookup->found)
        return refuse_unknown(lookup->look.id, refusal);
    return show_if_visible(
        &lookup->look, (struct sight){&lookup->game.match, &lookup->game.booking, NULL}, refusal);
}

static void free_loaded(struct errand *errand)
{
    booking_free(&((struct lookup *)errand)->game.booking);
}

static bool read_number(const struct session *session, const char *word, int64_t *id,
                        struct refusal *refusal)
{
    return number_parse(word, 0, INT64_MAX, id) ||
           refuse_usage(session, refusal, "A game is named by its number; games lists them.");
}

/* With no word, it is the game in hand. */
static bool look_at(struct look look, const struct line *line, struct refusal *refusal)
{
    const struct player *player = &look.session->player;
    struct table *table = player->table;
    if (line->word_count == 0 && !table)
        return refuse(refusal, ERROR_NO_GAME,
                      "You have no game; type play, or name a game's number.");
    if (line->word_count > 0 && !read_number(look.session, line->words[0], &look.id, refusal))
        return false;
    if (line->word_count > 0 && (!table || table->match.id != look.id))
        table = table_by_number(player->hall, look.id);

    snprintf(look.room, sizeof look.room, "%s", room_named(line));
    if (table)
        return show_if_visible(&look, (struct sight){&table->match, &table->booking, table},
                               refusal);
    struct lookup *lookup = errand_new(look.session, sizeof *lookup);
    lookup->look = look;
    lookup->errand.clean_up = free_loaded;
    errand_read(&lookup->errand, load, show_loaded);
    return true;
}

static enum seat seat_in(const struct player *player, struct sight sight)
{
    return sight.table && sight.table == player->table ? player->seat : SEAT_NONE;
}

static bool show_board(const struct look *look, struct sight sight, struct refusal *refusal)
{
    (void)refusal;
    const struct player *player = &look->session->player;
    audience_send_board(player, sight.match, seat_in(player, sight));
    reply_ok(look->session);
    return true;
}

bool command_board(struct session *session, const struct line *line, struct refusal *refusal)
{
    return look_at((struct look){.session = session, .show = show_board}, line, refusal);
}

static bool show_and_follow(const struct look *look, struct sight sight, struct refusal *refusal)
{
    struct player *player = &look->session->player;
    if (!match_is_over(sight.match)) {
        if (seat_in(player, sight) != SEAT_NONE)
            return refuse(refusal, ERROR_BUSY, "You are playing that game; board shows it.");
        if (!audience_watch(player, sight.table))
            return refuse(refusal, ERROR_BUSY, "You can watch %d games at once; unwatch one first.",
                          WATCHES_MAX);
    }
    audience_send_state(player, sight.match, SEAT_NONE);
    reply_ok(look->session);
    return true;
}

bool command_watch(struct session *session, const struct line *line, struct refusal *refusal)
{
    return look_at((struct look){.session = session, .show = show_and_follow}, line, refusal);
}

bool command_unwatch(struct session *session, const struct line *line, struct refusal *refusal)
{
    int64_t id = 0;
    if (line->word_count > 0 && !read_number(session, line->words[0], &id, refusal))
        return false;
    /* No error for a game that isn't watched: it may have ended a moment ago. */
    const struct table *table = table_by_number(session->player.hall, id);
    if (table || line->word_count == 0)
        audience_unwatch(&session->player, table);
    reply_ok(session);
    return true;
}

static bool show_record(const struct look *look, struct sight sight, struct refusal *refusal)
{
    (void)refusal;
    struct record record;
    record_from_match(&record, sight.match, (time_t)sight.booking->started_s);
    struct text file = {0};
    record_write(&file, &record, look->format);
    for (const char *at = text_string(&file); *at;) {
        int length = (int)strcspn(at, "\n");
        player_sendf(&look->session->player, "record %" PRId64 "%s%.*s", sight.match->id,
                     length ? " " : "", length, at);
        at += length + (at[length] == '\n');
    }
    text_free(&file);
    reply_ok(look->session);
    return true;
}

bool command_record(struct session *session, const struct line *line, struct refusal *refusal)
{
    struct look look = {.session = session, .show = show_record};
    if (!record_format_parse(line->words[1], &look.format))
        return refuse_usage(session, refusal, "There is no such format.");
    return look_at(look, line, refusal);
}
