#include "tools/bench/child.h"

#include <dirent.h>
#include <err.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "tools/bench/plan.h"

/* Short, because start-up is timed by it. */
enum { POLL_US = 100 };

pid_t child_fork(void)
{
    pid_t parent = getpid();
    fflush(stdout);
    pid_t child = fork();
    if (child < 0)
        err(EXIT_FAILURE, "cannot fork");
    if (child == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent))
        _exit(EXIT_FAILURE);
    return child;
}

pid_t child_start(const char *const argv[], int input, const char *log)
{
    int output = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0600);
    if (output < 0)
        err(EXIT_FAILURE, "cannot write %s", log);
    pid_t child = child_fork();
    if (child == 0) {
        if (input >= 0)
            dup2(input, STDIN_FILENO);
        dup2(output, STDOUT_FILENO);
        dup2(output, STDERR_FILENO);
        execvp(argv[0], (char *const *)argv);
        warn("cannot run %s", argv[0]);
        _exit(EXIT_FAILURE);
    }
    close(output);
    return child;
}

static bool has_ended(pid_t child)
{
    siginfo_t end = {0};
    return waitid(P_PID, (id_t)child, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || end.si_pid != 0;
}

static void pause_for(pid_t child, int64_t since_ms)
{
    if (monotonic_ms() - since_ms > PATIENCE_MS)
        errx(EXIT_FAILURE, "gave up waiting for process %d", child);
    usleep(POLL_US);
}

bool child_await(pid_t child, const char *log, const char *phrase, int64_t *number)
{
    struct text text = {0};
    bool found = false;
    for (int64_t since_ms = monotonic_ms(); !found && !has_ended(child);) {
        pause_for(child, since_ms);
        read_whole_file(log, &text);
        const char *start = strstr(text_string(&text), phrase);
        found = start && strchr(start, '\n');
        if (found && !number_scan(&(const char *){start + strlen(phrase)}, INT32_MAX, number))
            *number = 0;
    }
    text_free(&text);
    return found;
}

bool child_finish(pid_t child)
{
    for (int64_t since_ms = monotonic_ms(); !has_ended(child);)
        pause_for(child, since_ms);
    int status;
    return waitpid(child, &status, 0) == child &&
           (WIFEXITED(status) ? WEXITSTATUS(status) == 0 : WTERMSIG(status) == SIGTERM);
}

void child_run(const char *const argv[])
{
    if (!child_finish(child_start(argv, -1, "command.log")))
        errx(EXIT_FAILURE, "%s failed; see command.log", argv[0]);
}

double process_cpu_us(pid_t process)
{
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0)
        errx(EXIT_FAILURE, "process %d is gone", process);
    return (double)used.tv_sec * 1e6 + (double)used.tv_nsec / 1e3;
}

double process_resident_kib(pid_t process)
{
    char path[64];
    struct text text = {0};
    snprintf(path, sizeof path, "/proc/%d/smaps_rollup", process);
    read_whole_file(path, &text);
    double kib = number_after(&text, "\nRss:");
    text_free(&text);
    return kib;
}

int process_descriptors(pid_t process)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd", process);
    DIR *folder = opendir(path);
    if (!folder)
        err(EXIT_FAILURE, "cannot read %s", path);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

void read_to_end(int fd, struct text *text)
{
    char bytes[4096];
    text_clear(text);
    for (ssize_t length; (length = read(fd, bytes, sizeof bytes)) > 0;)
        text_add_bytes(text, bytes, (size_t)length);
}

void read_whole_file(const char *path, struct text *text)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    text_clear(text);
    if (fd >= 0) {
        read_to_end(fd, text);
        close(fd);
    }
}

double number_after(const struct text *text, const char *phrase)
{
    const char *start = strstr(text_string(text), phrase);
    return start ? strtod(start + strlen(phrase), NULL) : NAN;
}
