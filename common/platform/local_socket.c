#include "common/platform/local_socket.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/platform/descriptors.h"
#include "common/platform/system.h"

/* A short path that leads to a folder for a while. */
struct shortcut {
    char path[40];
    int fd;
};

#if USES_LINUX_CALLS

static bool shortcut_open(struct shortcut *shortcut, const char *folder)
{
    shortcut->fd = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
    snprintf(shortcut->path, sizeof shortcut->path, "/proc/self/fd/%d", shortcut->fd);
    return shortcut->fd >= 0;
}

static void shortcut_close(struct shortcut *shortcut)
{
    close(shortcut->fd);
}

#else

#define LINK_FOLDER "/tmp/inarow-XXXXXX"

static void shortcut_close(struct shortcut *shortcut)
{
    unlink(shortcut->path);
    shortcut->path[sizeof LINK_FOLDER - 1] = '\0';
    rmdir(shortcut->path);
}

static bool shortcut_open(struct shortcut *shortcut, const char *folder)
{
    char link_folder[] = LINK_FOLDER;
    char *target = realpath(folder, NULL);
    bool is_made = target && mkdtemp(link_folder);
    snprintf(shortcut->path, sizeof shortcut->path, "%s/link", link_folder);
    if (is_made && symlink(target, shortcut->path) != 0) {
        rmdir(link_folder);
        is_made = false;
    }
    free(target);
    return is_made;
}

#endif

static bool set_path(struct sockaddr_un *address, const char *folder, const char *name)
{
    size_t room = sizeof address->sun_path;
    return (size_t)snprintf(address->sun_path, room, "%s/%s", folder, name) < room;
}

static bool start_listening(int fd, const struct sockaddr_un *address)
{
    return bind(fd, (const struct sockaddr *)address, sizeof *address) == 0 &&
           chmod(address->sun_path, 0600) == 0 && listen(fd, SOMAXCONN) == 0;
}

static bool connect_and_wait(int fd, const struct sockaddr_un *address)
{
    return fcntl(fd, F_SETFL, 0) == 0 &&
           connect(fd, (const struct sockaddr *)address, sizeof *address) == 0;
}

static int open_at(const char *folder, const char *name,
                   bool (*attach)(int fd, const struct sockaddr_un *address))
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    struct shortcut shortcut;
    bool is_too_long = !set_path(&address, folder, name);
    if (is_too_long && !shortcut_open(&shortcut, folder))
        return -1;
    if (is_too_long)
        set_path(&address, shortcut.path, name);

    int fd = socket_open(AF_UNIX);
    bool is_ready = fd >= 0 && attach(fd, &address);
    int error = errno;
    if (is_too_long)
        shortcut_close(&shortcut);
    if (!is_ready && fd >= 0)
        close(fd);
    errno = error;
    return is_ready ? fd : -1;
}

int local_socket_listen(const char *folder, const char *name)
{
    return open_at(folder, name, start_listening);
}

int local_socket_connect(const char *folder, const char *name)
{
    return open_at(folder, name, connect_and_wait);
}

/* POSIX has no call for this, so there is no fallback that Linux could run. */
bool local_socket_peer(int fd, uid_t *user)
{
#ifdef __linux__
    struct ucred peer = {0};
    bool is_known = getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) == 0;
    *user = peer.uid;
    return is_known;
#else
    return getpeereid(fd, user, &(gid_t){0}) == 0;
#endif
}
