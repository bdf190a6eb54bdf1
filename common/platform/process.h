/* This process, its threads and its children. */
#pragma once

#include <event2/event.h>
#include <sys/types.h>

/* For main() to call with argv[0]. */
void process_remember_command(const char *command);

/* What err() and warn() start their lines with. The name must last. */
void set_program_name(const char *name);

/* The folder that holds this program, for the caller to free; NULL if it can't be found. */
char *process_folder(void);

/*
 * Like fork(). The child is in a session of its own, away from the terminal's Ctrl-C and Ctrl-Z,
 * and is sent SIGTERM when we end, even by SIGKILL. It must exec, or _exit().
 */
pid_t fork_dependent(void);

/* Names the calling thread, and lowers its priority, as far as the system has a way. */
void thread_set_up(const char *name, int niceness);

/* Keeps libevent to methods that can watch a terminal, a file and /dev/null. */
void require_any_descriptor(struct event_config *config);
