#include "client/ui/puzzle_screen.h"

#include <stdio.h>

#include "client/study/attempt.h"
#include "client/ui/board_input.h"
#include "client/ui/study_screen.h"
#include "common/wire/cell.h"

static const char KEYS_HELP[] = "Win by force, while the computer defends. Any move that keeps the "
                                "forced win is right.\n\n"
                                "arrows    move the cursor\n"
                                "Enter     play there (or click)\n"
                                "b2 Enter  play a cell by name\n"
                                "s         a hint\n"
                                "v         the answer, as numbered stones\n"
                                "r         begin again\n"
                                "w         study the position with the engine\n"
                                "Tab       the next puzzle\n"
                                "q         back (or Esc)\n\n"
                                "Where a letter is a column, type it as a capital.\n";

struct puzzle_screen {
    struct event_base *base;
    const struct puzzle_list *list;
    int index;
    struct attempt attempt;
    struct board_input input;
};

enum next_step { STEP_STAY, STEP_NEXT_PUZZLE, STEP_LEAVE };

static void list_keys(struct key_bar *keys, const struct attempt *attempt)
{
    const struct game *game = &attempt->game;
    if (attempt->state == ATTEMPT_SOLVED) {
        key_bar_add(keys, PRESS_ENTER, "Enter", "next puzzle");
    } else {
        key_bar_add(keys, PRESS_ENTER, "Enter",
                    attempt->state == ATTEMPT_WRONG ? "try again" : "play");
        key_bar_add(keys, board_input_key(game, 's'), NULL, "hint");
        key_bar_add(keys, board_input_key(game, 'v'), NULL, "answer");
        key_bar_add(keys, PRESS_TAB, "Tab", "skip");
    }
    key_bar_add(keys, board_input_key(game, 'q'), NULL, "back");
    key_bar_add(keys, board_input_key(game, 'r'), NULL, "restart");
    key_bar_add(keys, board_input_key(game, 'w'), NULL, "study");
    key_bar_add(keys, '?', NULL, "keys");
}

static void describe_state(struct scene *scene, const struct attempt *attempt)
{
    switch (attempt->state) {
    case ATTEMPT_SOLVING:
        describe_task(&scene->status, attempt);
        scene->notice = attempt->notice.text[0] ? &attempt->notice : NULL;
        break;
    case ATTEMPT_WAITING:
        text_add(&scene->status, "Thinking...");
        break;
    case ATTEMPT_WRONG:
    case ATTEMPT_SOLVED:
        text_add(&scene->status, attempt->notice.text);
        scene->status_ink = attempt->state == ATTEMPT_SOLVED ? INK_ACCENT : INK_ALARM;
        break;
    }
}

static int64_t draw(void *context)
{
    struct puzzle_screen *screen = context;
    const struct attempt *attempt = &screen->attempt;
    const struct game *game = &attempt->game;
    struct cell_list fouls;
    struct cell_labels labels = {0};
    struct scene scene = {
        .game = game, .whole_game = game, .marks.forbidden = &fouls, .labels = &labels};
    game_fouls(game, &fouls);
    cell_labels_number(&labels, game, &attempt->answer, ENGINE_MAX_LINE);
    for (enum side side = SIDE_O; side <= SIDE_X; side++) {
        scene.cards[side].name = side == game_stone(game, 0) ? "you" : "computer";
        scene.cards[side].is_to_act = game_next_stone(game) == side;
    }
    snprintf(scene.score, sizeof scene.score, "Puzzle %d of %d", screen->index + 1,
             screen->list->count);
    describe_puzzle(&scene.terms, &attempt->entry->puzzle);
    describe_state(&scene, attempt);
    list_keys(&scene.keys, attempt);
    screen->input.has_cursor = attempt->state == ATTEMPT_SOLVING;
    board_input_show(&screen->input, game, &scene);
    scene_draw(&scene, &screen->input.layout);
    return NEVER;
}

static void study_position(struct puzzle_screen *screen)
{
    struct record record = {.game = screen->attempt.game, .result = screen->attempt.game.result};
    screen->attempt.has_had_help = true;
    study_screen_run_record(screen->base, &record, &(struct study_options){.analyses = true});
}

static enum next_step run_key(struct puzzle_screen *screen, struct press press)
{
    struct attempt *attempt = &screen->attempt;
    int key = key_lower_case(press.key);
    if (press_is_exit(press) || key == 'q')
        return STEP_LEAVE;
    if (key == PRESS_TAB ||
        (attempt->state == ATTEMPT_SOLVED && (key == PRESS_ENTER || key == ' ')))
        return STEP_NEXT_PUZZLE;
    if (key == 's' || key == 'v')
        attempt_ask(attempt, key == 'v');
    else if (key == 'r')
        attempt_restart(attempt);
    else if (key == 'w')
        study_position(screen);
    else if (key == '?')
        dialog_tell((struct backdrop){draw, .context = screen}, "Keys", KEYS_HELP);
    else if (attempt->state == ATTEMPT_WRONG)
        attempt_take_back(attempt);
    return STEP_STAY;
}

static enum next_step run_typed(struct puzzle_screen *screen)
{
    struct attempt *attempt = &screen->attempt;
    const char *text = screen->input.editor.text;
    struct refusal refusal;
    struct cell cell;
    if (move_read(text, &attempt->game, &cell, &refusal)) {
        attempt_move(attempt, cell);
    } else if (text[0] && !text[1]) {
        return run_key(screen, (struct press){.key = text[0]});
    } else if (attempt->state == ATTEMPT_SOLVING) {
        attempt->notice.kind = NOTE_ERROR;
        snprintf(attempt->notice.text, sizeof attempt->notice.text, "%s", refusal.why.text);
    }
    return STEP_STAY;
}

static enum next_step handle(struct puzzle_screen *screen, struct press press)
{
    struct attempt *attempt = &screen->attempt;
    switch (board_input_press(&screen->input, &attempt->game, press)) {
    case INPUT_TAKEN:
        break;
    case INPUT_CELL:
        attempt_move(attempt, board_input_move(&screen->input, &attempt->game));
        break;
    case INPUT_TEXT:
        return run_typed(screen);
    case INPUT_OTHER:
        return run_key(screen, press);
    }
    return STEP_STAY;
}

int puzzle_screen_run(struct event_base *base, struct puzzle_list *list, int index)
{
    struct puzzle_screen screen = {.base = base, .list = list};
    for (enum next_step step = STEP_NEXT_PUZZLE; step == STEP_NEXT_PUZZLE && index >= 0;
         index = puzzle_list_next(list, index + 1)) {
        screen.index = index;
        attempt_open(&screen.attempt, base, &list->entries[index]);
        screen.input = (struct board_input){.cursor = board_centre(&screen.attempt.game.board)};
        for (step = STEP_STAY; step == STEP_STAY && !terminal_is_gone();)
            step = handle(&screen, terminal_wait(draw(&screen)));
        attempt_close(&screen.attempt);
    }
    return screen.index;
}
