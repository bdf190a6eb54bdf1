#include "client/saved/history.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/wire/message.h"

#define LAST_SECOND_OF_9999 INT64_C(253402300799)

static const struct ledger_file HISTORY = {XDG_DATA, "history", "history"};
static const struct ledger_file SERVERS = {XDG_STATE, "servers", "servers"};
static const struct ledger_file SETTINGS = {XDG_CONFIG, "settings", "settings"};

struct entry {
    const char *key;
    const char *value;
    int rows_kept;
};

static void add_entry(struct ledger *ledger, void *context)
{
    const struct entry *entry = context;
    ledger_set(ledger, entry->key, entry->value);
    while (ledger->count > entry->rows_kept)
        ledger_remove(ledger, 0);
}

struct history_key history_new_key(void)
{
    static unsigned serial;
    struct history_key key;
    snprintf(key.text, sizeof key.text, "%lld.%d.%u", (long long)time(NULL), (int)getpid(),
             ++serial);
    return key;
}

bool history_store(const struct history_key *key, const struct match *match,
                   struct problem *problem)
{
    struct text state = {0};
    if (match)
        message_write_state(&state, match, SEAT_NONE, match->clock.since_ms);
    struct entry entry = {key->text, state.bytes, HISTORY_GAMES_KEPT};
    bool stored = ledger_update(&HISTORY, add_entry, &entry, problem);
    text_free(&state);
    return stored;
}

bool history_read(struct ledger *history, struct problem *problem)
{
    return ledger_read(&HISTORY, history, problem);
}

bool history_parse(const char *row, struct match *match, time_t *ended)
{
    int64_t seconds;
    if (!number_scan(&row, LAST_SECOND_OF_9999, &seconds))
        return false;
    *ended = (time_t)seconds;
    char *state = xstrdup(row + strcspn(row, " "));
    struct line line;
    enum seat nobody;
    bool parsed = line_split_message(state, &line) &&
                  message_read_match(&line, match, &nobody, 0) && match_is_over(match);
    free(state);
    return parsed;
}

void recent_servers_read(struct ledger *servers)
{
    ledger_read(&SERVERS, servers, &(struct problem){0});
}

void recent_servers_add(const struct target *target)
{
    struct address_name name = target_name(target);
    struct entry entry = {name.text, "", RECENT_SERVERS_KEPT};
    ledger_update(&SERVERS, add_entry, &entry, &(struct problem){0});
}

bool bell_setting_read(void)
{
    struct ledger settings;
    ledger_read(&SETTINGS, &settings, &(struct problem){0});
    const char *bell = ledger_get(&settings, "bell");
    bool on = !bell || strcmp(bell, "off") != 0;
    ledger_free(&settings);
    return on;
}

void bell_setting_store(bool on)
{
    ledger_store(&SETTINGS, "bell", on ? "on" : "off", &(struct problem){0});
}
