/* `inarowd admin`, and a server for members only. */
#include <string.h>
#include <unistd.h>

#include "tests/support/system.h"

SYSTEM_SUITE(admin);

static const char *admin(const struct server *server, const char *words)
{
    return expect_status(run(NULL, "inarowd admin --data %s %s", server->data, words), 0)->out;
}

static void expect_refusal(const struct server *server, const char *words, int status,
                           const char *message)
{
    struct process *refused = run(NULL, "inarowd admin --data %s %s", server->data, words);
    expect_text(expect_status(refused, status)->err, format("inarowd: %s\n", message));
    expect_text(refused->out, "");
}

static const char *password_from(const struct server *server, const char *words)
{
    const char *answer = admin(server, words);
    expect_text(answer, "name ...\npassword ...\n");
    const char *password = strrchr(answer, ' ') + 1;
    return format("%.*s", (int)strcspn(password, "\n"), password);
}

static void expect_dismissal(struct peer *peer, const char *code)
{
    peer_skip_to(peer, "bye %s ...", code);
    peer_expect_closed(peer);
}

Test(admin, status_announce_and_kick)
{
    struct server *server = server_start("");
    struct peer *ann = peer_named(server, "Ann"), *bob = peer_named(server, "bob");
    peer_ok(ann, "play");
    peer_ok(bob, "play");
    peer_ok(ann, "move b2");
    peer_ok(peer_connect(server), "play gomoku");
    expect_text(admin(server, "status"), "version ...\nconnections 3\nwaiting 1\ngames 1\n"
                                         "adjourned 0\ngames-started 1\nmoves 1\nstorage ok\n");

    expect_text(admin(server, "announce Back at 8: café=open"), "told 3\n");
    peer_expect(ann, "notice Back at 8: café=open");
    admin(server, "announce 'one\nover 1 x resign\033[2J'");
    CHECK(!strchr(peer_expect(ann, "notice one...over 1 x resign..."), '\033'));

    admin(server, "kick ANN");
    expect_dismissal(ann, "kicked");
    peer_skip_to(bob, "gone 1 o ...");
    peer_ok(peer_connect(server), "resume %s", peer_field(ann, "token"));
    expect_refusal(server, "kick nobody", 1, "nobody is not connected");
}

Test(admin, a_ban_lasts_until_it_is_lifted)
{
    struct server *server = server_start("");
    struct peer *eve = peer_named(server, "Eve"), *ann = peer_named(server, "ann");
    struct peer *neighbour = peer_open(server, "127.0.0.2");
    peer_expect(neighbour, "hello ...");
    admin(server, "ban eve");
    expect_dismissal(eve, "banned");
    admin(server, "ban 127.0.0.2");
    expect_dismissal(neighbour, "banned");
    expect_text(admin(server, "ban 2001:db8:0:7::1234"), "banned 2001:db8:0:7::/64\n");
    peer_expect_nothing(ann);

    server_kill(server);
    server_launch(server);
    expect_text(admin(server, "bans | LC_ALL=C sort"), "127.0.0.2\n2001:db8:0:7::/64\neve\n");
    eve = peer_connect(server);
    peer_refused(eve, "denied", "name EVE");
    peer_refused(eve, "denied", "register eve long-enough");
    peer_expect(peer_open(server, "127.0.0.2"), "bye banned ...");

    admin(server, "unban Eve");
    admin(server, "unban 127.0.0.2");
    admin(server, "unban 2001:db8:0:7::/64");
    expect_text(admin(server, "bans"), "");
    peer_ok(eve, "name eve");
    peer_expect(peer_open(server, "127.0.0.2"), "hello ...");
    expect_refusal(server, "unban eve", 1, "eve is not banned");
}

Test(admin, members_are_created_reset_and_deleted)
{
    struct server *server = server_start("--members-only");
    struct peer *ann = peer_open(server, NULL);
    peer_expect(ann, "hello inarow 1 name=guest1 members=only");
    const char *const barred[] = {
        "play",    "name ann", "who",     "games",  "seeks",
        "history", "top",      "watch 1", "say hi", "register ann long-enough"};
    for (size_t i = 0; i < COUNT_OF(barred); i++)
        peer_refused(ann, "denied", "%s", barred[i]);
    peer_ok(ann, "help");

    const char *first = password_from(server, "create Ann");
    expect_refusal(server, "create ANN", 1, "ANN has an account already");
    expect_refusal(server, "create computer", 1, "computer is kept for the server's use");
    expect_text(peer_ok(ann, "login ann %s", first), "ok login name=Ann token=...");
    const char *token = peer_field(ann, "token");
    peer_ok(ann, "play");

    const char *second = password_from(server, "reset ann");
    expect_dismissal(ann, "kicked");
    ann = peer_connect(server);
    peer_refused(ann, "denied", "auth %s", token);
    peer_refused(ann, "denied", "login ann %s", first);
    peer_ok(ann, "login ann %s", second);
    token = peer_field(ann, "token");

    expect_text(admin(server, "delete ann"), "deleted Ann\n");
    expect_dismissal(ann, "kicked");
    ann = peer_connect(server);
    peer_refused(ann, "denied", "auth %s", token);
    peer_refused(ann, "denied", "login ann %s", second);
    expect_refusal(server, "delete ann", 1, "ann has no account");
    expect_refusal(server, "reset ann", 1, "ann has no account");
}

Test(admin, a_member_finishes_a_game_begun_as_a_guest)
{
    struct server *server = server_start("");
    struct peer *ann = peer_connect(server);
    peer_ok(ann, "play bot=1");
    const char *token = peer_field(ann, "token");
    server_stop(server);
    server->flags = "--members-only";
    server_launch(server);

    ann = peer_connect(server);
    peer_refused(ann, "denied", "resume %s", token);
    peer_ok(ann, "login ann %s", password_from(server, "create ann"));
    expect_text(peer_ok(ann, "resume %s", token), "ok resume name=ann");
    peer_ok(ann, "move b2");
}

Test(admin, a_backup_of_a_running_server_can_be_restored)
{
    struct server *server = server_start("");
    struct peer *ann = peer_connect(server), *bob = peer_named(server, "bob");
    peer_ok(ann, "register ann correct-horse");
    const char *account_token = peer_field(ann, "token");
    peer_ok(ann, "play");
    peer_ok(bob, "play");
    peer_ok(ann, "move b2");

    const char *copy = format("%s/copy.db", scratch_folder());
    admin(server, format("backup %s", copy));
    expect_text(run(NULL, "stat -c %%a %s", copy)->out, "600\n");
    peer_ok(bob, "move a1");
    expect_refusal(server, format("backup %s", copy), 1, "cannot back up to ...: File exists");
    server_kill(server);

    const char *later = format("%s/later.db", scratch_folder());
    admin(server, format("backup %s", later));
    const struct {
        const char *file, *moves;
    } backups[] = {{copy, "b2"}, {later, "b2,a1"}};
    for (size_t i = 0; i < COUNT_OF(backups); i++) {
        /* As docs/hosting.md has it. */
        expect_status(run(NULL, "cd %s && mv inarow.db* %s && install -m 600 %s inarow.db",
                          server->data, scratch_folder(), backups[i].file),
                      0);
        server_launch(server);
        ann = peer_connect(server);
        peer_ok(ann, "auth %s", account_token);
        expect_text(peer_field(ann, "moves"), backups[i].moves);
        server_stop(server);
    }
}

Test(admin, mistakes_are_explained)
{
    struct server *server = server_start("");
    expect_refusal(server, "", 2, "name a command...");
    expect_refusal(server, "reboot", 2, "there is no such command...");
    expect_refusal(server, "ban", 2, "an argument is missing...");
    expect_refusal(server, "ban ann bob", 2, "that command takes one argument...");
    expect_refusal(server, "status now", 2, "that command takes no argument...");
    expect_refusal(server, "create 'a b'", 1, "...name...");
    expect_refusal(server, format("announce %05000d", 0), 1, "that is too long");
    server_kill(server);
    expect_refusal(server, "status", 1, "no server is running on ...");
}

Test(admin, the_socket_is_its_owners_alone_however_deep_the_folder)
{
    struct server *server = server_new("");
    const char *top = server->data;
    server->data = format("%s/%0120d", top, 0);
    server_launch(server);
    expect_text(run(NULL, "stat -c '%%F %%a' %s/admin.sock", server->data)->out, "socket 600\n");
    admin(server, "status");

    if (geteuid() == 0) {
        /* Even if the modes were loosened, and wherever the build is. */
        const char *as_nobody = "setpriv --reuid 65534 --regid 65534 --clear-groups";
        struct process *stranger =
            run(NULL,
                "cp $(command -v inarowd) %s && chmod -R a+rwX %s && cd %s && %s ../inarowd admin "
                "--data . create eve",
                top, top, server->data, as_nobody);
        expect_text(expect_status(stranger, 1)->err, "...only its owner may manage it\n");
    }
    server_stop(server);
    expect_status(run(NULL, "test -e %s/admin.sock", server->data), 1);
}
