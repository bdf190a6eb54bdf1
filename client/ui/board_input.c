#include "client/ui/board_input.h"

#include <stdio.h>

#include "common/rules/notation.h"
#include "common/wire/cell.h"

static const char CELL_PROMPT[] = "> ";

struct cell cursor_after(struct cell cursor, const struct board *board, int key)
{
    struct cell step = cell_at((key == PRESS_RIGHT) - (key == PRESS_LEFT),
                               (key == PRESS_UP) - (key == PRESS_DOWN));
    struct cell next = cell_step(cursor, step, 1);
    if (key == PRESS_HOME || key == PRESS_END)
        next = cell_at(key == PRESS_HOME ? 0 : board->width - 1, next.row);
    if (key == PRESS_PAGE_DOWN || key == PRESS_PAGE_UP)
        next = cell_at(next.col, key == PRESS_PAGE_DOWN ? 0 : board->height - 1);
    return board_contains(board, next) ? next : cursor;
}

static bool is_column(const struct game *game, int key)
{
    return key >= 'a' && key < 'a' + game->board.width;
}

int board_input_key(const struct game *game, int key)
{
    return is_column(game, key) ? key - 'a' + 'A' : key;
}

struct cell board_input_move(const struct board_input *input, const struct game *game)
{
    return rule_has_gravity(game->variant.rule) ? cell_at(input->cursor.col, ROW_LOWEST_FREE)
                                                : input->cursor;
}

void board_input_ask(struct board_input *input, const char *prompt, const char *text)
{
    input->prompt = prompt;
    snprintf(input->editor.text, sizeof input->editor.text, "%s", text);
}

void board_input_show(struct board_input *input, const struct game *game, struct scene *scene)
{
    input->cursor = game_landing(game, board_input_move(input, game));
    bool has_cursor = input->has_cursor || (input->prompt == CELL_PROMPT && input->editor.text[1]);
    scene->marks.cursor = has_cursor ? &input->cursor : NULL;
    scene->focus = input->cursor;
    scene->prompt = input->prompt;
    scene->prompt_is_short = input->prompt == CELL_PROMPT;
    scene->editor = &input->editor;
}

static bool point_at(struct board_input *input, const struct game *game, const char *name)
{
    struct cell cell;
    if (!move_read(name, game, &cell, &(struct refusal){0}) ||
        !board_contains(&game->board, game_landing(game, cell)))
        return false;
    input->cursor = game_landing(game, cell);
    return true;
}

static enum input_result type(struct board_input *input, const struct game *game,
                              struct press press)
{
    bool is_cell = input->prompt == CELL_PROMPT;
    bool was_edited = editor_press(&input->editor, press);
    bool names_cell = is_cell && point_at(input, game, input->editor.text);
    if (press.key == PRESS_ENTER || press_is_exit(press) ||
        (is_cell && (!was_edited || !input->editor.text[0])))
        input->prompt = NULL;
    if (press.key != PRESS_ENTER)
        return INPUT_TAKEN;
    /* Where stones fall, a cell in mid-air is refused, and not taken for its column. */
    return names_cell && !rule_has_gravity(game->variant.rule) ? INPUT_CELL : INPUT_TEXT;
}

enum input_result board_input_press(struct board_input *input, const struct game *game,
                                    struct press press)
{
    if (press.key == PRESS_NONE)
        return INPUT_TAKEN;
    if (input->prompt)
        return type(input, game, press);
    if (press.key == PRESS_CLICK)
        return board_layout_hit(&input->layout, press.y, press.x, &input->cursor) ? INPUT_CELL
                                                                                  : INPUT_TAKEN;
    if (is_column(game, press.key) && !press.by_mouse) {
        board_input_ask(input, CELL_PROMPT, "");
        return type(input, game, press);
    }
    if (press.key >= '1' && press.key <= '9')
        return point_at(input, game, (char[]){(char)press.key, '\0'}) ? INPUT_CELL : INPUT_TAKEN;
    if (!input->has_cursor)
        return INPUT_OTHER;
    if (press.key == PRESS_ENTER || press.key == ' ')
        return INPUT_CELL;
    if (press.key < PRESS_UP || press.key > PRESS_PAGE_DOWN)
        return INPUT_OTHER;
    input->cursor = cursor_after(input->cursor, &game->board, press.key);
    return INPUT_TAKEN;
}
