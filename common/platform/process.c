#include "common/platform/process.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/platform/descriptors.h"
#include "common/platform/system.h"

#if USES_LINUX_CALLS
#include <sys/prctl.h>
#endif

static const char *own_command = "";

void process_remember_command(const char *command)
{
    own_command = command ? command : "";
}

void set_program_name(const char *name)
{
#ifdef __linux__
    program_invocation_short_name = (char *)name;
#else
    setprogname(name);
#endif
}

static char *real_path_of_program(const char *path)
{
    struct stat file;
    bool is_program = stat(path, &file) == 0 && S_ISREG(file.st_mode) && access(path, X_OK) == 0;
    return is_program ? realpath(path, NULL) : NULL;
}

/* As the shell found it. Each system has a call of its own for this, and Linux's needs /proc. */
static char *own_path(void)
{
    if (strchr(own_command, '/'))
        return real_path_of_program(own_command);
    char *found = NULL;
    for (const char *folders = getenv("PATH"); folders && !found;) {
        int length = (int)strcspn(folders, ":");
        char *path = xasprintf("%.*s%s%s", length, folders, length ? "/" : "", own_command);
        found = real_path_of_program(path);
        free(path);
        folders = folders[length] ? folders + length + 1 : NULL;
    }
    return found;
}

char *process_folder(void)
{
    char *path = own_path();
    char *slash = path ? strrchr(path, '/') : NULL;
    if (slash)
        *slash = '\0';
    return path;
}

static pid_t fork_into_session(void)
{
    pid_t child = fork();
    if (child == 0) {
        setsid();
        signal(SIGTERM, SIG_DFL);
    }
    return child;
}

#if USES_LINUX_CALLS

pid_t fork_dependent(void)
{
    pid_t parent = getpid();
    pid_t child = fork_into_session();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (getppid() != parent)
            _exit(EXIT_FAILURE);
    }
    return child;
}

void thread_set_up(const char *name, int niceness)
{
    pthread_setname_np(pthread_self(), name);
    /* On Linux this sets the priority of the calling thread alone. */
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + niceness);
}

#else

enum { WATCH_MS = 500 };

/* The dependent's own child. It ends soon after the dependent does, if that comes first. */
static _Noreturn void watch_lifeline(int lifeline, pid_t dependent)
{
    close_all_but(lifeline);
    bool is_cut = false;
    while (!is_cut && getppid() == dependent)
        is_cut = poll(&(struct pollfd){.fd = lifeline, .events = POLLIN}, 1, WATCH_MS) > 0;
    if (getppid() == dependent)
        kill(dependent, SIGTERM);
    _exit(EXIT_SUCCESS);
}

pid_t fork_dependent(void)
{
    /* Nothing is ever written to it, so it turns readable only when we have ended. */
    static int lifeline[2] = {-1, -1};
    if (lifeline[0] < 0 && !pipe_open(lifeline))
        return -1;
    pid_t child = fork_into_session();
    if (child != 0)
        return child;
    pid_t dependent = getpid();
    pid_t watcher = fork();
    if (watcher == 0)
        watch_lifeline(lifeline[0], dependent);
    if (watcher < 0)
        _exit(EXIT_FAILURE);
    return 0;
}

/* Here setpriority() would slow the whole process. */
void thread_set_up(const char *name, int niceness)
{
    (void)name;
    int policy;
    struct sched_param priority;
    if (niceness > 0 && pthread_getschedparam(pthread_self(), &policy, &priority) == 0) {
        priority.sched_priority = sched_get_priority_min(policy);
        pthread_setschedparam(pthread_self(), policy, &priority);
    }
}

#endif

void require_any_descriptor(struct event_config *config)
{
    event_config_require_features(config, EV_FEATURE_FDS);
    /* On macOS these two claim to watch anything, but fail on devices. That leaves select(). */
    if (!USES_LINUX_CALLS) {
        event_config_avoid_method(config, "kqueue");
        event_config_avoid_method(config, "poll");
    }
}
