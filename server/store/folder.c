#include "server/store/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/files.h"

char *folder_path(const char *chosen, struct problem *problem)
{
    char *path = chosen ? xstrdup(chosen) : xdg_path(XDG_DATA, "inarowd");
    if (!path)
        problem_set(problem, "this user has no home folder; name a folder with --data");
    return path;
}

int folder_lock(const char *path, struct problem *problem)
{
    if (!make_folders(path, problem))
        return -1;
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0 || access(path, W_OK) != 0)
        problem_set(problem, "cannot write to the folder %s: %s", path, strerror(errno));
    else if (flock(fd, LOCK_EX | LOCK_NB) == 0)
        return fd;
    else if (errno == EWOULDBLOCK)
        problem_set(problem, "another inarowd is using %s; stop it, or use another --data", path);
    else
        problem_set(problem, "cannot lock the folder %s: %s", path, strerror(errno));
    if (fd >= 0)
        close(fd);
    return -1;
}
