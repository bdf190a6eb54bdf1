/* One page of a list: its `item` lines, and the cursor of the next page. */
#pragma once

#include "server/commands/session.h"

struct page {
    int64_t after; /* the cursor that was given, or 0 */
    int64_t limit;
    int64_t count;
    int64_t last; /* the cursor of the latest item */
    bool has_more;
    struct text items;
};

/* Reads the line's after= and limit=. */
bool page_open(struct page *page, const struct session *session, const struct line *line,
               struct refusal *refusal);

/* These start an item's line for the caller to finish, or return NULL if the page is full. */
struct text *page_add(struct page *page, const char *kind, int64_t cursor);
struct text *page_add_game(struct page *page, int64_t id);

/* These free the items. The second also replies, and returns true. */
void page_send_items(struct page *page, const struct session *session);
bool page_reply(struct page *page, struct session *session);
