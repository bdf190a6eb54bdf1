/* Files and folders that are removed when the test ends. */
#pragma once

#include <stddef.h>

/* A new, empty folder. */
const char *scratch_folder(void);

/* The path of a new file with this name and content. */
const char *scratch_file(const char *name, const char *content);

void write_file(const char *path, const void *bytes, size_t length);

/* The whole file, followed by a NUL. `length` may be NULL. */
char *read_file(const char *path, size_t *length);
