#include "client/base/report.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/version.h"

int report_usage(const char *command, const char *reason)
{
    fprintf(stderr, "inarow %s: %s\nTry 'inarow %s --help'.\n", command, reason, command);
    return EXIT_USAGE;
}

int report_failure(const char *reason)
{
    fprintf(stderr, "inarow: %s\n", reason);
    return EXIT_FAILURE;
}

int finish_output(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return EXIT_SUCCESS;
    fprintf(stderr, "inarow: cannot write to standard output: %s\n", strerror(errno));
    return EXIT_FAILURE;
}
