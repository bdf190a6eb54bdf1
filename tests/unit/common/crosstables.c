#include "tests/unit/common/crosstables.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "tests/support/check.h"
#include "tests/unit/common/positions.h"

static struct round_entry read_entry(const char *word)
{
    static const char LETTERS[OUTCOME_COUNT + 1] = "Z*1=0+-vUH";
    const char *letter = strchr(LETTERS, word[strlen(word) - 1]);
    CHECK(letter, "%s", word);
    return (struct round_entry){(int16_t)(strtol(word, NULL, 10) - 1), strchr(word, 'o'),
                                (enum outcome)(letter - LETTERS)};
}

struct crosstable crosstable_of(enum pairing_system system, const char *rows)
{
    int players = 1, rounds = 1;
    for (const char *c = rows; *c; c++) {
        players += *c == '/';
        rounds += *c == ' ' && players == 1;
    }
    struct crosstable table;
    crosstable_init(&table, system, players, rounds);
    keep(table.entries);
    char *rest = format("%s", rows);
    for (int i = 0; i < players * rounds; i++)
        table.entries[i] = read_entry(strsep(&rest, " /"));
    return table;
}

struct crosstable crosstable_until(const struct crosstable *table, int round)
{
    struct crosstable earlier;
    crosstable_init(&earlier, table->system, table->players, round);
    keep(earlier.entries);
    for (int player = 0; player < table->players; player++)
        for (int i = 1; i <= round; i++)
            *crosstable_at(&earlier, player, i) = *crosstable_at(table, player, i);
    return earlier;
}

bool read_event(FILE *file, struct recorded_event *event)
{
    struct text rows = {0};
    char *fields[3 + EVENT_FIGURES];
    long start = ftell(file);
    int count = 0;
    for (; read_row(file, fields, COUNT_OF(fields)); start = ftell(file), count++) {
        if (count == 0)
            event->name = format("%s", fields[0]);
        if (strcmp(event->name, fields[0]) != 0)
            break;
        CHECK(count < EVENT_MAX_PLAYERS);
        text_addf(&rows, "%s%s", count ? "/" : "", fields[2]);
        for (int i = 0; i < EVENT_FIGURES; i++) {
            const char *figure = fields[3 + i];
            event->figures[count][i] = figure && *figure != '-' ? strtod(figure, NULL) : -1;
        }
    }
    fseek(file, start, SEEK_SET);
    if (count)
        event->table = crosstable_of(SYSTEM_SWISS, rows.bytes);
    text_free(&rows);
    return count > 0;
}
