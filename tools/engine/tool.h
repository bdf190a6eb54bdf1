/* What the engine's tools share: options, a clock that ignores other load, and openings. */
#pragma once

#include <stdio.h>
#include <stdnoreturn.h>

#include "common/base/macros.h"
#include "common/base/random.h"
#include "common/engine/engine.h"

/* Each option takes a value: a number, or else a word. */
struct tool_option {
    const char *name;
    int64_t *number;
    const char **word;
};

/* Returns the index of the first other argument. Exits on --help and on mistakes. */
int tool_options(int argc, char **argv, const char *usage, const struct tool_option *options,
                 size_t count);

noreturn PRINTF_LIKE(2, 3) void tool_exit(int status, const char *format, ...);

/* For reading. Exits if it can't be. */
FILE *tool_open(const char *path);

/* A size of 0 is the rule's own. Exits if there is no such variant. */
struct variant tool_variant(const char *rule_name, int64_t size);

int64_t thread_cpu_us(void);

/* For an engine_request whose context points at the thread_cpu_us() when it began. */
int64_t cpu_ms_since(void *start_us);

/* A few random stones that `judge`, searching this many nodes, scores within `margin` of even. */
void balanced_opening(struct game *game, struct variant variant, struct engine *judge,
                      int64_t nodes, int margin, struct random *random);

/* Plays a run of cells such as "h8i9". Returns false at the first that is malformed or illegal. */
bool play_moves(struct game *game, const char *moves);
