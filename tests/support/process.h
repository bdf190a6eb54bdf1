/* Shell lines, run from the project's root. They and their children die with the test. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "common/base/macros.h"

struct process {
    const char *command;
    pid_t pid; /* the shell's; start the line with `exec` to make it the program's */
    int input; /* a pipe to its standard input, or -1 once that is closed */
    bool ended;
    int status;            /* once ended: the exit status, or 128 plus the signal */
    const char *out, *err; /* what it had written when it was last waited for */
    const char *out_path, *err_path;
};

/* Where the programs under test are, from the root: $PROGRAMS_FOLDER, or else build/san. */
const char *programs_folder(void);

/*
 * In the line, `inarow`, `inarowd` and `pbrain-inarow` are those under test, and HOME and the XDG
 * folders are scratch ones, shared by all of the test's processes.
 */
PRINTF_LIKE(1, 2) struct process *process_start(const char *command, ...);

/* Runs a line to its end. `input` may be NULL. */
PRINTF_LIKE(2, 3) struct process *run(const char *input, const char *command, ...);

void process_write(struct process *process, const char *input);
void process_close_input(struct process *process);
void process_signal(struct process *process, int signal_number);
bool process_has_ended(struct process *process);

/* Closes its input, and returns its status once it has ended. */
int process_wait(struct process *process);

/* Waits likewise, and fails with the process's output on any other status. */
struct process *expect_status(struct process *process, int status);

/* Waits for a whole line that matches the pattern, anywhere in that stream, and returns it. */
const char *process_await_out(struct process *process, const char *pattern);
const char *process_await_err(struct process *process, const char *pattern);

/* Sets up the environment described above, for a test that starts a program in some other way. */
void use_test_environment(void);
