#include "client/ui/waiting.h"

#include <stdlib.h>
#include <string.h>

#include "client/ui/game_scene.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/net/qr.h"
#include "common/platform/libc.h"

enum { SMALL_BOARD_ROWS = 4, ADVICE_MIN_WIDTH = 36, ADVICE_MAX_WIDTH = 50, GAP = 3 };

#define HOW_TO_SELECT "Hold Shift to select with the mouse."

/* How much of a command goes on its next row, leaving room for a backslash. */
static size_t row_length(const char *rest, int width)
{
    size_t left = strlen(rest), room = (size_t)max64(2, width) - 1;
    const char *space = left > room ? find_last(rest, ' ', room) : NULL;
    return space ? (size_t)(space - rest) + 1 : left > room ? room : left;
}

static int count_command_rows(const char *command, int width)
{
    int rows = 0;
    for (; *command; command += row_length(command, width))
        rows++;
    return rows;
}

/* Breaks a command with backslashes where it must, so that it can still be copied into a shell. */
static int draw_command(int y, struct area screen, const char *command)
{
    struct style style = STYLE(INK_ACCENT, .bold = true);
    if (canvas_measure(command) < screen.width) {
        canvas_centre(y, screen, style, command);
        return 1;
    }
    int rows = 0;
    for (size_t length; *command; command += length) {
        length = row_length(command, screen.width);
        char *row = xasprintf("%.*s%s", (int)length, command, command[length] ? "\\" : "");
        canvas_put(y + rows++, 0, style, row);
        free(row);
    }
    return rows;
}

static int draw_paragraph(int y, struct area screen, struct style style, const char *text)
{
    return canvas_wrap((struct area){y, 0, screen.height, screen.width}, true, style, text);
}

static void draw_empty_board(const struct model *model, struct area room)
{
    struct terms terms;
    struct board_layout layout = {0};
    struct game game;
    if (!model->seeking || room.height < SMALL_BOARD_ROWS ||
        (!model->request.asked.rule && model->request.asked.room[0]) ||
        !terms_settle(&model->request.asked, &terms, &(struct refusal){0}))
        return;
    game_start(&game, terms.variant);
    board_layout_fit(&layout, terms.variant, false, room, cell_at(0, 0));
    if (layout.rows == terms.variant.height && layout.cols == terms.variant.width)
        board_draw(&layout, &game, &(struct board_marks){0});
}

static int draw_link_and_command(int y, struct area screen, int gap,
                                 const struct hosting_invitation *invitation)
{
    struct style style = STYLE(INK_ACCENT, .bold = true);
    int rows = draw_paragraph(y, screen, style, invitation->link.bytes) + gap;
    return rows + draw_command(y + rows, screen, invitation->command.bytes) + gap;
}

static int draw_invitation(int top, struct area screen, const struct hosting_invitation *invitation)
{
    int y = top + 1;
    y += draw_paragraph(y, screen, STYLE(INK_PLAIN), "Send a friend this link, or this command.") +
         1;
    y += draw_link_and_command(y, screen, 1, invitation);
    y += draw_paragraph(y, screen, STYLE(INK_PLAIN), invitation->advice.bytes);
    y += draw_paragraph(y, screen, STYLE(INK_FAINT), HOW_TO_SELECT);
    return y - top;
}

/* The advice goes beside the QR code, so that all fits in 80x24. False if it doesn't fit `room`. */
static bool draw_invitation_with_qr(struct area room, const struct hosting_invitation *invitation)
{
    struct text blocks = {0};
    qr_write_blocks(&blocks, invitation->link.bytes, "", "");
    char *rest = blocks.bytes, *row = strsep(&rest, "\n");
    int side = row ? canvas_measure(row) : room.width, qr_rows = (side + 1) / 2;
    int advice_width = (int)min64(ADVICE_MAX_WIDTH, room.width - side - 2 * GAP);
    int spare_rows = room.height - qr_rows - canvas_count_rows(room.width, invitation->link.bytes) -
                     count_command_rows(invitation->command.bytes, room.width);
    bool fits = spare_rows >= 0 && advice_width >= ADVICE_MIN_WIDTH;
    if (fits) {
        int gap = spare_rows >= 3;
        int y = room.y + gap, x = (room.width - side - GAP - advice_width) / 2;
        y += draw_link_and_command(y, canvas_area(), gap, invitation);
        char *advice = xasprintf("Send a friend the link or the command, or let them scan this."
                                 "\n\n%s\n\n" HOW_TO_SELECT,
                                 invitation->advice.bytes);
        canvas_wrap((struct area){y + 1, x + side + GAP, qr_rows - 1, advice_width}, false,
                    STYLE(INK_PLAIN), advice);
        free(advice);
        for (; row && *row; row = strsep(&rest, "\n"))
            canvas_put(y++, x, STYLE(INK_BLACK, .paper = PAPER_WHITE), row);
    }
    text_free(&blocks);
    return fits;
}

/* Returns the rows that it takes. */
static int draw_open_offers(struct area room, const struct open_offers *offers)
{
    int rows = 0;
    for (int i = 0; i < offers->count && rows < room.height; i++) {
        struct text line = {0};
        describe_open_offer(&line, &offers->items[i]);
        text_addf(&line, ": press %d to play", i + 1);
        struct area area = {room.y + rows, 0, room.height - rows, room.width};
        area.height = (int)min64(
            area.height, canvas_wrap(area, true, STYLE(INK_ACCENT, .bold = true), line.bytes));
        canvas_hotspot(area, '1' + i);
        rows += area.height;
        text_free(&line);
    }
    return rows;
}

int64_t waiting_draw(const struct scene *scene, const struct model *model,
                     const struct hosting_invitation *invitation)
{
    struct area screen = canvas_clear();
    struct text heading = {0};
    struct text detail = {0};
    int64_t change_ms = NEVER;
    if (model->connection == CONNECTION_DOWN)
        change_ms = describe_outage(&heading, model, monotonic_ms());
    else if (model->must_sign_in)
        text_add(&heading, "This server is for members");
    else
        text_add(&heading, model->opened    ? "Opening the game"
                           : model->seeking ? "Waiting for an opponent"
                                            : "No game yet");
    text_addf(&detail, "You are %s", model->name);
    if (model->seeking) {
        text_add(&detail, ": ");
        describe_request(&detail, &model->request);
    }

    int y = screen.height > (invitation ? 27 : 20);
    y += draw_paragraph(y, screen, STYLE(INK_PLAIN, .bold = true), heading.bytes);
    y += draw_paragraph(y, screen, STYLE(INK_FAINT), detail.bytes);
    text_free(&heading);
    text_free(&detail);

    int bottom = screen.height - 1;
    int notice_rows = scene->notice ? canvas_count_rows(screen.width, scene->notice->text) : 1;
    int end = bottom - notice_rows;
    if (model->open_offers.count > 0)
        y += 1 + draw_open_offers((struct area){y + 1, 0, end - y - 1, screen.width},
                                  &model->open_offers);
    if (!invitation || !invitation->suits_a_phone || !canvas_has_unicode() ||
        !draw_invitation_with_qr((struct area){y, 0, end - y, screen.width}, invitation)) {
        y += invitation ? draw_invitation(y, screen, invitation) : 1;
        draw_empty_board(model, (struct area){y, 0, end - y, screen.width});
    }
    if (scene->notice)
        draw_paragraph(end, screen, note_style(scene->notice), scene->notice->text);
    if (scene->prompt)
        scene_draw_prompt(scene, bottom, screen.width);
    else
        key_bar_draw(&scene->keys, bottom, screen);
    return change_ms;
}
