#include "client/ui/game_screen.h"

#include <inttypes.h>
#include <string.h>

#include "client/ui/account_forms.h"
#include "client/ui/board_input.h"
#include "client/ui/game_keys.h"
#include "client/ui/game_scene.h"
#include "client/ui/waiting.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/rules/notation.h"

/* For this long after a game begins, a digit was still meant for the list of offers. */
enum { LATE_DIGIT_MS = 700 };

/* How long a result stays, between the rounds of a tournament, if no key is pressed. */
enum { RESULT_SHOWN_MS = 4000, RESULT_STEP_MS = 250 };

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
        struct cell last = game_move(game, game->move_count - 1);
        if (!model_is_playing(model) || !board_layout_shows(&screen->layout, last))
            screen->cursor = last;
    }
    if (model->turn_count != screen->turn_count) {
        bool is_between_rounds = model->has_game && match_is_over(&model->match) &&
                                 model->you != SEAT_NONE && model->tournament.id &&
                                 model->match.terms.fixture.tournament &&
                                 !model_is_in_slow_game(model);
        screen->standings_ms = is_between_rounds ? monotonic_ms() + RESULT_SHOWN_MS : NEVER;
    }
    if (model->has_hint && !screen->had_hint)
        screen->cursor = model->hint;
    if (model->has_game && screen->listed_offers)
        screen->digits_play_from_ms = monotonic_ms() + LATE_DIGIT_MS;
    screen->listed_offers = !model->has_game && model->open_offers.count > 0;
    screen->had_hint = model->has_hint;
    screen->bell_count = model->bell_count;
    screen->game_count = model->game_count;
    screen->turn_count = model->turn_count;
}

static void warn_of_time(struct game_screen *screen)
{
    const struct model *model = screen->model;
    if (!model_is_your_turn(model))
        return;
    bool is_short = is_short_of_time(&model->match, model->you, monotonic_ms());
    if (is_short && !screen->warned_of_time && !model->shares_keys)
        terminal_ring();
    screen->warned_of_time = is_short;
}

static int64_t update(void *context)
{
    struct game_screen *screen = context;
    while (session_play_queued(screen->session))
        continue;
    session_flush(screen->session);
    follow_model(screen);
    warn_of_time(screen);
    return screen->standings_ms == NEVER
               ? NEVER
               : max64(RESULT_STEP_MS, screen->standings_ms - monotonic_ms());
}

static int64_t draw(void *context)
{
    static const char *const prompts[] = {
        [TYPING_CELL] = "> ", [TYPING_CHAT] = "Say: ", [TYPING_COMMAND] = ": "};
    struct game_screen *screen = context;
    const struct model *model = screen->model;
    struct scene scene = {
        .focus = screen->cursor,
        .notice = latest_notice(model, max64(screen->notes_read, model->first_note)),
        .prompt = prompts[screen->typing],
        .prompt_is_short = screen->typing == TYPING_CELL,
        .editor = &screen->editor,
    };
    /* The status tells of an outage, and needs the room for its countdown. */
    if (model->connection == CONNECTION_DOWN && scene.notice && scene.notice->kind != NOTE_ERROR)
        scene.notice = NULL;
    game_keys_list(&scene.keys, model);
    if (!model->has_game)
        return waiting_draw(&scene, model, screen->options->invitation);

    struct cell_list forbidden;
    match_forbidden(&model->match, &forbidden);
    /* An opening that allows one cell only is told in words, not with a board full of marks. */
    bool starts_in_centre = model->match.game.move_count == 0;
    scene.marks = (struct board_marks){
        .cursor = model_is_playing(model) ? &screen->cursor : NULL,
        .hint = model->has_hint ? &model->hint : NULL,
        .forbidden = starts_in_centre ? NULL : &forbidden,
    };
    if (model->connection != CONNECTION_LOCAL)
        text_addf(&scene.terms, "Game %" PRId64 ": ", model->match.id);
    int64_t change_ms = game_scene_fill(&scene, model, monotonic_ms());
    if (model->tournament.id && model->match.terms.fixture.tournament && model->you != SEAT_NONE &&
        match_is_over(&model->match) && model->entry.tournament)
        text_add(&scene.status, " The tournament goes on by itself.");
    const struct open_offer *challenge = open_offers_challenge(&model->open_offers);
    if (challenge) {
        text_add_char(&scene.status, ' ');
        describe_open_offer(&scene.status, challenge);
        text_add_char(&scene.status, '.');
    }
    scene_draw(&scene, &screen->layout);
    return change_ms;
}

static void stop_typing(struct game_screen *screen)
{
    screen->typing = TYPING_NOTHING;
    screen->editor.text[0] = '\0';
}

static void submit(struct game_screen *screen)
{
    struct editor typed = screen->editor;
    bool is_chat = screen->typing == TYPING_CHAT;
    const char *text = line_cut_rest(typed.text);
    stop_typing(screen);
    if (is_chat && text[0])
        session_say(screen->session, text);
    else if (strlen(text) != 1 || !game_key_run(screen, key_lower_case(text[0])))
        game_command_run(screen, text);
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

static void press_on_board(struct game_screen *screen, struct press press)
{
    const struct model *model = screen->model;
    int key = key_lower_case(press.key);
    bool is_playing = model_is_playing(model);
    struct cell cell;
    if (press_is_exit(press)) {
        game_command_run(screen, "quit");
        return;
    }
    if ((press.by_mouse || !game_key_is_column(model, key)) && game_key_run(screen, key))
        return;
    if (is_playing && key >= 'a' && key <= 'z') {
        screen->typing = TYPING_CELL;
        editor_press(&screen->editor, press);
    } else if (is_playing && (key == PRESS_ENTER || key == ' ')) {
        play_at(screen, screen->cursor);
    } else if (is_playing && key == PRESS_CLICK) {
        if (board_layout_hit(&screen->layout, press.y, press.x, &cell))
            play_at(screen, cell);
    } else if (is_playing && key >= '1' && key <= '9') {
        if (monotonic_ms() >= screen->digits_play_from_ms &&
            cell_parse((char[]){(char)key, '\0'}, &model->match.game.board, &cell))
            play_at(screen, cell);
    } else if (model->has_game) {
        screen->cursor = cursor_after(screen->cursor, &model->match.game.board, key);
    } else if (key >= '1' && key < '1' + model->open_offers.count) {
        screen->listed_offers = false;
        session_take_offer(screen->session, &model->open_offers.items[key - '1']);
    }
}

static void handle(struct game_screen *screen, struct press press)
{
    screen->notes_read = screen->model->note_count;
    screen->standings_ms = NEVER;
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

int64_t game_screen_run(struct session *session, const struct game_screen_options *options)
{
    const struct model *model = &session->model;
    struct game_screen screen = {
        .session = session,
        .model = model,
        .options = options,
        .backdrop = {draw, &screen, update},
        .bell_count = model->bell_count,
        .standings_ms = NEVER,
        .notes_read = options->is_from_lobby ? model->note_count : 0,
    };
    const struct model *other = options->gives_way_to;
    int64_t other_games = other ? other->game_count : 0;
    if (model->must_sign_in)
        sign_in_run(session, screen.backdrop, "", false);
    while (!screen.is_done && !terminal_is_gone() && model->connection != CONNECTION_ENDED) {
        if (other && other->game_count != other_games)
            break;
        /* The lobby says why a request fell through. */
        if ((options->is_from_lobby || model->tournament.id) && !model_expects_game(model))
            break;
        struct press press = terminal_wait(backdrop_refresh(screen.backdrop));
        if (press.key != PRESS_NONE)
            handle(&screen, press);
        else if (monotonic_ms() >= screen.standings_ms && match_is_over(&model->match))
            session_leave(session);
    }
    return screen.notes_read;
}
