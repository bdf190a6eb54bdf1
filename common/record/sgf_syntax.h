/* SGF's grammar: trees, nodes and properties, whatever they mean. */
#pragma once

#include "common/record/transcript.h"

/* One value of a property; AB[aa][bb] is two of these. */
struct sgf_property {
    char name[4];      /* in capitals; a longer name is cut, and matches none that we know */
    const char *value; /* unescaped, and valid only during the visit */
    const char *place;
};

typedef bool sgf_visitor(void *context, const struct sgf_property *property);

/* Checks the whole tree that opens at `start`, and visits the properties of its main line. */
bool sgf_walk(struct transcript *transcript, const char *start, sgf_visitor *visit, void *context);
