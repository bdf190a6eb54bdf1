#include "client/saved/history.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/wire/message.h"

static const struct saved_file HISTORY = {XDG_DATA, "history", "history", HISTORY_GAMES_KEPT};

struct history_key history_new_key(void)
{
    static unsigned serial;
    struct history_key key;
    snprintf(key.text, sizeof key.text, "%lld.%d.%u", (long long)time(NULL), (int)getpid(),
             ++serial);
    return key;
}

bool history_store(const struct history_key *key, const struct match *match, enum seat you,
                   struct problem *problem)
{
    struct text state = {0};
    if (match)
        message_write_state(&state, match, you, match->clock.since_ms);
    bool stored = saved_rows_store(&HISTORY, key->text, state.bytes, problem);
    text_free(&state);
    return stored;
}

bool history_read(struct saved_rows *history, struct problem *problem)
{
    return saved_rows_read(&HISTORY, history, problem);
}

bool history_parse(const char *row, struct match *match, time_t *ended, enum seat *you)
{
    int64_t seconds;
    if (!number_scan(&row, LAST_SECOND_OF_9999, &seconds))
        return false;
    *ended = (time_t)seconds;
    char *state = xstrdup(row + strcspn(row, " "));
    struct line line;
    bool parsed = line_split_message(state, &line) && message_read_match(&line, match, you, 0) &&
                  match_is_over(match);
    free(state);
    return parsed;
}
