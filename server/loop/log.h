/* One line on standard error for each event. For the loop's thread only. */
#pragma once

#include <stdbool.h>

#include "common/base/macros.h"

enum log_level { LOG_LEVEL_ERROR, LOG_LEVEL_WARNING, LOG_LEVEL_INFO, LOG_LEVEL_DEBUG };

bool log_level_parse(const char *word, enum log_level *level);

/* Makes the journal file what err() and warn() print as errors, and not as information. */
void log_mark_failures(void);

/* Nothing is logged until this is called. */
void log_open(enum log_level most_detailed);

/* Each format gets a hundred lines a minute; the rest are counted, and the count is logged. */
PRINTF_LIKE(2, 3) void log_line(enum log_level level, const char *format, ...);

/* Logs the counts of lines held back. Call it once a minute. */
void log_new_minute(void);

#define log_error(...) log_line(LOG_LEVEL_ERROR, __VA_ARGS__)
#define log_warning(...) log_line(LOG_LEVEL_WARNING, __VA_ARGS__)
#define log_info(...) log_line(LOG_LEVEL_INFO, __VA_ARGS__)
#define log_debug(...) log_line(LOG_LEVEL_DEBUG, __VA_ARGS__)
