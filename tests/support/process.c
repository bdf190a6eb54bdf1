#include "tests/support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

/* Leads the group of all our children, and kills it when its input ends, however the test does. */
static struct process *guardian;

const char *programs_folder(void)
{
    const char *folder = getenv("PROGRAMS_FOLDER");
    return folder ? folder : "build/san";
}

void use_test_environment(void)
{
    static bool done;
    if (done)
        return;
    done = true;
    signal(SIGPIPE, SIG_IGN);
    const char *path = getenv("PATH");
    const char *root = keep(must_have(getcwd(NULL, 0)));
    setenv("PATH",
           format("%s/%s:%s:/usr/sbin:/sbin", root, programs_folder(), path ? path : "/usr/bin"),
           1);
    const char *home = scratch_folder();
    setenv("HOME", home, 1);
    setenv("XDG_CONFIG_HOME", format("%s/.config", home), 1);
    setenv("XDG_DATA_HOME", format("%s/.local/share", home), 1);
    setenv("XDG_STATE_HOME", format("%s/.local/state", home), 1);
}

static void release(void *thing)
{
    struct process *process = thing;
    process_close_input(process);
    if (!process->ended) {
        kill(process == guardian ? -process->pid : process->pid, SIGKILL);
        waitpid(process->pid, NULL, 0);
    }
    free(process);
}

static struct process *spawn(const char *command)
{
    const char *folder = scratch_folder();
    int ends[2];
    CHECK(pipe2(ends, O_CLOEXEC) == 0);
    struct process *process = xcalloc(1, sizeof *process);
    *process = (struct process){.command = command, .input = ends[1], .out = "", .err = ""};
    process->out_path = format("%s/out", folder);
    process->err_path = format("%s/err", folder);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
    int flags = O_WRONLY | O_CREAT | O_APPEND;
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, process->out_path, flags, 0600);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, process->err_path, flags, 0600);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setpgroup(&attributes, guardian ? guardian->pid : 0);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

    char *const arguments[] = {"sh", "-c", (char *)command, NULL};
    int error = posix_spawn(&process->pid, "/bin/sh", &files, &attributes, arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    close(ends[0]);
    process->ended = error != 0;
    at_test_end(release, process);
    if (error)
        fail("can't start `%s`: %s", command, strerror(error));
    return process;
}

PRINTF_LIKE(1, 0) static struct process *start(const char *command, va_list arguments)
{
    use_test_environment();
    if (!guardian)
        guardian = spawn("read -r never; kill -KILL 0");
    struct text line = {0};
    text_vaddf(&line, command, arguments);
    return spawn(keep(line.bytes));
}

struct process *process_start(const char *command, ...)
{
    va_list arguments;
    va_start(arguments, command);
    struct process *process = start(command, arguments);
    va_end(arguments);
    return process;
}

struct process *run(const char *input, const char *command, ...)
{
    va_list arguments;
    va_start(arguments, command);
    struct process *process = start(command, arguments);
    va_end(arguments);
    if (input)
        process_write(process, input);
    process_wait(process);
    return process;
}

static void collect_output(struct process *process)
{
    process->out = read_file(process->out_path, NULL);
    process->err = read_file(process->err_path, NULL);
}

static const char *tail(const char *text)
{
    enum { SHOWN = 6000 };
    return strlen(text) > SHOWN ? text + strlen(text) - SHOWN : text;
}

static _Noreturn void give_up(struct process *process, const char *why)
{
    collect_output(process);
    fail("`%s` %s\n--- its output:\n%s--- its errors:\n%s", process->command, why,
         tail(process->out), tail(process->err));
}

/* A program may end without reading all of its input, so a broken pipe is no failure. */
void process_write(struct process *process, const char *input)
{
    fcntl(process->input, F_SETFL, O_NONBLOCK);
    struct patience patience = {0};
    for (size_t left = strlen(input); left;) {
        ssize_t written = write(process->input, input, left);
        if (written > 0) {
            input += written;
            left -= (size_t)written;
        } else if (errno != EAGAIN) {
            return;
        } else if (!be_patient(&patience)) {
            give_up(process, "doesn't read its input");
        }
    }
}

void process_close_input(struct process *process)
{
    if (process->input >= 0)
        close(process->input);
    process->input = -1;
}

void process_signal(struct process *process, int signal_number)
{
    if (!process_has_ended(process))
        kill(process->pid, signal_number);
}

bool process_has_ended(struct process *process)
{
    int status;
    if (!process->ended && waitpid(process->pid, &status, WNOHANG) == process->pid) {
        process->ended = true;
        process->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return process->ended;
}

int process_wait(struct process *process)
{
    process_close_input(process);
    for (struct patience patience = {0}; !process_has_ended(process);)
        if (!be_patient(&patience))
            give_up(process, "doesn't end");
    collect_output(process);
    return process->status;
}

struct process *expect_status(struct process *process, int status)
{
    if (process_wait(process) != status)
        give_up(process, format("ended with status %d, not %d", process->status, status));
    return process;
}

static const char *await_line(struct process *process, const char *path, const char *pattern)
{
    for (struct patience patience = {0};;) {
        bool last_look = process_has_ended(process);
        char *line = read_file(path, NULL);
        for (char *end; (end = strchr(line, '\n')); line = end + 1) {
            *end = '\0';
            if (text_matches(line, pattern)) {
                collect_output(process);
                return line;
            }
        }
        if (last_look || !be_patient(&patience))
            give_up(process, format("never wrote: %s", pattern));
    }
}

const char *process_await_out(struct process *process, const char *pattern)
{
    return await_line(process, process->out_path, pattern);
}

const char *process_await_err(struct process *process, const char *pattern)
{
    return await_line(process, process->err_path, pattern);
}
