#include "client/ui/unfinished_screen.h"

#include "client/saved/unfinished.h"
#include "client/ui/list_view.h"

struct unfinished_screen {
    struct listing listing;
    struct list_view view;
    struct problem problem;
};

static void add_game(void *listing, const struct unfinished_game *game)
{
    struct text state = {0};
    int count = game->match.game.move_count;
    text_addf(&state, "%d move%s", count, count == 1 ? "" : "s");
    listing_add_match(listing, game->number, &game->match, state.bytes, game->saved);
    text_free(&state);
}

static void load(struct unfinished_screen *screen)
{
    listing_clear(&screen->listing);
    unfinished_each(add_game, &screen->listing, &screen->problem);
}

static int64_t draw(void *context)
{
    struct unfinished_screen *screen = context;
    struct key_bar keys = {0};
    if (screen->listing.count > 0) {
        key_bar_add(&keys, PRESS_ENTER, "Enter", "continue");
        key_bar_add(&keys, 'd', NULL, "discard");
    }
    key_bar_add(&keys, 'q', NULL, "back");
    list_page_draw(&(struct list_page){"Unfinished games", "Every local game has been finished.",
                                       screen->problem.text, &keys},
                   &screen->view, &screen->listing);
    return NEVER;
}

static void discard(struct unfinished_screen *screen)
{
    const struct list_item *item = &screen->listing.items[screen->view.selected];
    if (dialog_ask((struct backdrop){draw, .context = screen}, "Discard this game?", item->title,
                   "discard", false))
        unfinished_remove(item->game, &screen->problem);
    load(screen);
}

int64_t unfinished_screen_run(void)
{
    struct unfinished_screen screen = {0};
    int64_t picked = 0;
    load(&screen);
    while (!picked && !terminal_is_gone()) {
        struct press press = terminal_wait(draw(&screen));
        if (press_is_exit(press) || press.key == 'q')
            break;
        if (press.key == 'd' && screen.listing.count > 0)
            discard(&screen);
        else if (list_view_press(&screen.view, &screen.listing, press))
            picked = screen.listing.items[screen.view.selected].game;
    }
    listing_clear(&screen.listing);
    return picked;
}
