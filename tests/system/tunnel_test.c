/*
 * The `ssh -R` recipe of docs/hosting.md, with an sshd on the loopback of the test's own network.
 */
#include <sched.h>
#include <string.h>
#include <sys/mount.h>

#include "tests/support/system.h"
#include "tests/system/namespace.h"

SYSTEM_SUITE(tunnel);

/* The indented line of the page that starts so. */
static const char *line_of_recipe(const char *start)
{
    const char *line = strstr(read_file("docs/hosting.md", NULL), format("\n    %s", start));
    CHECK(line, "%s", start);
    line += strlen("\n    ");
    return format("%.*s", (int)strcspn(line, "\n"), line);
}

/* Returns the options that make ssh take it for the recipe's host. It can only forward. */
static const char *start_sshd(const char *setting)
{
    leave_the_real_network();
    if (run(NULL, "test -x /usr/sbin/sshd && command -v ssh")->status != 0)
        cr_skip_test("this needs sshd; see 'make deps-tunnel'");
    /* sshd insists on /run/sshd, which needn't be left on the machine. */
    if (unshare(CLONE_NEWNS) != 0 || mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0 ||
        mount("tmpfs", "/run", "tmpfs", 0, "mode=755") != 0)
        cr_skip_test("mounting needs root");
    const char *folder = scratch_folder();
    expect_status(run(NULL,
                      "mkdir /run/sshd && cd %s && for key in host user; do "
                      "ssh-keygen -q -t ed25519 -N '' -f $key; done && "
                      "echo \"127.0.0.1 $(cat host.pub)\" >known",
                      folder),
                  0);
    const char *settings = scratch_file(
        "sshd_config", format("ListenAddress 127.0.0.1\nHostKey %s/host\nPidFile none\nUsePAM yes\n"
                              "AuthorizedKeysFile %s/user.pub\nStrictModes no\nMaxSessions 0\n"
                              "AuthenticationMethods publickey\n%s\n",
                              folder, folder, setting));
    process_await_err(process_start("exec /usr/sbin/sshd -D -e -f %s", settings),
                      "Server listening...");
    return format(
        "-F /dev/null -o HostName=127.0.0.1 -o User=root -o BatchMode=yes -o IdentityAgent=none "
        "-i %s/user -o UserKnownHostsFile=%s/known",
        folder, folder);
}

Test(tunnel, two_friends_play_through_the_documented_line)
{
    const char *options = start_sshd(line_of_recipe("GatewayPorts "));
    struct process *server =
        process_start("exec %s", line_of_recipe("inarowd --listen 127.0.0.1 "));
    const char *invitation =
        process_await_out(server, "    inarow play far.example.org:7336 --pin ...");
    struct process *ssh =
        process_start("exec ssh -v %s %s", options, line_of_recipe("ssh ") + strlen("ssh "));
    process_await_err(ssh, "...remote forward success...");

    /* 127.0.0.2 stands for the far host's public address: only GatewayPorts opens that one. */
    const char *pipe = format("inarow pipe 127.0.0.2:7336 %s", strstr(invitation, "--pin"));
    struct process *ann = process_start("exec %s", pipe);
    process_write(ann, "name ann\nplay tictactoe room=far side=o\nqueue a1 b2 c3\n");
    process_close_input(ann);
    expect_text(expect_status(run("name bob\nplay room=far\nqueue a2 a3\n", "%s", pipe), 0)->out,
                "...\nover 1 o line ...");
    expect_status(ann, 0);
}
