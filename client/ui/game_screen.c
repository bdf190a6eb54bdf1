#include "client/ui/game_screen.h"

#include <stdio.h>
#include <string.h>

#include "client/session/typed.h"
#include "client/ui/game_scene.h"
#include "client/ui/replay_screen.h"
#include "client/ui/sign_in.h"
#include "client/ui/waiting.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/record/from_match.h"
#include "common/rules/notation.h"

enum typing { TYPING_NOTHING, TYPING_CELL, TYPING_CHAT, TYPING_COMMAND };

struct game_screen {
    struct session *session;
    struct model *model;
    const struct game_screen_options *options;
    bool is_done;
    struct board_layout layout;
    struct cell cursor;
    enum typing typing;
    struct editor editor;

    /* How far the screen has followed the model's counts. */
    int64_t game_count, turn_count, bell_count;
    int64_t notes_read;
    bool had_hint;
    bool warned_of_time;
};

static int64_t draw(void *context);

static struct backdrop backdrop_of(struct game_screen *screen)
{
    return (struct backdrop){draw, screen};
}

/* When a key has a meaning. */

static bool always(const struct model *model)
{
    (void)model;
    return true;
}

static bool is_local(const struct model *model)
{
    return model->connection == CONNECTION_LOCAL;
}

static bool has_game(const struct model *model)
{
    return model->has_game;
}

static bool is_over(const struct model *model)
{
    return model->has_game && match_is_over(&model->match);
}

static bool has_offer(const struct model *model)
{
    return model_their_offer(model) != OFFER_NONE;
}

static bool may_choose(const struct model *model)
{
    return model_is_your_turn(model) && match_duty(&model->match).may_choose;
}

static bool may_ask_more(const struct model *model)
{
    return may_choose(model) && match_duty(&model->match).may_ask_more;
}

static bool may_rematch(const struct model *model)
{
    return is_over(model) && model->you != SEAT_NONE;
}

static bool may_restart(const struct model *model)
{
    return model_is_playing(model) && !model->match.terms.rated;
}

static bool may_undo(const struct model *model)
{
    return is_local(model) || may_restart(model);
}

static bool may_hint(const struct model *model)
{
    return is_local(model) && model_is_playing(model);
}

static bool may_talk(const struct model *model)
{
    return !is_local(model) && model->has_game;
}

static bool may_mute(const struct model *model)
{
    return may_talk(model) && model->you != SEAT_NONE;
}

static bool may_claim(const struct model *model)
{
    return model_is_playing(model) && model->match.adjourned;
}

static bool may_sign_in(const struct model *model)
{
    return !is_local(model) && !model->has_game && model->must_sign_in;
}

/* What the keys do, where a typed command doesn't say it all. */

static void quit(struct game_screen *screen)
{
    const struct model *model = screen->model;
    struct text warning = {0};
    if (model_is_playing(model) && model->connection == CONNECTION_DOWN)
        text_add(&warning, "The game is unfinished. Start inarow again soon to return to it. ");
    else if (model_is_playing(model) && !is_local(model))
        text_add(&warning, match_both_acted(&model->match) ? "Quitting resigns this game. "
                                                           : "Quitting calls this game off. ");
    else if (model_is_playing(model) && model->match.game.move_count > 0)
        text_add(&warning, "This game is unfinished, and won't be kept. ");
    if (screen->options->warn_of_quitting)
        screen->options->warn_of_quitting(&warning, screen->options->context);

    screen->is_done =
        !warning.length || dialog_ask(backdrop_of(screen), "Quit?", warning.bytes, "quit", true);
    if (screen->is_done)
        session_leave(screen->session);
    text_free(&warning);
}

static void resign(struct game_screen *screen)
{
    int64_t game_count = screen->model->game_count;
    const char *cost = match_both_acted(&screen->model->match)
                           ? "The game counts as lost."
                           : "It is so early that the game won't count.";
    if (dialog_ask(backdrop_of(screen), "Resign?", cost, "resign", false) &&
        game_count == screen->model->game_count)
        session_act(screen->session, (struct action){.kind = ACTION_RESIGN});
}

static void review(struct game_screen *screen)
{
    struct record record;
    record_from_match(&record, &screen->model->match, time(NULL));
    replay_screen_run(screen->session->base, &record, true, screen->model);
}

static void start_chat(struct game_screen *screen)
{
    screen->typing = TYPING_CHAT;
}

static void start_command(struct game_screen *screen)
{
    screen->typing = TYPING_COMMAND;
}

static void toggle_mute(struct game_screen *screen)
{
    session_mute(screen->session, !screen->model->muted);
}

static void toggle_bell(struct game_screen *screen)
{
    terminal_toggle_bell();
    model_note(screen->model, NOTE_NEWS, "The bell is %s.", terminal_bell_is_on() ? "on" : "off");
}

static void sign_in(struct game_screen *screen)
{
    sign_in_run(screen->session, backdrop_of(screen));
}

static void show_keys(struct game_screen *screen);

/* The most pressing come first, as the row of keys shows as many as fit. */
static const struct binding {
    int key;
    const char *label; /* NULL for one that only `?` lists */
    const char *help;
    bool (*applies)(const struct model *model);
    const char *command;
    void (*run)(struct game_screen *screen);
} BINDINGS[] = {
    {'1', "take o", "take side o", may_choose, .command = "choose o"},
    {'2', "take x", "take side x", may_choose, .command = "choose x"},
    {'3', "more", "place two more stones", may_ask_more, .command = "choose more"},
    {'y', "accept", "accept the offer", has_offer, .command = "accept"},
    {'n', "decline", "decline the offer", has_offer, .command = "decline"},
    {'c', "claim", "call the game off", may_claim, .command = "claim"},
    {'s', "sign in", "sign in", may_sign_in, .run = sign_in},
    {'r', "rematch", "play again, sides swapped", may_rematch, .command = "rematch"},
    {'v', "review", "step through the game", is_over, .run = review},
    {'q', "quit", "quit (also Esc or Ctrl-C)", always, .run = quit},
    {'u', "undo", "take your move back", may_undo, .command = "undo"},
    {'s', "hint", "suggest a move", may_hint, .command = "hint"},
    {'t', "talk", "say something", may_talk, .run = start_chat},
    {'r', "restart", "start this game again", may_restart, .command = "restart"},
    {'=', "draw", "offer a draw", model_is_playing, .command = "draw"},
    {'x', "resign", "resign", model_is_playing, .run = resign},
    {'w', NULL, "write an SGF file", has_game, .command = "save"},
    {'m', NULL, "mute or unmute the opponent", may_mute, .run = toggle_mute},
    {'*', NULL, "bell on or off", always, .run = toggle_bell},
    {':', NULL, "type a command, or help", always, .run = start_command},
    {'?', "keys", "this list", always, .run = show_keys},
};

static const struct binding *find_binding(const struct model *model, int key)
{
    for (size_t i = 0; i < COUNT_OF(BINDINGS); i++)
        if (BINDINGS[i].key == key && BINDINGS[i].applies(model))
            return &BINDINGS[i];
    return NULL;
}

/* A letter that names a column always starts a cell. Its other meaning then needs Enter. */
static bool is_column(const struct model *model, int key)
{
    return model_is_playing(model) && key >= 'a' && key < 'a' + model->match.game.board.width;
}

static void label_key(char name[16], const struct model *model, int key)
{
    snprintf(name, 16, "%c%s", key, is_column(model, key) ? glyph("↵", "+Enter") : "");
}

static void show_keys(struct game_screen *screen)
{
    const struct model *model = screen->model;
    struct text text = {0};
    if (model_is_playing(model)) {
        const struct board *board = &model->match.game.board;
        text_addf(&text,
                  "arrows   move the cursor\nEnter    play there (or click)\n%-3sEnter play %s\n",
                  cell_name(board_centre(board)).text, "a cell by its name");
        if (board->width == 3 && board->height == 3)
            text_add(&text, "1 to 9   play at once\n");
    }
    for (const struct binding *binding = BINDINGS; binding < BINDINGS + COUNT_OF(BINDINGS);
         binding++)
        if (binding->applies(model))
            text_addf(&text, "%c %-7s%s\n", binding->key,
                      is_column(model, binding->key) ? "Enter" : "", binding->help);
    if (model->has_game)
        text_add(&text, "\n( ) last move   [ ] cursor\n ! forbidden    ? hint\n");
    dialog_tell(backdrop_of(screen), "Keys", text.bytes);
    text_free(&text);
}

static void fill_keys(struct key_bar *keys, const struct model *model)
{
    for (const struct binding *binding = BINDINGS; binding < BINDINGS + COUNT_OF(BINDINGS);
         binding++) {
        char name[16];
        label_key(name, model, binding->key);
        if (binding->label && binding->applies(model))
            key_bar_add(keys, binding->key, name, binding->label);
    }
}

static void follow_model(struct game_screen *screen)
{
    const struct model *model = screen->model;
    const struct game *game = &model->match.game;
    if (model->bell_count != screen->bell_count)
        terminal_ring();
    if (model->has_game && model->game_count != screen->game_count)
        screen->cursor = board_centre(&game->board);

    /* On a board that scrolls, or that you only watch, the view goes where the last stone fell. */
    if (model->has_game && model->turn_count != screen->turn_count && game->move_count > 0) {
        struct cell last = game->moves[game->move_count - 1];
        if (!model_is_playing(model) || !board_layout_shows(&screen->layout, last))
            screen->cursor = last;
    }
    if (model->has_hint && !screen->had_hint)
        screen->cursor = model->hint;
    screen->had_hint = model->has_hint;
    screen->bell_count = model->bell_count;
    screen->game_count = model->game_count;
    screen->turn_count = model->turn_count;
}

static void warn_of_time(struct game_screen *screen, const struct scene *scene)
{
    const struct model *model = screen->model;
    if (!model_is_your_turn(model))
        return;
    bool is_short = scene->cards[match_side_of(&model->match, model->you)].is_short_of_time;
    if (is_short && !screen->warned_of_time && !model->shares_keys)
        terminal_ring();
    screen->warned_of_time = is_short;
}

static int64_t draw(void *context)
{
    static const char *const prompts[] = {
        [TYPING_CELL] = "> ", [TYPING_CHAT] = "Say: ", [TYPING_COMMAND] = ": "};
    struct game_screen *screen = context;
    const struct model *model = screen->model;
    session_flush(screen->session);
    follow_model(screen);

    struct scene scene = {
        .focus = screen->cursor,
        .notice = latest_notice(model, screen->notes_read),
        .prompt = prompts[screen->typing],
        .editor = &screen->editor,
    };
    fill_keys(&scene.keys, model);
    if (!model->has_game)
        return waiting_draw(&scene, model, screen->options->invitation, screen->options->reach);

    struct cell_list forbidden;
    match_forbidden(&model->match, &forbidden);
    /* An opening that allows one cell only is told in words, not with a board full of marks. */
    bool starts_in_centre = model->match.game.move_count == 0;
    scene.marks = (struct board_marks){
        .cursor = model_is_playing(model) ? &screen->cursor : NULL,
        .hint = model->has_hint ? &model->hint : NULL,
        .forbidden = starts_in_centre ? NULL : &forbidden,
    };
    int64_t change_ms = game_scene_fill(&scene, model, monotonic_ms());
    warn_of_time(screen, &scene);
    scene_draw(&scene, &screen->layout);
    return change_ms;
}

static void run_command(struct game_screen *screen, const char *command)
{
    char line[sizeof screen->editor.text];
    struct text help = {0};
    snprintf(line, sizeof line, "%s", command);
    enum typed_outcome outcome = typed_run(screen->session, line);
    if (outcome == TYPED_QUIT) {
        quit(screen);
    } else if (outcome == TYPED_HELP) {
        typed_write_help(&help, screen->session);
        dialog_tell(backdrop_of(screen), "Commands", help.bytes);
        text_free(&help);
    }
}

static void run_binding(struct game_screen *screen, const struct binding *binding)
{
    if (binding->run)
        binding->run(screen);
    else
        run_command(screen, binding->command);
}

static int lower_case(int key)
{
    return key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
}

static void stop_typing(struct game_screen *screen)
{
    screen->typing = TYPING_NOTHING;
    screen->editor.text[0] = '\0';
}

static void submit(struct game_screen *screen)
{
    struct editor typed = screen->editor;
    enum typing typing = screen->typing;
    const struct binding *binding = typed.text[0] && !typed.text[1]
                                        ? find_binding(screen->model, lower_case(typed.text[0]))
                                        : NULL;
    stop_typing(screen);
    if (typing == TYPING_CHAT && typed.text[strspn(typed.text, " ")])
        session_say(screen->session, typed.text);
    else if (typing != TYPING_CHAT && binding)
        run_binding(screen, binding);
    else if (typing != TYPING_CHAT && strcasecmp(typed.text, "resign") == 0)
        resign(screen);
    else if (typing != TYPING_CHAT)
        run_command(screen, typed.text);
}

/* The cursor follows a cell as it is typed. */
static void follow_typing(struct game_screen *screen)
{
    const struct board *board = &screen->model->match.game.board;
    const char *text = screen->editor.text;
    struct cell cell;
    if (!text[0])
        stop_typing(screen);
    else if (cell_parse(text, board, &cell) && board_contains(board, cell))
        screen->cursor = cell;
}

static void play_at(struct game_screen *screen, struct cell cell)
{
    screen->cursor = cell;
    session_act(screen->session, (struct action){.kind = ACTION_MOVE, .cell = cell});
}

static void move_cursor(struct game_screen *screen, int key)
{
    const struct board *board = &screen->model->match.game.board;
    struct cell step = cell_at((key == PRESS_RIGHT) - (key == PRESS_LEFT),
                               (key == PRESS_UP) - (key == PRESS_DOWN));
    struct cell next = cell_step(screen->cursor, step, 1);
    if (key == PRESS_HOME || key == PRESS_END)
        next = cell_at(key == PRESS_HOME ? 0 : board->width - 1, next.row);
    if (key == PRESS_PAGE_DOWN || key == PRESS_PAGE_UP)
        next = cell_at(next.col, key == PRESS_PAGE_DOWN ? 0 : board->height - 1);
    if (board_contains(board, next))
        screen->cursor = next;
}

static void press_on_board(struct game_screen *screen, struct press press)
{
    const struct model *model = screen->model;
    int key = lower_case(press.key);
    const struct binding *binding = find_binding(model, key);
    bool is_playing = model_is_playing(model);
    struct cell cell;
    if (press_is_exit(press)) {
        quit(screen);
    } else if (binding && (press.by_mouse || !is_column(model, key))) {
        run_binding(screen, binding);
    } else if (is_playing && key >= 'a' && key <= 'z') {
        screen->typing = TYPING_CELL;
        editor_press(&screen->editor, press);
    } else if (is_playing && (key == PRESS_ENTER || key == ' ')) {
        play_at(screen, screen->cursor);
    } else if (is_playing && key == PRESS_CLICK) {
        if (board_layout_hit(&screen->layout, press.y, press.x, &cell))
            play_at(screen, cell);
    } else if (is_playing && key >= '1' && key <= '9') {
        if (cell_parse((char[]){(char)key, '\0'}, &model->match.game.board, &cell))
            play_at(screen, cell);
    } else if (model->has_game) {
        move_cursor(screen, key);
    }
}

static void handle(struct game_screen *screen, struct press press)
{
    screen->notes_read = screen->model->note_count;
    if (screen->typing == TYPING_NOTHING) {
        press_on_board(screen, press);
    } else if (press.key == PRESS_ENTER) {
        submit(screen);
    } else if (press_is_exit(press)) {
        stop_typing(screen);
    } else if (editor_press(&screen->editor, press)) {
        if (screen->typing == TYPING_CELL)
            follow_typing(screen);
    } else if (screen->typing == TYPING_CELL) {
        stop_typing(screen);
        press_on_board(screen, press);
    }
}

void game_screen_run(struct session *session, const struct game_screen_options *options)
{
    struct model *model = &session->model;
    struct game_screen screen = {
        .session = session,
        .model = model,
        .options = options,
        .bell_count = model->bell_count,
        .notes_read = options->is_from_lobby ? model->note_count : 0,
    };
    if (model->must_sign_in)
        sign_in(&screen);
    while (!screen.is_done && !terminal_is_gone() && model->connection != CONNECTION_ENDED) {
        /* The lobby says why a request fell through. */
        if (options->is_from_lobby && !model->has_game && !model->seeking &&
            !session->dialogue->watched)
            break;
        struct press press = terminal_wait(draw(&screen));
        if (press.key != PRESS_NONE)
            handle(&screen, press);
    }
}
