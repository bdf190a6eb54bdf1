#include "client/ui/tournament_screen.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "client/ui/account_forms.h"
#include "client/ui/live_boards.h"
#include "client/ui/organiser.h"
#include "client/ui/page.h"
#include "client/ui/tournament_table.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"

enum { PEEK_INTERVAL_MS = 1000, HEADING_ROWS = 4, FOOTER_ROWS = 3 };

enum tab { TAB_STANDINGS, TAB_PAIRINGS, TAB_BOARDS, TAB_COUNT };

static const char *const TITLES[TAB_COUNT] = {"Standings", "Pairings", "Boards"};

static const char KEYS_HELP[] = "1 to 3  standings, pairings, boards\n"
                                "Enter   watch that game\n"
                                "j, w    join, withdraw\n"
                                "s       sign in\n"
                                "q       back to the lobby; you stay in\n"
                                "\nFor the organiser:\n"
                                "b       begin\n"
                                "r       set a result, in Pairings\n"
                                "x       remove a player, in Standings\n"
                                "!       call it off\n"
                                "\n5o1 is a win against line 5, in a game that one opened; x "
                                "means that they did. = is a draw, + and - a forfeit, v void, "
                                "and * unfinished.\n";

struct screen {
    struct session *session;
    const struct model *model;
    const struct tournament_view *view;
    struct tournament_place *place;
    struct list_view list;
    struct listing games; /* of the open tab */
    int64_t peek_ms;      /* when the boards are next due */
    int64_t bell_count;
    int progress; /* goes up with each round, and at the end */
};

static int own_row(const struct screen *screen)
{
    return tournament_view_row(screen->view, screen->model->name);
}

static void add_game(struct screen *screen, int index)
{
    const struct tournament_view *view = screen->view;
    const struct pairing_row *pairing = &view->pairings[index];
    bool is_bye = pairing->rows[1] == NO_ROW;
    int you = own_row(screen);
    struct list_item *item = listing_grow(&screen->games);
    *item = (struct list_item){.game = pairing->game,
                               .pairing = index,
                               .is_yours = you != NO_ROW &&
                                           (pairing->rows[0] == you || pairing->rows[1] == you)};
    snprintf(item->title, sizeof item->title, "R%d  %.100s%s%.100s", pairing->round,
             view->rows[pairing->rows[0]].name, is_bye ? "" : " - ",
             is_bye ? "" : view->rows[pairing->rows[1]].name);
    struct text result = {0};
    if (!is_bye)
        describe_pairing_result(&result, pairing->result, pairing->is_forfeit, pairing->game != 0);
    snprintf(item->detail, sizeof item->detail, "%s", is_bye ? "bye" : result.bytes);
    text_free(&result);
}

/* The latest round first. A look at one's own slow game would take its unread chat. */
static void list_games(struct screen *screen)
{
    const struct tournament_view *view = screen->view;
    enum tab tab = (enum tab)screen->place->tab;
    listing_clear(&screen->games);
    for (int end = view->pairing_count, start; tab != TAB_STANDINGS && end > 0; end = start) {
        for (start = end - 1;
             start > 0 && view->pairings[start - 1].round == view->pairings[start].round;)
            start--;
        for (int i = start; i < end && screen->games.count < LISTING_MAX_ITEMS; i++) {
            const struct pairing_row *pairing = &view->pairings[i];
            bool is_own =
                pairing->rows[0] == own_row(screen) || pairing->rows[1] == own_row(screen);
            if (tab == TAB_PAIRINGS || (pairing->game && pairing->result == RESULT_OPEN && !is_own))
                add_game(screen, i);
        }
    }
}

static struct area body_of(struct area page)
{
    return (struct area){HEADING_ROWS, page.x, page.height - HEADING_ROWS - FOOTER_ROWS,
                         page.width};
}

/* The boards take the whole width, and the rows of the message too. */
static struct area boards_area(void)
{
    struct area area = body_of(canvas_area());
    area.height += FOOTER_ROWS - 1;
    return area;
}

/* Turns to the boards around the selected one, and returns how many they are. */
static int turn_to_boards(struct screen *screen)
{
    int capacity = live_boards_capacity(screen->model, boards_area());
    list_view_scroll(&screen->list, screen->games.count, capacity);
    screen->list.first = screen->list.selected - screen->list.selected % capacity;
    return (int)min64(capacity, screen->games.count - screen->list.first);
}

static int64_t keep_boards_fresh(struct screen *screen, int64_t now_ms)
{
    int64_t games[VIEW_MAX_BOARDS];
    int count = turn_to_boards(screen);
    bool is_due = now_ms >= screen->peek_ms;
    for (int i = 0; i < count; i++) {
        games[i] = screen->games.items[screen->list.first + i].game;
        is_due |= games[i] != screen->model->boards[i].game;
    }
    if (count == 0 || screen->model->connection != CONNECTION_UP ||
        !session_is_idle(screen->session))
        return NEVER;
    if (is_due) {
        session_peek(screen->session, games, count);
        screen->peek_ms = now_ms + PEEK_INTERVAL_MS;
    }
    return screen->peek_ms - now_ms;
}

static int64_t update(void *context)
{
    struct screen *screen = context;
    if (screen->model->bell_count != screen->bell_count)
        terminal_ring();
    screen->bell_count = screen->model->bell_count;
    /* Old news must not hide what a new round means for the player. */
    int progress = screen->view->summary.round + screen->view->summary.is_over;
    if (progress != screen->progress)
        screen->place->notes_read =
            notes_read_but_for_error(screen->model, screen->place->notes_read);
    screen->progress = progress;
    list_games(screen);
    int64_t due_ms =
        screen->place->tab == TAB_BOARDS ? keep_boards_fresh(screen, monotonic_ms()) : NEVER;
    session_flush(screen->session);
    return due_ms;
}

/* In the standings it is the selected player's, in the latest round. NULL if there is none. */
static const struct pairing_row *selected_pairing(const struct screen *screen)
{
    const struct tournament_view *view = screen->view;
    int selected = screen->list.selected;
    if (screen->place->tab == TAB_STANDINGS)
        return tournament_view_pairing(view, selected, view->summary.round);
    int index = selected < screen->games.count ? screen->games.items[selected].pairing : -1;
    return index >= 0 && index < view->pairing_count ? &view->pairings[index] : NULL;
}

static bool is_organiser(const struct screen *screen)
{
    return screen->model->signed_in &&
           strcmp(screen->model->name, screen->view->summary.organiser) == 0;
}

/* The keys that work just now. */
static struct key_bar list_keys(const struct screen *screen)
{
    const struct tournament_summary *summary = &screen->view->summary;
    const struct pairing_row *pairing = selected_pairing(screen);
    bool is_on = screen->view->is_known && !summary->is_over;
    bool organises = is_organiser(screen);
    struct key_bar keys = {0};
    if (is_on && !summary->has_joined)
        key_bar_add(&keys, 'j', NULL, "join");
    if (is_on && organises && !summary->has_begun)
        key_bar_add(&keys, 'b', NULL, "begin");
    if (pairing && pairing->game)
        key_bar_add(&keys, PRESS_ENTER, "Enter", "watch");
    if (organises && pairing && screen->place->tab != TAB_STANDINGS)
        key_bar_add(&keys, 'r', NULL, "result");
    if (is_on && summary->has_joined)
        key_bar_add(&keys, 'w', NULL, "withdraw");
    if (is_on && organises && screen->place->tab == TAB_STANDINGS && screen->view->row_count > 0)
        key_bar_add(&keys, 'x', NULL, "remove");
    if (!screen->model->signed_in && !summary->has_joined)
        key_bar_add(&keys, 's', NULL, "sign in");
    key_bar_add(&keys, 'q', NULL, "lobby");
    if (is_on && organises)
        key_bar_add(&keys, '!', NULL, "call off");
    key_bar_add(&keys, '?', NULL, "keys");
    return keys;
}

static void draw_heading(const struct screen *screen, struct area page)
{
    const struct tournament_view *view = screen->view;
    struct text title = {0};
    text_addf(&title, "#%" PRId64 " %s", view->id, view->summary.title);
    if (view->is_known) {
        text_add(&title, ": ");
        describe_progress(&title, &view->summary);
    }
    page_draw_title(page, title.bytes, screen->model);
    canvas_fit(page.y + 1, page.x, page.width, STYLE(INK_FAINT), view->summary.terms);
    page_draw_tabs(page, TITLES, TAB_COUNT, screen->place->tab);
    text_free(&title);
}

static int64_t draw(void *context)
{
    struct screen *screen = context;
    const struct model *model = screen->model;
    struct area page = page_area(canvas_clear());
    bool shows_boards = screen->place->tab == TAB_BOARDS && screen->games.count > 0;
    draw_heading(screen, page);
    if (shows_boards) {
        int count = turn_to_boards(screen);
        char range[64];
        snprintf(range, sizeof range, " %d to %d of %d; %s for more ", screen->list.first + 1,
                 screen->list.first + count, screen->games.count, glyph("↑↓", "arrows"));
        if (count < screen->games.count)
            canvas_centre(HEADING_ROWS - 1, page, STYLE(INK_PLAIN), range);
        live_boards_draw(model, count, screen->list.selected - screen->list.first,
                         screen->list.first, boards_area());
    } else if (screen->place->tab == TAB_STANDINGS) {
        tournament_table_draw(&screen->list, screen->view, own_row(screen), body_of(page));
    } else {
        list_view_draw(&screen->list, &screen->games, body_of(page),
                       screen->view->summary.round ? "No other game is being played."
                                                   : "No round has been paired yet.");
    }
    struct text prospects = {0};
    if (!shows_boards)
        describe_prospects(&prospects, screen->view, model->name);
    int64_t change_ms =
        page_draw_message(page, model, screen->place->notes_read, text_string(&prospects));
    text_free(&prospects);
    struct key_bar keys = list_keys(screen);
    key_bar_draw(&keys, page.y + page.height - 1, page);
    return change_ms;
}

static void open_tab(struct screen *screen, int tab)
{
    screen->place->tab = tab;
    screen->list = (struct list_view){0};
    list_games(screen);
}

static void show_game(struct screen *screen, const struct pairing_row *pairing)
{
    int you = own_row(screen);
    if (screen->view->summary.is_slow && you != NO_ROW &&
        (pairing->rows[0] == you || pairing->rows[1] == you))
        session_open(screen->session, pairing->game);
    else
        session_watch(screen->session, pairing->game, screen->view->room);
}

static void run_key(struct screen *screen, int key)
{
    struct session *session = screen->session;
    const struct tournament_view *view = screen->view;
    struct backdrop backdrop = {draw, screen, update};
    int64_t id = view->id;
    if (key == 'j')
        session_join(session, id, view->room);
    else if (key == 'w' &&
             dialog_ask(backdrop, "Withdraw?", "You are paired no more, and your results stay.",
                        "withdraw", false))
        session_withdraw(session, id);
    else if (key == PRESS_ENTER)
        show_game(screen, selected_pairing(screen));
    else if (key == 's')
        sign_in_run(session, backdrop, "", false);
    else if (key == 'b')
        organiser_begin(session, backdrop);
    else if (key == 'r')
        organiser_award(session, backdrop, selected_pairing(screen));
    else if (key == 'x' && screen->list.selected < view->row_count)
        organiser_remove(session, backdrop, screen->list.selected);
    else if (key == '!')
        organiser_abandon(session, backdrop);
    else if (key == '?')
        dialog_tell(backdrop, "Keys", KEYS_HELP);
    else if (key == 'q')
        session_follow(session, 0, "");
}

static void handle(struct screen *screen, struct press press)
{
    int tab = page_tab_after(press, TAB_COUNT, screen->place->tab);
    int key = press_is_exit(press) ? 'q' : press.key;
    int count = screen->place->tab == TAB_STANDINGS ? screen->view->row_count : screen->games.count;
    screen->place->notes_read = screen->model->note_count;
    if (tab >= 0)
        open_tab(screen, tab);
    else if (list_view_press(&screen->list, &(struct listing){.count = count}, press))
        key = PRESS_ENTER;

    struct key_bar keys = list_keys(screen);
    for (int i = 0; i < keys.count; i++)
        if (keys.hints[i].key == key)
            run_key(screen, key);
}

void tournament_screen_run(struct session *session, struct tournament_place *place)
{
    const struct model *model = &session->model;
    struct screen screen = {session, model, &model->tournament, place,
                            .bell_count = model->bell_count};
    while (!terminal_is_gone() && model->connection != CONNECTION_ENDED && model->tournament.id &&
           !model_expects_game(model)) {
        struct press press =
            terminal_wait(backdrop_refresh((struct backdrop){draw, &screen, update}));
        if (press.key != PRESS_NONE)
            handle(&screen, press);
    }
    listing_clear(&screen.games);
}
