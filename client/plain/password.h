/* Asking for the passwords of `login NAME`, `register NAME` or `password`, with no echo. */
#pragma once

#include <stdbool.h>
#include <termios.h>

struct password_prompt {
    bool from_person;
    char *command;   /* that the next line is the password for; NULL if none is being asked for */
    char *first_try; /* of a new password, which a person types twice */
    bool wants_old;  /* the next line is the password that is to be changed */
    bool is_new;     /* the last one asked for is a new password */
    struct termios echoing;
};

/* Whether the command was typed without its passwords. */
bool password_is_missing(const char *verb, const char *rest);

void password_ask(struct password_prompt *prompt, const char *command);

/* Returns the command with its password, for the caller to run and free; or NULL if not yet. */
char *password_take(struct password_prompt *prompt, const char *line);

void password_cancel(struct password_prompt *prompt);
