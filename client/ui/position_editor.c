#include "client/ui/position_editor.h"

#include <stdio.h>

#include "client/ui/board_input.h"
#include "common/rules/notation.h"
#include "common/study/set_up.h"
#include "common/wire/cell.h"

static const char KEYS_HELP[] = "arrows     move the cursor\n"
                                "Enter      put a stone there, or take it away\n"
                                "           (or click, or type the cell)\n"
                                "Backspace  take it away; in a rack, the top disc\n"
                                "Tab        the stones to put: in turn, o or x\n"
                                "t          who is to move\n"
                                "[ ]        in Pente, the pairs of o and of x\n"
                                "z          empty the board\n"
                                "y          done\n"
                                "Esc        leave the position as it was\n";

struct position_editor {
    struct set_up *set_up;
    struct game game; /* from that */
    enum side stones; /* that are put; SIDE_NONE for each side in turn */
    struct board_input input;
    struct note notice;
};

static int64_t draw(void *context)
{
    struct position_editor *editor = context;
    enum side next = editor->set_up->next;
    struct scene scene = {.game = &editor->game,
                          .whole_game = &editor->game,
                          .cards = {{.name = "o", .is_to_act = next == SIDE_O},
                                    {.name = "x", .is_to_act = next == SIDE_X}},
                          .score = "Set up",
                          .notice = editor->notice.text[0] ? &editor->notice : NULL};
    describe_terms(&scene.terms,
                   &(struct terms){.variant = editor->game.variant, .opening = &OPENINGS[0]});
    if (editor->stones == SIDE_NONE)
        text_add(&scene.status, "Put stones for each side in turn.");
    else
        text_addf(&scene.status, "Put stones for %s.", side_name(editor->stones));
    text_addf(&scene.status, " %s is to move.", side_name(next));

    key_bar_add(&scene.keys, board_input_key(&editor->game, 'y'), NULL, "done");
    key_bar_add(&scene.keys, PRESS_TAB, "Tab", "other stones");
    key_bar_add(&scene.keys, board_input_key(&editor->game, 't'), NULL, "who is to move");
    key_bar_add(&scene.keys, board_input_key(&editor->game, 'z'), NULL, "empty");
    key_bar_add(&scene.keys, PRESS_ESCAPE, "Esc", "cancel");
    key_bar_add(&scene.keys, '?', NULL, "keys");
    board_input_show(&editor->input, &editor->game, &scene);
    scene_draw(&scene, &editor->input.layout);
    return NEVER;
}

static void change_cell(struct position_editor *editor, struct cell cell)
{
    struct set_up *set_up = editor->set_up;
    bool is_in_turn = editor->stones == SIDE_NONE;
    enum side put = is_in_turn ? set_up->next : editor->stones;
    enum side there = board_stone(&set_up->board, cell);
    if (there != SIDE_NONE) {
        board_set(&set_up->board, cell, is_in_turn || there == put ? SIDE_NONE : put);
        set_up->next = is_in_turn ? there : set_up->next;
        return;
    }
    board_set(&set_up->board, cell, put);
    set_up->next = is_in_turn ? side_other(put) : set_up->next;
}

static void change_typed_cell(struct position_editor *editor)
{
    struct refusal refusal;
    struct cell cell;
    if (!move_read(editor->input.editor.text, &editor->game, &cell, &refusal))
        snprintf(editor->notice.text, sizeof editor->notice.text, "%s", refusal.why.text);
    else if (!board_contains(&editor->game.board, game_landing(&editor->game, cell)))
        snprintf(editor->notice.text, sizeof editor->notice.text, "That is off the board.");
    else
        change_cell(editor, game_landing(&editor->game, cell));
}

/* Returns whether the position is finished. */
static bool run_key(struct position_editor *editor, int key)
{
    struct set_up *set_up = editor->set_up;
    struct problem problem;
    if (key == PRESS_TAB) {
        editor->stones = (enum side)((editor->stones + 1) % (SIDE_NONE + 1));
    } else if (key == 't') {
        set_up->next = side_other(set_up->next);
    } else if ((key == '[' || key == ']') && rule_has_captures(editor->game.variant.rule)) {
        uint8_t *pairs = &set_up->pairs[key == '[' ? SIDE_O : SIDE_X];
        *pairs = (uint8_t)((*pairs + 1) % PAIRS_TO_WIN);
    } else if (key == 'z') {
        *set_up = (struct set_up){
            .board = {.width = editor->game.variant.width, .height = editor->game.variant.height}};
    } else if (key == PRESS_BACKSPACE) {
        struct cell cell = editor->input.cursor;
        if (editor->input.layout.is_rack && cell.row > 0 && board_is_free(&set_up->board, cell))
            cell.row--;
        board_set(&set_up->board, cell, SIDE_NONE);
    } else if (key == '?') {
        dialog_tell((struct backdrop){draw, .context = editor}, "Keys", KEYS_HELP);
    } else if (key == 'y') {
        if (set_up_check(&editor->game, &problem))
            return true;
        snprintf(editor->notice.text, sizeof editor->notice.text, "%s", problem.text);
    }
    return false;
}

bool position_editor_run(const struct game *game, const struct model *live, struct set_up *set_up)
{
    int64_t game_count = live ? live->game_count : 0;
    struct position_editor editor = {
        .game = *game,
        .set_up = set_up,
        .stones = SIDE_NONE,
        .input = {.has_cursor = true, .cursor = board_centre(&game->board)},
        .notice.kind = NOTE_ERROR,
    };
    *set_up = set_up_of(game);
    while (!terminal_is_gone() && (!live || live->game_count == game_count)) {
        set_up_start(&editor.game, set_up);
        struct press press = terminal_wait(draw(&editor));
        if (press.key != PRESS_NONE)
            editor.notice.text[0] = '\0';
        enum input_result result = board_input_press(&editor.input, &editor.game, press);
        if (result == INPUT_CELL)
            change_cell(&editor,
                        game_landing(&editor.game, board_input_move(&editor.input, &editor.game)));
        else if (result == INPUT_TEXT)
            change_typed_cell(&editor);
        else if (result == INPUT_OTHER && press_is_exit(press))
            return false;
        else if (result == INPUT_OTHER && run_key(&editor, key_lower_case(press.key)))
            return true;
    }
    return false;
}
