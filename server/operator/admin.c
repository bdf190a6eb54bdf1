#include "server/operator/admin.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>
#include <utlist.h>

#include "common/base/alloc.h"
#include "common/wire/line.h"
#include "server/loop/loop.h"
#include "server/net/backoff.h"
#include "server/operator/admin_commands.h"

enum { PATIENCE_S = 10 };

struct admin {
    struct server *server;
    char *path;
    struct evconnlistener *listener;
    struct caller *callers;
};

struct caller {
    struct admin *admin;
    struct bufferevent *channel;
    struct caller *prev, *next;
};

int admin_socket(const char *folder, bool listening)
{
    int folder_fd = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder_fd < 0)
        return -1;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t room = sizeof address.sun_path;
    if ((size_t)snprintf(address.sun_path, room, "%s/" ADMIN_SOCKET_FILE, folder) >= room)
        snprintf(address.sun_path, room, "/proc/self/fd/%d/" ADMIN_SOCKET_FILE, folder_fd);

    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | (listening ? SOCK_NONBLOCK : 0), 0);
    const struct sockaddr *target = (const struct sockaddr *)&address;
    bool ready = fd >= 0 && (listening ? bind(fd, target, sizeof address) == 0 &&
                                             chmod(address.sun_path, 0600) == 0
                                       : connect(fd, target, sizeof address) == 0);
    int error = errno;
    close(folder_fd);
    if (!ready && fd >= 0)
        close(fd);
    errno = error;
    return ready ? fd : -1;
}

static void close_caller(struct caller *caller)
{
    DL_DELETE(caller->admin->callers, caller);
    bufferevent_free(caller->channel);
    free(caller);
}

static void on_written(struct bufferevent *channel, void *caller)
{
    (void)channel;
    close_caller(caller);
}

static void on_end(struct bufferevent *channel, short what, void *caller)
{
    (void)channel, (void)what;
    close_caller(caller);
}

static void answer(void *context, bool succeeded, const char *text)
{
    struct caller *caller = context;
    bufferevent_setcb(caller->channel, NULL, on_written, on_end, caller);
    evbuffer_add_printf(bufferevent_get_output(caller->channel), "%s\n%s", succeeded ? "ok" : "err",
                        text);
}

static void on_input(struct bufferevent *channel, void *context)
{
    struct caller *caller = context;
    char *line = evbuffer_readln(bufferevent_get_input(channel), NULL, EVBUFFER_EOL_LF);
    if (!line && evbuffer_get_length(bufferevent_get_input(channel)) <= COMMAND_MAX_BYTES)
        return;
    /* From here nothing frees the caller until it has its answer. */
    bufferevent_disable(channel, EV_READ);
    if (server_is_stopping(caller->admin->server))
        answer(caller, false, "the server is stopping\n");
    else if (!line || strlen(line) > COMMAND_MAX_BYTES)
        answer(caller, false, "that is too long\n");
    else
        admin_run(caller->admin->server, line, answer, caller);
    free(line);
}

static bool is_owner(int fd)
{
    struct ucred peer;
    return getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) == 0 &&
           (peer.uid == geteuid() || peer.uid == 0);
}

static void on_call(struct evconnlistener *listener, evutil_socket_t fd, struct sockaddr *address,
                    int length, void *context)
{
    (void)listener, (void)address, (void)length;
    if (!is_owner(fd)) {
        close(fd);
        return;
    }
    struct caller *caller = xcalloc(1, sizeof *caller);
    caller->admin = context;
    caller->channel = must_have(bufferevent_socket_new(loop_base(), fd, BEV_OPT_CLOSE_ON_FREE));
    DL_APPEND(caller->admin->callers, caller);
    const struct timeval patience = {.tv_sec = PATIENCE_S};
    bufferevent_set_timeouts(caller->channel, &patience, &patience);
    bufferevent_setcb(caller->channel, on_input, NULL, on_end, caller);
    bufferevent_enable(caller->channel, EV_READ);
}

struct admin *admin_open(struct server *server, const char *folder, struct problem *problem)
{
    struct admin *admin = xcalloc(1, sizeof *admin);
    *admin = (struct admin){.server = server, .path = xasprintf("%s/" ADMIN_SOCKET_FILE, folder)};
    unlink(admin->path);
    int fd = admin_socket(folder, true);
    if (fd >= 0)
        admin->listener = evconnlistener_new(loop_base(), on_call, admin,
                                             LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC, -1, fd);
    if (!admin->listener) {
        problem_set(problem, "cannot make the socket %s: %s", admin->path, strerror(errno));
        admin_free(admin);
        return NULL;
    }
    back_off_on_errors(admin->listener);
    return admin;
}

void admin_stop(struct admin *admin)
{
    if (!admin->listener)
        return;
    back_off_cancel();
    evconnlistener_free(admin->listener);
    admin->listener = NULL;
    unlink(admin->path);
}

void admin_free(struct admin *admin)
{
    admin_stop(admin);
    struct caller *caller, *next;
    DL_FOREACH_SAFE (admin->callers, caller, next)
        close_caller(caller);
    free(admin->path);
    free(admin);
}
