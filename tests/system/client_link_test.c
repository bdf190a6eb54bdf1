/* The client against a server that misbehaves, played by socat, and over a link that dies. */
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/system.h"

SYSTEM_SUITE(client_link);

#define HELLO "hello inarow 1 name=guest1\n"

struct mock {
    struct process *process; /* its input goes to the client, and its output is the client's */
    const char *words;       /* how to reach it */
};

/* It takes one connection, with the key of a real server. `from` is socat's first address. */
static struct mock mock_start(const char *from)
{
    struct server *server = server_start("");
    struct process *process =
        process_start("exec socat -d -d %s "
                      "OPENSSL-LISTEN:0,bind=127.0.0.1,verify=0,cert=%s/cert.pem,key=%s/key.pem",
                      from, server->data, server->data);
    const char *port = strrchr(process_await_err(process, "...listening on...127.0.0.1:..."), ':');
    return (struct mock){process, format("127.0.0.1%s --pin %s", port, server->pin)};
}

Test(client_link, gives_up_on_a_server_that_never_greets)
{
    struct mock silent = mock_start("-");
    struct mock mumbling = mock_start("-");
    process_write(mumbling.process, "hello ina");
    struct process *pipe = process_start("exec inarow pipe %s", silent.words);
    struct process *play = process_start("exec inarow play %s", mumbling.words);
    process_await_err(pipe, "inarow: lost the connection to ...: it sends no greeting");
    expect_status(pipe, 1);
    expect_text(expect_status(play, 1)->err, "...it sends no greeting\n");
}

Test(client_link, gives_up_on_a_server_that_sends_without_reading)
{
    const char *flood =
        scratch_file("flood.sh", "printf '" HELLO "ok view\nok name\nok play\n'\n"
                                 "exec yes \"$(printf 'challenge %08000d\nok decline' 0)\"\n");
    struct mock mock = mock_start(format("-u EXEC:'sh %s'", flood));
    struct process *bot = process_start("exec inarow bot %s", mock.words);
    process_await_err(bot, "...it doesn't read what is sent to it; connecting again");
}

/* The script that the server holds up is so long that its TCP window closes. */
Test(client_link, pipe_tells_a_dead_link_from_a_server_that_is_holding_its_script)
{
    struct server *holding = server_start("");
    struct process *patient =
        process_start("{ echo play; echo wait; yes '#%04000d' | head -n 500; echo quit; } | "
                      "inarow pipe %s --pin %s",
                      0, holding->address, holding->pin);
    process_await_out(patient, "ok play");

    /* From here on, what the test starts is on a network of its own. */
    struct peer *opponent = peer_connect(holding);
    if (unshare(CLONE_NEWNET) != 0)
        cr_skip_test("making a network namespace needs root");
    expect_status(run(NULL, "ip link set lo up"), 0);
    struct server *server = server_start("");
    struct process *cut =
        process_start("exec inarow pipe %s --pin %s", server->address, server->pin);
    process_await_out(cut, "hello ...");
    expect_status(run(NULL, "ip link set lo down"), 0);
    process_write(cut, "ping\n");
    process_await_err(cut, "inarow: lost the connection to ...: it doesn't answer");
    expect_status(cut, 1);

    peer_ok(opponent, "play");
    expect_text(expect_status(patient, 0)->out, "...ok wait\n...ok quit\n...");
}
