/* What the lobby and a tournament's screen share: a title, a row of tabs, and a line of news. */
#pragma once

#include "client/model/model.h"
#include "client/ui/widgets.h"

/* With who the player is on the right. */
void page_draw_title(struct area page, const char *title, const struct model *model);

/* On the third row, with a line below. A click on one is its digit. */
void page_draw_tabs(struct area page, const char *const titles[], int count, int open);

/* The tab that the key opens, or -1. */
int page_tab_after(struct press press, int count, int open);

/* Where to read on from, so that only an error that is the latest of the unread notes still shows.
 */
int64_t notes_read_but_for_error(const struct model *model, int64_t notes_read);

/*
 * Above the keys: an outage, or else the latest note from `first_note` on, or else `otherwise`.
 * Returns the time until it changes.
 */
int64_t page_draw_message(struct area page, const struct model *model, int64_t first_note,
                          const char *otherwise);
