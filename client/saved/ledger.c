#include "client/saved/ledger.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/wire/line.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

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

static void append(struct ledger *ledger, char *row)
{
    ledger->rows = xrealloc(ledger->rows, (size_t)(ledger->count + 1) * sizeof *ledger->rows);
    ledger->rows[ledger->count++] = row;
}

/* People edit these files, so any blanks and either line ending will do. */
static void tidy(char *line, struct text *row)
{
    if (strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        line += strlen(BYTE_ORDER_MARK);
    line[strcspn(line, "\r\n")] = '\0';
    text_clear(row);
    for (const char *word; (word = line_cut_word(&line));)
        text_addf(row, "%s%s", row->length ? " " : "", word);
}

static bool take_row(struct ledger *ledger, const char *row, struct problem *problem)
{
    char *header = xasprintf("# inarow %s ", ledger->file->format);
    size_t length = strlen(header);
    bool is_header = strncmp(row, header, length) == 0;
    free(header);

    int64_t version;
    if (is_header && !number_parse(row + length, 1, LEDGER_VERSION, &version))
        return problem_set(problem, "%s was written by a newer inarow; upgrade, or move it away",
                           ledger->path);
    if (!is_header && row[0])
        append(ledger, xstrdup(row));
    return true;
}

static bool read_rows(struct ledger *ledger, FILE *stream, struct problem *problem)
{
    char *line = NULL;
    size_t capacity = 0;
    struct text row = {0};
    bool good = true;
    for (ssize_t length; good && (length = getline(&line, &capacity, stream)) >= 0;) {
        if (strlen(line) != (size_t)length) {
            good = problem_set(problem, "%s is damaged; move it away", ledger->path);
        } else {
            tidy(line, &row);
            good = take_row(ledger, text_string(&row), problem);
        }
    }
    if (good && ferror(stream))
        good = problem_set(problem, "cannot read %s: %s", ledger->path, strerror(errno));
    text_free(&row);
    free(line);
    return good;
}

bool ledger_read(const struct ledger_file *file, struct ledger *ledger, struct problem *problem)
{
    *ledger = (struct ledger){.file = file, .path = path_of(file->folder, file->name, problem)};
    if (!ledger->path)
        return false;
    FILE *stream = fopen(ledger->path, "re");
    if (!stream)
        return errno == ENOENT || errno == ENOTDIR ||
               problem_set(problem, "cannot read %s: %s", ledger->path, strerror(errno));
    bool good = read_rows(ledger, stream, problem);
    fclose(stream);
    return good;
}

void ledger_free(struct ledger *ledger)
{
    for (int i = 0; i < ledger->count; i++)
        free(ledger->rows[i]);
    free(ledger->rows);
    free(ledger->path);
    *ledger = (struct ledger){0};
}

static const char *value_in(const char *row, const char *key)
{
    size_t length = strlen(key);
    if (strncmp(row, key, length) != 0)
        return NULL;
    return row[length] == ' ' ? row + length + 1 : row[length] ? NULL : "";
}

const char *ledger_get(const struct ledger *ledger, const char *key)
{
    const char *value = NULL;
    for (int i = ledger->count - 1; i >= 0 && !value; i--)
        value = value_in(ledger->rows[i], key);
    return value;
}

void ledger_remove(struct ledger *ledger, int index)
{
    free(ledger->rows[index]);
    ledger->count--;
    memmove(ledger->rows + index, ledger->rows + index + 1,
            (size_t)(ledger->count - index) * sizeof *ledger->rows);
}

void ledger_set(struct ledger *ledger, const char *key, const char *value)
{
    char *row = value ? xasprintf("%s%s%s", key, value[0] ? " " : "", value) : NULL;
    for (int i = ledger->count - 1; i >= 0; i--)
        if (value_in(ledger->rows[i], key))
            ledger_remove(ledger, i);
    if (row)
        append(ledger, row);
}

static bool save(const struct ledger *ledger, struct problem *problem)
{
    struct text out = {0};
    text_addf(&out, "# inarow %s %d\n", ledger->file->format, LEDGER_VERSION);
    for (int i = 0; i < ledger->count; i++)
        text_addf(&out, "%s\n", ledger->rows[i]);
    bool saved = replace_file(ledger->path, out.bytes, out.length, 0600, problem);
    text_free(&out);
    return saved;
}

/* The lock has a file of its own, as the ledger's is replaced. Closing it unlocks. */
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

bool ledger_update(const struct ledger_file *file,
                   void (*edit)(struct ledger *ledger, void *context), void *context,
                   struct problem *problem)
{
    int lock_fd = lock(file->folder, problem);
    if (lock_fd < 0)
        return false;
    struct ledger ledger;
    bool done = ledger_read(file, &ledger, problem);
    if (done) {
        edit(&ledger, context);
        done = save(&ledger, problem);
    }
    ledger_free(&ledger);
    close(lock_fd);
    return done;
}

static void set_field(struct ledger *ledger, void *context)
{
    const struct field *field = context;
    ledger_set(ledger, field->key, field->value);
}

bool ledger_store(const struct ledger_file *file, const char *key, const char *value,
                  struct problem *problem)
{
    return ledger_update(file, set_field, &(struct field){key, value}, problem);
}
