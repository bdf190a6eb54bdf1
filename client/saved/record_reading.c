#include "client/saved/record_reading.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static ptrdiff_t read_cursor(void *context, char *bytes, size_t size, struct problem *problem)
{
    struct game_cursor *cursor = context;
    ssize_t length;
    do
        length = cursor->offset < 0 ? read(cursor->fd, bytes, size)
                                    : pread(cursor->fd, bytes, size, cursor->offset);
    while (length < 0 && errno == EINTR);
    if (length < 0)
        problem_set(problem, "%s", strerror(errno));
    else if (cursor->offset >= 0)
        cursor->offset += length;
    return length;
}

/* Stops just past the limit, so that an endless input is refused like a large one. */
static bool copy_pipe(struct game_file *file, struct problem *problem)
{
    struct game_cursor pipe = {file->fd, -1};
    char block[BUFSIZ];
    ptrdiff_t length = 0;
    FILE *copy = tmpfile();
    for (ptrdiff_t total = 0; copy && !ferror(copy) && total <= RECORD_MAX_FILE_BYTES &&
                              (length = read_cursor(&pipe, block, sizeof block, problem)) > 0;
         total += length)
        fwrite(block, 1, (size_t)length, copy);
    close(file->fd);
    file->start = 0;
    file->fd = copy && length >= 0 && fflush(copy) == 0 && !ferror(copy)
                   ? fcntl(fileno(copy), F_DUPFD_CLOEXEC, 0)
                   : -1;
    if (file->fd < 0 && length >= 0)
        problem_set(problem, "cannot keep a temporary copy: %s", strerror(errno));
    if (copy)
        fclose(copy);
    return file->fd >= 0;
}

bool game_file_open(struct game_file *file, const char *path, struct record_hints hints,
                    enum game_file_use use, struct problem *problem)
{
    struct stat status;
    int fd = path ? open(path, O_RDONLY | O_CLOEXEC) : fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
    if (fd < 0)
        return problem_set(problem, "%s", strerror(errno));
    bool is_regular = fstat(fd, &status) == 0 && S_ISREG(status.st_mode);
    *file = (struct game_file){fd, is_regular ? lseek(fd, 0, SEEK_CUR) : -1, hints};
    if (is_regular && status.st_size > RECORD_MAX_FILE_BYTES) {
        close(fd);
        return record_refuse_size(problem);
    }
    return is_regular || use == READ_ONCE || copy_pipe(file, problem);
}

void game_file_close(struct game_file *file)
{
    close(file->fd);
}

struct collection *game_cursor_start(struct game_cursor *cursor, const struct game_file *file)
{
    *cursor = (struct game_cursor){file->fd, file->start};
    return collection_open((struct byte_source){read_cursor, cursor}, file->hints);
}

bool game_file_has_several(const struct game_file *file)
{
    struct game_cursor cursor;
    struct collection *games = game_cursor_start(&cursor, file);
    bool has_second = collection_seek(games, 2, &(struct problem){""});
    collection_free(games);
    return has_second;
}

bool game_file_read(const struct game_file *file, int number, struct game_tree *tree,
                    struct problem *problem)
{
    struct game_cursor cursor;
    struct collection *games = game_cursor_start(&cursor, file);
    bool is_read =
        collection_seek(games, number, problem) && collection_read_tree(games, tree, problem);
    collection_free(games);
    return is_read;
}
