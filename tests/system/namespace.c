#include "tests/system/namespace.h"

#include <sched.h>

#include "tests/support/system.h"

void leave_the_real_network(void)
{
    if (unshare(CLONE_NEWNET) != 0)
        cr_skip_test("making a network namespace needs root");
    expect_status(run(NULL, "ip link set lo up"), 0);
}

pid_t start_machine(void)
{
    struct process *machine = process_start("exec unshare --net sh -c 'echo ready; exec cat'");
    process_await_out(machine, "ready");
    return machine->pid;
}

const char *command_prefix_at(pid_t machine)
{
    return format("nsenter --net --target %d", machine);
}

const char *link_second_machine(void)
{
    leave_the_real_network();
    pid_t machine = start_machine();
    const char *there = command_prefix_at(machine);
    if (run(NULL, "ip link add name near type veth peer name far netns %d", machine)->status)
        cr_skip_test("this kernel has no veth");
    expect_status(run(NULL,
                      "ip address add " NEAR_ADDRESS "/24 dev near && ip link set near up &&"
                      "%s ip address add 10.73.35.2/24 dev far && %s ip link set far up",
                      there, there),
                  0);
    return there;
}
