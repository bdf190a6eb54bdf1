/* SGF's grammar: trees, nodes and properties, whatever they mean. */
#pragma once

#include "common/record/transcript.h"

/* One value of a property; AB[aa][bb] is two of these. */
struct sgf_property {
    char name[16];     /* in capitals; a longer name is cut */
    const char *value; /* unescaped, and valid only during the visit */
    const char *place;
};

struct sgf_visitor {
    bool (*property)(void *context, const struct sgf_property *property);
    bool (*end_node)(void *context, const char *place);
    void *context;
};

/* Where the first tree opens, or NULL. */
const char *sgf_find(const char *text);

/* Where the tree after this one opens, or NULL. It finds that even if this one is broken. */
const char *sgf_next(const char *tree);

/* Visits the tree that opens at `start`. It opens and closes the transcript's variations itself. */
bool sgf_walk(struct transcript *transcript, const char *start, struct sgf_visitor visitor);
