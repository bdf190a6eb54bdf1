/* The client against a server that misbehaves, played by socat, and over a link that dies. */
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/system.h"

#include "tests/support/terminal.h"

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
        scratch_file("flood.sh", "printf '" HELLO "ok view\nok can\nok name\nok play\n'\n"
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

#define GOMOKU "1 rule=gomoku size=15x15 k=5 o=robot x=ann you=o score=0-0-0 "

/* Waits until all that the client has sent matches the pattern, and then answers. */
static void answer(struct mock mock, const char *sent, const char *lines)
{
    for (struct patience patience = {0};
         !text_matches(read_file(mock.process->out_path, NULL), sent);)
        if (!be_patient(&patience))
            expect_text(read_file(mock.process->out_path, NULL), sent);
    process_write(mock.process, lines);
}

static struct process *start_bot(struct mock mock, const char *engine)
{
    struct process *bot = process_start(
        "exec inarow bot %s --games 2 --tolerance 40 --engine 'exec tests/system/engines/%s'",
        mock.words, engine);
    process_write(mock.process, HELLO "ok view\nok can\nok name\n");
    return bot;
}

Test(client_link, a_bot_moves_though_it_may_not_answer_an_offer)
{
    struct mock mock = mock_start("-");
    const char *gate = scratch_file("gate", "");
    struct process *bot = start_bot(mock, format("gated.sh 0 %s", gate));
    answer(mock, "...play...\n", "err rate Not so fast.\n");
    answer(mock, "...play...\nplay...\n",
           "state " GOMOKU "acted=o,x offer=x:undo moves=a15,h8\nok play\n");
    answer(mock, "...\nundo game=1\n", "err rate Not so fast.\n");
    write_file(gate, "", 0);
    /* However often it asks, it is refused. */
    for (struct patience patience = {0};
         !strstr(read_file(mock.process->out_path, NULL), "move b15");) {
        if (strstr(read_file(mock.process->out_path, NULL), "undo game=1\nundo"))
            process_write(mock.process, "err rate Not so fast.\n");
        if (!be_patient(&patience))
            fail("the bot never moved");
    }
    process_await_err(bot, "inarow: trying again, as the server says: Not so fast.");
}

Test(client_link, a_bot_asks_again_for_a_claim_and_a_rematch)
{
    struct mock mock = mock_start("-");
    struct process *bot = start_bot(mock, "plain.sh");
    answer(mock, "...play...\n",
           "state " GOMOKU "acted=o,x spent=700000 moves=a15,h8,b15\nok play\n");
    answer(mock, "...\nclaim game=1\n", "err denied Not yet.\n");
    answer(mock, "...\nclaim game=1\nclaim game=1\n", "over 1 o left score=1-0-0\nok claim\n");
    answer(mock, "...\nrematch game=1\n", "err rate Not so fast.\n");
    answer(mock, "...\nrematch game=1\nrematch game=1\n", "");
    process_await_out(bot, "[1/2] robot (o) wins: ann left...");
}

Test(client_link, a_person_is_told_of_each_refusal_and_plays_on)
{
    struct mock mock = mock_start("-");
    struct pty *ann = pty_start(100, 30, "exec inarow play %s", mock.words);
    process_write(mock.process, HELLO "ok view\nerr unknown-command An older server.\nok name\n");
    answer(mock, "...play\n",
           "state " GOMOKU "acted=o,x gone=x adjourned=yes moves=a15,h8\nok play\n");
    pty_await(ann, "Adjourned");
    static const char *const steps[][3] = {
        {"=", "...\ndraw game=1\n", "rate Too many offers"},
        {"thello\r", "...\nsay game=1 hello\n", "rate Too much chat"},
        {"c\r", "...\nclaim game=1\n", "denied Claim it in 4 minutes"},
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        pty_type(ann, steps[i][0]);
        answer(mock, steps[i][1], format("err %s\n", steps[i][2]));
        CHECK(!strstr(pty_await(ann, strchr(steps[i][2], ' ') + 1), "You asked"));
    }
    pty_type(ann, "b15\r");
    answer(mock, "...\nmove b15 n=3 game=1\n", "");
}

Test(client_link, a_person_waits_as_before_if_the_offer_that_they_take_has_gone)
{
    struct mock mock = mock_start("-");
    struct pty *ann = pty_start(80, 24, "exec inarow play %s caro", mock.words);
    process_write(mock.process, HELLO "ok view\nok can\nok name\n");
    answer(mock, "...play rule=caro\n", "ok play\nothers 1\nother bob rule=renju new=yes\n");
    pty_await(ann, "bob is waiting for renju");
    pty_type(ann, "1");
    answer(mock, "...cancel\nplay rule=renju vs=bob\n", "ok cancel\nerr busy bob is busy.\n");
    answer(mock, "...vs=bob\nplay rule=caro\n", "ok play\n");
    pty_await(ann, "You are ann: caro...bob is busy");
}
