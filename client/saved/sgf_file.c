#include "client/saved/sgf_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/base/alloc.h"
#include "common/base/utc.h"

enum { MAX_SAVES_A_DAY = 1000 };

char *sgf_file_create(const char *folder, const char *sgf, struct problem *problem)
{
    char *path = NULL;
    FILE *file = NULL;
    errno = EEXIST;
    for (int number = 1; !file && errno == EEXIST && number <= MAX_SAVES_A_DAY; number++) {
        free(path);
        path = xasprintf("%sinarow-%.10s-%d.sgf", folder, utc_text(time(NULL)).text, number);
        file = fopen(path, "wxe");
    }
    bool written = file && fputs(sgf, file) != EOF;
    if (file && fclose(file) == 0 && written)
        return path;
    problem_set(problem, "Cannot write %s: %s.", path, strerror(errno));
    free(path);
    return NULL;
}
