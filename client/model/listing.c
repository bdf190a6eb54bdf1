#include "client/model/listing.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/keyword.h"
#include "common/base/number.h"
#include "common/wire/terms_text.h"
#include "common/wire/unicode.h"
#include "common/words/describe.h"

static const char *const VERBS[] = {
    [LIST_SEEKS] = "seeks", [LIST_GAMES] = "games",     [LIST_PLAYERS] = "who",
    [LIST_TOP] = "top",     [LIST_HISTORY] = "history", [LIST_SCORE] = "score",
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

static const char *field(const struct line *line, const char *key)
{
    const char *value = line_field(line, key);
    return value ? value : "";
}

static bool has_flag(const struct line *line, const char *key)
{
    return strcmp(field(line, key), "yes") == 0;
}

static void add_terms(struct text *out, const struct line *line)
{
    struct terms terms;
    if (terms_read(line, &terms))
        describe_terms(out, &terms);
    else
        text_add(out, line_field(line, "rule") ? field(line, "rule") : "any rule");
}

static void describe_seek_item(const struct line *line, struct text *title, struct text *detail)
{
    text_addf(title, "%s%s", field(line, "name"),
              has_flag(line, "challenge") ? " challenges you" : "");
    add_terms(detail, line);
    if (line_field(line, "side"))
        text_addf(detail, ", as %s", field(line, "side"));
}

static void describe_player_item(const struct line *line, struct text *title, struct text *detail)
{
    text_add(title, field(line, "name"));
    text_addf(detail, "%s%s", field(line, "status"), has_flag(line, "account") ? ", member" : "");
}

static void describe_game_item(const struct line *line, struct text *title, struct text *detail)
{
    const char *result = field(line, "result");
    text_addf(title, "#%s %s - %s", field(line, "game"), field(line, "o"), field(line, "x"));
    if (strcmp(result, "o") == 0 || strcmp(result, "x") == 0)
        text_addf(detail, "%s won, ", field(line, result));
    else if (result[0])
        text_addf(detail, "%s, ", result);
    add_terms(detail, line);
    text_addf(detail, ", %s move%s", field(line, "moves"),
              strcmp(field(line, "moves"), "1") == 0 ? "" : "s");
    if (has_flag(line, "adjourned"))
        text_add(detail, ", adjourned");
    if (line_field(line, "date"))
        text_addf(detail, ", %.10s", field(line, "date"));
}

static void describe_rating_item(const struct line *line, struct text *title, struct text *detail)
{
    text_addf(title, "%2s. %s", field(line, "rank"), field(line, "name"));
    text_addf(detail, "%s%s at %s, games: %s", field(line, "rating"),
              has_flag(line, "provisional") ? "?" : "", field(line, "rule"), field(line, "games"));
}

static void describe_score_item(const struct line *line, struct text *title, struct text *detail)
{
    text_add(title, field(line, "rule"));
    text_addf(detail, "%s (won-lost-drawn)", field(line, "score"));
}

static struct list_item *grow(struct listing *listing)
{
    listing->items = xrealloc(listing->items, (size_t)++listing->count * sizeof *listing->items);
    return &listing->items[listing->count - 1];
}

void listing_add(struct listing *listing, const struct line *line)
{
    static const struct {
        const char *kind;
        void (*describe)(const struct line *line, struct text *title, struct text *detail);
    } kinds[] = {{"seek", describe_seek_item},
                 {"player", describe_player_item},
                 {"game", describe_game_item},
                 {"rating", describe_rating_item},
                 {"score", describe_score_item}};
    if (line->word_count == 0 || listing->count == LISTING_MAX_ITEMS)
        return;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strcmp(line->words[0], kinds[i].kind) != 0)
            continue;
        struct list_item *item = grow(listing);
        *item = (struct list_item){.is_challenge = has_flag(line, "challenge"),
                                   .is_rated = has_flag(line, "rated")};
        if (!number_parse(field(line, "game"), 1, INT64_MAX, &item->game))
            item->game = 0;
        struct text title = {0};
        struct text detail = {0};
        kinds[i].describe(line, &title, &detail);
        copy_safely(item->name, sizeof item->name, field(line, "name"));
        copy_safely(item->title, sizeof item->title, text_string(&title));
        copy_safely(item->detail, sizeof item->detail, text_string(&detail));
        text_free(&title);
        text_free(&detail);
    }
}

void listing_add_match(struct listing *listing, int64_t number, const struct match *match,
                       const char *state, time_t when)
{
    struct list_item *item = grow(listing);
    *item = (struct list_item){.game = number};
    struct text text = {0};
    enum seat o = match_seat_of(match, SIDE_O);
    text_addf(&text, "%s - %s", match->names[o], match->names[seat_other(o)]);
    copy_safely(item->title, sizeof item->title, text.bytes);

    text_clear(&text);
    text_addf(&text, "%s, ", state);
    describe_terms(&text, &match->terms);
    struct tm local;
    char date[32];
    if (localtime_r(&when, &local) && strftime(date, sizeof date, "%Y-%m-%d %H:%M", &local))
        text_addf(&text, ", %s", date);
    copy_safely(item->detail, sizeof item->detail, text.bytes);
    text_free(&text);
}

void listing_append(struct listing *listing, struct listing *page)
{
    for (int i = 0; i < page->count && listing->count < LISTING_MAX_ITEMS; i++)
        *grow(listing) = page->items[i];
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
