/* What SGF's properties mean to us. Those that are not in PROPERTIES are kept as markup. */
#include "common/record/formats/sgf.h"

#include <string.h>

#include "common/base/keyword.h"
#include "common/base/number.h"
#include "common/record/formats/format.h"
#include "common/record/rule_label.h"

enum { GM_GO = 1, GM_GOMOKU = 4, GM_OF_ZJRENJU = 5, LARGEST_WITH_TT_PASS = 19 };

static const struct entry NOTHING_SAID = {ENTRY_TO_PLAY, SIDE_NONE, .pairs = {-1, -1}};

struct reader {
    struct transcript *transcript;
    sgf_move_reader *read_move;
    int64_t game_type; /* 0 until GM is seen */
    bool has_komi;
    bool has_stones;

    /* A node's properties come in any order, so these wait for its end. */
    bool has_set_up;
    struct entry to_play;
    bool is_forced;
    int first_entry;
    struct text comment;
    struct text markup;
    struct sgf_property last_markup;
};

static struct excerpt value_of(const struct sgf_property *property)
{
    return excerpt_of(property->value, strlen(property->value));
}

/* B, AB and PB are black's; W, AW and PW are white's. */
static enum side side_of(const struct sgf_property *property)
{
    return strchr(property->name, 'B') ? SIDE_O : SIDE_X;
}

static bool is_blank(const char *value)
{
    return !*skip_space(value);
}

/* Capitals would be points 27 to 52, which no board of ours has, so they are taken as retyped. */
static bool scan_point(const char **cursor, struct cell *cell)
{
    const char *at = skip_space(*cursor);
    if (!is_letter(at[0]) || !is_letter(at[1]))
        return false;
    *cell = cell_at((at[0] | 0x20) - 'a', (at[1] | 0x20) - 'a');
    *cursor = skip_space(at + 2);
    return true;
}

static bool refuse_point(const struct transcript *transcript, const struct sgf_property *property)
{
    return transcript_fail(transcript, property->place,
                           "%s[%s] is not a point; SGF writes one as two letters, such as [hh]",
                           property->name, value_of(property).text);
}

static bool is_pass(const struct transcript *transcript, const char *value)
{
    struct record_hints size = transcript->stated.width ? transcript->stated : transcript->hints;
    return is_blank(value) || keyword_is(value, "pass") ||
           (begins_with(value, "tt") && is_blank(value + 2) && size.width <= LARGEST_WITH_TT_PASS &&
            size.height <= LARGEST_WITH_TT_PASS);
}

/* Some Connect6 programs write both of a turn's points in one value. */
static bool read_points(struct transcript *transcript, const struct sgf_property *property,
                        enum side side)
{
    if (is_pass(transcript, property->value))
        return transcript_add_act(transcript, property->place, (struct act){.kind = ACT_PASS},
                                  side);
    struct cell cells[2];
    int count = 0;
    const char *at = property->value;
    while (count < 2 && !begins_with(at, "swap") && scan_point(&at, &cells[count]))
        count++;
    /* A variation that can't be read costs only itself: a cell off the board cuts it there. */
    if (*at && !transcript_is_on_main_line(transcript))
        return transcript_add_move(transcript, property->place, cell_at(BOARD_MAX, 0), side);
    if (*at)
        return refuse_point(transcript, property);
    for (int i = 0; i < count; i++)
        if (!transcript_add_move(transcript, property->place, cells[i], side))
            return false;
    return true;
}

static bool end_set_up(struct reader *reader, const char *place)
{
    struct entry end = reader->to_play;
    bool is_needed = reader->has_set_up || end.side != SIDE_NONE;
    end.place = place;
    reader->has_set_up = false;
    reader->to_play = NOTHING_SAID;
    return !is_needed || transcript_add(reader->transcript, end);
}

/* Little Golem writes it as a move. */
static bool read_resignation(struct transcript *transcript, enum side side)
{
    if (transcript_is_on_main_line(transcript)) {
        transcript->record->result = result_win_for(side_other(side));
        transcript->record->ending = RECORD_END_RESIGNATION;
    }
    return true;
}

static bool read_move(struct reader *reader, const struct sgf_property *property)
{
    if (keyword_is(property->value, "resign"))
        return read_resignation(reader->transcript, side_of(property));
    /* Beside a move, PL could mean the position before it or after it. */
    reader->to_play.side = SIDE_NONE;
    reader->has_stones = true;
    return end_set_up(reader, property->place) &&
           reader->read_move(reader->transcript, property, side_of(property));
}

/* A point, or a rectangle of them such as [aa:bc]. */
static bool read_set_up(struct reader *reader, const struct sgf_property *property)
{
    if (is_blank(property->value))
        return true;
    const char *at = property->value;
    struct cell first;
    if (!scan_point(&at, &first))
        return refuse_point(reader->transcript, property);
    struct cell last = first;
    const char *corner = at + 1;
    if (*at == ':' && scan_point(&corner, &last))
        at = corner;
    if (*at || last.col < first.col || last.row < first.row)
        return refuse_point(reader->transcript, property);

    enum side side = property->name[1] == 'E' ? SIDE_NONE : side_of(property);
    struct entry entry = {ENTRY_SET_UP, (uint8_t)side, .place = property->place};
    reader->has_set_up = reader->has_stones = true;
    for (int row = first.row; row <= last.row; row++) {
        for (int col = first.col; col <= last.col; col++) {
            entry.act.cell = cell_at(col, row);
            if (!transcript_add(reader->transcript, entry))
                return false;
        }
    }
    return true;
}

/* The oldest files number the players. */
static bool read_to_play(struct reader *reader, const struct sgf_property *property)
{
    static const char *const players[] = {"b", "w", "1", "2", "black", "white"};
    const struct transcript *transcript = reader->transcript;
    int found = keyword_find(property->value, players, COUNT_OF(players));
    bool has_move = transcript->count > reader->first_entry &&
                    transcript->entries[transcript->count - 1].kind == ENTRY_ACT;
    if (found >= 0 && (!has_move || reader->has_set_up))
        reader->to_play.side = found % 2 ? SIDE_X : SIDE_O;
    return true;
}

static bool read_pairs(struct reader *reader, const struct sgf_property *property)
{
    const char *at = property->value;
    for (enum side side = SIDE_O; side <= SIDE_X; side++, at++) {
        int64_t pairs;
        if (!number_scan(&at, PAIRS_TO_WIN - 1, &pairs) || *at != (side == SIDE_O ? ':' : '\0'))
            return transcript_fail(reader->transcript, property->place,
                                   "PAIRS[%s] is not two counts below %d, such as [2:1]",
                                   value_of(property).text, PAIRS_TO_WIN);
        reader->to_play.pairs[side] = (int8_t)pairs;
    }
    reader->has_set_up = true;
    return true;
}

static bool read_forced(struct reader *reader, const struct sgf_property *property)
{
    (void)property;
    reader->is_forced = true;
    return true;
}

static bool add_opening_act(struct reader *reader, const struct sgf_property *property,
                            struct act act)
{
    return end_set_up(reader, property->place) &&
           transcript_add_act(reader->transcript, property->place, act, SIDE_NONE);
}

static bool read_choice(struct reader *reader, const struct sgf_property *property)
{
    static const char *const choices[] = {
        [CHOICE_O] = "b", [CHOICE_X] = "w", [CHOICE_MORE] = "more"};
    int choice = keyword_find(property->value, choices, COUNT_OF(choices));
    if (choice < 0)
        return transcript_fail(reader->transcript, property->place, "SIDE[%s] is not B, W or more",
                               value_of(property).text);
    return add_opening_act(reader, property, (struct act){ACT_CHOICE, .choice = (uint8_t)choice});
}

static bool read_declaration(struct reader *reader, const struct sgf_property *property)
{
    int64_t count;
    if (!number_parse(property->value, 1, DECLARATION_MAX, &count))
        return transcript_fail(reader->transcript, property->place,
                               "FIFTHS[%s] is not from 1 to %d", value_of(property).text,
                               DECLARATION_MAX);
    return add_opening_act(reader, property,
                           (struct act){ACT_DECLARATION, .declared = (uint8_t)count});
}

static bool read_offer(struct reader *reader, const struct sgf_property *property)
{
    struct act act = {.kind = ACT_PROPOSAL};
    const char *at = property->value;
    if (!scan_point(&at, &act.cell) || *at)
        return refuse_point(reader->transcript, property);
    return add_opening_act(reader, property, act);
}

static bool read_comment(struct reader *reader, const struct sgf_property *property)
{
    if (!is_blank(property->value))
        text_addf(&reader->comment, "%s%s", reader->comment.length ? "\n" : "", property->value);
    return true;
}

/* Other programs refuse a name with a digit, so such a property becomes a line of the comment. */
static bool read_markup(struct reader *reader, const struct sgf_property *property)
{
    if (is_blank(property->value))
        return true;
    if (*skip_letters(property->name)) {
        text_addf(&reader->comment, "%s%s: %s", reader->comment.length ? "\n" : "", property->name,
                  property->value);
        return true;
    }
    bool is_another_value = strcmp(property->name, reader->last_markup.name) == 0;
    sgf_write_property(&reader->markup, is_another_value ? "" : property->name, property->value);
    reader->last_markup = *property;
    return true;
}

static bool read_game_type(struct reader *reader, const struct sgf_property *property)
{
    const char *at = skip_space(property->value);
    int64_t type = 0;
    if (!*at)
        return true;
    if (!number_scan(&at, INT32_MAX, &type) || !is_blank(at) ||
        (type != GM_GOMOKU && type != GM_GO && type != GM_OF_ZJRENJU))
        return transcript_fail(reader->transcript, property->place,
                               "GM[%s] is another game; gomoku and renju are GM[4]",
                               value_of(property).text);
    reader->game_type = type;
    return true;
}

static bool read_size(struct reader *reader, const struct sgf_property *property)
{
    const char *at = skip_space(property->value);
    int64_t width = 0;
    bool is_size = number_scan(&at, INT32_MAX, &width);
    int64_t height = width;
    at = skip_space(at);
    if (is_size && (*at == ':' || begins_with(at, "x"))) {
        at = skip_space(at + 1);
        is_size = number_scan(&at, INT32_MAX, &height);
    }
    if (!is_size || !is_blank(at))
        return transcript_fail(reader->transcript, property->place,
                               "SZ[%s] is not a board size, such as SZ[15] or SZ[7:6]",
                               value_of(property).text);
    return transcript_set_size(reader->transcript, property->place, width, height);
}

/* Renju programs put the opening's name here. */
static bool read_rule(struct reader *reader, const struct sgf_property *property)
{
    struct transcript *transcript = reader->transcript;
    const struct opening *opening = opening_label_read(property->value);
    if (opening && !transcript->opening)
        transcript->opening = opening;
    if (!is_blank(property->value) && !rule_label_read(property->value, transcript) && !opening)
        record_note(transcript->record, "RU[%s] is not a known rule, and is ignored",
                    value_of(property).text);
    return true;
}

static bool read_opening(struct reader *reader, const struct sgf_property *property)
{
    const struct opening *opening = opening_label_read(property->value);
    if (!opening)
        return read_markup(reader, property);
    reader->transcript->opening = opening;
    if (opening->is_championship)
        reader->transcript->usual.rule = rule_find("renju");
    return true;
}

static bool read_name(struct reader *reader, const struct sgf_property *property)
{
    struct record *record = reader->transcript->record;
    transcript_set_name(reader->transcript,
                        property->name[0] == 'E' ? record->occasion.event
                                                 : record->names[side_of(property)],
                        property->value, strlen(property->value));
    return true;
}

static bool read_date(struct reader *reader, const struct sgf_property *property)
{
    transcript_set_date(reader->transcript, "DT", property->value);
    return true;
}

static bool read_result(struct reader *reader, const struct sgf_property *property)
{
    transcript_set_result(reader->transcript, "RE", property->value);
    return true;
}

/* Only renju has offered fifths. */
static bool read_fifths(struct reader *reader, const struct sgf_property *property)
{
    reader->transcript->usual.rule = rule_find("renju");
    return read_markup(reader, property);
}

static bool read_komi(struct reader *reader, const struct sgf_property *property)
{
    reader->has_komi |= strpbrk(property->value, "123456789") != NULL;
    return read_markup(reader, property);
}

static bool skip(struct reader *reader, const struct sgf_property *property)
{
    (void)reader;
    (void)property;
    return true;
}

typedef bool property_reader(struct reader *reader, const struct sgf_property *property);

/* Merged games have their players in the variations, where those are only markup to us. */
static const struct {
    const char *name;
    property_reader *on_main_line;
    property_reader *in_variation;
} PROPERTIES[] = {
    {"B", read_move, read_move},
    {"W", read_move, read_move},
    {"C", read_comment, read_comment},
    {"AB", read_set_up, read_set_up},
    {"AW", read_set_up, read_set_up},
    {"AE", read_set_up, read_set_up},
    {"PL", read_to_play, read_to_play},
    {"PAIRS", read_pairs, read_pairs},
    {"KO", read_forced, read_forced},
    {"SIDE", read_choice, read_choice},
    {"FIFTHS", read_declaration, read_declaration},
    {"OFFER", read_offer, read_offer},
    {"GM", read_game_type, skip},
    {"SZ", read_size, skip},
    {"RU", read_rule, skip},
    {"ON", read_opening, read_markup},
    {"PB", read_name, read_markup},
    {"PW", read_name, read_markup},
    {"EV", read_name, read_markup},
    {"DT", read_date, read_markup},
    {"RE", read_result, read_markup},
    {"5A", read_fifths, read_markup},
    {"KM", read_komi, read_markup},
    {"FF", skip, skip},
    {"CA", skip, skip},
    {"AP", skip, skip},
};

static bool visit(void *context, const struct sgf_property *property)
{
    struct reader *reader = context;
    for (size_t i = 0; i < COUNT_OF(PROPERTIES); i++)
        if (strcmp(property->name, PROPERTIES[i].name) == 0)
            return transcript_is_on_main_line(reader->transcript)
                       ? PROPERTIES[i].on_main_line(reader, property)
                       : PROPERTIES[i].in_variation(reader, property);
    return read_markup(reader, property);
}

static bool end_node(void *context, const char *place)
{
    struct reader *reader = context;
    struct transcript *transcript = reader->transcript;
    for (int i = reader->first_entry; reader->is_forced && i < transcript->count; i++)
        transcript->entries[i].is_forced = true;
    bool is_added =
        end_set_up(reader, place) &&
        transcript_add_text(transcript, place, ENTRY_MARKUP, text_string(&reader->markup)) &&
        transcript_add_text(transcript, place, ENTRY_COMMENT, text_string(&reader->comment));
    text_clear(&reader->markup);
    text_clear(&reader->comment);
    reader->last_markup.name[0] = '\0';
    reader->is_forced = false;
    reader->first_entry = transcript->count;
    return is_added;
}

static bool walk(struct reader *reader, const char *start)
{
    reader->to_play = NOTHING_SAID;
    bool is_read =
        sgf_walk(reader->transcript, start, (struct sgf_visitor){visit, end_node, reader});
    text_free(&reader->markup);
    text_free(&reader->comment);
    return is_read;
}

bool sgf_read_dialect(struct transcript *transcript, const char *start, sgf_move_reader *read)
{
    return walk(&(struct reader){transcript, .read_move = read}, start);
}

static bool read_game(struct transcript *transcript, const char *start, const void *tables)
{
    (void)tables;
    struct reader reader = {transcript, .read_move = read_points};
    transcript->rows_from_top = true;
    if (!walk(&reader, start))
        return false;
    if (reader.game_type == GM_GOMOKU)
        return true;
    /* Renju players use Go's editors too, but not its boards. */
    transcript->may_be_go = !transcript->stated.rule && transcript->stated.width != 15 &&
                            (reader.game_type == GM_GO || reader.has_komi);
    if (!reader.has_stones)
        return transcript_fail(transcript, start, "this SGF has neither GM[4] nor any move");
    record_note(transcript->record,
                "the file doesn't say GM[4] (gomoku and renju), but its moves are a legal game");
    return true;
}

const struct format SGF_FORMAT = {.find = sgf_find, .next = sgf_next, .read = read_game};
