/*
 * RenjuNet's XML (.rif): tables of rules, players and tournaments, and then games that refer to
 * them. Each table and each game is parsed alone, so a broken one costs only itself.
 */
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/record/formats/format.h"
#include "common/record/formats/renjunet_opening.h"
#include "common/record/rule_label.h"
#include "common/record/xml.h"
#include "common/rules/notation.h"

enum table { RULES_TABLE, PLAYERS_TABLE, TOURNAMENTS_TABLE, TABLE_COUNT };
enum { NAME, DETAIL, RULE, FIELD_COUNT };

/* The attributes that are kept, in the order above. */
static const struct {
    const char *list;
    const char *element;
    const char *fields[FIELD_COUNT];
} TABLES[TABLE_COUNT] = {
    {"rules", "rule", {"name", "category", ""}},
    {"players", "player", {"name", "surname", ""}},
    {"tournaments", "tournament", {"name", "start", "rule"}},
};

/* The site's own numbers, for a file that has no table of rules. */
static const char *const KNOWN_RULES[][2] = {
    {"1", "RIF"}, {"5", "Yamaguchi"}, {"24", "Soosyrv-8"}, {"25", "Taraguchi-10"}};

struct row {
    int64_t key;                /* of the table and the id */
    size_t fields[FIELD_COUNT]; /* where they start in `strings` */
};

struct tables {
    struct row *rows;
    size_t count;
    size_t capacity;
    struct text strings;
    struct problem fault; /* or empty */
};

struct game_reader {
    struct transcript *transcript;
    const struct tables *tables;
    const char *place;
    struct text moves;
    struct text info;
    struct text swaps;
    struct text alternatives;
    struct text *collecting; /* or NULL */
};

/* The first element of that name, outside comments and CDATA. */
static const char *find_element(const char *at, const char *name)
{
    for (; (at = strchr(at, '<')); at++) {
        const char *after = skip_prefix(at + 1, name);
        if (after && *after && strchr(" \t\n/>", *after))
            return at;
        if (begins_with(at, "<!--") || begins_with(at, "<![cdata["))
            at = strstr(at, at[2] == '-' ? "-->" : "]]>");
        if (!at)
            break;
    }
    return NULL;
}

static const char *find(const char *text)
{
    const char *database = find_element(text, "database");
    const char *game = find_element(text, "game");
    if (database && (!game || database < game))
        return database;
    return game && find_element(game, "move") && strstr(game, "bresult") ? game : NULL;
}

static const char *next(const char *game)
{
    const char *first = find_element(game, "game");
    return first ? find_element(first + 1, "game") : NULL;
}

/* Never NULL. */
static const char *attribute(const char *const *attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(*attributes, name) == 0)
            return attributes[1];
    return "";
}

static int64_t key_of(enum table table, const char *id)
{
    int64_t number;
    return number_parse(id, 0, INT32_MAX, &number) ? number * TABLE_COUNT + table : -1;
}

static void add_row(void *context, const char *name, const char *const *attributes)
{
    struct tables *tables = context;
    enum table table = RULES_TABLE;
    while (table < TABLE_COUNT && strcmp(name, TABLES[table].element) != 0)
        table++;
    if (table == TABLE_COUNT)
        return;
    if (tables->count == tables->capacity) {
        tables->capacity = 2 * tables->capacity + 64;
        tables->rows = xrealloc(tables->rows, tables->capacity * sizeof *tables->rows);
    }
    struct row *row = &tables->rows[tables->count];
    row->key = key_of(table, attribute(attributes, "id"));
    tables->count += row->key >= 0;
    for (int i = 0; i < FIELD_COUNT; i++) {
        row->fields[i] = tables->strings.length;
        text_add(&tables->strings, attribute(attributes, TABLES[table].fields[i]));
        text_add_char(&tables->strings, '\0');
    }
}

static void ignore_text(void *context, const char *text, size_t length)
{
    (void)context;
    (void)text;
    (void)length;
}

static void ignore_end(void *context)
{
    (void)context;
}

static int compare_rows(const void *a, const void *b)
{
    int64_t first = ((const struct row *)a)->key;
    int64_t second = ((const struct row *)b)->key;
    return (first > second) - (first < second);
}

static void *read_tables(const char *text)
{
    struct tables *tables = xcalloc(1, sizeof *tables);
    for (enum table table = RULES_TABLE; table < TABLE_COUNT; table++) {
        const char *list = find_element(text, TABLES[table].list);
        struct xml_visitor visitor = {add_row, ignore_text, ignore_end, tables};
        const char *cause = list ? xml_visit(list, strlen(list), visitor).cause : NULL;
        if (cause)
            problem_set(&tables->fault, "the list of %s is read only in part: %s",
                        TABLES[table].list, cause);
    }
    if (tables->count)
        qsort(tables->rows, tables->count, sizeof *tables->rows, compare_rows);
    return tables;
}

static void free_tables(void *context)
{
    struct tables *tables = context;
    free(tables->rows);
    text_free(&tables->strings);
    free(tables);
}

/* Empty if there is no such row. */
static const char *look_up(const struct tables *tables, enum table table, const char *id, int field)
{
    const struct row wanted = {.key = key_of(table, id)};
    const struct row *row =
        tables->count ? bsearch(&wanted, tables->rows, tables->count, sizeof wanted, compare_rows)
                      : NULL;
    return row ? tables->strings.bytes + row->fields[field] : "";
}

static void read_player(const struct game_reader *reader, enum side side, const char *id)
{
    const char *name = look_up(reader->tables, PLAYERS_TABLE, id, NAME);
    const char *surname = look_up(reader->tables, PLAYERS_TABLE, id, DETAIL);
    struct record *record = reader->transcript->record;
    struct text whole = {0};
    text_addf(&whole, "%s%s%s", name, *name && *surname ? " " : "", surname);
    transcript_set_name(reader->transcript, record->names[side], text_string(&whole), whole.length);
    if (*id && !whole.length)
        record_note(record, "a player is not in the file's list of players, and so has no name");
    text_free(&whole);
}

/* Over the board an unclaimed foul stands, so a game of renju may be legal only as gomoku. */
static void read_rule(const struct game_reader *reader, const char *id)
{
    struct transcript *transcript = reader->transcript;
    const char *name = look_up(reader->tables, RULES_TABLE, id, NAME);
    const char *category = look_up(reader->tables, RULES_TABLE, id, DETAIL);
    for (size_t i = 0; i < COUNT_OF(KNOWN_RULES) && !*name; i++)
        if (strcmp(id, KNOWN_RULES[i][0]) == 0)
            name = KNOWN_RULES[i][1];
    bool is_gomoku = *category ? *category == '2' : begins_with(name, "gomoku");
    transcript->usual.rule = rule_find(is_gomoku ? "standard" : "renju");
    if (transcript->hints.rule && (*category ? *category != '3' : *name))
        transcript->stated.rule = transcript->usual.rule;
    transcript->opening = opening_label_read(name);
    if (!transcript->opening)
        transcript_add_property(transcript, reader->place, "ON", name);
}

static void read_result(struct transcript *transcript, const char *points)
{
    static const enum result results[] = {RESULT_X, RESULT_DRAW, RESULT_O};
    struct record *record = transcript->record;
    int64_t thousandths;
    if (decimal_parse(points, 1000, 1000, &thousandths) && thousandths % 500 == 0)
        record->result = results[thousandths / 500];
    else if (*points)
        record_note(record, "bresult=\"%s\" is not a known result, and is ignored",
                    excerpt_of(points, strlen(points)).text);
    record->ending = record->result == RESULT_DRAW ? RECORD_END_AGREEMENT : RECORD_END_UNKNOWN;
}

static void read_attributes(struct game_reader *reader, const char *const *attributes)
{
    struct transcript *transcript = reader->transcript;
    const char *tournament = attribute(attributes, "tournament");
    const char *event = look_up(reader->tables, TOURNAMENTS_TABLE, tournament, NAME);
    const char *rule = attribute(attributes, "rule");
    read_player(reader, SIDE_O, attribute(attributes, "black"));
    read_player(reader, SIDE_X, attribute(attributes, "white"));
    read_result(transcript, attribute(attributes, "bresult"));
    transcript_set_name(transcript, transcript->record->occasion.event, event, strlen(event));
    transcript_set_date(transcript, "start",
                        look_up(reader->tables, TOURNAMENTS_TABLE, tournament, DETAIL));
    transcript_add_property(transcript, reader->place, "RO", attribute(attributes, "round"));
    read_rule(reader, *rule ? rule : look_up(reader->tables, TOURNAMENTS_TABLE, tournament, RULE));
    text_add(&reader->swaps, attribute(attributes, "swap"));
    text_add(&reader->alternatives, attribute(attributes, "alt"));
}

static void start_element(void *context, const char *name, const char *const *attributes)
{
    struct game_reader *reader = context;
    if (strcmp(name, "game") == 0)
        read_attributes(reader, attributes);
    else if (strcmp(name, "move") == 0)
        reader->collecting = &reader->moves;
    else if (strcmp(name, "info") == 0)
        reader->collecting = &reader->info;
}

static void collect_text(void *context, const char *text, size_t length)
{
    struct game_reader *reader = context;
    if (reader->collecting)
        text_add_bytes(reader->collecting, text, length);
}

static void end_element(void *context)
{
    struct game_reader *reader = context;
    if (reader->collecting == &reader->moves)
        text_add_char(&reader->moves, ' ');
    reader->collecting = NULL;
}

static bool read_cells(const struct game_reader *reader, struct cell_list *cells)
{
    cells->count = 0;
    for (const char *at = text_string(&reader->moves); *(at = skip_space(at)); cells->count++)
        if (cells->count == BOARD_MAX_CELLS || !cell_scan(&at, &cells->cells[cells->count]))
            return transcript_fail(reader->transcript, reader->place,
                                   "move %d, \"%s\", is not a free cell, such as h8",
                                   cells->count + 1, excerpt_of(at, strcspn(at, " \t\n")).text);
    return true;
}

/* Swaps and offers that don't make up a whole opening are kept as the file has them. */
static bool add_game(struct game_reader *reader)
{
    struct transcript *transcript = reader->transcript;
    const char *swaps = text_string(&reader->swaps);
    const char *alternatives = text_string(&reader->alternatives);
    struct cell_list cells;
    struct game opened = {0};
    if (!read_cells(reader, &cells))
        return false;
    bool is_whole = transcript->opening && transcript->usual.rule == rule_find("renju") &&
                    renjunet_opening(transcript->opening, &cells, swaps, alternatives, &opened);
    if (!is_whole && *swaps)
        text_addf(&reader->info, "%sswap: %s", reader->info.length ? "\n" : "", swaps);
    if (!is_whole && *alternatives)
        text_addf(&reader->info, "%salt: %s", reader->info.length ? "\n" : "", alternatives);
    bool is_added =
        transcript_add_text(transcript, reader->place, ENTRY_COMMENT, text_string(&reader->info));
    for (int i = 0; is_whole && i < opened.act_count; i++)
        is_added = is_added && transcript_add_act(transcript, reader->place,
                                                  game_act_at(&opened, i), SIDE_NONE);
    for (int i = transcript->move_count; i < cells.count; i++)
        is_added =
            is_added && transcript_add_move(transcript, reader->place, cells.cells[i], SIDE_NONE);
    return is_added;
}

static bool read_game(struct transcript *transcript, const char *start, const void *context)
{
    const struct tables *tables = context;
    const char *game = find_element(start, "game");
    if (!game)
        return problem_set(transcript->problem, "this XML database holds no RenjuNet game%s",
                           strstr(start, "</database") ? "" : "; is the file cut short?");
    struct game_reader reader = {transcript, tables, .place = game};
    transcript->usual.width = transcript->usual.height = 15;
    if (tables->fault.text[0])
        record_note(transcript->record, "%s", tables->fault.text);
    struct xml_fault fault =
        xml_visit(game, strlen(game),
                  (struct xml_visitor){start_element, collect_text, end_element, &reader});
    bool is_cut = transcript->is_last && !strstr(game, "</database");
    bool is_read = fault.cause
                       ? transcript_fail(transcript, game + fault.offset, "broken XML: %s%s",
                                         fault.cause, is_cut ? "; is the file cut short?" : "")
                       : add_game(&reader);
    if (is_cut)
        record_note(transcript->record, "</database> is missing; is the file cut short?");
    text_free(&reader.moves);
    text_free(&reader.info);
    text_free(&reader.swaps);
    text_free(&reader.alternatives);
    return is_read;
}

const struct format RENJUNET_FORMAT = {find, next, read_game, read_tables,
                                       .free_tables = free_tables};
