/* A file's path as it is typed into a form, with no shell to help. */
#pragma once

#include "client/ui/widgets.h"

/* Follows a leading ~/, and drops the quoting of a file that was dragged in. Caller frees. */
char *typed_path_resolve(const char *typed);

/* Adds the names that it could go on to, as many as a few rows hold. */
void typed_path_list(struct text *out, const char *typed);

/* Adds what all of those have in common. */
void typed_path_complete(struct editor *editor);
