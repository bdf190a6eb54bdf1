#include "client/ui/list_view.h"

#include "common/base/number.h"

enum { PAGE_WIDTH = 88, TWO_COLUMNS_FROM = 56 };

struct area page_area(struct area screen)
{
    int width = (int)min64(screen.width - 2, PAGE_WIDTH);
    return (struct area){screen.y, (screen.width - width) / 2, screen.height, width};
}

static void draw_item(const struct list_item *item, bool is_selected, struct area area,
                      int title_width)
{
    bool stands_out =
        item->is_challenge || item->is_your_turn || (item->is_yours && !item->stored_offer);
    struct style title =
        STYLE(stands_out || is_selected ? INK_ACCENT : INK_PLAIN, .bold = is_selected);
    bool stacked = area.height > 1;
    int indent = stacked ? 4 : title_width + 4;
    if (is_selected)
        canvas_put(area.y, area.x, title, glyph("▸", ">"));
    canvas_fit(area.y, area.x + 2, stacked ? area.width - 2 : title_width, title, item->title);
    canvas_fit(area.y + stacked, area.x + indent, area.width - indent,
               STYLE(is_selected ? INK_PLAIN : INK_FAINT), item->detail);
}

void list_view_scroll(struct list_view *view, int count, int shown)
{
    view->selected = (int)max64(0, min64(view->selected, count - 1));
    view->first = (int)max64(view->selected - shown + 1, min64(view->first, view->selected));
}

void list_view_draw(struct list_view *view, const struct listing *listing, struct area area,
                    const char *if_empty)
{
    int item_rows = area.width >= TWO_COLUMNS_FROM ? 1 : 2;
    int shown = (int)max64(1, area.height / item_rows);
    list_view_scroll(view, listing->count, shown);
    if (listing->count == 0)
        canvas_wrap((struct area){area.y + 1, area.x, area.height - 1, area.width}, true,
                    STYLE(INK_FAINT), if_empty);

    int64_t title_width = 0;
    for (int i = 0; i < listing->count; i++)
        title_width =
            min64(max64(title_width, canvas_measure(listing->items[i].title)), area.width / 2);
    for (int i = view->first; i < listing->count && i < view->first + shown; i++) {
        struct area row = {area.y + (i - view->first) * item_rows, area.x, item_rows, area.width};
        canvas_hotspot(row, PRESS_ROW + i);
        draw_item(&listing->items[i], i == view->selected, row, (int)title_width);
    }
}

bool list_view_press(struct list_view *view, const struct listing *listing, struct press press)
{
    bool picks = press.key == PRESS_ENTER || press.key == PRESS_ROW + view->selected;
    if (press.key >= PRESS_ROW)
        view->selected = press.key - PRESS_ROW;
    selection_press(&view->selected, listing->count, press);
    return picks && view->selected < listing->count;
}

void list_page_draw(const struct list_page *page, struct list_view *view,
                    const struct listing *listing)
{
    struct area area = page_area(canvas_clear());
    int warning_rows = canvas_count_rows(area.width, page->warning);
    int end = area.height - 2 - warning_rows;
    canvas_put(0, area.x, STYLE(INK_PLAIN, .bold = true), page->title);
    canvas_fill((struct area){1, area.x, 1, area.width}, STYLE(INK_FAINT), glyph("─", "-"));
    list_view_draw(view, listing, (struct area){2, area.x, end - 2, area.width}, page->if_empty);
    canvas_wrap((struct area){end, area.x, warning_rows, area.width}, true, STYLE(INK_ALARM),
                page->warning);
    key_bar_draw(page->keys, area.height - 1, area);
}
