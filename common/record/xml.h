/* One element of an XML file, by expat. The page has a parser of its own in its place. */
#pragma once

#include <stddef.h>

struct xml_visitor {
    /* The attributes are a name, its value, and so on, and then NULL. */
    void (*start)(void *context, const char *name, const char *const *attributes);
    void (*text)(void *context, const char *text, size_t length); /* perhaps in several pieces */
    void (*end)(void *context);
    void *context;
};

struct xml_fault {
    const char *cause; /* a constant; NULL if all went well */
    size_t offset;
};

/* Visits the element that opens at the start of this UTF-8. What follows its end is not looked at.
 */
struct xml_fault xml_visit(const char *text, size_t length, struct xml_visitor visitor);
