/* The program that `make static` makes: it unpacks the real one with its libraries, once, and runs
 * it. */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/macros.h"
#include "tools/static/parts.h"

static void make_folders_above(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

/* By a rename, since another copy may be starting at the same moment. */
static bool write_part(const struct part *part, char *path)
{
    make_folders_above(path);
    size_t length = (size_t)(part->end - part->start);
    char *draft = xasprintf("%s.XXXXXX", path);
    int fd = mkstemp(draft);
    errno = fd < 0 ? errno : ENOSPC; /* a short write sets none */
    bool is_written =
        fd >= 0 && write(fd, part->start, length) == (ssize_t)length && fchmod(fd, 0700) == 0;
    is_written = fd >= 0 && close(fd) == 0 && is_written && rename(draft, path) == 0;
    if (fd >= 0 && !is_written)
        unlink(draft);
    free(draft);
    return is_written;
}

/* Each part is looked for every time, as whatever tidies a cache may take only some. */
static bool unpack(const char *folder)
{
    bool is_whole = true;
    for (const struct part *part = PARTS; is_whole && part->path; part++) {
        char *path = xasprintf("%s/%s", folder, part->path);
        struct stat file;
        is_whole = (stat(path, &file) == 0 && file.st_size == part->end - part->start) ||
                   write_part(part, path);
        free(path);
    }
    return is_whole;
}

/* We run what is in it, so nobody else may be able to write there. */
static bool make_private(char *folder)
{
    struct stat status;
    make_folders_above(folder);
    if ((mkdir(folder, 0700) != 0 && errno != EEXIST) || lstat(folder, &status) != 0)
        return false;
    errno = EPERM;
    return S_ISDIR(status.st_mode) && status.st_uid == geteuid() && !(status.st_mode & 022);
}

static bool exists(const char *path)
{
    return access(path, F_OK) == 0;
}

static void set_path(const char *variable, const char *before, const char *folder, const char *name)
{
    char *value = xasprintf("%s%s/%s", before, folder, name);
    setenv(variable, value, 1);
    free(value);
}

/* OpenSSL looks where the system that built it has them. */
static void find_authorities(void)
{
    static const char *const bundles[] = {"/etc/ssl/certs/ca-certificates.crt",
                                          "/etc/pki/tls/certs/ca-bundle.crt",
                                          "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"};
    for (size_t i = 0; i < COUNT_OF(bundles); i++)
        if (exists(bundles[i]))
            setenv("SSL_CERT_FILE", bundles[i], 0);
}

/* The machine's own terminals and locales come first. Its iconv modules are for another glibc. */
static void point_at_data(const char *folder)
{
    const char *given = getenv("TERMINFO_DIRS");
    char *others =
        xasprintf("%s%s/etc/terminfo:/lib/terminfo:/usr/share/terminfo:", given ? given : "",
                  given ? ":" : "");
    set_path("TERMINFO_DIRS", others, folder, "terminfo");
    free(others);
    if (!exists("/usr/lib/locale/C.utf8"))
        set_path("LOCPATH", "", folder, "locale");
    set_path("GCONV_PATH", "", folder, "gconv");
    find_authorities();
}

/* Returns only on failure. The loader is the part that has the program's name. */
static void run(const char *folder, int argc, char **argv)
{
    char *loader = xasprintf("%s/%s", folder, PROGRAM);
    char *libraries = xasprintf("%s/lib", folder);
    char *program = xasprintf("%s/%s", libraries, PROGRAM);
    char *const first[] = {loader, "--library-path", libraries, "--argv0", argv[0], program};
    char **words = xcalloc(COUNT_OF(first) + (size_t)argc, sizeof *words);
    memcpy(words, first, sizeof first);
    memcpy(words + COUNT_OF(first), argv + 1, (size_t)argc * sizeof *words);

    /* This fails on a file system that runs no programs. */
    if (access(loader, X_OK) == 0) {
        if (strcmp(PROGRAM, "inarow") == 0)
            point_at_data(folder);
        execv(loader, words);
    }
    free(words);
    free(program);
    free(libraries);
    free(loader);
}

int main(int argc, char **argv)
{
    char in_tmp[32];
    snprintf(in_tmp, sizeof in_tmp, "inarow-%u", (unsigned)geteuid());
    const struct {
        const char *base, *name;
    } places[] = {{getenv("XDG_CACHE_HOME"), "inarow"},
                  {getenv("HOME"), ".cache/inarow"},
                  {getenv("TMPDIR"), in_tmp},
                  {"/tmp", in_tmp}};

    for (size_t i = 0; argc > 0 && i < COUNT_OF(places); i++) {
        /* A list of paths can't hold these three. */
        if (!places[i].base || places[i].base[0] != '/' || strpbrk(places[i].base, ":;$"))
            continue;
        char *cache = xasprintf("%s/%s", places[i].base, places[i].name);
        char *folder = xasprintf("%s/%s-%s", cache, PROGRAM, DIGEST);
        if (make_private(cache) && unpack(folder))
            run(folder, argc, argv);
        free(folder);
        free(cache);
    }
    err(EXIT_FAILURE, "needs a folder to unpack itself in and run from; set XDG_CACHE_HOME to one. "
                      "In /tmp");
}
