/* Asking for the password of `login NAME` or `register NAME`, on a line that isn't echoed. */
#pragma once

#include <stdbool.h>
#include <termios.h>

struct password_prompt {
    bool from_person;
    char *command;   /* that the next line is the password for; NULL if none is being asked for */
    char *first_try; /* of a new password, which a person types twice */
    struct termios echoing;
};

void password_ask(struct password_prompt *prompt, const char *command);

/* Returns the command with its password, for the caller to run and free; or NULL if not yet. */
char *password_take(struct password_prompt *prompt, const char *line);

void password_cancel(struct password_prompt *prompt);
