#include "common/base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/alloc.h"

char *xdg_path(enum xdg_folder folder, const char *name)
{
    static const struct {
        const char *variable;
        const char *under_home;
    } folders[] = {
        [XDG_CONFIG] = {"XDG_CONFIG_HOME", ".config"},
        [XDG_DATA] = {"XDG_DATA_HOME", ".local/share"},
        [XDG_STATE] = {"XDG_STATE_HOME", ".local/state"},
    };
    const char *chosen = getenv(folders[folder].variable);
    if (chosen && chosen[0] == '/')
        return xasprintf("%s/%s", chosen, name);

    const char *home = getenv("HOME");
    if (!home || !home[0]) {
        const struct passwd *user = getpwuid(getuid());
        if (!user)
            return NULL;
        home = user->pw_dir;
    }
    return xasprintf("%s/%s/%s", home, folders[folder].under_home, name);
}

char *path_with_home(const char *typed)
{
    const char *home = getenv("HOME");
    return home && strncmp(typed, "~/", 2) == 0 ? xasprintf("%s%s", home, typed + 1)
                                                : xstrdup(typed);
}

static bool make_folder(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return mkdir(path, 0700) == 0 || errno == EEXIST;
    errno = ENOTDIR;
    return S_ISDIR(status.st_mode);
}

bool make_folders(const char *path, struct problem *problem)
{
    char *partial = xstrdup(path);
    bool made = true;
    for (char *slash = partial; made && *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        made = make_folder(partial);
        *slash = '/';
    }
    if (!made || !make_folder(path))
        made = problem_set(problem, "cannot make the folder %s: %s", path, strerror(errno));
    free(partial);
    return made;
}

static bool write_all(int fd, const char *bytes, size_t length)
{
    while (length > 0) {
        ssize_t written = write(fd, bytes, length);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0) {
            bytes += written;
            length -= (size_t)written;
        }
    }
    return true;
}

/* A rename is only durable once its folder is. Not every file system can do this. */
static void sync_folder_of(const char *path)
{
    char *copy = xstrdup(path);
    int fd = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
    free(copy);
}

bool replace_file(const char *path, const void *bytes, size_t length, mode_t mode,
                  struct problem *problem)
{
    char *draft = xasprintf("%s.XXXXXX", path);
    int fd = mkostemp(draft, O_CLOEXEC);
    bool replaced = fd >= 0 && fchmod(fd, mode) == 0 && write_all(fd, bytes, length) &&
                    fsync(fd) == 0 && rename(draft, path) == 0;
    if (replaced)
        sync_folder_of(path);
    else
        problem_set(problem, "cannot write %s: %s", path, strerror(errno));
    if (fd >= 0) {
        close(fd);
        if (!replaced)
            unlink(draft);
    }
    free(draft);
    return replaced;
}
