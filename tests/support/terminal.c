#include "tests/support/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vterm.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

enum { ROW_BYTES = 2048 };

struct pty {
    const char *command;
    pid_t pid; /* 0 once it has been waited for */
    int master;
    VTerm *vterm;
    struct text output;
    struct text screen;
    bool is_on_alternate, hides_cursor, tracks_mouse;
};

static void release(void *thing)
{
    struct pty *pty = thing;
    if (pty->pid) {
        kill(-pty->pid, SIGKILL);
        waitpid(pty->pid, NULL, 0);
    }
    if (pty->master >= 0)
        close(pty->master);
    vterm_free(pty->vterm);
    text_free(&pty->output);
    text_free(&pty->screen);
    free(pty);
}

static int on_property(VTermProp property, VTermValue *value, void *context)
{
    struct pty *pty = context;
    if (property == VTERM_PROP_ALTSCREEN)
        pty->is_on_alternate = value->boolean;
    else if (property == VTERM_PROP_CURSORVISIBLE)
        pty->hides_cursor = !value->boolean;
    else if (property == VTERM_PROP_MOUSE)
        pty->tracks_mouse = value->number != VTERM_PROP_MOUSE_NONE;
    return 1;
}

static struct winsize size_of(int cols, int rows)
{
    return (struct winsize){.ws_row = (unsigned short)rows, .ws_col = (unsigned short)cols};
}

static _Noreturn void become_shell(const char *command)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    closefrom(STDERR_FILENO + 1);
    execlp("env", "env", "-u", "NO_COLOR", "-u", "LINES", "-u", "COLUMNS", "TERM=xterm-256color",
           "LC_ALL=C.UTF-8", "USER=ann", "sh", "-c", command, (char *)NULL);
    _exit(EXIT_FAILURE);
}

struct pty *pty_start(int cols, int rows, const char *command, ...)
{
    static const VTermScreenCallbacks callbacks = {.settermprop = on_property};
    struct text line = {0};
    va_list arguments;
    va_start(arguments, command);
    text_vaddf(&line, command, arguments);
    va_end(arguments);
    use_test_environment();

    struct pty *pty = xcalloc(1, sizeof *pty);
    pty->command = keep(line.bytes);
    pty->vterm = vterm_new(rows, cols);
    vterm_set_utf8(pty->vterm, 1);
    VTermScreen *screen = vterm_obtain_screen(pty->vterm);
    vterm_screen_enable_altscreen(screen, 1);
    vterm_screen_set_callbacks(screen, &callbacks, pty);
    vterm_screen_reset(screen, 1);

    struct winsize size = size_of(cols, rows);
    pty->pid = forkpty(&pty->master, NULL, NULL, &size);
    CHECK(pty->pid >= 0);
    if (pty->pid == 0)
        become_shell(pty->command);
    fcntl(pty->master, F_SETFD, FD_CLOEXEC);
    at_test_end(release, pty);
    return pty;
}

static const char *read_row(const struct pty *pty, int row, int from_col, char text[ROW_BYTES])
{
    int rows;
    int cols;
    vterm_get_size(pty->vterm, &rows, &cols);
    VTermRect rect = {.start_row = row, .end_row = row + 1, .start_col = from_col, .end_col = cols};
    text[vterm_screen_get_text(vterm_obtain_screen(pty->vterm), text, ROW_BYTES - 1, rect)] = '\0';
    return text;
}

/* Takes in what the program has written, and returns the screen. */
static const char *look(struct pty *pty)
{
    char block[16384];
    for (ssize_t length; poll(&(struct pollfd){.fd = pty->master, .events = POLLIN}, 1, 0) > 0 &&
                         (length = read(pty->master, block, sizeof block)) > 0;) {
        text_add_bytes(&pty->output, block, (size_t)length);
        vterm_input_write(pty->vterm, block, (size_t)length);
    }
    int rows;
    int cols;
    vterm_get_size(pty->vterm, &rows, &cols);
    text_clear(&pty->screen);
    for (int row = 0; row < rows; row++)
        text_addf(&pty->screen, "%s\n", read_row(pty, row, 0, block));
    return pty->screen.bytes;
}

static void wait_on(struct pty *pty, struct patience *patience, const char *what,
                    const char *detail)
{
    if (!be_patient(patience))
        fail("`%s` %s %s\n--- its screen:\n%s", pty->command, what, detail, look(pty));
}

const char *pty_await(struct pty *pty, const char *pattern)
{
    const char *anywhere = format("...%s...", pattern);
    for (struct patience patience = {0}; !text_matches(look(pty), anywhere);)
        wait_on(pty, &patience, "never showed", pattern);
    return format("%s", pty->screen.bytes);
}

void pty_await_gone(struct pty *pty, const char *pattern)
{
    const char *anywhere = format("...%s...", pattern);
    for (struct patience patience = {0}; text_matches(look(pty), anywhere);)
        wait_on(pty, &patience, "went on showing", pattern);
}

void pty_type(struct pty *pty, const char *keys)
{
    CHECK(write(pty->master, keys, strlen(keys)) == (ssize_t)strlen(keys));
}

const char *pty_step(struct pty *pty, const char *keys, const char *pattern)
{
    pty_type(pty, keys);
    return pty_await(pty, pattern);
}

struct spot pty_find(struct pty *pty, const char *text)
{
    const char *screen = pty_await(pty, text);
    struct spot spot = {0};
    for (const char *found = strstr(screen, text); screen < found; screen++)
        spot.row += *screen == '\n';
    char row[ROW_BYTES];
    while (strstr(read_row(pty, spot.row, spot.col + 1, row), text))
        spot.col++;
    return spot;
}

struct paint pty_paint(const struct pty *pty, struct spot spot)
{
    VTermScreenCell cell;
    CHECK(vterm_screen_get_cell(vterm_obtain_screen(pty->vterm), (VTermPos){spot.row, spot.col},
                                &cell));
    int front = VTERM_COLOR_IS_INDEXED(&cell.fg) ? cell.fg.indexed.idx : -1;
    int back = VTERM_COLOR_IS_INDEXED(&cell.bg) ? cell.bg.indexed.idx : -1;
    return cell.attrs.reverse ? (struct paint){cell.chars[0], back, front}
                              : (struct paint){cell.chars[0], front, back};
}

void pty_click(struct pty *pty, struct spot spot)
{
    int x = spot.col + 1;
    int y = spot.row + 1;
    pty_type(pty, format("\033[<0;%d;%dM\033[<0;%d;%dm", x, y, x, y));
}

void pty_resize(struct pty *pty, int cols, int rows)
{
    /* The old picture is wiped first, so that what is waited for next can only be the new one. */
    static const char wipe[] = "\033[H\033[2J";
    look(pty);
    vterm_input_write(pty->vterm, wipe, strlen(wipe));
    vterm_set_size(pty->vterm, rows, cols);
    struct winsize size = size_of(cols, rows);
    CHECK(ioctl(pty->master, TIOCSWINSZ, &size) == 0);
}

void pty_signal(struct pty *pty, int signal_number)
{
    CHECK(kill(pty->pid, signal_number) == 0);
}

void pty_hang_up(struct pty *pty)
{
    close(pty->master);
    pty->master = -1;
}

void pty_expect_exit(struct pty *pty, int status)
{
    int raw;
    for (struct patience patience = {0}; look(pty), waitpid(pty->pid, &raw, WNOHANG) == 0;)
        wait_on(pty, &patience, "never", "ended");
    pty->pid = 0;
    int actual = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    if (actual != status)
        fail("`%s` ended with %d, not %d\n--- its screen:\n%s", pty->command, actual, status,
             look(pty));
}

bool pty_is_restored(struct pty *pty)
{
    const tcflag_t cooked = ECHO | ICANON | ISIG;
    struct termios settings;
    look(pty);
    return tcgetattr(pty->master, &settings) == 0 && (settings.c_lflag & cooked) == cooked &&
           !pty->is_on_alternate && !pty->hides_cursor && !pty->tracks_mouse;
}

const char *pty_output(struct pty *pty)
{
    look(pty);
    return format("%s", text_string(&pty->output));
}
