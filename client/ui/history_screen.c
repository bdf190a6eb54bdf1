#include "client/ui/history_screen.h"

#include <stdio.h>

#include "client/saved/history.h"
#include "client/ui/list_view.h"
#include "client/ui/study_screen.h"
#include "common/record/from_match.h"

/* Newest first. An item's `game` is its row in the history. */
static void list_games(const struct saved_rows *history, struct listing *listing)
{
    for (int row = history->count - 1; row >= 0; row--) {
        struct match match;
        time_t ended;
        if (!history_parse(history->rows[row], &match, &ended, &(enum seat){0}))
            continue;
        char outcome[NAME_SIZE + 8] = "drawn";
        enum seat winner = match_seat_of(&match, result_winner(match.result));
        if (winner != SEAT_NONE)
            snprintf(outcome, sizeof outcome, "%s won", match.names[winner]);
        listing_add_match(listing, row, &match, outcome, ended);
    }
}

static void replay_row(struct event_base *base, const char *row)
{
    struct match match;
    struct record record;
    time_t ended;
    if (!history_parse(row, &match, &ended, &(enum seat){0}))
        return;
    record_from_match(&record, &match, ended);
    study_screen_run_record(base, &record, &(struct study_options){0});
}

void history_screen_run(struct event_base *base)
{
    struct saved_rows history;
    struct listing listing = {0};
    struct list_view view = {0};
    struct problem if_empty = {"No game has been finished here yet."};
    if (history_read(&history, &if_empty))
        list_games(&history, &listing);

    struct key_bar keys = {0};
    key_bar_add(&keys, PRESS_ENTER, "Enter", "replay");
    key_bar_add(&keys, 'q', NULL, "back");
    while (!terminal_is_gone()) {
        list_page_draw(&(struct list_page){"History", if_empty.text, "", &keys}, &view, &listing);
        struct press press = terminal_wait(NEVER);
        if (press_is_exit(press) || press.key == 'q')
            break;
        if (listing.count > 0 && list_view_press(&view, &listing, press))
            replay_row(base, history.rows[listing.items[view.selected].game]);
    }
    listing_clear(&listing);
    saved_rows_free(&history);
}
