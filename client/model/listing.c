#include "client/model/listing.h"

#include <stdlib.h>
#include <string.h>

#include "client/model/fields.h"
#include "client/model/open_offers.h"
#include "client/model/tournament_view.h"
#include "common/base/alloc.h"
#include "common/base/keyword.h"
#include "common/base/number.h"
#include "common/wire/terms_text.h"
#include "common/wire/unicode.h"
#include "common/wire/words.h"
#include "common/words/describe.h"

static const char *const VERBS[] = {
    [LIST_SEEKS] = "seeks",         [LIST_GAMES] = "games",
    [LIST_PLAYERS] = "who",         [LIST_TOP] = "top",
    [LIST_HISTORY] = "history",     [LIST_SCORE] = "score",
    [LIST_MINE] = "mine",           [LIST_TOURNAMENTS] = "tournaments",
    [LIST_STANDINGS] = "standings", [LIST_PAIRINGS] = "pairings",
};

const char *list_verb(enum list_kind kind)
{
    return VERBS[kind];
}

enum list_kind list_kind_of(const char *verb)
{
    int found = keyword_find(verb, VERBS, COUNT_OF(VERBS));
    return found < 0 ? LIST_NONE : (enum list_kind)found;
}

static void add_terms(struct text *out, const struct line *line)
{
    struct terms terms;
    if (terms_read(line, &terms))
        describe_terms(out, &terms);
    else
        text_add(out, line_field(line, "rule") ? field_text(line, "rule") : "any rule");
}

static void describe_seek_item(const struct line *line, struct text *title, struct text *detail)
{
    if (line_field(line, "yours") && line_field(line, "vs"))
        text_addf(title, "you challenge %s", field_text(line, "vs"));
    else if (line_field(line, "yours"))
        text_add(title, "your offer");
    else
        text_addf(title, "%s%s", field_text(line, "name"),
                  field_is_yes(line, "challenge") ? " challenges you" : "");
    add_terms(detail, line);
    if (line_field(line, "side"))
        text_addf(detail, ", as %s", field_text(line, "side"));
    if (line_field(line, "room"))
        text_addf(detail, ", in room %s", field_text(line, "room"));
    if (line_field(line, "expires"))
        text_addf(detail, ", until %.10s", local_time_text(field_time(line, "expires")).text);
    if (line_field(line, "yours"))
        text_addf(detail, ", id %s", field_text(line, "id"));
}

static void describe_player_item(const struct line *line, struct text *title, struct text *detail)
{
    text_add(title, field_text(line, "name"));
    text_addf(detail, "%s%s", field_text(line, "status"),
              field_is_yes(line, "account") ? ", member" : "");
}

static const char *opponent_in(const struct line *line)
{
    return field_text(line, strcmp(field_text(line, "you"), "o") == 0 ? "x" : "o");
}

/* An item of `mine`. */
static void describe_own_game(const struct line *line, struct text *title, struct text *detail)
{
    int64_t deadline_s = field_time(line, "deadline");
    enum offer offer = offer_parse(field_text(line, "offer"));
    text_addf(title, "#%s %s", field_text(line, "game"), opponent_in(line));
    text_add(detail, field_is_yes(line, "turn") ? "your turn, " : "their turn, ");
    if (deadline_s)
        text_addf(detail, "%s left, ",
                  slow_clock_face(max64(0, deadline_s - time(NULL)) * 1000).text);
    if (offer != OFFER_NONE)
        text_addf(detail, "%s, ", describe_offer(offer));
    if (field_count(line, "unread"))
        text_addf(detail, "%d unread, ", field_count(line, "unread"));
    add_terms(detail, line);
}

static void describe_game_item(const struct line *line, struct text *title, struct text *detail)
{
    if (line_field(line, "turn")) {
        describe_own_game(line, title, detail);
        return;
    }
    const char *result = field_text(line, "result");
    text_addf(title, "#%s %s - %s", field_text(line, "game"), field_text(line, "o"),
              field_text(line, "x"));
    if (strcmp(result, "o") == 0 || strcmp(result, "x") == 0)
        text_addf(detail, "%s won, ", field_text(line, result));
    else if (result[0])
        text_addf(detail, "%s, ", result);
    add_terms(detail, line);
    text_addf(detail, ", %s move%s", field_text(line, "moves"),
              strcmp(field_text(line, "moves"), "1") == 0 ? "" : "s");
    if (field_is_yes(line, "adjourned"))
        text_add(detail, ", adjourned");
    if (line_field(line, "date"))
        text_addf(detail, ", %.10s", field_text(line, "date"));
}

static void describe_rating_item(const struct line *line, struct text *title, struct text *detail)
{
    text_addf(title, "%2s. %s", field_text(line, "rank"), field_text(line, "name"));
    text_addf(detail, "%s%s at %s, games: %s", field_text(line, "rating"),
              field_is_yes(line, "provisional") ? "?" : "", field_text(line, "rule"),
              field_text(line, "games"));
}

static void describe_score_item(const struct line *line, struct text *title, struct text *detail)
{
    text_add(title, field_text(line, "rule"));
    text_addf(detail, "%s (won-lost-drawn)", field_text(line, "score"));
}

static void describe_tournament_item(const struct line *line, struct text *title,
                                     struct text *detail)
{
    struct tournament_summary summary;
    tournament_summary_read(line, &summary);
    text_addf(title, "#%s %s", field_text(line, "tournament"), summary.title);
    text_add(detail, summary.has_joined ? "you are in, " : "");
    describe_progress(detail, &summary);
    text_addf(detail, ", %s", summary.terms);
}

static void describe_standing_item(const struct line *line, struct text *title, struct text *detail)
{
    text_addf(title, "%2s. %s", field_text(line, "rank"), field_text(line, "name"));
    text_addf(detail, "points %s, Buchholz %s, Sonneborn-Berger %s%s", field_text(line, "points"),
              field_text(line, "buchholz"), field_text(line, "sb"),
              field_is_yes(line, "out") ? ", out" : "");
}

static void describe_pairing_item(const struct line *line, struct text *title, struct text *detail)
{
    text_addf(title, "Round %s, ", field_text(line, "round"));
    if (line_field(line, "bye")) {
        text_add(title, field_text(line, "bye"));
        text_add(detail, "no game");
        return;
    }
    text_addf(title, "%s - %s", field_text(line, "o"), field_text(line, "x"));
    describe_pairing_result(detail, result_parse(field_text(line, "result")),
                            field_is_yes(line, "forfeit"), line_field(line, "game") != NULL);
    if (line_field(line, "game"))
        text_addf(detail, ", game %s", field_text(line, "game"));
}

struct list_item *listing_grow(struct listing *listing)
{
    listing->items = xrealloc(listing->items, (size_t)++listing->count * sizeof *listing->items);
    return &listing->items[listing->count - 1];
}

void listing_add(struct listing *listing, const struct line *line)
{
    static const struct {
        const char *kind;
        void (*describe)(const struct line *line, struct text *title, struct text *detail);
    } kinds[] = {{"seek", describe_seek_item},         {"player", describe_player_item},
                 {"game", describe_game_item},         {"rating", describe_rating_item},
                 {"score", describe_score_item},       {"tournament", describe_tournament_item},
                 {"standing", describe_standing_item}, {"pairing", describe_pairing_item}};
    if (line->word_count == 0 || listing->count == LISTING_MAX_ITEMS)
        return;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strcmp(line->words[0], kinds[i].kind) != 0)
            continue;
        struct list_item *item = listing_grow(listing);
        *item = (struct list_item){.game = field_number(line, "game"),
                                   .tournament = field_number(line, "tournament"),
                                   .stored_offer = field_number(line, "id"),
                                   .is_challenge = field_is_yes(line, "challenge"),
                                   .is_rated = field_is_yes(line, "rated"),
                                   .is_yours = field_is_yes(line, "yours"),
                                   .is_your_turn = field_is_yes(line, "turn")};
        struct terms terms;
        if (item->stored_offer)
            terms_to_take_offer(line, &item->asked);
        else if (item->tournament && terms_read(line, &terms))
            item->asked = terms_as_asked(&terms);
        struct text title = {0};
        struct text detail = {0};
        kinds[i].describe(line, &title, &detail);
        copy_safely(item->name, sizeof item->name,
                    line_field(line, "turn") ? opponent_in(line) : field_text(line, "name"));
        copy_safely(item->title, sizeof item->title, text_string(&title));
        copy_safely(item->detail, sizeof item->detail, text_string(&detail));
        text_free(&title);
        text_free(&detail);
    }
}

void listing_add_match(struct listing *listing, int64_t number, const struct match *match,
                       const char *state, time_t when)
{
    struct list_item *item = listing_grow(listing);
    *item = (struct list_item){.game = number};
    struct text text = {0};
    enum seat o = match_seat_of(match, SIDE_O);
    text_addf(&text, "%s - %s", match->names[o], match->names[seat_other(o)]);
    copy_safely(item->title, sizeof item->title, text.bytes);

    text_clear(&text);
    text_addf(&text, "%s, ", state);
    describe_terms(&text, &match->terms);
    text_addf(&text, ", %s", local_time_text(when).text);
    copy_safely(item->detail, sizeof item->detail, text.bytes);
    text_free(&text);
}

void listing_append(struct listing *listing, struct listing *page)
{
    for (int i = 0; i < page->count && listing->count < LISTING_MAX_ITEMS; i++)
        *listing_grow(listing) = page->items[i];
    listing->kind = page->kind;
    listing->rule = page->rule;
    memcpy(listing->more, page->more, sizeof listing->more);
    if (listing->count == LISTING_MAX_ITEMS)
        listing->more[0] = '\0';
    listing_clear(page);
}

void listing_clear(struct listing *listing)
{
    free(listing->items);
    *listing = (struct listing){0};
}
