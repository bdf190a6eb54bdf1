#include "client/ui/history_screen.h"

#include <stdio.h>

#include "client/saved/history.h"
#include "client/ui/list_view.h"
#include "client/ui/replay_screen.h"
#include "common/base/alloc.h"
#include "common/record/from_match.h"
#include "common/wire/unicode.h"
#include "common/words/describe.h"

static void describe_game(struct list_item *item, const struct match *match, time_t ended)
{
    struct text text = {0};
    enum seat o = match_seat_of(match, SIDE_O);
    text_addf(&text, "%s - %s", match->names[o], match->names[seat_other(o)]);
    copy_safely(item->title, sizeof item->title, text.bytes);

    text_clear(&text);
    enum seat winner = match_seat_of(match, result_winner(match->result));
    if (winner == SEAT_NONE)
        text_add(&text, "drawn, ");
    else
        text_addf(&text, "%s won, ", match->names[winner]);
    describe_terms(&text, &match->terms);
    struct tm local;
    char date[32];
    if (localtime_r(&ended, &local) && strftime(date, sizeof date, "%Y-%m-%d %H:%M", &local))
        text_addf(&text, ", %s", date);
    copy_safely(item->detail, sizeof item->detail, text.bytes);
    text_free(&text);
}

/* Newest first. An item's `game` is its row in the history. */
static void list_games(const struct saved_rows *history, struct listing *listing)
{
    listing->items = xcalloc((size_t)history->count + 1, sizeof *listing->items);
    for (int row = history->count - 1; row >= 0; row--) {
        struct match match;
        time_t ended;
        if (history_parse(history->rows[row], &match, &ended)) {
            listing->items[listing->count].game = row;
            describe_game(&listing->items[listing->count++], &match, ended);
        }
    }
}

static void replay_row(struct event_base *base, const char *row)
{
    struct match match;
    struct record record;
    time_t ended;
    if (!history_parse(row, &match, &ended))
        return;
    record_from_match(&record, &match, ended);
    replay_screen_run(base, &record, false, NULL);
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
        struct area page = page_area(canvas_clear());
        canvas_put(0, page.x, STYLE(INK_PLAIN, .bold = true), "History");
        canvas_fill((struct area){1, page.x, 1, page.width}, STYLE(INK_FAINT), glyph("─", "-"));
        list_view_draw(&view, &listing, (struct area){2, page.x, page.height - 4, page.width},
                       if_empty.text);
        key_bar_draw(&keys, page.height - 1, page);

        struct press press = terminal_wait(NEVER);
        if (press_is_exit(press) || press.key == 'q')
            break;
        if (listing.count > 0 && list_view_press(&view, &listing, press))
            replay_row(base, history.rows[listing.items[view.selected].game]);
    }
    listing_clear(&listing);
    saved_rows_free(&history);
}
