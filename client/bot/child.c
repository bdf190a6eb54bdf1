#include "client/bot/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/platform/descriptors.h"
#include "common/wire/unicode.h"

enum { BLOCK_BYTES = 4096, BLOCKS_IN_PIPE = 16, SHELL_SIGNAL_BASE = 128, NAMED_SIGNALS = 32 };

extern char **environ; /* NOLINT(readability-redundant-declaration): not every system declares it */

/*
 * Leads the child's process group, and reads a pipe that we never write. However we end, even by
 * SIGKILL, the pipe closes and the group goes too.
 */
static const char WATCHDOG[] = "trap '' HUP INT TERM; read -r never; kill -s KILL 0";

/* As engine managers do, since engines load their weights and books from beside themselves. */
static const char IN_OWN_FOLDER[] = "cd \"${1%/*}/\" && exec \"$1\"";

enum { TO_WATCHDOG, TO_STDIN, FROM_STDOUT, FROM_STDERR, PIPE_COUNT };

struct output {
    struct child *child;
    struct event *readable;
    size_t length;
    char line[CHILD_MAX_LINE];
};

struct child {
    const struct child_handlers *handlers;
    void *context;
    pid_t watchdog;
    pid_t pid;           /* 0 once it is reaped */
    int fds[PIPE_COUNT]; /* our ends */
    struct output out, err;
    struct event *signalled;

    /* A handler that kills the child leaves the freeing to whoever called it. */
    bool is_reporting;
    bool is_killed;
};

static void finish_line(struct output *output)
{
    struct child *child = output->child;
    struct text safe = {0};
    text_add_safe(&safe, output->line, output->length);
    output->length = 0;
    if (safe.length > 0 && !child->is_killed)
        child->handlers->line(child->context, safe.bytes, output == &child->err);
    text_free(&safe);
}

/* One block at a time, so that a flood can't starve the loop. False if there was none. */
static bool read_block(struct output *output)
{
    if (output->child->is_killed)
        return false;
    char block[BLOCK_BYTES];
    ssize_t length = read(event_get_fd(output->readable), block, sizeof block);
    if (length == 0)
        event_del(output->readable);
    for (ssize_t i = 0; i < length; i++) {
        if (block[i] == '\n' || block[i] == '\r')
            finish_line(output);
        else if (output->length < sizeof output->line)
            output->line[output->length++] = block[i];
    }
    return length > 0;
}

static void end_report(struct child *child)
{
    child->is_reporting = false;
    if (child->is_killed)
        free(child);
}

static void on_readable(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct output *output = context;
    output->child->is_reporting = true;
    read_block(output);
    end_report(output->child);
}

static void drain(struct output *output)
{
    for (int i = 0; i < BLOCKS_IN_PIPE && read_block(output); i++)
        continue;
    finish_line(output);
}

static void describe_end(int status, struct problem *how)
{
    int code = WEXITSTATUS(status);
    if (WIFSIGNALED(status))
        problem_set(how, "was killed by signal %d (%s)", WTERMSIG(status),
                    strsignal(WTERMSIG(status)));
    else if (code > SHELL_SIGNAL_BASE && code < SHELL_SIGNAL_BASE + NAMED_SIGNALS)
        problem_set(how, "exited with status %d, a shell's word for signal %d (%s)", code,
                    code - SHELL_SIGNAL_BASE, strsignal(code - SHELL_SIGNAL_BASE));
    else
        problem_set(how, "exited with status %d", code);
}

static void on_sigchld(evutil_socket_t number, short what, void *context)
{
    (void)number, (void)what;
    struct child *child = context;
    int status;
    if (!child->pid || waitpid(child->pid, &status, WNOHANG) != child->pid)
        return;
    child->pid = 0;
    struct problem how;
    describe_end(status, &how);

    child->is_reporting = true;
    drain(&child->err);
    drain(&child->out);
    if (!child->is_killed)
        child->handlers->ended(child->context, how.text);
    end_report(child);
}

/* Returns an errno value. A group of 0 is a new one, and a stream of -1 is closed. */
static int spawn_shell(pid_t *pid, pid_t group, const char *script, const char *argument,
                       const int streams[3])
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        if (streams[fd] < 0)
            posix_spawn_file_actions_addclose(&files, fd);
        else
            posix_spawn_file_actions_adddup2(&files, streams[fd], fd);
    }
    close_inherited_on_exec();

    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

    char *const words[] = {"sh", "-c", (char *)script, "sh", (char *)argument, NULL};
    int error = posix_spawn(pid, "/bin/sh", &files, &attributes, words, environ);
    if (error)
        *pid = 0;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

bool child_is_program(const char *command)
{
    struct stat file;
    return stat(command, &file) == 0 && S_ISREG(file.st_mode) &&
           (strchr(command, '/') || access(command, X_OK) == 0);
}

static int spawn(struct child *child, const char *command, const int theirs[PIPE_COUNT])
{
    int error =
        spawn_shell(&child->watchdog, 0, WATCHDOG, NULL, (int[]){theirs[TO_WATCHDOG], -1, -1});
    if (error)
        return error;
    if (!child_is_program(command))
        return spawn_shell(&child->pid, child->watchdog, command, NULL, theirs + TO_STDIN);
    char *path = realpath(command, NULL);
    if (!path)
        return errno;
    error = spawn_shell(&child->pid, child->watchdog, IN_OWN_FOLDER, path, theirs + TO_STDIN);
    free(path);
    return error;
}

static int open_pipes(int ours[PIPE_COUNT], int theirs[PIPE_COUNT])
{
    for (int i = 0; i < PIPE_COUNT; i++) {
        int ends[2];
        if (!pipe_open(ends))
            return errno;
        bool we_write = i < FROM_STDOUT;
        ours[i] = ends[we_write];
        theirs[i] = ends[!we_write];
        evutil_make_socket_nonblocking(ours[i]);
    }
    return 0;
}

static void close_pipes(const int fds[PIPE_COUNT])
{
    for (int i = 0; i < PIPE_COUNT; i++)
        if (fds[i] >= 0)
            close(fds[i]);
}

static void watch(struct event_base *base, struct child *child, struct output *output, int fd)
{
    output->child = child;
    output->readable = must_have(event_new(base, fd, EV_READ | EV_PERSIST, on_readable, output));
    event_add(output->readable, NULL);
}

struct child *child_start(struct event_base *base, const char *command,
                          const struct child_handlers *handlers, void *context,
                          struct problem *problem)
{
    struct child *child = xcalloc(1, sizeof *child);
    *child = (struct child){.handlers = handlers, .context = context, .fds = {-1, -1, -1, -1}};
    child->signalled = must_have(evsignal_new(base, SIGCHLD, on_sigchld, child));
    event_add(child->signalled, NULL);

    int theirs[PIPE_COUNT] = {-1, -1, -1, -1};
    int error = open_pipes(child->fds, theirs);
    if (!error)
        error = spawn(child, command, theirs);
    close_pipes(theirs);
    if (error) {
        problem_set(problem, "could not be started: %s", strerror(error));
        child_kill(child);
        return NULL;
    }
    watch(base, child, &child->out, child->fds[FROM_STDOUT]);
    watch(base, child, &child->err, child->fds[FROM_STDERR]);
    return child;
}

void child_write(struct child *child, const char *bytes, size_t length)
{
    while (write(child->fds[TO_STDIN], bytes, length) < 0 && errno == EINTR)
        continue;
}

static void kill_and_reap(pid_t target)
{
    if (target == 0)
        return;
    kill(target, SIGKILL);
    while (waitpid(abs(target), NULL, 0) < 0 && errno == EINTR)
        continue;
}

void child_kill(struct child *child)
{
    if (!child)
        return;
    kill_and_reap(-child->watchdog);
    kill_and_reap(child->pid); /* which may have left the group */
    if (child->out.readable) {
        event_free(child->out.readable);
        event_free(child->err.readable);
    }
    event_free(child->signalled);
    close_pipes(child->fds);
    child->is_killed = true;
    if (!child->is_reporting)
        free(child);
}
