/* How a subcommand ends. */
#pragma once

/* These print the reason, and return the exit status. */
int report_usage(const char *command, const char *reason);
int report_failure(const char *reason);

/* Flushes standard output, and returns the exit status. */
int finish_output(void);
