#include "client/saved/rows.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/base/utf8.h"
#include "common/wire/line.h"

static char *path_of(enum xdg_folder folder, const char *name, struct problem *problem)
{
    char *relative = xasprintf("inarow/%s", name);
    char *path = xdg_path(folder, relative);
    free(relative);
    if (!path)
        problem_set(problem, "there is no home folder to keep %s in; set HOME", name);
    return path;
}

char *saved_path(enum xdg_folder folder, const char *name, struct problem *problem)
{
    char *path = path_of(folder, name, problem);
    if (!path)
        return NULL;
    char *slash = strrchr(path, '/');
    *slash = '\0';
    if (!make_folders(path, problem)) {
        free(path);
        return NULL;
    }
    *slash = '/';
    return path;
}

static void append(struct saved_rows *saved, char *row)
{
    saved->rows = xrealloc(saved->rows, (size_t)(saved->count + 1) * sizeof *saved->rows);
    saved->rows[saved->count++] = row;
}

/* People edit these files, so any blanks and any line ending will do. */
static void tidy(char *line, struct text *row)
{
    /* A mark that was left at a row's start would go missing when the row is next read. */
    while (utf8_mark_length(line += strspn(line, " \t")))
        line += utf8_mark_length(line);
    text_clear(row);
    for (const char *word; (word = line_cut_word(&line));)
        text_addf(row, "%s%s", row->length ? " " : "", word);
}

static bool take_row(struct saved_rows *saved, const char *row, struct problem *problem)
{
    char *header = xasprintf("# inarow %s ", saved->file->format);
    size_t length = strlen(header);
    bool is_header = strncmp(row, header, length) == 0;
    free(header);

    int64_t version;
    if (is_header && !number_parse(row + length, 1, SAVED_FILE_VERSION, &version))
        return problem_set(problem, "%s was written by a newer inarow; upgrade, or move it away",
                           saved->path);
    if (!is_header && row[0])
        append(saved, xstrdup(row));
    return true;
}

static bool read_rows(struct saved_rows *saved, FILE *stream, struct problem *problem)
{
    char *line = NULL;
    size_t capacity = 0;
    struct text row = {0};
    bool good = true;
    for (ssize_t length; good && (length = getline(&line, &capacity, stream)) >= 0;) {
        if (strlen(line) != (size_t)length) {
            good = problem_set(problem, "%s is damaged; move it away", saved->path);
        } else {
            for (char *rest = line, *part; good && (part = strsep(&rest, "\r\n"));) {
                tidy(part, &row);
                good = take_row(saved, text_string(&row), problem);
            }
        }
    }
    if (good && ferror(stream))
        good = problem_set(problem, "cannot read %s: %s", saved->path, strerror(errno));
    text_free(&row);
    free(line);
    return good;
}

bool saved_rows_read(const struct saved_file *file, struct saved_rows *saved,
                     struct problem *problem)
{
    *saved = (struct saved_rows){.file = file, .path = path_of(file->folder, file->name, problem)};
    if (!saved->path)
        return false;
    FILE *stream = fopen(saved->path, "re");
    if (!stream)
        return errno == ENOENT || errno == ENOTDIR ||
               problem_set(problem, "cannot read %s: %s", saved->path, strerror(errno));
    bool good = read_rows(saved, stream, problem);
    fclose(stream);
    return good;
}

void saved_rows_free(struct saved_rows *saved)
{
    for (int i = 0; i < saved->count; i++)
        free(saved->rows[i]);
    free(saved->rows);
    free(saved->path);
    *saved = (struct saved_rows){0};
}

static const char *value_in(const char *row, const char *key)
{
    size_t length = strlen(key);
    if (strncmp(row, key, length) != 0)
        return NULL;
    return row[length] == ' ' ? row + length + 1 : row[length] ? NULL : "";
}

const char *saved_rows_get(const struct saved_rows *saved, const char *key)
{
    const char *value = NULL;
    for (int i = saved->count - 1; i >= 0 && !value; i--)
        value = value_in(saved->rows[i], key);
    return value;
}

void saved_rows_remove(struct saved_rows *saved, int index)
{
    free(saved->rows[index]);
    saved->count--;
    memmove(saved->rows + index, saved->rows + index + 1,
            (size_t)(saved->count - index) * sizeof *saved->rows);
}

void saved_rows_set(struct saved_rows *saved, const char *key, const char *value)
{
    char *row = value ? xasprintf("%s%s%s", key, value[0] ? " " : "", value) : NULL;
    for (int i = saved->count - 1; i >= 0; i--)
        if (value_in(saved->rows[i], key))
            saved_rows_remove(saved, i);
    if (row)
        append(saved, row);
}

static bool save(const struct saved_rows *saved, struct problem *problem)
{
    struct text out = {0};
    text_addf(&out, "# inarow %s %d\n", saved->file->format, SAVED_FILE_VERSION);
    for (int i = 0; i < saved->count; i++)
        text_addf(&out, "%s\n", saved->rows[i]);
    bool written = replace_file(saved->path, out.bytes, out.length, 0600, problem);
    text_free(&out);
    return written;
}

/* The lock has a file of its own, as the saved one is replaced. Closing it unlocks. */
static int lock(enum xdg_folder folder, struct problem *problem)
{
    char *path = saved_path(folder, ".lock", problem);
    if (!path)
        return -1;
    int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0)
        problem_set(problem, "cannot write %s: %s", path, strerror(errno));
    while (fd >= 0 && flock(fd, LOCK_EX) != 0 && errno == EINTR)
        continue;
    free(path);
    return fd;
}

bool saved_rows_update(const struct saved_file *file,
                       void (*edit)(struct saved_rows *saved, void *context), void *context,
                       struct problem *problem)
{
    int lock_fd = lock(file->folder, problem);
    if (lock_fd < 0)
        return false;
    struct saved_rows saved;
    bool done = saved_rows_read(file, &saved, problem);
    if (done) {
        edit(&saved, context);
        while (file->max_rows > 0 && saved.count > file->max_rows)
            saved_rows_remove(&saved, 0);
        done = save(&saved, problem);
    }
    saved_rows_free(&saved);
    close(lock_fd);
    return done;
}

static void set_field(struct saved_rows *saved, void *context)
{
    const struct field *field = context;
    saved_rows_set(saved, field->key, field->value);
}

bool saved_rows_store(const struct saved_file *file, const char *key, const char *value,
                      struct problem *problem)
{
    return saved_rows_update(file, set_field, &(struct field){key, value}, problem);
}
