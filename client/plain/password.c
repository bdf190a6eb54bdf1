#include "client/plain/password.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/keyword.h"

static void set_echo(struct password_prompt *prompt, bool on)
{
    if (!prompt->from_person || (!on && tcgetattr(STDIN_FILENO, &prompt->echoing) != 0))
        return;
    struct termios settings = prompt->echoing;
    if (!on)
        settings.c_lflag = (settings.c_lflag & ~(tcflag_t)ECHO) | ECHONL;
    tcsetattr(STDIN_FILENO, TCSANOW, &settings);
}

bool password_is_missing(const char *verb, const char *rest)
{
    if (keyword_is(verb, "password"))
        return !rest[0];
    return (keyword_is(verb, "login") || keyword_is(verb, "register")) && rest[0] &&
           !strpbrk(rest, " \t");
}

void password_ask(struct password_prompt *prompt, const char *command)
{
    prompt->command = xstrdup(command);
    prompt->wants_old = keyword_is(command, "password");
    prompt->is_new = strncasecmp(command, "login", strlen("login")) != 0;
    set_echo(prompt, false);
    printf("%s (it is not shown):\n", prompt->wants_old ? "Old password" : "Password");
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
    if (prompt->wants_old) {
        prompt->wants_old = false;
        free(prompt->command);
        prompt->command = xasprintf("password %s", line);
        puts("New password:");
        return NULL;
    }
    if (prompt->from_person && prompt->is_new && !prompt->first_try) {
        prompt->first_try = xstrdup(line);
        puts("The same again:");
        return NULL;
    }
    bool differs = prompt->first_try && strcmp(prompt->first_try, line) != 0;
    char *command = differs ? NULL : xasprintf("%s %s", prompt->command, line);
    password_cancel(prompt);
    if (differs)
        puts("The two passwords differ, so nothing was changed.");
    return command;
}
