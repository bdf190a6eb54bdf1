#include "server/commands/page.h"

#include <inttypes.h>

#include "common/base/number.h"
#include "server/commands/checks.h"

enum { PAGE_DEFAULT = 50, PAGE_MAX = 100 };

/* A page of long names is cut short, to stay well within what a client may leave unread. */
enum { PAGE_MAX_BYTES = 32 * 1024 };

bool page_open(struct page *page, const struct session *session, const struct line *line,
               struct refusal *refusal)
{
    *page = (struct page){.limit = PAGE_DEFAULT};
    const char *after = line_field(line, "after");
    const char *limit = line_field(line, "limit");
    if (after && !number_parse(after, 1, INT64_MAX / 2, &page->after))
        return refuse_usage(session, refusal, "after= takes what the last page gave as more=.");
    if (limit && !number_parse(limit, 1, PAGE_MAX, &page->limit))
        return refuse_usage(session, refusal, "limit= takes a number from 1 to 100.");
    return true;
}

struct text *page_add(struct page *page, const char *kind, int64_t cursor)
{
    page->has_more = page->count == page->limit || page->items.length > PAGE_MAX_BYTES;
    if (page->has_more)
        return NULL;
    text_addf(&page->items, "%sitem %s", page->count++ ? "\n" : "", kind);
    page->last = cursor;
    return &page->items;
}

void page_send_items(struct page *page, const struct session *session)
{
    if (page->count > 0)
        text_add_char(&page->items, '\n');
    client_send(&session->player.client, &page->items, SEND_NOW);
    text_free(&page->items);
}

bool page_reply(struct page *page, struct session *session)
{
    page_send_items(page, session);
    if (page->has_more)
        reply_ok_with(session, " more=%" PRId64, page->last);
    else
        reply_ok(session);
    return true;
}

struct text *page_add_game(struct page *page, int64_t id)
{
    struct text *item = page_add(page, "game", id);
    if (item)
        text_addf(item, " game=%" PRId64, id);
    return item;
}
