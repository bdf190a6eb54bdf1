#include "client/ui/waiting.h"

#include <stdlib.h>
#include <string.h>

#include "client/ui/game_scene.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"

enum { SMALL_BOARD_ROWS = 4 };

/* Breaks a command with backslashes where it must, so that it can still be copied into a shell. */
static int draw_command(int y, struct area screen, const char *command)
{
    struct style style = STYLE(INK_ACCENT, .bold = true);
    if (canvas_measure(command) <= screen.width) {
        canvas_centre(y, screen, style, command);
        return 1;
    }
    size_t room = (size_t)max64(2, screen.width) - 1;
    int rows = 0;
    for (size_t left = strlen(command); left > 0; rows++) {
        const char *space = left > room ? memrchr(command, ' ', room) : NULL;
        size_t length = space ? (size_t)(space - command) + 1 : left > room ? room : left;
        char *row = xasprintf("%.*s%s", (int)length, command, length < left ? "\\" : "");
        canvas_put(y + rows, 0, style, row);
        free(row);
        command += length;
        left -= length;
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

int64_t waiting_draw(const struct scene *scene, const struct model *model, const char *invitation,
                     const char *reach)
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
        text_add(&heading, model->seeking ? "Waiting for an opponent" : "No game yet");
    text_addf(&detail, "You are %s", model->name);
    if (model->seeking) {
        text_add(&detail, ": ");
        describe_request(&detail, &model->request);
    }

    int y = screen.height > 20;
    y += draw_paragraph(y, screen, STYLE(INK_PLAIN, .bold = true), heading.bytes);
    y += draw_paragraph(y, screen, STYLE(INK_FAINT), detail.bytes) + 1;
    text_free(&heading);
    text_free(&detail);
    if (invitation) {
        y += draw_paragraph(y, screen, STYLE(INK_PLAIN), "Send a friend this command.");
        y += draw_paragraph(y, screen, STYLE(INK_PLAIN), reach) + 1;
        y += draw_command(y, screen, invitation) + 1;
        y += draw_paragraph(y, screen, STYLE(INK_FAINT), "Hold Shift to select it with the mouse.");
    }

    int bottom = screen.height - 1;
    int notice_rows = scene->notice ? canvas_count_rows(screen.width, scene->notice->text) : 1;
    draw_empty_board(model, (struct area){y, 0, bottom - notice_rows - y, screen.width});
    if (scene->notice)
        draw_paragraph(bottom - notice_rows, screen, note_style(scene->notice),
                       scene->notice->text);
    if (scene->prompt)
        scene_draw_prompt(scene, bottom, screen.width);
    else
        key_bar_draw(&scene->keys, bottom, screen);
    return change_ms;
}
