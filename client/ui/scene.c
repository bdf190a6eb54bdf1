#include "client/ui/scene.h"

#include <stdio.h>

#include "client/ui/move_list.h"
#include "common/base/number.h"

enum {
    PANEL_MIN_WIDTH = 22,
    PANEL_MAX_WIDTH = 36,
    PANEL_GAP = 3,
    HEADER_MIN_WIDTH = 44,
    PAIRS_WORD_ROOM = 24,
};

static int least(int a, int b)
{
    return a < b ? a : b;
}

static int most(int a, int b)
{
    return a > b ? a : b;
}

struct style note_style(const struct note *note)
{
    return STYLE(note->kind == NOTE_ERROR  ? INK_ALARM
                 : note->kind == NOTE_CHAT ? INK_PLAIN
                                           : INK_FAINT);
}

const struct note *latest_notice(const struct model *model, int64_t first)
{
    const struct note *note;
    for (int64_t i = model->note_count - 1; i >= first && (note = model_note_at(model, i)); i--)
        if (note->kind != NOTE_PLAY && note->kind != NOTE_RESULT)
            return note;
    return NULL;
}

/* Lays text from the outer edge of a player's half inwards. */
struct pen {
    int y, x;
    int room;
    bool leftwards;
};

static int pen_take(struct pen *pen, int width)
{
    int start = pen->leftwards ? pen->x - width : pen->x;
    pen->x += pen->leftwards ? -width - 1 : width + 1;
    pen->room -= width + 1;
    return start;
}

static void pen_write(struct pen *pen, struct style style, const char *text)
{
    int width = least(canvas_measure(text), pen->room);
    if (width > 0)
        canvas_fit(pen->y, pen_take(pen, width), width, style, text);
}

static void draw_card(const struct scene *scene, enum side side, struct area header)
{
    const struct player_card *card = &scene->cards[side];
    struct pen start = {.y = header.y,
                        .x = side == SIDE_O ? header.x : header.x + header.width,
                        .room = (header.width - canvas_measure(scene->score)) / 2 - 1,
                        .leftwards = side == SIDE_X};
    struct pen pen = start;
    board_draw_token(pen.y, pen_take(&pen, 3), scene->game->variant.rule, side);

    /* A long name gives way to the pairs. */
    char pairs[24] = "";
    if (rule_has_captures(scene->game->variant.rule))
        snprintf(pairs, sizeof pairs, "%d/%d%s", scene->game->pairs[side], PAIRS_TO_WIN,
                 start.room >= PAIRS_WORD_ROOM ? " pairs" : "");
    int reserved = pairs[0] ? canvas_measure(pairs) + 1 : 0;
    pen.room -= reserved;
    pen_write(&pen, STYLE(card->is_to_act ? INK_ACCENT : INK_PLAIN, .bold = true), card->name);
    pen.room += reserved;
    pen_write(&pen, STYLE(scene->game->pairs[side] >= PAIRS_TO_WIN - 1 ? INK_ALARM : INK_PLAIN),
              pairs);

    if (card->clock.text[0]) {
        char face[sizeof card->clock.text + 4];
        snprintf(face, sizeof face, " %s%s ", card->clock.text, card->is_short_of_time ? "!" : "");
        pen = start;
        pen.y++;
        pen.room = header.width / 2;
        pen_write(&pen,
                  STYLE(card->is_short_of_time ? INK_ALARM : INK_PLAIN, .bold = card->is_to_act,
                        .reverse = card->is_to_act),
                  face);
    }
    if (canvas_measure(card->remark) <= pen.room)
        pen_write(&pen, STYLE(INK_FAINT), card->remark);
}

/* Upwards from the bottom, newest last. Returns the rows that it took. */
static int draw_notes(const struct model *model, struct area area)
{
    int used = 0;
    const struct note *note;
    for (int64_t i = model->note_count - 1;
         i >= model->first_note && (note = model_note_at(model, i)); i--) {
        if (note->kind != NOTE_CHAT && note->kind != NOTE_NEWS)
            continue;
        int rows = canvas_count_rows(area.width, note->text);
        if (used > 0 && used + rows > area.height)
            break;
        rows = least(rows, area.height);
        used += rows;
        canvas_wrap((struct area){area.y + area.height - used, area.x, rows, area.width}, false,
                    note_style(note), note->text);
    }
    return used;
}

static void draw_panel(const struct scene *scene, struct area panel)
{
    int used =
        canvas_wrap(panel, false, STYLE(INK_PLAIN, .bold = true), text_string(&scene->terms));
    canvas_fill((struct area){panel.y + used, panel.x, 1, panel.width}, STYLE(INK_FAINT),
                glyph("─", "-"));
    panel.y += used + 1;
    panel.height -= used + 1;
    if (scene->panel.draw)
        scene->panel.draw(scene->panel.context, &panel);

    int for_moves = least(move_list_rows(scene->whole_game), 3) + 1;
    int for_guide = scene->guide ? canvas_count_rows(panel.width, scene->guide) + 1 : 0;
    if (for_guide > 0 && for_guide + for_moves <= panel.height) {
        canvas_wrap(panel, false, STYLE(INK_PLAIN), scene->guide);
        panel.y += for_guide;
        panel.height -= for_guide;
    }
    struct area notes = {panel.y + for_moves, panel.x, panel.height - for_moves, panel.width};
    if (scene->model && notes.height > 0 && (used = draw_notes(scene->model, notes)) > 0)
        panel.height -= used + 1;
    if (scene->whole_game->move_count > 0)
        move_list_draw(&(struct move_list){scene->whole_game, scene->game, scene->move_marks},
                       panel);
    else
        canvas_wrap(panel, false, STYLE(INK_FAINT), scene->game->variant.rule->summary);
}

void scene_draw_prompt(const struct scene *scene, int y, int width)
{
    int indent = scene->prompt_is_short ? width / 2 - 2 : 1;
    int x = indent + canvas_put(y, indent, STYLE(INK_ACCENT, .bold = true), scene->prompt);
    editor_draw(scene->editor, (struct area){y, x, 1, width - x}, true);
}

/* The keys give way to the status, and the status to what is being typed or has gone wrong. */
static void draw_footer(const struct scene *scene, struct area footer, const struct note *notice)
{
    const char *status = text_string(&scene->status);
    int bottom = footer.y + footer.height - 1;
    int room = footer.height - (scene->prompt != NULL);
    int status_rows = canvas_count_rows(footer.width, status);
    int notice_rows = notice ? canvas_count_rows(footer.width, notice->text) : 0;
    notice_rows = least(notice_rows, notice && notice->kind == NOTE_ERROR ? room : room - 1);
    status_rows = least(status_rows, room - notice_rows);

    canvas_wrap((struct area){footer.y, footer.x, status_rows, footer.width}, true,
                STYLE(scene->status_ink, .bold = true), status);
    if (notice)
        canvas_wrap((struct area){footer.y + status_rows, footer.x, notice_rows, footer.width},
                    true, note_style(notice), notice->text);
    if (scene->prompt) {
        scene_draw_prompt(scene, bottom, footer.width);
    } else if (status_rows + notice_rows < footer.height) {
        key_bar_draw(&scene->keys, bottom, footer);
    }
}

void scene_draw(struct scene *scene, struct board_layout *layout)
{
    struct area screen = canvas_clear();
    struct variant variant = scene->game->variant;
    int header_rows = scene->cards[SIDE_O].clock.text[0] ? 2 : 1;

    /* The board is sized first. Of the rows that it leaves, the footer gets one, then gaps. */
    struct area room = {0, 0, screen.height - header_rows - 2, screen.width};
    board_layout_fit(layout, variant, board_has_large_stones(), room, scene->focus);
    if (layout->pitch_y > 1 || layout->has_frame) {
        room.height -= variant.rule->uses_marks && layout->pitch_y > 2 ? 3 : 1;
        board_layout_fit(layout, variant, board_has_large_stones(), room, scene->focus);
    }
    struct area *board = &layout->area;
    int spare = most(0, screen.height - header_rows - 2 - board->height);
    int footer_rows = 2 + (spare > 0);
    int gap_above = spare > 1;
    int gap_below = spare > 2;
    int top = most(0, spare - 3) / 2;

    int panel_width = least(screen.width - board->width - PANEL_GAP - 2, PANEL_MAX_WIDTH);
    bool has_panel = panel_width >= PANEL_MIN_WIDTH && board->height >= 8;
    int width = board->width + (has_panel ? PANEL_GAP + panel_width : 0);
    board->x = most(0, (screen.width - width) / 2);
    board->y = top + header_rows + gap_above;
    board_draw(layout, scene->game, &scene->marks);
    if (scene->labels)
        cell_labels_draw(scene->labels, layout, scene->game, scene->marks.cursor);
    if (has_panel)
        draw_panel(scene, (struct area){board->y, board->x + board->width + PANEL_GAP,
                                        board->height, panel_width});

    width = least(most(width, HEADER_MIN_WIDTH), screen.width);
    struct area header = {top, (screen.width - width) / 2, header_rows, width};
    canvas_centre(top, header, STYLE(INK_PLAIN, .bold = true), scene->score);
    draw_card(scene, SIDE_O, header);
    draw_card(scene, SIDE_X, header);

    struct area footer = {board->y + board->height + gap_below, 0, footer_rows, screen.width};
    bool is_in_panel =
        has_panel && scene->model && scene->notice && scene->notice->kind != NOTE_ERROR;
    draw_footer(scene, footer, is_in_panel ? NULL : scene->notice);
    text_free(&scene->status);
    text_free(&scene->terms);
}
