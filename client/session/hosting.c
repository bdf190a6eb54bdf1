#include "client/session/hosting.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client/saved/rows.h"
#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/base/text.h"
#include "common/platform/descriptors.h"
#include "common/platform/process.h"
#include "common/wire/line.h"

#define SERVER "inarowd"

/* The one beside this program matches it best; otherwise the PATH is searched. */
static char *find_server(void)
{
    char *folder = process_folder();
    char *path = folder ? xasprintf("%s/" SERVER, folder) : NULL;
    free(folder);
    if (path && access(path, X_OK) == 0)
        return path;
    free(path);
    return xstrdup(SERVER);
}

/* Runs inarowd with its log going to `log_fd`. Returns its standard output, or -1. */
static int spawn(const char *const words[], int log_fd, pid_t *pid)
{
    int output[2];
    if (!pipe_open(output))
        return -1;
    char *path = find_server();
    *pid = fork_dependent();
    if (*pid == 0) {
        int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
        dup2(nothing, STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        dup2(log_fd < 0 ? nothing : log_fd, STDERR_FILENO);
        execvp(path, (char *const *)words);
        dprintf(STDERR_FILENO, "cannot run " SERVER ": %s\n", strerror(errno));
        _exit(EXIT_FAILURE);
    }
    free(path);
    close(output[1]);
    if (*pid > 0)
        return output[0];
    close(output[0]);
    return -1;
}

static void reap(pid_t pid)
{
    while (waitpid(pid, NULL, 0) < 0 && errno == EINTR)
        continue;
}

/* Reads to the end, or until this many lines have come. */
static void read_lines(int fd, int count, struct text *out)
{
    char block[BUFSIZ];
    while (count > 0) {
        ssize_t length = read(fd, block, sizeof block);
        if (length == 0 || (length < 0 && errno != EINTR))
            break;
        for (ssize_t i = 0; i < length; i++) {
            text_add_char(out, block[i]);
            count -= block[i] == '\n';
        }
    }
}

/* The rest of the next line, if it starts with `prefix`; or NULL. */
static const char *take_line(char **text, const char *prefix)
{
    const char *line = strsep(text, "\n");
    return line && strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : NULL;
}

static void read_forwarding(struct hosting *hosting, char *line)
{
    char *same = line;
    const char *outer = take_line(&line, "forwarded ");
    if (outer && address_parse(outer, 0, &hosting->forwarded, &(struct problem){0}))
        return;
    const char *reason = take_line(&same, "not forwarded: ");
    problem_set(&hosting->not_forwarded, "%s", reason ? reason : "The server didn't say why.");
}

/* The server's first lines are fixed, and for programs. What follows is for people. */
static bool read_first_lines(struct hosting *hosting, int fd, bool forwards_port)
{
    struct text output = {0};
    struct problem unused;
    read_lines(fd, forwards_port ? 3 : 2, &output);
    char *rest = output.bytes;
    const char *address = take_line(&rest, "listening on ");
    const char *pin = take_line(&rest, "pin ");
    bool good = address && pin && target_set_address(&hosting->target, address, &unused) &&
                target_set_pin(&hosting->target, pin, &unused);
    if (forwards_port)
        read_forwarding(hosting, rest);
    text_free(&output);

    hosting->bound = hosting->target.address;
    char *host = hosting->target.address.host;
    if (strcmp(host, "::") == 0 || strcmp(host, "0.0.0.0") == 0)
        snprintf(host, sizeof hosting->target.address.host, "localhost");
    return good;
}

/* Passes on the first line of its log, unread. */
static void explain(int log_fd, struct problem *problem)
{
    struct text log = {0};
    lseek(log_fd, 0, SEEK_SET);
    read_lines(log_fd, 1, &log);
    const char *text = text_string(&log);
    problem_set(problem, "the server didn't start: %.*s", (int)strcspn(text, "\n"), text);
    text_free(&log);
}

static bool launch(struct hosting *hosting, const struct hosting_options *options, int log_fd,
                   struct problem *problem)
{
    const struct field flags[] = {{"--listen", options->listen},
                                  {"--port", options->port},
                                  {"--data", options->data},
                                  {"--advertise", options->advertise}};
    const char *words[2 * COUNT_OF(flags) + 4] = {SERVER};
    size_t count = 1;
    if (options->allows_http)
        words[count++] = "--allow-http";
    if (options->forwards_port)
        words[count++] = "--forward-port";
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (flags[i].value) {
            words[count++] = flags[i].key;
            words[count++] = flags[i].value;
        }
    }
    int output = ftruncate(log_fd, 0) == 0 ? spawn(words, log_fd, &hosting->pid) : -1;
    if (output < 0)
        return problem_set(problem, "cannot run " SERVER ": %s", strerror(errno));

    bool ready = read_first_lines(hosting, output, options->forwards_port);
    close(output);
    if (!ready) {
        hosting_stop(hosting);
        explain(log_fd, problem);
    }
    return ready;
}

bool hosting_start(struct hosting *hosting, const struct hosting_options *options,
                   struct problem *problem)
{
    *hosting = (struct hosting){0};
    char *log_path = saved_path(XDG_STATE, "host.log", problem);
    if (!log_path)
        return false;
    int log_fd = open(log_path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (log_fd < 0)
        problem_set(problem, "cannot write %s: %s", log_path, strerror(errno));
    free(log_path);
    if (log_fd < 0)
        return false;

    bool started = launch(hosting, options, log_fd, problem);
    /* If it wasn't the usual port that was in the way, this fails alike and says why. */
    if (!started && !options->port) {
        struct hosting_options anywhere = *options;
        anywhere.port = "0";
        started = launch(hosting, &anywhere, log_fd, problem);
    }
    close(log_fd);
    if (started && options->data)
        hosting->data = xstrdup(options->data);
    return started;
}

void hosting_stop(struct hosting *hosting)
{
    if (hosting->pid > 0) {
        kill(hosting->pid, SIGTERM);
        reap(hosting->pid);
    }
    free(hosting->data);
    *hosting = (struct hosting){0};
}

int hosting_count_games(const struct hosting *hosting)
{
    const char *with_data[] = {SERVER, "admin", "--data", hosting->data, "status", NULL};
    const char *without[] = {SERVER, "admin", "status", NULL};
    pid_t pid;
    int output = spawn(hosting->data ? with_data : without, -1, &pid);
    if (output < 0)
        return -1;
    struct text status = {0};
    text_add_char(&status, '\n');
    read_lines(output, INT_MAX, &status);
    close(output);
    reap(pid);

    const char *line = strstr(status.bytes, "\ngames ");
    const char *digits = line ? line + strlen("\ngames ") : "";
    int64_t count;
    bool told = number_scan(&digits, INT_MAX, &count);
    text_free(&status);
    return told ? (int)count : -1;
}
