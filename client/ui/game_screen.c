#include "client/ui/game_screen.h"

#include <inttypes.h>
#include <string.h>

#include "client/session/draft.h"
#include "client/ui/account_forms.h"
#include "client/ui/board_input.h"
#include "client/ui/game_keys.h"
#include "client/ui/game_scene.h"
#include "client/ui/waiting.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/rules/notation.h"
#include "common/wire/cell.h"

/* For this long after a game begins, a digit was still meant for the list of offers. */
enum { LATE_DIGIT_MS = 700 };

/* How long a result stays, between the rounds of a tournament, if no key is pressed. */
enum { RESULT_SHOWN_MS = 4000, RESULT_STEP_MS = 250 };

/* The cell itself; or where discs fall, its column. */
static struct cell move_to(const struct model *model, struct cell cell)
{
    return model_is_by_column(model) ? cell_at(cell.col, ROW_LOWEST_FREE) : cell;
}

static void follow_model(struct game_screen *screen)
{
    const struct model *model = screen->model;
    const struct game *game = &model->match.game;
    if (model->bell_count != screen->bell_count)
        terminal_ring();
    if (model->has_game && model->game_count != screen->game_count)
        screen->cursor = board_centre(&game->board);
    if (model->game_count != screen->game_count || !model_is_by_column(model) ||
        !terminal_has_motion())
        fall_skip(&screen->fall, game);

    /* On a board that scrolls, or that you only watch, the view goes where the last stone fell. */
    if (model->has_game && model->turn_count != screen->turn_count && game->move_count > 0) {
        struct cell last = game_move(game, game->move_count - 1);
        if (!model_is_playing(model) || !board_layout_shows(&screen->layout, last))
            screen->cursor = last;
    }
    if (model->turn_count != screen->turn_count && model_your_turn(model).may_pick)
        screen->cursor = game_proposal(game).cells[0];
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
    int64_t step_ms = fall_follow(&screen->fall, &screen->model->match.game, monotonic_ms());
    return screen->standings_ms == NEVER
               ? step_ms
               : min64(step_ms, max64(RESULT_STEP_MS, screen->standings_ms - monotonic_ms()));
}

/* A zone around the centre is drawn as such; one that keeps clear of it has its cells marked. */
static void list_forbidden(const struct game *game, struct cell_list *cells)
{
    if (game_turn(game).zone.nearest > 0)
        game_forbidden(game, cells);
    else
        game_fouls(game, cells);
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
    list_forbidden(&model->match.game, &forbidden);
    struct game shown = model->match.game;
    if (screen->fall.is_moving)
        game_rewind(&shown, screen->fall.landed + 1);
    scene.focus = game_landing(&shown, move_to(model, screen->cursor));
    scene.marks = (struct board_marks){
        .cursor = model_is_playing(model) ? &scene.focus : NULL,
        .hint = model->has_hint ? &model->hint : NULL,
        .forbidden = &forbidden,
        .draft = model_is_drafting(model) ? &model->draft.chosen : NULL,
        .rows_to_fall = screen->fall.is_moving ? screen->fall.rows_left : 0,
    };
    if (model->connection != CONNECTION_LOCAL)
        text_addf(&scene.terms, "Game %" PRId64 ": ", model->match.id);
    int64_t change_ms = game_scene_fill(&scene, model, monotonic_ms());
    scene.game = scene.whole_game = &shown;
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
    else if (strlen(text) != 1 || game_key_is_move(screen->model, text[0]) ||
             !game_key_run(screen, key_lower_case(text[0])))
        game_command_run(screen, text);
}

/* The cursor follows a cell as it is typed. */
static void follow_typing(struct game_screen *screen)
{
    const struct game *game = &screen->model->match.game;
    const char *text = screen->editor.text;
    struct cell cell;
    if (!text[0])
        stop_typing(screen);
    else if (move_read(text, game, &cell, &(struct refusal){0}) &&
             board_contains(&game->board, game_landing(game, cell)))
        screen->cursor = game_landing(game, cell);
}

static void play_at(struct game_screen *screen, struct cell cell)
{
    screen->cursor = cell;
    if (model_is_drafting(screen->model))
        draft_toggle(screen->session, cell);
    else
        session_act(screen->session,
                    (struct action){.kind = ACTION_MOVE, .cell = move_to(screen->model, cell)});
}

static void press_digit(struct game_screen *screen, int digit)
{
    const struct model *model = screen->model;
    const struct board *board = &model->match.game.board;
    struct cell cell = cell_at(digit - 1, 0);
    if (model_your_turn(model).may_declare)
        session_act(screen->session, (struct action){.kind = ACTION_DECLARE, .declared = digit});
    else if (model_is_by_column(model)
                 ? board_contains(board, cell)
                 : cell_parse((char[]){(char)('0' + digit), '\0'}, board, &cell))
        play_at(screen, cell);
}

/* The arrows go round the proposed cells, as no other can be picked. */
static struct cell next_proposed(const struct game *game, struct cell cursor, int key)
{
    const struct proposal proposal = game_proposal(game);
    int step = (key == PRESS_RIGHT || key == PRESS_DOWN) - (key == PRESS_LEFT || key == PRESS_UP);
    for (int i = 0; i < proposal.count; i++)
        if (cell_equal(proposal.cells[i], cursor))
            return proposal.cells[(i + step + proposal.count) % proposal.count];
    return proposal.cells[0];
}

static void press_on_board(struct game_screen *screen, struct press press)
{
    const struct model *model = screen->model;
    int key = key_lower_case(press.key);
    bool is_playing = model_is_playing(model);
    struct cell cell;
    if (press_is_exit(press)) {
        if (press.key != PRESS_ESCAPE || !draft_abandon(screen->session))
            game_command_run(screen, "quit");
        return;
    }
    if ((press.by_mouse || !game_key_is_column(model, key)) && game_key_run(screen, key))
        return;
    if (is_playing && key >= 'a' && key <= 'z') {
        screen->typing = TYPING_CELL;
        editor_press(&screen->editor, press);
        follow_typing(screen);
    } else if (is_playing && (key == PRESS_ENTER || key == ' ')) {
        play_at(screen, screen->cursor);
    } else if (is_playing && key == PRESS_CLICK) {
        if (board_layout_hit(&screen->layout, press.y, press.x, &cell))
            play_at(screen, cell);
    } else if (is_playing && key >= '1' && key <= '9') {
        if (monotonic_ms() >= screen->digits_play_from_ms)
            press_digit(screen, key - '0');
    } else if (model_your_turn(model).may_pick) {
        screen->cursor = next_proposed(&model->match.game, screen->cursor, key);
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
