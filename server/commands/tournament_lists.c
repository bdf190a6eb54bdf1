/* tournaments, standings, pairings, follow, unfollow: looking at a tournament. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/keyword.h"
#include "common/base/number.h"
#include "common/base/utc.h"
#include "common/tournament/standings.h"
#include "common/wire/terms_text.h"
#include "common/wire/words.h"
#include "server/commands/checks.h"
#include "server/commands/handlers.h"
#include "server/commands/stages.h"
#include "server/commands/tournament_lookup.h"
#include "server/tournaments/news.h"

enum { LATEST_ROUND = 0, ALL_ROUNDS = -1 };

static void add_decimal(struct text *item, const char *key, int value, int unit)
{
    text_addf(item, " %s=", key);
    decimal_write(item, value * INT64_C(1000) / unit, 1000);
}

static void add_tournament(struct page *page, const struct tournament_info *info,
                           const struct user *asker)
{
    struct text *item = page_add(page, "tournament", info->id);
    if (!item)
        return;
    text_addf(item, " tournament=%" PRId64 " title=%s system=%s", info->id, info->title,
              pairing_system_name(info->system));
    terms_write(item, &info->terms);
    text_addf(item, " status=%s round=%d rounds=%d players=%d organiser=%s",
              tournament_status_name(info->status), info->round, info->rounds, info->players,
              info->organiser_name);
    add_decimal(item, "pause", info->pause_ms, 1000);
    add_decimal(item, "noshow", info->noshow_ms, 1000);
    if (info->system == SYSTEM_ROUND_ROBIN)
        text_addf(item, " cycles=%d", info->cycles);
    if (info->starts_s)
        text_addf(item, " starts=%s", utc_text(info->starts_s).text);
    if (info->early_end)
        text_addf(item, " reason=%s", early_end_name(info->early_end));
    if (membership_in(asker, info->id))
        text_add(item, " joined=yes");
}

struct listing {
    struct page page;
    char room[ROOM_SIZE];
    struct tournament_info *infos;
    int count;
};

static void read_listing(struct db *db, void *data)
{
    struct listing *listing = data;
    int limit = (int)listing->page.limit + 1;
    listing->infos = xcalloc((size_t)limit, sizeof *listing->infos);
    listing->count =
        tournaments_list(db, listing->room, listing->page.after ? listing->page.after : INT64_MAX,
                         limit, listing->infos);
}

static bool show_listing(struct session *session, void *data, struct refusal *refusal)
{
    (void)refusal;
    struct listing *listing = data;
    for (int i = 0; i < listing->count; i++)
        add_tournament(&listing->page, &listing->infos[i], session_user(session));
    return page_reply(&listing->page, session);
}

static void free_listing(void *data)
{
    free(((struct listing *)data)->infos);
}

static bool show_one(struct session *session, struct tournament *tournament,
                     struct tournament_query *query, struct refusal *refusal)
{
    (void)refusal;
    add_tournament(&query->page, &tournament->rows.info, session_user(session));
    return page_reply(&query->page, session);
}

bool command_tournaments(struct session *session, const struct line *line, struct refusal *refusal)
{
    static const struct stage stages[] = {{.read = read_listing}, {.loop = show_listing}, {0}};
    struct listing listing = {0};
    if (!page_open(&listing.page, session, line, refusal))
        return false;
    if (line->word_count > 0)
        return tournament_look_up(session, line,
                                  &(struct tournament_query){.use = show_one, .page = listing.page},
                                  refusal);
    snprintf(listing.room, sizeof listing.room, "%s", room_named(line));
    return stages_run(session, stages, &listing, sizeof listing, free_listing);
}

static void write_standing(struct text *item, const struct place *place,
                           const struct participant *participant)
{
    text_addf(item, " rank=%d name=%s", place->rank, participant->name);
    add_decimal(item, "points", place->score, POINT);
    add_decimal(item, "buchholz", place->buchholz, POINT);
    add_decimal(item, "sb", place->sonneborn_berger, SB_POINT);
    text_addf(item, " played=%d number=%d", place->played, place->player + 1);
    if (participant->rating)
        text_addf(item, " rating=%d", participant->rating);
    if (participant->status != PARTICIPANT_IN)
        text_add(item, " out=yes");
}

static bool show_standings(struct session *session, struct tournament *tournament,
                           struct tournament_query *query, struct refusal *refusal)
{
    (void)refusal;
    struct crosstable table = tournament_crosstable(tournament);
    struct place *places = standings_compute(&table);
    for (int64_t i = query->page.after; i < table.players && !query->page.has_more; i++) {
        const struct participant *participant = &tournament->rows.participants[places[i].player];
        bool has_taken_part =
            participant->status == PARTICIPANT_IN || tournament->rows.info.began_s;
        struct text *item = has_taken_part ? page_add(&query->page, "standing", i + 1) : NULL;
        if (item)
            write_standing(item, &places[i], participant);
    }
    free(places);
    crosstable_free(&table);
    return page_reply(&query->page, session);
}

bool command_standings(struct session *session, const struct line *line, struct refusal *refusal)
{
    struct tournament_query query = {.use = show_standings};
    return page_open(&query.page, session, line, refusal) &&
           tournament_look_up(session, line, &query, refusal);
}

static void write_pairing(struct text *item, const struct pairing *pairing,
                          const struct participant participants[])
{
    const char *opener = participants[pairing->players[SEAT_FIRST]].name;
    if (pairing->players[SEAT_SECOND] == NOBODY) {
        text_addf(item, " round=%d bye=%s", pairing->round, opener);
        add_decimal(item, "points", outcome_score(pairing->outcomes[SEAT_FIRST]), POINT);
        return;
    }
    text_addf(item, " round=%d o=%s x=%s", pairing->round, opener,
              participants[pairing->players[SEAT_SECOND]].name);
    if (pairing->game)
        text_addf(item, " game=%" PRId64, pairing->game);
    if (!pairing_is_pending(pairing))
        text_addf(item, " result=%s", result_name(pairing_result(pairing)));
    if (pairing->outcomes[SEAT_FIRST] == OUTCOME_FORFEIT_LOSS ||
        pairing->outcomes[SEAT_SECOND] == OUTCOME_FORFEIT_LOSS)
        text_add(item, " forfeit=yes");
}

static bool show_pairings(struct session *session, struct tournament *tournament,
                          struct tournament_query *query, struct refusal *refusal)
{
    (void)refusal;
    const struct stored_tournament *rows = &tournament->rows;
    int round = query->choice == LATEST_ROUND ? rows->info.round : query->choice;
    for (int64_t i = query->page.after; i < rows->pairing_count && !query->page.has_more; i++) {
        bool is_listed = round == ALL_ROUNDS || rows->pairings[i].round == round;
        struct text *item = is_listed ? page_add(&query->page, "pairing", i + 1) : NULL;
        if (item)
            write_pairing(item, &rows->pairings[i], rows->participants);
    }
    return page_reply(&query->page, session);
}

bool command_pairings(struct session *session, const struct line *line, struct refusal *refusal)
{
    const char *word = line_field(line, "round");
    int64_t round = !word ? LATEST_ROUND : ALL_ROUNDS;
    if (word && !keyword_is(word, "all") && !number_parse(word, 1, INT32_MAX, &round))
        return refuse_usage(session, refusal, "round= takes a number from 1, or all.");
    struct tournament_query query = {.use = show_pairings, .choice = (int)round};
    return page_open(&query.page, session, line, refusal) &&
           tournament_look_up(session, line, &query, refusal);
}

static bool follow(struct session *session, struct tournament *tournament,
                   struct tournament_query *query, struct refusal *refusal)
{
    (void)query;
    if (!follow_add(&session->player, tournament))
        return refuse(refusal, ERROR_BUSY,
                      "You can follow %d tournaments at once; unfollow one first.", FOLLOWS_MAX);
    reply_ok(session);
    return true;
}

bool command_follow(struct session *session, const struct line *line, struct refusal *refusal)
{
    return tournament_look_up(session, line, &(struct tournament_query){.use = follow}, refusal);
}

bool command_unfollow(struct session *session, const struct line *line, struct refusal *refusal)
{
    int64_t id = 0;
    if (line->word_count > 0 && !tournament_number_read(session, line->words[0], &id, refusal))
        return false;
    follow_remove(&session->player, id);
    reply_ok(session);
    return true;
}
