/* The programs of `make static`, in a root that holds nothing else: no libraries, /proc or /etc. */
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/system.h"
#include "tests/support/terminal.h"
#include "tests/system/namespace.h"
#include "tests/system/web_client.h"

SYSTEM_SUITE(static);

static const char *empty_root(void)
{
    const char *programs = getenv("STATIC_FOLDER");
    if (!programs)
        cr_skip_test("'make test-static' runs this");
    leave_the_real_network();
    const char *root = scratch_folder();
    expect_status(run(NULL, "cp %s/inarow %s/inarowd %s", programs, programs, root), 0);
    return root;
}

/* The start of a command there. It names a locale that the root lacks. */
static const char *inside(const char *root)
{
    return format(
        "env -i TERM=xterm-256color LANG=de_DE.UTF-8 HOME=/home \"$(command -v chroot)\" %s", root);
}

static void add_file(const char *root, const char *path, const char *content)
{
    expect_status(run(content, "cd %s && mkdir -p \"$(dirname %s)\" && cat >%s", root, path, path),
                  0);
}

static struct server *serve_in(const char *root)
{
    struct server *server = server_new("");
    server->wrapper = inside(root);
    server->program = "/inarowd";
    server->data = "/data";
    server_launch(server);
    return server;
}

Test(static, play_by_host_name_on_a_terminal)
{
    const char *root = empty_root();
    add_file(root, "etc/hosts", "127.0.0.1 club.test\n");
    add_file(root, "etc/nsswitch.conf", "hosts: mymachines mdns4_minimal files dns\n");
    struct server *server = serve_in(root);
    struct peer *bob = peer_named(server, "b\u00f6b");
    peer_ok(bob, "play gomoku side=o");

    struct pty *ann =
        pty_start(80, 24, "exec %s /inarow play club.test:%d gomoku --pin %s --name ann",
                  inside(root), server->port, server->pin);
    peer_skip_to(bob, "start ...");
    peer_ok(bob, "move h8");
    pty_await(ann, "b\u00f6b...\u253c...Your turn");
    pty_signal(ann, SIGTERM);
    pty_expect_exit(ann, 0);
    CHECK(pty_is_restored(ann));

    expect_text(web_ask(web_join(server, HTTPS), "ping"), "ok ping...");
}

Test(static, the_client_hosts_with_the_server_beside_it)
{
    const char *root = empty_root();
    struct pty *host = pty_start(120, 30, "exec %s /inarow host --listen 127.0.0.1", inside(root));
    pty_await(host, "Waiting...inarow play 127.0.0.1:7335");
    pty_signal(host, SIGTERM);
    pty_expect_exit(host, 0);
}

Test(static, a_record_in_another_character_set_is_read)
{
    const char *root = empty_root();
    add_file(root, "game.sgf", "(;GM[4]SZ[15]CA[Shift_JIS]PB[\x92\x86\x91\xba];B[hh])");
    expect_text(
        expect_status(run(NULL, "%s /inarow convert /game.sgf --to sgf", inside(root)), 0)->out,
        "...PB[\u4e2d\u6751]...");
}

Test(static, it_mends_its_cache_and_shuns_one_that_others_can_write)
{
    const char *root = empty_root();
    const char *version = format("%s /inarow --version", inside(root));
    expect_status(run(NULL, "%s & %s && wait $!", version, version), 0);
    expect_status(run(NULL, "cd %s/home/.cache/inarow/*/lib && rm libc.so.6 && : >inarow", root),
                  0);
    expect_text(expect_status(run(NULL, "%s", version), 0)->out, "inarow ...");
    CHECK(access(format("%s/tmp", root), F_OK) != 0);

    expect_status(run(NULL, "chmod 777 %s/home/.cache/inarow && %s", root, version), 0);
    expect_status(run(NULL, "chmod 777 %s/tmp/inarow-0", root), 0);
    expect_text(expect_status(run(NULL, "%s", version), 1)->err, "...set XDG_CACHE_HOME...");
}
