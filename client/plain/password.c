#include "client/plain/password.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"

static void set_echo(struct password_prompt *prompt, bool on)
{
    if (!prompt->from_person || (!on && tcgetattr(STDIN_FILENO, &prompt->echoing) != 0))
        return;
    struct termios settings = prompt->echoing;
    if (!on)
        settings.c_lflag = (settings.c_lflag & ~(tcflag_t)ECHO) | ECHONL;
    tcsetattr(STDIN_FILENO, TCSANOW, &settings);
}

void password_ask(struct password_prompt *prompt, const char *command)
{
    prompt->command = xstrdup(command);
    set_echo(prompt, false);
    puts("Password (it is not shown):");
}

void password_cancel(struct password_prompt *prompt)
{
    if (prompt->command)
        set_echo(prompt, true);
    free(prompt->command);
    free(prompt->first_try);
    prompt->command = prompt->first_try = NULL;
}

char *password_take(struct password_prompt *prompt, const char *line)
{
    if (prompt->from_person && !prompt->first_try &&
        strncasecmp(prompt->command, "register", strlen("register")) == 0) {
        prompt->first_try = xstrdup(line);
        puts("The same again:");
        return NULL;
    }
    bool differs = prompt->first_try && strcmp(prompt->first_try, line) != 0;
    char *command = differs ? NULL : xasprintf("%s %s", prompt->command, line);
    password_cancel(prompt);
    if (differs)
        puts("The two passwords differ, so no account was made.");
    return command;
}
