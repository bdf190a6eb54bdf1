/* How JavaScript talks to a module (device/wasm.js): one line goes in, and whole lines come out. */
#pragma once

#include <stddef.h>

#include "common/base/text.h"
#include "common/match/refusal.h"
#include "common/wire/line.h"

/* Exported: room for the next line, which the caller then fills. */
char *exchange_input(size_t length);

/* Exported: runs that line. `now_ms` counts from 1970. The answer lasts until the next call. */
const char *exchange_run(double now_ms);

/* Each module has its own. A refusal is answered as `err CODE TEXT`. */
bool exchange_answer(const struct line *line, int64_t now_ms, struct text *out,
                     struct refusal *refusal);

/* A field's number, or 0 if it is absent or no number. */
int64_t field_number(const struct line *line, const char *key);
