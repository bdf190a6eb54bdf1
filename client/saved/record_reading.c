#include "client/saved/record_reading.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* Stops just past the limit, so that an endless input is refused as quickly as a large one. */
static bool read_bytes(FILE *file, struct text *bytes, struct problem *problem)
{
    char block[BUFSIZ];
    while (bytes->length <= RECORD_MAX_BYTES && !feof(file) && !ferror(file))
        text_add_bytes(bytes, block, fread(block, 1, sizeof block, file));
    return !ferror(file) || problem_set(problem, "%s", strerror(errno));
}

bool record_read_path(const char *path, struct record_hints hints, struct record *record,
                      struct problem *problem)
{
    struct text bytes = {0};
    FILE *file = path ? fopen(path, "rbe") : stdin;
    bool loaded = file ? read_bytes(file, &bytes, problem) &&
                             record_read(text_string(&bytes), bytes.length, hints, record, problem)
                       : problem_set(problem, "%s", strerror(errno));
    if (file && path)
        fclose(file);
    text_free(&bytes);
    return loaded;
}
