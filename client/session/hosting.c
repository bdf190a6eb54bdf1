#include "client/session/hosting.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "client/saved/rows.h"
#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/wire/line.h"

#define SERVER "inarowd"
#define PLAY_COMMAND "inarow play "

/* The one beside this program matches it best; otherwise the PATH is searched. */
static char *find_server(void)
{
    char self[PATH_MAX] = "";
    char *slash = readlink("/proc/self/exe", self, sizeof self - 1) > 0 ? strrchr(self, '/') : NULL;
    char *path = xasprintf("%.*s/" SERVER, slash ? (int)(slash - self) : 0, self);
    if (slash && access(path, X_OK) == 0)
        return path;
    free(path);
    return xstrdup(SERVER);
}

/* Runs inarowd with its log going to `log_fd`. Returns its standard output, or -1. */
static int spawn(const char *const words[], int log_fd, pid_t *pid)
{
    int output[2];
    if (pipe2(output, O_CLOEXEC) != 0)
        return -1;
    char *path = find_server();
    pid_t parent = getpid();
    *pid = fork();
    if (*pid == 0) {
        /* Away from the terminal's Ctrl-C and Ctrl-Z, but gone as soon as we are. */
        setsid();
        signal(SIGTERM, SIG_DFL);
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
        dup2(nothing, STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        dup2(log_fd < 0 ? nothing : log_fd, STDERR_FILENO);
        if (getppid() == parent)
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

/* Reads until `mark` has come, or to the end for NULL. */
static void read_until(int fd, const char *mark, struct text *out)
{
    char block[BUFSIZ];
    while (!mark || !strstr(text_string(out), mark) || out->bytes[out->length - 1] != '\n') {
        ssize_t length = read(fd, block, sizeof block);
        if (length > 0)
            text_add_bytes(out, block, (size_t)length);
        else if (length == 0 || errno != EINTR)
            break;
    }
}

static const char *after(const char *line, const char *prefix)
{
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : NULL;
}

static bool read_announcement(struct hosting *hosting, char *text, struct problem *problem)
{
    const char *heading = "";
    for (char *line; (line = strsep(&text, "\n"));) {
        const char *address = after(line, "listening on ");
        const char *pin = after(line, "pin ");
        if ((address && !target_set_address(&hosting->target, address, problem)) ||
            (pin && !target_set_pin(&hosting->target, pin, problem)))
            return false;
        line = line_cut_rest(line);
        if (after(line, PLAY_COMMAND) && !hosting->invitation.length) {
            text_add(&hosting->invitation, line);
            text_add(&hosting->reach, heading);
        }
        heading = line;
    }
    char *host = hosting->target.address.host;
    if (strcmp(host, "::") == 0 || strcmp(host, "0.0.0.0") == 0)
        snprintf(host, sizeof hosting->target.address.host, "localhost");
    return hosting->target.pin.text[0] && hosting->invitation.length > 0;
}

static void explain(int log_fd, struct problem *problem)
{
    struct text log = {0};
    lseek(log_fd, 0, SEEK_SET);
    read_until(log_fd, NULL, &log);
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
    const char *words[2 * COUNT_OF(flags) + 2] = {SERVER};
    for (size_t i = 0, count = 1; i < COUNT_OF(flags); i++) {
        if (flags[i].value) {
            words[count++] = flags[i].key;
            words[count++] = flags[i].value;
        }
    }
    int output = ftruncate(log_fd, 0) == 0 ? spawn(words, log_fd, &hosting->pid) : -1;
    if (output < 0)
        return problem_set(problem, "cannot run " SERVER ": %s", strerror(errno));

    struct text announcement = {0};
    read_until(output, PLAY_COMMAND, &announcement);
    close(output);
    bool ready = read_announcement(hosting, announcement.bytes, problem);
    text_free(&announcement);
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
    if (!started && !options->port && strstr(problem->text, "in use")) {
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
    text_free(&hosting->invitation);
    text_free(&hosting->reach);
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
    read_until(output, NULL, &status);
    close(output);
    reap(pid);

    const char *line = strstr(status.bytes, "\ngames ");
    const char *digits = line ? line + strlen("\ngames ") : "";
    int64_t count;
    bool told = number_scan(&digits, INT_MAX, &count);
    text_free(&status);
    return told ? (int)count : -1;
}
