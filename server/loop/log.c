#include "server/loop/log.h"

#include <errno.h>
#include <poll.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/base/keyword.h"
#include "common/base/problem.h"
#include "common/base/text.h"
#include "common/platform/process.h"
#include "common/wire/unicode.h"

enum { LINES_A_MINUTE = 100, MAX_KINDS = 64 };

static const char *const LEVEL_NAMES[] = {"error", "warning", "info", "debug"};
static const int SYSLOG_PRIORITIES[] = {3, 4, 6, 7};

/* A kind of line is known by the address of its format. */
struct kind {
    const char *format;
    int64_t count;
    struct problem last_written;
};

static struct {
    bool is_open;
    bool to_journal;
    enum log_level most_detailed;
    struct kind kinds[MAX_KINDS];
} state;

bool log_level_parse(const char *word, enum log_level *level)
{
    int found = keyword_find(word, LEVEL_NAMES, COUNT_OF(LEVEL_NAMES));
    if (found >= 0)
        *level = (enum log_level)found;
    return found >= 0;
}

/* systemd names the stream that it reads; a child with another stderr may inherit the name. */
static bool stderr_is_journal(void)
{
    const char *stream = getenv("JOURNAL_STREAM");
    struct stat status;
    char ours[48];
    if (!stream || fstat(STDERR_FILENO, &status) != 0)
        return false;
    snprintf(ours, sizeof ours, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    return strcmp(stream, ours) == 0;
}

/* Each such line starts with the program's name, so the priority goes in front of that. */
void log_mark_failures(void)
{
    static char name[] = "<3>inarowd";
    if (stderr_is_journal())
        set_program_name(name);
}

void log_open(enum log_level most_detailed)
{
    state.is_open = true;
    state.to_journal = stderr_is_journal();
    state.most_detailed = most_detailed;
}

static void write_line(enum log_level level, const char *message)
{
    struct text line = {0};
    if (state.to_journal) {
        text_addf(&line, "<%d>", SYSLOG_PRIORITIES[level]);
    } else {
        char stamp[32];
        struct tm utc;
        strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &utc));
        text_addf(&line, "%s %s ", stamp, LEVEL_NAMES[level]);
    }
    text_add_safe(&line, message, strlen(message));
    text_add_char(&line, '\n');

    /* A pipe that nobody reads must not stop the games. */
    if (poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) == 1)
        fputs(line.bytes, stderr);
    text_free(&line);
}

static struct kind *kind_of(const char *format)
{
    struct kind *kind = state.kinds;
    while (kind < state.kinds + MAX_KINDS - 1 && kind->format && kind->format != format)
        kind++;
    kind->format = format;
    return kind;
}

void log_line(enum log_level level, const char *format, ...)
{
    if (!state.is_open || level > state.most_detailed)
        return;
    struct kind *kind = kind_of(format);
    if (++kind->count > LINES_A_MINUTE)
        return;

    va_list arguments;
    va_start(arguments, format);
    problem_vset(&kind->last_written, format, arguments);
    va_end(arguments);
    write_line(level, kind->last_written.text);
}

void log_new_minute(void)
{
    for (struct kind *kind = state.kinds; kind < state.kinds + MAX_KINDS; kind++) {
        if (kind->count > LINES_A_MINUTE) {
            struct problem summary;
            problem_set(&summary, "left out %jd more lines like: %s",
                        (intmax_t)(kind->count - LINES_A_MINUTE), kind->last_written.text);
            write_line(LOG_LEVEL_WARNING, summary.text);
        }
        kind->count = 0;
    }
}
