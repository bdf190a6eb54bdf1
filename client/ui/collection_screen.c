#include "client/ui/collection_screen.h"

#include <stdio.h>
#include <string.h>

#include "client/model/game_index.h"
#include "client/ui/list_view.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"

enum {
    READING_MS = 40, /* between two looks at the keyboard */
    FIRST_ROW = 3,
    WIDEST = 132,
    WIDEST_NAME = 22,
};

struct collection_screen {
    struct collection *games; /* those that the index still lacks */
    struct game_index index;
    struct list_view view;
    struct editor search;
    bool is_typing;
    struct problem told; /* the last game's first note, so that it isn't told for every game */
};

static void read_some(struct collection_screen *screen)
{
    for (int64_t end = monotonic_ms() + READING_MS;
         collection_has_next(screen->games) && monotonic_ms() < end;)
        game_index_add(&screen->index, screen->games);
}

static int number_width(const struct game_index *index)
{
    return snprintf(NULL, 0, "%d", index->count);
}

static void draw_columns(const struct game_index *index, const char *const columns[COLUMN_COUNT],
                         struct area row, struct style style)
{
    int x = row.x + number_width(index) + 4;
    int end = row.x + row.width;
    int name = (int)max64(6, min64(WIDEST_NAME, (end - x - 32) / 2));
    const int widths[COLUMN_COUNT] = {name, name, 6, 5, 10, WIDEST};
    for (int i = 0; i < COLUMN_COUNT && x < end; x += widths[i++] + 1)
        canvas_fit(row.y, x, (int)min64(widths[i], end - x), style, columns[i]);
}

static void draw_game(const struct game_index *index, int game, struct area row, bool is_selected)
{
    struct style style = STYLE(is_selected ? INK_ACCENT : INK_PLAIN, .bold = is_selected);
    char number[32];
    snprintf(number, sizeof number, "%s %*d", is_selected ? glyph("▸", ">") : " ",
             number_width(index), game + 1);
    int used = canvas_put(row.y, row.x, is_selected ? style : STYLE(INK_FAINT), number) + 2;
    const char *columns[COLUMN_COUNT];
    for (enum index_column column = COLUMN_BLACK; column < COLUMN_COUNT; column++)
        columns[column] = game_index_column(index, game, column);
    if (game_index_is_refused(index, game))
        canvas_fit(row.y, row.x + used, row.width - used, STYLE(INK_ALARM), columns[COLUMN_BLACK]);
    else
        draw_columns(index, columns, row, style);
}

static void draw_title(const struct collection_screen *screen, struct area area)
{
    const struct game_index *index = &screen->index;
    struct text title = {0};
    if (index->search.length)
        text_addf(&title, "%d of ", index->shown_count);
    text_addf(&title, "%d games%s", index->count,
              collection_has_next(screen->games) ? " so far" : "");
    canvas_put(0, area.x, STYLE(INK_PLAIN, .bold = true), title.bytes);
    canvas_fill((struct area){1, area.x, 1, area.width}, STYLE(INK_FAINT), glyph("─", "-"));
    draw_columns(index,
                 (const char *const[]){"Black (o)", "White (x)", "Result", "Moves", "Date", ""},
                 (struct area){2, area.x, 1, area.width}, STYLE(INK_FAINT));
    text_free(&title);
}

static void draw_footer(const struct collection_screen *screen, struct area area)
{
    struct key_bar keys = {0};
    key_bar_add(&keys, PRESS_ENTER, "Enter", screen->is_typing ? "done" : "open");
    if (screen->is_typing) {
        key_bar_add(&keys, PRESS_ESCAPE, "Esc", "show all");
    } else {
        key_bar_add(&keys, '/', NULL, "search");
        key_bar_add(&keys, 'q', NULL, "back");
    }
    key_bar_draw(&keys, area.height - 1, area);
    if (screen->is_typing || screen->search.text[0]) {
        int used = canvas_put(area.height - 2, area.x, STYLE(INK_FAINT), "Words, or #number: ");
        editor_draw(&screen->search,
                    (struct area){area.height - 2, area.x + used, 1, area.width - used},
                    screen->is_typing);
    }
}

static int rows_shown(void)
{
    return (int)max64(1, canvas_area().height - FIRST_ROW - 2);
}

static int64_t draw(void *context)
{
    struct collection_screen *screen = context;
    const struct game_index *index = &screen->index;
    struct area whole = canvas_clear();
    int width = (int)min64(whole.width - 2, WIDEST);
    struct area area = {0, (whole.width - width) / 2, whole.height, width};
    draw_title(screen, area);
    list_view_scroll(&screen->view, index->shown_count, rows_shown());
    for (int i = 0; i < rows_shown() && screen->view.first + i < index->shown_count; i++) {
        struct area row = {FIRST_ROW + i, area.x, 1, area.width};
        int place = screen->view.first + i;
        canvas_hotspot(row, PRESS_ROW + place);
        draw_game(index, index->shown[place], row, place == screen->view.selected);
    }
    if (index->shown_count == 0)
        canvas_centre(FIRST_ROW + 1, area, STYLE(INK_FAINT), "No game has those words.");
    draw_footer(screen, area);
    return NEVER;
}

void dialog_tell_notes(struct backdrop backdrop, const struct record *record)
{
    struct text notes = {0};
    for (int i = 0; i < record->note_count; i++)
        text_addf(&notes, "%s\n", record->notes[i].text);
    if (notes.length)
        dialog_tell(backdrop, "About this file", notes.bytes);
    text_free(&notes);
}

static void open_game(struct event_base *base, struct collection_screen *screen,
                      const struct game_file *file, const struct study_options *options)
{
    struct backdrop backdrop = {draw, .context = screen};
    struct game_tree tree;
    struct problem problem;
    if (!game_file_read(file, screen->index.shown[screen->view.selected] + 1, &tree, &problem)) {
        dialog_tell(backdrop, "This game can't be read", problem.text);
        return;
    }
    const struct record *record = &tree.record;
    if (record->note_count != 1 || strcmp(record->notes[0].text, screen->told.text) != 0)
        dialog_tell_notes(backdrop, record);
    if (record->note_count)
        screen->told = record->notes[0];
    study_screen_run(base, &tree, options);
    tree_free(&tree);
}

/* False for a key that the list should get. */
static bool press_search(struct collection_screen *screen, struct press press)
{
    if (!screen->is_typing) {
        screen->is_typing = press.key == '/';
        return screen->is_typing;
    }
    if (press_is_exit(press))
        screen->search.text[0] = '\0';
    else if (press.key != PRESS_ENTER && !editor_press(&screen->search, press))
        return false;
    screen->is_typing = !press_is_exit(press) && press.key != PRESS_ENTER;
    if (press.key != PRESS_ENTER) {
        game_index_search(&screen->index, screen->search.text);
        screen->view = (struct list_view){0};
    }
    return true;
}

void collection_screen_run(struct event_base *base, const struct game_file *file,
                           const struct study_options *options)
{
    struct game_cursor cursor;
    struct collection_screen screen = {.games = game_cursor_start(&cursor, file)};
    for (struct press press = {PRESS_NONE, .by_mouse = false}; !terminal_is_gone();) {
        if (press.key == PRESS_NONE)
            read_some(&screen);
        draw(&screen);
        press = terminal_wait(collection_has_next(screen.games) ? 0 : NEVER);
        if (press_search(&screen, press))
            continue;
        if (press_is_exit(press) || press.key == 'q')
            break;
        if (list_view_press(&screen.view, &(struct listing){.count = screen.index.shown_count},
                            press))
            open_game(base, &screen, file, options);
    }
    collection_free(screen.games);
    game_index_free(&screen.index);
}
