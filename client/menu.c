#include "client/menu.h"

#include <stdio.h>
#include <stdlib.h>

#include "client/base/loop.h"
#include "client/frontend.h"
#include "client/host.h"
#include "client/saved/last_choices.h"
#include "client/saved/unfinished.h"
#include "client/score.h"
#include "client/session/offline.h"
#include "client/session/online.h"
#include "client/ui/history_screen.h"
#include "client/ui/lobby_screen.h"
#include "client/ui/open_record.h"
#include "client/ui/puzzle_list_screen.h"
#include "client/ui/server_picker.h"
#include "client/ui/setup.h"
#include "client/ui/study_forms.h"
#include "client/ui/study_screen.h"
#include "client/ui/unfinished_screen.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/base/version.h"

enum { MENU_WIDTH = 32, ROOMY_HEIGHT = 22 };

struct menu {
    struct event_base *base;
    int selected;
};

static int64_t draw_nothing(void *context);

static struct backdrop backdrop_of(struct menu *menu)
{
    return (struct backdrop){draw_nothing, .context = menu};
}

static void play_session(struct session *session)
{
    game_screen_run(session, &(struct game_screen_options){0});
    session_free(session);
}

static void play_locally(struct menu *menu, const char *title, enum setup_kind kind)
{
    struct setup setup = {kind, .title = title};
    if (setup_run(backdrop_of(menu), &setup))
        play_session(
            offline_open(menu->base, &setup.request, setup.name, (uint64_t)monotonic_us()));
}

static void continue_game(struct menu *menu)
{
    struct problem problem;
    int64_t number = unfinished_screen_run();
    if (!number)
        return;
    struct session *session =
        offline_continue(menu->base, number, (uint64_t)monotonic_us(), &problem);
    if (session)
        play_session(session);
    else
        dialog_tell(backdrop_of(menu), "Cannot continue", problem.text);
}

static void play_computer(struct menu *menu)
{
    play_locally(menu, "Play the computer", SETUP_COMPUTER);
}

static void play_two(struct menu *menu)
{
    play_locally(menu, "Two players", SETUP_TWO_PLAYERS);
}

static void ask_about_key(struct menu *menu, struct session *session, const char *server)
{
    char *question = xasprintf("This is your first connection to %s. Its key is\n\n%s\n\n"
                               "Its host can tell you whether that is the pin which the server "
                               "printed.",
                               server, online_unknown_key(session)->text);
    online_trust_key(session, dialog_ask(backdrop_of(menu), "Trust this server?", question,
                                         "trust it from now on", false));
    free(question);
}

static void draw_progress(struct menu *menu, const char *title, const char *text)
{
    draw_nothing(menu);
    struct area box = box_draw(title, 1, (int)max64(20, canvas_measure(text)));
    canvas_centre(box.y, box, STYLE(INK_PLAIN), text);
}

/* False if it failed, or the player gave up. */
static bool await_connection(struct menu *menu, struct session *session, const char *server)
{
    while (session->model.connection == CONNECTION_STARTING && !terminal_is_gone()) {
        if (online_unknown_key(session)) {
            ask_about_key(menu, session, server);
            continue;
        }
        draw_progress(menu, "Connecting", server);
        if (press_is_exit(terminal_wait(NEVER)))
            return false;
    }
    return session->model.connection == CONNECTION_UP;
}

static void play_online(struct menu *menu)
{
    struct destination chosen;
    if (!server_picker_run(backdrop_of(menu), &chosen))
        return;
    struct address_name server = target_name(&chosen.target);
    char name[NAME_SIZE] = "";
    last_choice_read("name", name, sizeof name);
    struct session *session =
        online_open(menu->base, &chosen.target,
                    &(struct online_options){.name = "",
                                             .guest_name = name,
                                             .room = chosen.request.asked.room,
                                             .asks_about_key = true});
    if (chosen.tournament)
        session_follow(session, chosen.tournament, chosen.request.asked.room);
    else if (chosen.names_game)
        session_seek(session, &chosen.request);
    if (await_connection(menu, session, server.text))
        lobby_screen_run(session, server.text, LOBBY_AS_USUAL);
    if (session->model.connection == CONNECTION_ENDED)
        dialog_tell(backdrop_of(menu), "No connection", session->model.failure.text);
    session_free(session);
}

static void host_game(struct menu *menu)
{
    struct setup setup = {SETUP_HOST, .title = "Host a game"};
    struct problem problem;
    if (!setup_run(backdrop_of(menu), &setup))
        return;
    struct hosting_options options = {
        .port = setup.port.text[0] ? setup.port.text : NULL,
        .advertise = setup.advertise.text[0] ? setup.advertise.text : NULL,
        .allows_http = setup.allows_http,
        .forwards_port = setup.forwards_port,
    };
    draw_progress(menu, "Hosting",
                  options.forwards_port ? "Asking the router..." : "Starting the server...");
    canvas_show();
    if (!host_on_screen(menu->base, &options, &setup.request, setup.name, &problem))
        dialog_tell(backdrop_of(menu), "Cannot host", problem.text);
}

static void open_record(struct menu *menu)
{
    open_record_run(menu->base, backdrop_of(menu));
}

static void study(struct menu *menu)
{
    struct record record = {0};
    if (empty_board_form_run(backdrop_of(menu), &record.game))
        study_screen_run_record(menu->base, &record, &(struct study_options){0});
}

static void solve_puzzles(struct menu *menu)
{
    puzzle_list_screen_run(menu->base, false, 0);
}

static void show_scores(struct menu *menu)
{
    struct text scores = {0};
    struct problem problem;
    if (!score_write(&scores, &problem))
        text_add(&scores, problem.text);
    dialog_tell(backdrop_of(menu), "Scores",
                scores.length ? scores.bytes : "No local game has been finished yet.");
    text_free(&scores);
}

static void show_history(struct menu *menu)
{
    history_screen_run(menu->base);
}

static const struct {
    const char *label;
    const char *explanation;
    void (*run)(struct menu *menu);
} ENTRIES[] = {
    {"Play online", "Join a server, or paste an invitation.", play_online},
    {"Host a game", "Get one line to send to a friend.", host_game},
    {"Two players, this keyboard", "Take turns, with no server.", play_two},
    {"Play the computer", "Nine levels, with hints.", play_computer},
    {"History", "Step through your finished games.", show_history},
    {"Continue a game", "Return to a local game that you left.", continue_game},
    {"Open a record", "Step through an SGF, .psq or list of moves.", open_record},
    {"Scores", "The running score of local games.", show_scores},
    {"Study", "Set up a position, try moves, and ask the engine.", study},
    {"Puzzles", "Win by force, also where you once missed it.", solve_puzzles},
};

enum { ENTRY_COUNT = COUNT_OF(ENTRIES) };

/* As the keys lie: 1 to 9, and then 0. */
static char key_of(int entry)
{
    return (char)('0' + (entry + 1) % 10);
}

static int top_of(struct area screen)
{
    int height = screen.height >= ROOMY_HEIGHT ? 12 + ENTRY_COUNT : 4 + ENTRY_COUNT;
    return (int)max64(0, (screen.height - height) / 2);
}

static int64_t draw_nothing(void *context)
{
    (void)context;
    canvas_clear();
    return NEVER;
}

/* The name, with its O as a nought. Returns the rows that it takes. */
static int draw_logo(int y, struct area screen)
{
    static const struct {
        enum ink ink;
        const char *rows[3];
    } parts[] = {
        {INK_PLAIN, {"▀ ▄▄▄  ", "█ █  █ ", "▀ ▀  ▀ "}},
        {INK_X, {"  ▄▄▄   ", " █  █   ", "  ▀▀ ▀  "}},
        {INK_PLAIN, {"▄ ▄▄ ", "█▀   ", "▀    "}},
        {INK_O, {" ▄▄  ", "█  █ ", " ▀▀  "}},
        {INK_PLAIN, {"▄   ▄", "█ ▄ █", " ▀ ▀ "}},
    };
    if (!canvas_has_unicode() || screen.height < ROOMY_HEIGHT || screen.width < MENU_WIDTH) {
        canvas_centre(y, screen, STYLE(INK_PLAIN, .bold = true), "i n a r o w");
        return 2;
    }
    int width = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        width += canvas_measure(parts[i].rows[0]);
    for (int row = 0; row < 3; row++) {
        int x = (screen.width - width) / 2;
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            x += canvas_put(y + row, x, STYLE(parts[i].ink), parts[i].rows[row]);
    }
    canvas_centre(y + 4, screen, STYLE(INK_FAINT), "tic-tac-toe, gomoku and family");
    return 7;
}

static void draw(const struct menu *menu)
{
    struct area screen = canvas_clear();
    int y = top_of(screen);
    int x = (int)max64(0, (screen.width - MENU_WIDTH) / 2);
    y += draw_logo(y, screen);
    for (int i = 0; i < ENTRY_COUNT; i++, y++) {
        bool is_selected = i == menu->selected;
        struct style style = STYLE(is_selected ? INK_ACCENT : INK_PLAIN, .bold = is_selected);
        canvas_hotspot((struct area){y, x, 1, MENU_WIDTH}, key_of(i));
        canvas_put(y, x, style, is_selected ? glyph("▸", ">") : "");
        canvas_put(y, x + 2, STYLE(INK_FAINT), (char[]){key_of(i), '\0'});
        canvas_put(y, x + 5, style, ENTRIES[i].label);
    }
    canvas_wrap((struct area){y + 1, 0, 2, screen.width}, true, STYLE(INK_FAINT),
                ENTRIES[menu->selected].explanation);
    struct key_bar keys = {0};
    key_bar_add(&keys, PRESS_DOWN, glyph("↑↓", "arrows"), "choose");
    key_bar_add(&keys, PRESS_ENTER, "Enter", "open");
    key_bar_add(&keys, 'q', NULL, "quit");
    key_bar_draw(&keys, screen.height - 1, screen);
}

/* A game that was left, or lost to a crash, is one key away. */
static void point_at_unfinished(struct menu *menu)
{
    for (int i = 0; i < ENTRY_COUNT; i++)
        if (ENTRIES[i].run == continue_game && unfinished_newest(&(struct problem){0}))
            menu->selected = i;
}

static void run(struct menu *menu)
{
    point_at_unfinished(menu);
    while (!terminal_is_gone()) {
        draw(menu);
        struct press press = terminal_wait(NEVER);
        bool is_number = false;
        if (press_is_exit(press) || press.key == 'q')
            return;
        for (int i = 0; i < ENTRY_COUNT; i++) {
            if (press.key == key_of(i)) {
                menu->selected = i;
                is_number = true;
            }
        }
        if (is_number || press.key == PRESS_ENTER || press.key == ' ')
            ENTRIES[menu->selected].run(menu);
        selection_press(&menu->selected, ENTRY_COUNT, press);
    }
}

int menu_main(int argc, char **argv)
{
    static const struct option options[] = {DISPLAY_OPTIONS, HELP_OPTION, {0}};
    static const struct syntax syntax = {
        .command = "menu",
        .help = "usage: inarow [menu] [OPTION...]\n\nOpens the menu.\n\n" DISPLAY_HELP,
        .options = options};
    struct arguments arguments;
    int status;
    if (!arguments_parse(&syntax, argc, argv, NULL, &arguments, &status))
        return status;
    if (frontend_is_plain(&arguments.display)) {
        fputs("inarow: the menu needs a full-screen terminal. Name a command, as in\n"
              "'inarow local --plain'; 'inarow --help' lists them.\n",
              stderr);
        return EXIT_USAGE;
    }
    struct menu menu = {.base = loop_new()};
    terminal_open(menu.base, &arguments.display);
    run(&menu);
    terminal_close();
    event_base_free(menu.base);
    return EXIT_SUCCESS;
}
