/* Processes that end when the benchmark does, however it ends, and what /proc says of them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "common/base/macros.h"
#include "common/base/text.h"

/* Like fork(). */
pid_t child_fork(void);

/* Runs a command. Its output goes to `log`; its input comes from `input`, unless that is -1. */
pid_t child_start(const char *const argv[], int input, const char *log);

/*
 * Waits until a whole line of the log holds the phrase, and gives the number that follows it, or 0.
 * False if the child ends first.
 */
bool child_await(pid_t child, const char *log, const char *phrase, int64_t *number);

/* Waits for its end. True if it succeeded, or died of SIGTERM. */
bool child_finish(pid_t child);

/* Runs a command that must succeed. */
void child_run(const char *const argv[]);

/* User and system time of all its threads. */
double process_cpu_us(pid_t process);
double process_resident_kib(pid_t process);
int process_descriptors(pid_t process);

/* Replaces the text with everything that the descriptor or the file holds, if anything. */
void read_to_end(int fd, struct text *text);
void read_whole_file(const char *path, struct text *text);

/* The number after the phrase's first appearance, or NAN. */
double number_after(const struct text *text, const char *phrase);
