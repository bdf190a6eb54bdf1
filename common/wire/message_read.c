#include <string.h>

#include "common/base/keyword.h"
#include "common/base/number.h"
#include "common/rules/notation.h"
#include "common/wire/message.h"
#include "common/wire/terms_text.h"
#include "common/wire/unicode.h"
#include "common/wire/words.h"

/* Far beyond any real time or score, and small enough that sums of them can't overflow. */
#define PLAUSIBLE_MAX (INT64_C(1) << 48)

enum { ITEM_SIZE = 32 };

static const char *field_or_empty(const struct line *line, const char *key)
{
    const char *value = line_field(line, key);
    return value ? value : "";
}

static bool skip(const char **cursor, char expected)
{
    if (**cursor != expected)
        return false;
    ++*cursor;
    return true;
}

/* Takes the next item off a list with commas, cutting it short if it is longer than any we know. */
static bool next_item(const char **cursor, char item[ITEM_SIZE])
{
    if (!**cursor)
        return false;
    size_t length = strcspn(*cursor, ",");
    size_t kept = length < ITEM_SIZE ? length : ITEM_SIZE - 1;
    memcpy(item, *cursor, kept);
    item[kept] = '\0';
    *cursor += length;
    skip(cursor, ',');
    return true;
}

static enum seat read_seat(const char *word, const struct match *match)
{
    enum side side;
    return side_parse(word, &side) ? match_seat_of(match, side) : SEAT_NONE;
}

static bool read_standing(const struct line *line, enum seat o, struct standing *standing)
{
    const char *score = field_or_empty(line, "score");
    if (!number_scan(&score, PLAUSIBLE_MAX, &standing->wins[o]) || !skip(&score, '-') ||
        !number_scan(&score, PLAUSIBLE_MAX, &standing->wins[seat_other(o)]) || !skip(&score, '-') ||
        !number_scan(&score, PLAUSIBLE_MAX, &standing->draws))
        return false;

    const char *ratings = field_or_empty(line, "ratings");
    const enum seat seats[] = {o, seat_other(o)};
    int64_t rating;
    for (int i = 0; i < 2 && number_scan(&ratings, INT32_MAX, &rating); i++) {
        standing->ratings[seats[i]] = (int32_t)rating;
        standing->provisional[seats[i]] = skip(&ratings, '?');
        skip(&ratings, ',');
    }
    return true;
}

/* Leaves the times as they are if the line has none. */
static bool read_time(const struct line *line, enum seat o, int64_t left_ms[2])
{
    const char *time = line_field(line, "time");
    return !time || (number_scan(&time, PLAUSIBLE_MAX, &left_ms[o]) && skip(&time, ',') &&
                     number_scan(&time, PLAUSIBLE_MAX, &left_ms[seat_other(o)]));
}

static bool read_name(const struct line *line, const char *key, char name[NAME_SIZE])
{
    const char *value = field_or_empty(line, key);
    struct text safe = {0};
    text_add_safe(&safe, value, strlen(value));
    bool fits = safe.length > 0 && safe.length < NAME_SIZE;
    if (fits)
        memcpy(name, safe.bytes, safe.length + 1);
    text_free(&safe);
    return fits;
}

static bool read_proposal(const char *list, const struct board *board, struct proposal *proposal)
{
    char item[ITEM_SIZE];
    for (proposal->count = 0; next_item(&list, item);)
        if (proposal->count == PROPOSAL_MAX ||
            !cell_parse(item, board, &proposal->cells[proposal->count++]))
            return false;
    return true;
}

static bool read_choices(const struct line *line, const struct board *board,
                         struct choices *choices)
{
    char item[ITEM_SIZE];
    int64_t number = 0;
    for (const char *list = field_or_empty(line, "choices"); next_item(&list, item);) {
        enum choice choice;
        if (choices->count == OPENING_MAX_CHOICES || !choice_parse(item, &choice))
            return false;
        choices->made[choices->count++] = (uint8_t)choice;
    }
    const char *declared = line_field(line, "declared");
    if (declared && !number_parse(declared, 1, DECLARATION_MAX, &number))
        return false;
    choices->declared = (uint8_t)number;
    for (const char *list = field_or_empty(line, "passes"); next_item(&list, item);) {
        if (choices->pass_count == GAME_MAX_PASSES || !number_parse(item, 0, UINT8_MAX, &number))
            return false;
        choices->passes[choices->pass_count++] = (uint8_t)number;
    }
    return read_proposal(field_or_empty(line, "proposed"), board, &choices->proposed);
}

static bool read_position(const struct line *line, struct match *match)
{
    char item[ITEM_SIZE];
    struct choices choices = {0};
    if (!read_choices(line, &match->game.board, &choices))
        return false;
    struct cell_list moves = {0};
    for (const char *list = field_or_empty(line, "moves"); next_item(&list, item);)
        if (moves.count == GAME_MAX_MOVES ||
            !cell_parse(item, &match->game.board, &moves.cells[moves.count++]))
            return false;
    return match_restore(match, moves.cells, moves.count, choices);
}

static void read_sides(const struct line *line, const char *key, const struct match *match,
                       bool flags[2])
{
    char item[ITEM_SIZE];
    for (const char *list = field_or_empty(line, key); next_item(&list, item);) {
        enum seat seat = read_seat(item, match);
        if (seat != SEAT_NONE)
            flags[seat] = true;
    }
}

static void read_offers(const struct line *line, struct match *match)
{
    char item[ITEM_SIZE];
    for (const char *list = field_or_empty(line, "offer"); next_item(&list, item);) {
        char *kind = strchr(item, ':');
        if (!kind)
            continue;
        *kind++ = '\0';
        enum seat seat = read_seat(item, match);
        if (seat != SEAT_NONE)
            match->offers[seat] = offer_parse(kind);
    }
}

static int64_t read_duration(const struct line *line, const char *key, int64_t unit_ms)
{
    int64_t duration_ms;
    return decimal_parse(field_or_empty(line, key), unit_ms, PLAUSIBLE_MAX, &duration_ms)
               ? duration_ms
               : 0;
}

static void read_circumstances(const struct line *line, struct match *match, int64_t now_ms)
{
    match->result = result_parse(field_or_empty(line, "result"));
    match->reason = reason_parse(field_or_empty(line, "reason"));
    match->adjourned = keyword_is(field_or_empty(line, "adjourned"), "yes");
    match->adjourned_ms = now_ms;
    match->stalled = keyword_is(field_or_empty(line, "stalled"), "yes");
    read_sides(line, "acted", match, match->acted);
    read_sides(line, "gone", match, match->gone);
    read_offers(line, match);
    if (match->adjourned && match->gone[SEAT_FIRST] != match->gone[SEAT_SECOND])
        match->after_grace = after_grace_parse(field_or_empty(line, "then"));
    match->grace_ends_ms[SEAT_FIRST] = match->grace_ends_ms[SEAT_SECOND] =
        now_ms + read_duration(line, "grace", 1000);

    /* The line has the clocks as they are now; the match keeps them as the turn began. */
    match->clock.stopped = match->adjourned || match->stalled;
    match->clock.spent_ms = read_duration(line, "spent", 1);
    enum seat actor = match_turn(match).seat;
    if (actor != SEAT_NONE && match_clocks_started(match))
        match->clock.left_ms[actor] += match->clock.spent_ms;
}

bool message_read_match(const struct line *line, struct match *match, enum seat *you,
                        int64_t now_ms)
{
    struct terms terms;
    if (!terms_read(line, &terms))
        return false;
    match_start(match, &terms, now_ms);
    if (!number_parse(line_word(line, 0), 0, INT64_MAX, &match->id) || !read_position(line, match))
        return false;

    enum seat o = match_seat_of(match, SIDE_O);
    if (!read_name(line, "o", match->names[o]) ||
        !read_name(line, "x", match->names[seat_other(o)]) ||
        !read_standing(line, o, &match->standing) || !read_time(line, o, match->clock.left_ms))
        return false;
    read_circumstances(line, match, now_ms);
    *you = read_seat(field_or_empty(line, "you"), match);
    return true;
}

static enum message_reading event_if(bool well_formed)
{
    return well_formed ? MESSAGE_EVENT : MESSAGE_MALFORMED;
}

/* A line's times are by side, as the sides are once the event has happened. */
static bool read_event_time(const struct line *line, const struct match *match,
                            struct match_event *event)
{
    struct game after = match->game;
    if (event->kind == EVENT_CHOSE)
        game_choose(&after, event->choice);
    if (event->kind == EVENT_UNDONE)
        game_rewind_acts(&after, event->act_count);
    bool swapped = after.progress.swapped;
    return read_time(line, swapped ? SEAT_SECOND : SEAT_FIRST, event->left_ms);
}

static enum message_reading read_moved(const struct line *line, const struct match *match,
                                       struct match_event *event)
{
    int64_t expected = match->game.move_count + 1;
    int64_t number;
    return event_if(event->seat != SEAT_NONE &&
                    number_parse(line_word(line, 1), expected, expected, &number) &&
                    cell_parse(line_word(line, 3), &match->game.board, &event->cell) &&
                    read_event_time(line, match, event));
}

static enum message_reading read_choice(const char *word, const struct line *line,
                                        const struct match *match, struct match_event *event)
{
    event->kind = EVENT_CHOSE;
    return event_if(match_turn(match).may_choose && choice_parse(word, &event->choice) &&
                    read_event_time(line, match, event));
}

static enum message_reading read_chose(const struct line *line, const struct match *match,
                                       struct match_event *event)
{
    return read_choice(line_word(line, 2), line, match, event);
}

static enum message_reading read_new_sides(const struct line *line, const struct match *match,
                                           struct match_event *event)
{
    const char *choice = line_field(line, "choice");
    return choice ? read_choice(choice, line, match, event) : MESSAGE_EVENT;
}

static enum message_reading read_undone(const struct line *line, const struct match *match,
                                        struct match_event *event)
{
    const struct game *game = &match->game;
    const char *acts = line_field(line, "acts");
    int64_t count;
    if (acts ? !number_parse(acts, 0, game->act_count - 1, &count)
             : !number_parse(line_word(line, 1), 0, game->move_count - 1, &count))
        return MESSAGE_MALFORMED;
    event->act_count = acts ? (int)count : game_act_of_move(game, (int)count);
    event->seat = game_actor(game, event->act_count);
    return event_if(read_event_time(line, match, event));
}

/* A declaration, a proposal or a pass. */
static enum message_reading read_other_act(const struct line *line, const struct match *match,
                                           struct match_event *event)
{
    const char *word = line_word(line, 2);
    int64_t count;
    if (event->kind == EVENT_DECLARED) {
        if (!number_parse(word, 1, DECLARATION_MAX, &count))
            return MESSAGE_MALFORMED;
        event->declared = (int)count;
    }
    if (event->kind == EVENT_PROPOSED && !read_proposal(word, &match->game.board, &event->proposal))
        return MESSAGE_MALFORMED;
    return event_if(event->seat != SEAT_NONE &&
                    event->seat == read_seat(line_word(line, 1), match) &&
                    read_event_time(line, match, event));
}

static enum message_reading read_about_seat(const struct line *line, const struct match *match,
                                            struct match_event *event)
{
    event->seat = read_seat(line_word(line, 1), match);
    if (event->kind == EVENT_GONE)
        event->gone.grace_ms = read_duration(line, "grace", 1000);
    return event_if(event->seat != SEAT_NONE);
}

/* Only the server knew when an adjournment really began, and this line's clocks tell it. */
static enum message_reading read_back(const struct line *line, const struct match *match,
                                      struct match_event *event)
{
    enum seat actor = match_turn(match).seat;
    if (match->adjourned && actor != SEAT_NONE && match_clocks_started(match) &&
        line_field(line, "time")) {
        if (!read_event_time(line, match, event))
            return MESSAGE_MALFORMED;
        int64_t spent_ms = max64(0, match->clock.left_ms[actor] - event->left_ms[actor]);
        event->back.overcharge_ms = match->clock.spent_ms - spent_ms;
    }
    if (match->gone[SEAT_FIRST] && match->gone[SEAT_SECOND] && line_field(line, "grace")) {
        event->back.grace_ms = read_duration(line, "grace", 1000);
        event->back.after_grace = after_grace_parse(field_or_empty(line, "then"));
        event->back.resumes = !line_field(line, "adjourned");
        if (event->back.resumes)
            event->back.after_grace = AFTER_GRACE_NOTHING;
    }
    return read_about_seat(line, match, event);
}

static enum message_reading read_offer(const struct line *line, const struct match *match,
                                       struct match_event *event)
{
    event->offer = offer_parse(line_word(line, 2));
    return event->offer == OFFER_NONE ? MESSAGE_OTHER : read_about_seat(line, match, event);
}

static enum message_reading read_over(const struct line *line, const struct match *match,
                                      struct match_event *event)
{
    /* After `resume` the state line has told it already. */
    if (match_is_over(match))
        return MESSAGE_OTHER;
    event->seat = SEAT_NONE;
    event->over.result = result_parse(line_word(line, 1));
    event->over.reason = reason_parse(line_word(line, 2));
    event->over.standing = match->standing;
    return event_if(event->over.result != RESULT_OPEN &&
                    read_standing(line, match_seat_of(match, SIDE_O), &event->over.standing) &&
                    read_event_time(line, match, event));
}

static enum message_reading read_stalled(const struct line *line, const struct match *match,
                                         struct match_event *event)
{
    (void)match;
    if (!keyword_is(line_word(line, 1), "yes"))
        event->kind = EVENT_UNSTALLED;
    return MESSAGE_EVENT;
}

enum message_reading message_read_event(const struct line *line, const struct match *match,
                                        struct match_event *event)
{
    static const struct {
        const char *verb;
        enum match_event_kind kind;
        enum message_reading (*read)(const struct line *, const struct match *,
                                     struct match_event *);
    } readers[] = {
        {"moved", EVENT_MOVED, read_moved},           {"chose", EVENT_CHOSE, read_chose},
        {"sides", EVENT_SIDES, read_new_sides},       {"undone", EVENT_UNDONE, read_undone},
        {"offer", EVENT_OFFER, read_offer},           {"declined", EVENT_DECLINED, read_offer},
        {"withdrawn", EVENT_WITHDRAWN, read_offer},   {"over", EVENT_OVER, read_over},
        {"gone", EVENT_GONE, read_about_seat},        {"back", EVENT_BACK, read_back},
        {"stalled", EVENT_STALLED, read_stalled},     {"declared", EVENT_DECLARED, read_other_act},
        {"proposed", EVENT_PROPOSED, read_other_act}, {"passed", EVENT_PASSED, read_other_act},
    };
    int64_t id;
    if (!number_parse(line_word(line, 0), match->id, match->id, &id))
        return MESSAGE_OTHER;
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        if (strcmp(line->verb, readers[i].verb) != 0)
            continue;
        *event = (struct match_event){
            .kind = readers[i].kind,
            .seat = match_turn(match).seat,
            .left_ms = {match->clock.left_ms[SEAT_FIRST], match->clock.left_ms[SEAT_SECOND]},
        };
        return readers[i].read(line, match, event);
    }
    return MESSAGE_OTHER;
}
