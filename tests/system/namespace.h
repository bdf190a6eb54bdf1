/* Networks of a test's own. These skip the test if they can't be made. */
#pragma once

/* Moves the test, and all that it starts, to a network that has only loopback. */
void leave_the_real_network(void);

#define NEAR_ADDRESS "10.73.35.1"

/*
 * Does that too, and links NEAR_ADDRESS to another machine, whose interface is `far`. Returns the
 * prefix that runs a command there.
 */
const char *link_second_machine(void);
