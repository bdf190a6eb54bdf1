#include "common/base/problem.h"

#include <stdio.h>
#include <string.h>

#include "common/base/utf8.h"

void problem_vset(struct problem *problem, const char *format, va_list arguments)
{
    /* Written aside first, as the arguments may quote the problem's old text. */
    char text[sizeof problem->text + 1] = "";
    vsnprintf(text, sizeof text, format, arguments);

    /* A sentence that doesn't fit is cut between characters, never inside one. */
    size_t length = utf8_fitting_length(text, sizeof problem->text - 1);
    memcpy(problem->text, text, length);
    problem->text[length] = '\0';
}

bool problem_set(struct problem *problem, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    problem_vset(problem, format, arguments);
    va_end(arguments);
    return false;
}
