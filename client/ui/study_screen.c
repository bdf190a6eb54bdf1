#include "client/ui/study_screen.h"

#include <stdio.h>
#include <string.h>

#include "client/study/commands.h"
#include "client/study/play_on.h"
#include "client/ui/board_input.h"
#include "client/ui/game_screen.h"
#include "client/ui/position_editor.h"
#include "client/ui/study_forms.h"
#include "client/ui/study_scene.h"

enum { LEAP_MOVES = 10, THINKING_REDRAW_MS = 200 };

struct study_screen {
    struct study study;
    const struct model *live; /* may be NULL */
    int64_t game_count;       /* its, at the start */
    struct backdrop backdrop;
    struct board_input input;
    int64_t visit_count; /* the study's, when the cursor last followed it */
    bool shows_line;
    bool is_done;
};

static bool must_close(const struct study_screen *screen)
{
    return terminal_is_gone() || (screen->live && screen->live->game_count != screen->game_count);
}

/* What the keys do. */

static void quit(struct study_screen *screen)
{
    struct key_bar keys = {0};
    key_bar_add(&keys, 'y', NULL, "save");
    key_bar_add(&keys, 'n', NULL, "don't");
    key_bar_add(&keys, PRESS_ESCAPE, "Esc", "stay");
    int key = screen->study.is_changed
                  ? dialog_pick(screen->backdrop, "Save?",
                                "Your variations and changes aren't saved.", &keys)
                  : 'n';
    if (key == 'y' && study_save(&screen->study, NULL))
        dialog_tell(screen->backdrop, "Saved", screen->study.saved_as);
    screen->is_done = key == 'n' || !screen->study.is_changed || key == PRESS_INTERRUPT;
    if (key == PRESS_INTERRUPT)
        study_rescue(&screen->study);
}

static void toggle_cursor(struct study_screen *screen)
{
    screen->input.has_cursor = !screen->input.has_cursor;
}

static void toggle_engine(struct study_screen *screen)
{
    study_switch_engine(&screen->study, screen->study.engine ? ENGINE_OFF : ENGINE_THINKS_ON);
}

static void toggle_line(struct study_screen *screen)
{
    screen->shows_line = !screen->shows_line;
}

static void next_mistake(struct study_screen *screen)
{
    study_switch_engine(&screen->study, ENGINE_THINKS_ON);
    study_go_to_next_mistake(&screen->study, false);
}

static void next_missed_win(struct study_screen *screen)
{
    study_switch_engine(&screen->study, ENGINE_THINKS_ON);
    study_go_to_next_mistake(&screen->study, true);
}

static void play_best(struct study_screen *screen)
{
    struct study *study = &screen->study;
    struct analysis opinion;
    study_switch_engine(study, ENGINE_THINKS_ON);
    if (live_review_opinion(study->engine, &opinion))
        study_act(study, (struct action){.kind = ACTION_MOVE, .cell = analysis_best(&opinion)});
}

static void play_on_as(struct study_screen *screen, const struct game_request *request)
{
    struct session *session = must_close(screen) ? NULL : play_on_open(&screen->study, request);
    if (!session)
        return;
    game_screen_run(session, &(struct game_screen_options){.gives_way_to = screen->live});
    play_on_close(&screen->study, session);
}

static void play_on(struct study_screen *screen)
{
    struct game_request request = {0};
    if (screen->study.game.result != RESULT_OPEN || play_on_form_run(screen->backdrop, &request))
        play_on_as(screen, &request);
}

static void set_up(struct study_screen *screen)
{
    struct set_up position;
    if (position_editor_run(&screen->study.game, screen->live, &position))
        study_set_up(&screen->study, &position);
}

static void delete_node(struct study_screen *screen)
{
    const struct tree_node *node = screen->study.node;
    if (!node->parent || (!node->child && !node->comment) ||
        dialog_ask(screen->backdrop, "Delete?", "This move goes, with all that follows it.",
                   "delete", false))
        study_delete(&screen->study);
}

static void promote(struct study_screen *screen)
{
    study_promote(&screen->study);
}

static void save(struct study_screen *screen)
{
    study_save(&screen->study, NULL);
}

static void start_command(struct study_screen *screen)
{
    board_input_ask(&screen->input, ": ", "");
}

/* One that the editor couldn't hold as it is would be spoilt, so that is only shown. */
static void edit_comment(struct study_screen *screen)
{
    const char *comment = screen->study.node->comment ? screen->study.node->comment : "";
    char command[sizeof screen->input.editor.text];
    int length = snprintf(command, sizeof command, "comment %s", comment);
    if (strchr(comment, '\n') || length >= (int)sizeof command)
        dialog_tell(screen->backdrop, "Comment", comment);
    else
        board_input_ask(&screen->input, ": ", command);
}

static void show_keys(struct study_screen *screen);

/* The most useful come first, as the row of keys shows as many as fit. */
static const struct binding {
    int key;
    const char *label; /* NULL for one that only `?` lists */
    const char *help;
    void (*run)(struct study_screen *screen);
} BINDINGS[] = {
    {'q', "quit", "back (or Esc)", quit},
    {'t', "try", "a cursor for trying moves, on or off", toggle_cursor},
    {'e', "engine", "the engine and its review, on or off", toggle_engine},
    {PRESS_TAB, "mistake", "the next mistake or missed win", next_mistake},
    {'n', NULL, "the next missed win", next_missed_win},
    {'p', "play on", "play on from here", play_on},
    {'s', "set up", "set up a position", set_up},
    {'w', "save", "write the tree as SGF", save},
    {'+', NULL, "play the engine's move", play_best},
    {'#', NULL, "its line as numbered stones, on or off", toggle_line},
    {'u', NULL, "make this the main line", promote},
    {'x', NULL, "delete this move and all after it", delete_node},
    {';', NULL, "read or write the comment", edit_comment},
    {':', NULL, "type a command, such as help", start_command},
    {'?', "keys", "this list", show_keys},
};

static void show_keys(struct study_screen *screen)
{
    struct text text = {0};
    text_add(&text, "left right  one move; PgUp PgDn ten; Home End all\n"
                    "up down     another variation\n"
                    "b2 Enter    try that move (or click; on a stone, go there)\n");
    for (size_t i = 0; i < COUNT_OF(BINDINGS); i++) {
        char letter[] = {(char)board_input_key(&screen->study.game, BINDINGS[i].key), '\0'};
        text_addf(&text, "%-12s%s\n", letter[0] == PRESS_TAB ? "Tab" : letter, BINDINGS[i].help);
    }
    text_add(&text, "? mistake, or the better cell   ?? blunder   + variations\n");
    dialog_tell(screen->backdrop, "Keys", text.bytes);
    text_free(&text);
}

static bool run_binding(struct study_screen *screen, int key)
{
    for (size_t i = 0; i < COUNT_OF(BINDINGS); i++) {
        if (BINDINGS[i].key == key_lower_case(key)) {
            BINDINGS[i].run(screen);
            return true;
        }
    }
    return false;
}

static void list_keys(struct key_bar *keys, const struct study_screen *screen)
{
    bool has_cursor = screen->input.has_cursor;
    if (has_cursor) {
        key_bar_add(keys, PRESS_ENTER, "Enter", "play");
        key_bar_add(keys, '<', NULL, "back");
    } else {
        key_bar_add(keys, PRESS_LEFT, glyph("←", "<"), "back");
        key_bar_add(keys, PRESS_RIGHT, glyph("→", ">"), "on");
    }
    for (size_t i = 0; i < COUNT_OF(BINDINGS); i++) {
        const struct binding *binding = &BINDINGS[i];
        const char *label = binding->run == toggle_cursor && has_cursor ? "no cursor"
                            : binding->run == toggle_engine && screen->study.engine
                                ? "engine off"
                                : binding->label;
        if (label && (binding->run != next_mistake || screen->study.engine))
            key_bar_add(keys, board_input_key(&screen->study.game, binding->key),
                        binding->key == PRESS_TAB ? "Tab" : NULL, label);
    }
}

static int64_t draw(void *context)
{
    struct study_screen *screen = context;
    const struct study *study = &screen->study;
    const struct open_offer *challenge =
        screen->live ? open_offers_challenge(&screen->live->open_offers) : NULL;
    struct scene scene = {0};
    struct note note = {.kind = NOTE_ERROR};
    if (challenge && !study->notice.text[0]) {
        snprintf(note.text, sizeof note.text, "%s challenges you: %c goes back to answer.",
                 challenge->request.opponent, board_input_key(&study->game, 'q'));
        scene.notice = &note;
    }
    list_keys(&scene.keys, screen);
    board_input_show(&screen->input, &study->game, &scene);
    study_scene_draw(&scene, &screen->input.layout, study, screen->shows_line);
    return study->engine && live_review_is_busy(study->engine) ? THINKING_REDRAW_MS : NEVER;
}

static void run_typed(struct study_screen *screen)
{
    struct editor typed = screen->input.editor;
    struct text help = {0};
    bool is_key = strlen(typed.text) == 1 && !rule_has_gravity(screen->study.game.variant.rule);
    if (is_key && run_binding(screen, typed.text[0]))
        return;
    struct study_request request = study_command_run(&screen->study, typed.text);
    switch (request.kind) {
    case REQUEST_NOTHING:
    case REQUEST_BOARD:
        break;
    case REQUEST_ANALYSIS:
    case REQUEST_REVIEW:
        study_switch_engine(&screen->study, ENGINE_THINKS_ON);
        break;
    case REQUEST_MISTAKE:
        next_mistake(screen);
        break;
    case REQUEST_BEST:
        play_best(screen);
        break;
    case REQUEST_PLAY_ON:
        play_on_as(screen, &request.play);
        break;
    case REQUEST_HELP:
        study_commands_write_help(&help);
        dialog_tell(screen->backdrop, "Commands", help.bytes);
        text_free(&help);
        break;
    case REQUEST_QUIT:
        quit(screen);
        break;
    }
}

/* A click on a stone goes to the move that put it there. */
static void point_at_cell(struct study_screen *screen, struct press press)
{
    struct study *study = &screen->study;
    struct cell cell = screen->input.cursor;
    bool is_stone =
        press.by_mouse && !screen->input.layout.is_rack && !board_is_free(&study->game.board, cell);
    for (int i = study->game.move_count - 1; is_stone && i >= 0; i--) {
        if (cell_equal(game_move(&study->game, i), cell)) {
            study_go_to_move(study, i + 1);
            return;
        }
    }
    study_act(study, (struct action){.kind = ACTION_MOVE,
                                     .cell = board_input_move(&screen->input, &study->game)});
}

static int steps_for(int key)
{
    switch (key) {
    case PRESS_LEFT:
    case PRESS_UP:
    case PRESS_BACKSPACE:
    case '<':
        return -1;
    case PRESS_RIGHT:
    case PRESS_DOWN:
    case PRESS_ENTER:
    case ' ':
    case '>':
        return 1;
    case PRESS_PAGE_UP:
        return -LEAP_MOVES;
    case PRESS_PAGE_DOWN:
        return LEAP_MOVES;
    case PRESS_HOME:
        return -INT32_MAX;
    case PRESS_END:
        return INT32_MAX;
    default:
        return 0;
    }
}

static void run_key(struct study_screen *screen, struct press press)
{
    struct study *study = &screen->study;
    int key = press.key;
    if (key == PRESS_ESCAPE && screen->input.has_cursor)
        toggle_cursor(screen);
    else if (press_is_exit(press))
        quit(screen);
    else if ((key == PRESS_UP || key == PRESS_DOWN) && study_branch(study))
        study_switch_variation(study, steps_for(key));
    else if (steps_for(key) != 0)
        study_step(study, steps_for(key));
    else if (key >= PRESS_ROW)
        study_go_to_main_line(study, key - PRESS_ROW);
    else
        run_binding(screen, key);
}

static void handle(struct study_screen *screen, struct press press)
{
    const struct game *game = &screen->study.game;
    screen->study.notice.text[0] = '\0';
    switch (board_input_press(&screen->input, game, press)) {
    case INPUT_TAKEN:
        break;
    case INPUT_CELL:
        point_at_cell(screen, press);
        break;
    case INPUT_TEXT:
        run_typed(screen);
        break;
    case INPUT_OTHER:
        run_key(screen, press);
        break;
    }
}

void study_screen_run(struct event_base *base, struct game_tree *tree,
                      const struct study_options *options)
{
    struct study_screen screen = {.live = options->live,
                                  .game_count = options->live ? options->live->game_count : 0,
                                  .backdrop = {draw, .context = &screen},
                                  .shows_line = true};
    struct study *study = &screen.study;
    study_open(study, base, tree);
    study_step(study, options->starts_at_end ? INT32_MAX : 0);
    study_switch_engine(study, options->analyses ? ENGINE_THINKS_ON : ENGINE_OFF);
    screen.input.cursor = board_centre(&study->game.board);
    screen.input.has_cursor = !tree->root->child && !options->analyses;
    while (!screen.is_done && !must_close(&screen)) {
        if (screen.visit_count != study->visit_count && study->game.move_count > 0)
            screen.input.cursor = game_move(&study->game, study->game.move_count - 1);
        screen.visit_count = study->visit_count;
        struct press press = terminal_wait(draw(&screen));
        if (press.key != PRESS_NONE)
            handle(&screen, press);
    }
    if (!screen.is_done)
        study_rescue(study);
    study_close(study);
}

void study_screen_run_record(struct event_base *base, const struct record *record,
                             const struct study_options *options)
{
    struct game_tree tree;
    tree_from_record(&tree, record);
    study_screen_run(base, &tree, options);
    tree_free(&tree);
}
