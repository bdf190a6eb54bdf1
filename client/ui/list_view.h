/* A list with a selected row, as the lobby and the history show one. */
#pragma once

#include "client/model/listing.h"
#include "client/ui/widgets.h"

struct list_view {
    int selected;
    int first; /* the top row in sight */
};

/* Keeps the selection among `count` rows, and within the `shown` that are in sight. */
void list_view_scroll(struct list_view *view, int count, int shown);

void list_view_draw(struct list_view *view, const struct listing *listing, struct area area,
                    const char *if_empty);

/* Returns true if the key picks the selected item: Enter, or a click on it. */
bool list_view_press(struct list_view *view, const struct listing *listing, struct press press);

/* The middle of the screen, no wider than is good to read. */
struct area page_area(struct area screen);

/* A screen that is one list. */
struct list_page {
    const char *title;
    const char *if_empty;
    const char *warning;
    const struct key_bar *keys;
};

void list_page_draw(const struct list_page *page, struct list_view *view,
                    const struct listing *listing);
