#include "client/ui/puzzle_list_screen.h"

#include <stdio.h>

#include "client/study/attempt.h"
#include "client/study/missed_wins.h"
#include "client/ui/list_view.h"
#include "client/ui/puzzle_screen.h"
#include "common/base/number.h"

struct puzzle_list_screen {
    bool is_own;
    struct puzzle_list list;
    struct listing listing;
    struct list_view view;
    struct problem warning;
    struct missed_wins search;
    int found_count; /* the search's, when the list was read */
};

static void list_entries(struct puzzle_list_screen *screen)
{
    static const char *const remarks[] = {[PROGRESS_NEW] = "",
                                          [PROGRESS_TRIED] = "tried",
                                          [PROGRESS_HELPED] = "solved with help",
                                          [PROGRESS_SOLVED] = "solved"};
    listing_clear(&screen->listing);
    for (int i = 0; i < min64(screen->list.count, LISTING_MAX_ITEMS); i++) {
        const struct puzzle_entry *entry = &screen->list.entries[i];
        struct list_item *item = listing_grow(&screen->listing);
        struct text text = {0};
        describe_puzzle(&text, &entry->puzzle);
        snprintf(item->title, sizeof item->title, "%3d  %s", i + 1, text.bytes);
        snprintf(item->detail, sizeof item->detail, "%s", remarks[entry->progress]);
        text_free(&text);
    }
}

static void read_list(struct puzzle_list_screen *screen)
{
    puzzle_list_free(&screen->list);
    puzzle_list_read(&screen->list, screen->is_own, &screen->warning);
    screen->found_count = screen->search.found_count;
    list_entries(screen);
}

static void open_list(struct puzzle_list_screen *screen, bool is_own)
{
    screen->is_own = is_own;
    read_list(screen);
    screen->view =
        (struct list_view){.selected = (int)max64(0, puzzle_list_next(&screen->list, 0))};
}

static void draw(struct puzzle_list_screen *screen, int games_left)
{
    struct text title = {0};
    struct key_bar keys = {0};
    text_addf(&title, "Puzzles from %s games: %d of %d solved",
              screen->is_own ? "your" : "the engine's", puzzle_list_count_solved(&screen->list),
              screen->list.count);
    if (games_left > 0)
        text_addf(&title, ", %d to search", games_left);
    key_bar_add(&keys, PRESS_ENTER, "Enter", "solve");
    key_bar_add(&keys, PRESS_TAB, "Tab",
                screen->is_own ? "the engine's games" : "wins that you missed");
    key_bar_add(&keys, 'q', NULL, "back");
    const char *warning =
        screen->warning.text[0] ? screen->warning.text : screen->search.problem.text;
    list_page_draw(&(struct list_page){title.bytes,
                                       games_left > 0 ? "Searching your games..." : NO_OWN_PUZZLES,
                                       warning, &keys},
                   &screen->view, &screen->listing);
    text_free(&title);
}

static void solve(struct puzzle_list_screen *screen, struct event_base *base, int index)
{
    screen->view.selected = puzzle_screen_run(base, &screen->list, index);
    list_entries(screen);
}

void puzzle_list_screen_run(struct event_base *base, bool is_own, int number)
{
    struct puzzle_list_screen screen = {0};
    missed_wins_start(&screen.search, base);
    open_list(&screen, is_own);
    if (number > 0 && number <= screen.list.count)
        solve(&screen, base, number - 1);
    while (!terminal_is_gone()) {
        int games_left = screen.is_own ? missed_wins_update(&screen.search) : 0;
        if (screen.found_count != screen.search.found_count)
            read_list(&screen);
        draw(&screen, games_left);
        struct press press = terminal_wait(NEVER);
        if (press_is_exit(press) || press.key == 'q')
            break;
        if (press.key == PRESS_TAB || press.key == PRESS_BACK_TAB)
            open_list(&screen, !screen.is_own);
        else if (screen.list.count > 0 && list_view_press(&screen.view, &screen.listing, press))
            solve(&screen, base, screen.view.selected);
    }
    missed_wins_stop(&screen.search);
    puzzle_list_free(&screen.list);
    listing_clear(&screen.listing);
}
