#include "server/operator/admin.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/platform/local_socket.h"
#include "common/wire/line.h"
#include "server/net/callers.h"
#include "server/operator/admin_commands.h"

struct admin {
    char *path; /* NULL once it has stopped */
    struct callers *callers;
};

static void answer(void *caller, bool succeeded, const char *text)
{
    char *whole = xasprintf("%s\n%s", succeeded ? "ok" : "err", text);
    caller_answer(caller, whole);
    free(whole);
}

static bool take_request(struct caller *caller, struct evbuffer *input, void *server)
{
    char *line = evbuffer_readln(input, NULL, EVBUFFER_EOL_LF);
    if (!line && evbuffer_get_length(input) <= COMMAND_MAX_BYTES)
        return false;
    if (server_is_stopping(server))
        answer(caller, false, "the server is stopping\n");
    else if (!line || strlen(line) > COMMAND_MAX_BYTES)
        answer(caller, false, "that is too long\n");
    else
        admin_run(server, line, answer, caller);
    free(line);
    return true;
}

static bool is_owner(int fd)
{
    uid_t user;
    return local_socket_peer(fd, &user) && (user == geteuid() || user == 0);
}

struct admin *admin_open(struct server *server, const char *folder, struct problem *problem)
{
    static const struct callers_handler handler = {.admits = is_owner,
                                                   .take_request = take_request};
    char *path = xasprintf("%s/" ADMIN_SOCKET_FILE, folder);
    unlink(path);
    int fd = local_socket_listen(folder, ADMIN_SOCKET_FILE);
    if (fd < 0) {
        problem_set(problem, "cannot make the socket %s: %s", path, strerror(errno));
        free(path);
        return NULL;
    }
    struct admin *admin = xcalloc(1, sizeof *admin);
    *admin = (struct admin){.path = path, .callers = callers_new(&handler, server)};
    callers_set_listener(admin->callers, listener_adopt(fd, callers_accept, admin->callers));
    return admin;
}

void admin_stop(struct admin *admin)
{
    callers_stop(admin->callers);
    if (admin->path)
        unlink(admin->path);
    free(admin->path);
    admin->path = NULL;
}

void admin_free(struct admin *admin)
{
    admin_stop(admin);
    callers_free(admin->callers);
    free(admin);
}
