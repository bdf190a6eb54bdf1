#include "common/tournament/report.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/base/utf8.h"
#include "common/tournament/standings.h"

enum { TRF_NAME_WIDTH = 33, TRF_MAX_RATING = 9999 };

/* TRF has no void game. Like a double forfeit, it is unplayed and scores nothing. */
static const char TRF_RESULTS[OUTCOME_COUNT] = {
    [OUTCOME_ABSENT] = 'Z',       [OUTCOME_PENDING] = ' ', [OUTCOME_WIN] = '1',
    [OUTCOME_DRAW] = '=',         [OUTCOME_LOSS] = '0',    [OUTCOME_FORFEIT_WIN] = '+',
    [OUTCOME_FORFEIT_LOSS] = '-', [OUTCOME_VOID] = '-',    [OUTCOME_BYE] = 'U',
    [OUTCOME_HALF_BYE] = 'H',
};

static void add_padded(struct text *out, const char *string, int width)
{
    for (; *string && (width > 0 || utf8_is_continuation(*string)); string++) {
        width -= !utf8_is_continuation(*string);
        text_add_char(out, *string);
    }
    text_addf(out, "%*s", width, "");
}

static void add_trf_date(struct text *out, const char *code, time_t when)
{
    struct tm utc;
    if (when && gmtime_r(&when, &utc))
        text_addf(out, "%s %04d/%02d/%02d\n", code, utc.tm_year + 1900, utc.tm_mon + 1,
                  utc.tm_mday);
}

static void add_trf_player(struct text *out, const struct report *report, int player, int rank)
{
    const struct crosstable *table = report->table;
    const struct report_player *who = &report->players[player];
    int score = crosstable_score(table, player, table->rounds);
    text_addf(out, "001 %4d%6s", player + 1, "");
    add_padded(out, who->name, TRF_NAME_WIDTH);
    /* A precision of 0 writes nothing for 0. A third digit of the points takes a blank column. */
    text_addf(out, " %4.0d%27s%3d.%d %4d", (int)min64(max64(who->rating, 0), TRF_MAX_RATING), "",
              score / POINT, score % POINT * 5, rank);
    for (int round = 1; round <= table->rounds; round++) {
        const struct round_entry *entry = crosstable_at(table, player, round);
        if (entry->opponent == NOBODY)
            text_add(out, "  0000 -");
        else
            text_addf(out, "  %4d %c", entry->opponent + 1, entry->opens ? 'w' : 'b');
        text_addf(out, " %c", TRF_RESULTS[entry->outcome]);
    }
    text_add_char(out, '\n');
}

void report_write_trf(struct text *out, const struct report *report)
{
    const struct crosstable *table = report->table;
    text_addf(out, "012 %s\n", report->title);
    add_trf_date(out, "042", report->began);
    add_trf_date(out, "052", report->ended);
    text_addf(out, "062 %d\n092 Individual: %s\nXXR %d\nXXC white1\n", table->players,
              table->system == SYSTEM_SWISS ? "Swiss-System" : "Round-Robin",
              report->planned_rounds);

    struct place *places = standings_compute(table);
    int *ranks = xcalloc((size_t)table->players, sizeof *ranks);
    for (int i = 0; i < table->players; i++)
        ranks[places[i].player] = places[i].rank;
    for (int player = 0; player < table->players; player++)
        add_trf_player(out, report, player, ranks[player]);
    free(ranks);
    free(places);
}

void round_entry_write(struct text *out, const struct round_entry *entry)
{
    if (entry->opponent != NOBODY) {
        text_add_number(out, entry->opponent + 1);
        text_add_char(out, entry->opens ? 'o' : 'x');
    }
    if (entry->outcome == OUTCOME_PENDING)
        text_add_char(out, '*');
    else if (entry->outcome == OUTCOME_VOID)
        text_add_char(out, 'v');
    else
        text_add_char(out, TRF_RESULTS[entry->outcome]);
}

/* Quotes alone don't stop a spreadsheet from running a formula; a leading apostrophe does. */
static void add_csv_text(struct text *out, const char *string)
{
    bool is_quoted = strpbrk(string, ",\"\r\n");
    if (is_quoted)
        text_add_char(out, '"');
    if (*string && strchr("=+-@\t\r", *string))
        text_add_char(out, '\'');
    for (; *string; string++) {
        if (*string == '"')
            text_add_char(out, '"');
        text_add_char(out, *string);
    }
    if (is_quoted)
        text_add_char(out, '"');
}

static void add_csv_points(struct text *out, int value, int unit)
{
    text_add_char(out, ',');
    decimal_write(out, value * 100 / unit, 100);
}

void report_write_csv(struct text *out, const struct report *report)
{
    const struct crosstable *table = report->table;
    text_add(out, "rank,number,name,points,buchholz,sb,played");
    for (int round = 1; round <= table->rounds; round++)
        text_addf(out, ",round%d", round);
    text_add_char(out, '\n');

    struct place *places = standings_compute(table);
    for (const struct place *place = places; place < places + table->players; place++) {
        text_addf(out, "%d,%d,", place->rank, place->player + 1);
        add_csv_text(out, report->players[place->player].name);
        add_csv_points(out, place->score, POINT);
        add_csv_points(out, place->buchholz, POINT);
        add_csv_points(out, place->sonneborn_berger, SB_POINT);
        text_addf(out, ",%d", place->played);
        for (int round = 1; round <= table->rounds; round++) {
            text_add_char(out, ',');
            round_entry_write(out, crosstable_at(table, place->player, round));
        }
        text_add_char(out, '\n');
    }
    free(places);
}
