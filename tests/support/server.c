#include "tests/support/server.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

struct server *server_new(const char *flags)
{
    struct server *server = keep(xcalloc(1, sizeof *server));
    server->program = "inarowd";
    server->host = "127.0.0.1";
    server->data = scratch_folder();
    server->flags = flags;
    server->wrapper = "";
    return server;
}

/* Also catches a server that died while no test was looking. */
static void stop_if_left_running(void *thing)
{
    struct process *process = thing;
    if (process->input < 0)
        return;
    process_signal(process, SIGTERM);
    expect_status(process, EXIT_SUCCESS);
}

void server_launch(struct server *server)
{
    server->process =
        process_start("exec %s %s --listen %s --port %d --data '%s' %s", server->wrapper,
                      server->program, server->host, server->port, server->data, server->flags);
    server->pin = process_await_out(server->process, "pin ...") + strlen("pin ");
    server->address =
        process_await_out(server->process, "listening on ...:...") + strlen("listening on ");
    server->port = (int)strtol(strrchr(server->address, ':') + 1, NULL, 10);
    at_test_end(stop_if_left_running, server->process);
}

struct server *server_start(const char *flags)
{
    struct server *server = server_new(flags);
    server_launch(server);
    return server;
}

static bool ends_soon(const struct process *process)
{
    siginfo_t ending = {0};
    for (int i = 0; i < 1000 && !ending.si_pid; i++)
        if (waitid(P_PID, (id_t)process->pid, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 ||
            usleep(5000) != 0)
            return true;
    return ending.si_pid != 0;
}

void server_stop(struct server *server)
{
    server_signal(server, SIGTERM);
    /* ThreadSanitizer holds signals back, and seems now and then to lose one at a program's start.
     */
    if (getenv("TSAN_OPTIONS") && !ends_soon(server->process))
        server_signal(server, SIGTERM);
    expect_status(server->process, EXIT_SUCCESS);
}

void server_kill(struct server *server)
{
    server_signal(server, SIGKILL);
    expect_status(server->process, 128 + SIGKILL);
}

void server_signal(struct server *server, int signal_number)
{
    process_signal(server->process, signal_number);
}

const char *server_log(const struct server *server)
{
    return read_file(server->process->err_path, NULL);
}

const char *server_await_log(struct server *server, const char *pattern)
{
    return process_await_err(server->process, pattern);
}
