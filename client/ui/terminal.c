#include "client/ui/terminal.h"

#include <fnmatch.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "client/saved/settings.h"
#include "client/ui/canvas.h"
#include "client/ui/escape.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"

/* Last, as they define many common words. */
#include <curses.h>
#include <term.h>

#define CONTROL(letter) ((letter) - '@')

enum { ESCAPE_DELAY_MS = 25 };

static const int SIGNALS[] = {SIGWINCH, SIGCONT, SIGINT, SIGTERM, SIGHUP, SIGQUIT};

/* There is one terminal, and ncurses keeps its own state in globals too. */
static struct {
    struct event_base *base;
    SCREEN *screen;
    struct event *input;
    struct event *timer;
    struct event *signals[COUNT_OF(SIGNALS)];
    bool is_gone;
    bool rings;
    bool no_motion;
} tty;

bool terminal_is_usable(void)
{
    int error;
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) ||
        setupterm(NULL, STDOUT_FILENO, &error) != OK)
        return false;
    bool can_address = cursor_address != NULL;
    del_curterm(cur_term);
    return can_address;
}

static bool asks_for_utf8(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *locale = getenv(variables[i]);
        if (locale && locale[0])
            return fnmatch("*UTF*8*", locale, FNM_CASEFOLD) == 0;
    }
    return false;
}

/* The old form of a click, which many terminfo entries ask for, stops at column 223. */
static void ask_for_wide_clicks(bool wanted)
{
    if (has_mouse())
        dprintf(STDOUT_FILENO, "\033[?1006%c", wanted ? 'h' : 'l');
}

static void follow_size(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resizeterm(size.ws_row, size.ws_col);
    clearok(curscr, TRUE);
}

static void on_signal(evutil_socket_t number, short what, void *context)
{
    (void)what, (void)context;
    if (number == SIGWINCH || number == SIGCONT)
        follow_size();
    else
        tty.is_gone = true;
}

/* A terminal that is readable with nothing to read has hung up. */
static void on_input(evutil_socket_t fd, short what, void *context)
{
    (void)what, (void)context;
    int waiting = 0;
    if (ioctl(fd, FIONREAD, &waiting) != 0 || waiting == 0)
        tty.is_gone = true;
}

static void on_timer(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what, (void)context;
}

/* A crash must not leave the shell in raw mode. Nothing after this needs to be safe. */
static void on_crash(int number)
{
    endwin(); /* NOLINT(bugprone-signal-handler) */
    raise(number);
}

static void guard_against_crashes(void)
{
    static const int crashes[] = {SIGABRT, SIGSEGV, SIGBUS, SIGFPE};
    const struct sigaction once = {.sa_handler = on_crash, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(crashes); i++) {
        struct sigaction before;
        if (sigaction(crashes[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL)
            sigaction(crashes[i], &once, NULL);
    }
}

void terminal_open(struct event_base *base, const struct display_options *options)
{
    tty.base = base;
    tty.no_motion = options->no_motion;
    tty.rings = !options->no_bell && setting_is_on(SETTING_BELL);
    tty.input = must_have(event_new(base, STDIN_FILENO, EV_READ, on_input, NULL));
    tty.timer = must_have(evtimer_new(base, on_timer, NULL));
    /* Before ncurses starts, or it would take these for itself. It keeps SIGTSTP. */
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        tty.signals[i] = must_have(evsignal_new(base, SIGNALS[i], on_signal, NULL));
        event_add(tty.signals[i], NULL);
    }
    guard_against_crashes();

    /* ssh and copied programs meet locales that the machine lacks. */
    if (!setlocale(LC_CTYPE, "") && asks_for_utf8())
        setlocale(LC_CTYPE, "C.UTF-8");
    fflush(stdout);
    tty.screen = must_have(newterm(NULL, stdout, stdin));
    raw();
    noecho();
    keypad(stdscr, TRUE);
    nodelay(stdscr, TRUE);
    typeahead(-1);
    if (!getenv("ESCDELAY"))
        set_escdelay(ESCAPE_DELAY_MS);
    mouseinterval(0);
    mousemask(BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
    /* Of clicks that arrive together ncurses gives only the last, so escape.c reads them all. */
    keyok(KEY_MOUSE, FALSE);
    ask_for_wide_clicks(true);
    canvas_start(options->ascii);
}

void terminal_close(void)
{
    ask_for_wide_clicks(false);
    endwin();
    delscreen(tty.screen);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        event_free(tty.signals[i]);
    event_free(tty.timer);
    event_free(tty.input);
}

bool terminal_is_gone(void)
{
    return tty.is_gone;
}

/* For a mouse that doesn't speak in escape sequences, as on the Linux console with gpm. */
static struct press read_mouse(void)
{
    MEVENT event;
    if (getmouse(&event) != OK)
        return (struct press){0};
    if (event.bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED))
        return (struct press){.key = event.bstate & BUTTON4_PRESSED ? PRESS_UP : PRESS_DOWN};
    if (!(event.bstate & BUTTON1_PRESSED))
        return (struct press){0};
    return (struct press){PRESS_CLICK, true, event.y, event.x};
}

static struct press translate_special(int code)
{
    static const struct {
        int code, key;
    } keys[] = {
        {KEY_UP, PRESS_UP},
        {KEY_DOWN, PRESS_DOWN},
        {KEY_LEFT, PRESS_LEFT},
        {KEY_RIGHT, PRESS_RIGHT},
        {KEY_HOME, PRESS_HOME},
        {KEY_END, PRESS_END},
        {KEY_PPAGE, PRESS_PAGE_UP},
        {KEY_NPAGE, PRESS_PAGE_DOWN},
        {KEY_ENTER, PRESS_ENTER},
        {KEY_BACKSPACE, PRESS_BACKSPACE},
        {KEY_DC, PRESS_BACKSPACE},
        {KEY_BTAB, PRESS_BACK_TAB},
        {KEY_F(1), '?'},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].code == code)
            return (struct press){.key = keys[i].key};
    return code == KEY_MOUSE ? read_mouse() : (struct press){0};
}

static int translate_character(int character)
{
    switch (character) {
    case '\r':
        return PRESS_ENTER;
    case 0x7f:
    case CONTROL('H'):
        return PRESS_BACKSPACE;
    case CONTROL('D'):
        return PRESS_INTERRUPT;
    case CONTROL('L'):
        clearok(curscr, TRUE);
        return PRESS_NONE;
    case CONTROL('Z'):
        ask_for_wide_clicks(false);
        kill(0, SIGTSTP);
        ask_for_wide_clicks(true);
        return PRESS_NONE;
    default:
        return character;
    }
}

static int next_byte(void)
{
    timeout(ESCAPE_DELAY_MS);
    int byte = getch();
    nodelay(stdscr, TRUE);
    return byte == ERR ? -1 : byte;
}

static struct press read_escape(void)
{
    int second = getch();
    if (second == '[' || second == 'O')
        return escape_read(second, next_byte);
    if (second != ERR)
        ungetch(second);
    return (struct press){.key = PRESS_ESCAPE};
}

static bool read_key(struct press *press)
{
    wint_t code;
    int kind = get_wch(&code);
    if (kind == KEY_CODE_YES)
        *press = translate_special((int)code);
    else if (kind == OK && code == PRESS_ESCAPE)
        *press = read_escape();
    else if (kind == OK)
        *press = (struct press){.key = translate_character((int)code)};
    if (press->key == PRESS_CLICK && canvas_hotspot_at(press->y, press->x))
        press->key = canvas_hotspot_at(press->y, press->x);
    return kind != ERR;
}

struct press terminal_wait(int64_t timeout_ms)
{
    struct press press = {0};
    if (tty.is_gone)
        return press;
    canvas_show();
    if (read_key(&press))
        return press;

    struct timeval limit = timeval_from_ms(timeout_ms == NEVER ? 0 : timeout_ms);
    if (timeout_ms != NEVER)
        evtimer_add(tty.timer, &limit);
    event_add(tty.input, NULL);
    event_base_loop(tty.base, EVLOOP_ONCE);
    event_del(tty.input);
    evtimer_del(tty.timer);
    /* A key that came is read next time, once the screen shows whatever came with it. */
    return press;
}

void terminal_ring(void)
{
    if (tty.rings)
        beep();
}

bool terminal_has_motion(void)
{
    return !tty.no_motion && canvas_has_colour();
}

bool terminal_bell_is_on(void)
{
    return tty.rings;
}

void terminal_toggle_bell(void)
{
    tty.rings = !tty.rings;
    setting_store(SETTING_BELL, tty.rings);
}
