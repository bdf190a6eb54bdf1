/* Where the programs keep their files, and how they write them safely. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

#include "common/base/problem.h"

enum xdg_folder { XDG_CONFIG, XDG_DATA, XDG_STATE };

/* `name` under that folder, for the caller to free; NULL if the user has no home. */
char *xdg_path(enum xdg_folder folder, const char *name);

/* A copy for the caller to free, in which a leading ~/ is followed as a shell would. */
char *path_with_home(const char *typed);

/* Like mkdir -p, with new folders open to their owner only. */
bool make_folders(const char *path, struct problem *problem);

/* After a crash or a power cut, `path` holds either all of its old bytes or all of the new. */
bool replace_file(const char *path, const void *bytes, size_t length, mode_t mode,
                  struct problem *problem);
