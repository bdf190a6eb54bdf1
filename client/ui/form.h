/* A box of labelled rows, each picked from a list or typed. A table of fields describes it. */
#pragma once

#include "client/ui/widgets.h"
#include "common/base/problem.h"

struct form_choice {
    const char *value;
    const char *shown; /* NULL to show the value */
    const char *help;  /* NULL for the field's */
};

struct form_field {
    const char *label;
    const char *key; /* under which its value is remembered, in every form; NULL if it isn't */
    const char *help;

    /* What the arrows step through: a table or a function, either ending at a NULL value. */
    const struct form_choice *choices;
    struct form_choice (*choice_at)(int index);
    const char *typable; /* the characters of a value of one's own; NULL if the choices are all */

    const char *if_empty; /* shown for an empty value */

    /* A field with no choices takes any text. */
    bool is_secret;
    bool is_path; /* Tab completes it */
};

enum { FORM_MAX_FIELDS = 32 };

struct form {
    const char *title;
    const struct form_field *fields;
    int count;
    bool is_hidden[FORM_MAX_FIELDS];
    struct editor values[FORM_MAX_FIELDS];
    int focus;
    bool is_typing; /* in the focused field, so that a character adds to it */
};

/* Fills in each field's last choice, or else the value that it has now, or its first. */
void form_recall(struct form *form);
void form_remember(const struct form *form);

/* Without the blanks around it; "" if the field is hidden. */
struct editor form_value(const struct form *form, int field);

/* With a NULL message it shows the focused field's help. */
void form_draw(const struct form *form, const char *message, struct style style,
               const struct key_bar *keys);

/* Moves the focus or changes a value. */
void form_press(struct form *form, struct press press);

struct form_dialog {
    const char *verb; /* of Enter */

    /* Reads the values, and may hide fields. The form stays open while it fails. */
    bool (*check)(struct form *form, void *context, struct problem *problem);
    void *context;
    bool checks_each_key; /* and not on Enter alone */
};

/* Recalls, runs and remembers the form. False if the player backs out. */
bool form_run(struct form *form, struct backdrop backdrop, const struct form_dialog *dialog);
