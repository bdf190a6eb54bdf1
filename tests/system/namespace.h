/* Networks of a test's own. These skip the test if they can't be made. */
#pragma once

#include <sys/types.h>

/* Moves the test, and all that it starts, to a network that has only loopback. */
void leave_the_real_network(void);

/* Another machine, which so far has no network at all; and the prefix that runs a command there. */
pid_t start_machine(void);
const char *command_prefix_at(pid_t machine);

#define NEAR_ADDRESS "10.73.35.1"

/*
 * Does that too, and links NEAR_ADDRESS to another machine, whose interface is `far`. Returns the
 * prefix that runs a command there.
 */
const char *link_second_machine(void);
