/* The commands of the study's two modules, whose answers are fields with percent-encoded values. */
#pragma once

#include "client/web/wasm/exchange.h"
#include "common/rules/board.h"

struct request {
    const struct line *line;
    struct text *out;
    struct refusal *refusal;
};

struct command {
    const char *verb;
    bool (*run)(const struct request *request);
};

/* Runs the line's command from the table, and ends a good answer with `ok`. */
bool command_run(const struct command *commands, size_t count, const struct request *request);

/* Each adds " KEY=VALUE". Empty text adds nothing. */
void add_text_field(struct text *out, const char *key, const char *text);
void add_cells_field(struct text *out, const char *key, const struct cell *cells, int count);
