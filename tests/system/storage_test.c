/* The data folder. What a game keeps across a restart is in scenes/returning.txt. */
#include <stdlib.h>
#include <string.h>

#include "tests/support/system.h"
#include "tests/system/stage.h"

SYSTEM_SUITE(storage);

static void expect_refusal(const char *data, int port, const char *pattern)
{
    struct process *refused =
        run(NULL, "inarowd --listen 127.0.0.1 --port %d --data %s", port, data);
    expect_text(expect_status(refused, 1)->err, format("inarowd: %s\n", pattern));
    CHECK(strchr(refused->err, '\n')[1] == '\0' && !refused->out[0]);
}

Test(storage, a_second_server_is_refused_and_the_first_goes_on)
{
    struct server *server = server_start("");
    expect_refusal(server->data, 0, "another inarowd is using ...");
    expect_refusal(scratch_folder(), server->port, "port ... in use...");
    expect_refusal(format("%s/data", scratch_file("file", "")), 0, ".../file/data...");
    PLAY(stage_new(server), "game ann bob\nann: a1");
}

Test(storage, a_newer_or_damaged_database_is_refused_untouched)
{
    struct server *server = server_start("");
    PLAY(stage_new(server), "game ann bob\nann: a1\nann drops\nbob drops");
    server_stop(server);
    const char *path = format("%s/inarow.db", server->data);
    size_t size;
    const char *sound = read_file(path, &size);

    /* Offsets are those of SQLite's file format. */
    const struct {
        size_t offset, spoilt, kept;
        const char *message;
    } cases[] = {
        {63, 1, size, "...newer inarowd..."}, {68, 4, size, "...not an inarow database..."},
        {0, 16, size, "...damaged..."},       {4096, 8192, size, "...damaged..."},
        {0, 0, size / 2, "...damaged..."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *spoilt = memcpy(format("%*s", (int)size, ""), sound, size);
        memset(spoilt + cases[i].offset, 99, cases[i].spoilt);
        write_file(path, spoilt, cases[i].kept);
        expect_refusal(server->data, 0, cases[i].message);
        size_t size_after;
        const char *after = read_file(path, &size_after);
        CHECK(size_after == cases[i].kept && memcmp(after, spoilt, size_after) == 0);
    }
    write_file(path, sound, size);
    server_launch(server);
    PLAY(stage_new(server), "eve> board 1\neve< state 1 ... moves=a1");
}

static long guest_number(struct server *server)
{
    struct peer *peer = peer_connect(server);
    peer_drop(peer);
    return strtol(peer_field(peer, "name") + strlen("guest"), NULL, 10);
}

Test(storage, the_key_stays_and_no_guest_number_comes_twice)
{
    struct server *server = server_start("");
    const char *pin = server->pin;
    void (*const endings[])(struct server *) = {server_kill, server_stop, server_kill};
    long last = guest_number(server);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        endings[i](server);
        server_launch(server);
        expect_text(server->pin, pin);
        long next = guest_number(server);
        CHECK(next > last);
        last = next;
    }
}

Test(storage, no_token_or_password_is_stored_or_logged)
{
    struct server *server = server_start("--log-level debug");
    struct stage *stage = stage_new(server);
    PLAY(stage, "ann: register ann correct-horse -> ok register name=ann token=$key\n"
                "eve: login ann mistyped-horse -> err denied ...\n"
                "game ann bob\n"
                "pad: resume $bob\n"
                "eve: auth $key");
    server_kill(server);
    const char *search =
        format("grep -rqaF -D skip %s %s -e", server->data, server->process->err_path);
    expect_status(run(NULL, "%s ann", search), 0);
    expect_status(run(NULL, "%s horse", search), 1);
    static const char *const words[] = {"key", "ann", "bob"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const char *token = stage_value(stage, words[i]);
        CHECK(strlen(token) >= 22); /* 128 bits, in base 64 at best */
        expect_status(run(NULL, "%s '%s'", search, token + strlen(token) - 16), 1);
    }
}

Test(storage, play_goes_on_once_a_full_file_system_has_room)
{
    struct server *server = server_new("");
    const char *mount = format("mount -t tmpfs -o size=2m tmpfs %s", server->data);
    if (run(NULL, "unshare --mount %s", mount)->status != 0)
        cr_skip_test("mounting a small file system needs root");
    server->wrapper = format("unshare --mount sh -c '%s && exec \"$@\"' sh", mount);
    server_launch(server);
    const char *filler = format("/proc/%d/root%s/filler", server->process->pid, server->data);

    struct stage *stage = stage_new(server);
    PLAY(stage, "game ann bob\nmoves ann bob a1 a2 b1 b2");
    expect_status(run(NULL, "head -c 3000000 /dev/zero > %s", filler), 1);
    PLAY(stage, "ann: c1 -> err storage ...\nbob hears nothing");
    server_await_log(server, "...disk is full...");
    expect_status(run(NULL, "rm %s", filler), 0);
    PLAY(stage, "ann: c1\nbob<< over 1 o line score=1-0-0 ...");
}

Test(storage, an_empty_database_is_refused_and_not_taken_for_a_new_one)
{
    struct server *server = server_start("");
    server_stop(server);
    write_file(format("%s/inarow.db", server->data), "", 0);
    expect_refusal(server->data, 0, "...inarow.db is empty; ...");
}

Test(storage, a_damaged_index_is_rebuilt)
{
    struct server *server = server_start("");
    struct stage *stage = stage_new(server);
    PLAY(stage, "game annette bob\nmoves annette bob a1 a2");
    server_stop(server);

    /* The name is in the game's row twice, and then in the first index. */
    const char *path = format("%s/inarow.db", server->data);
    size_t size;
    char *bytes = read_file(path, &size), *at = bytes;
    for (int i = 0; i < 3; i++)
        CHECK((at = memmem(at + 1, size - (size_t)(at + 1 - bytes), "annette", 7)));
    *at = 'z';
    write_file(path, bytes, size);
    server_launch(server);
    server_await_log(server, "...indexes are being rebuilt");
    struct peer *peer = peer_connect(server);
    peer_ok(peer, "resume %s", stage_value(stage, "annette"));
    peer_ok(peer, "resign");
}

Test(storage, a_backup_is_a_file_whatever_it_is_called)
{
    struct server *server = server_start("");
    static const char *const names[] = {":memory:", "file:x.db"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        expect_status(run(NULL, "cd %s && inarowd admin --data %s backup %s && test -s ./%s",
                          scratch_folder(), server->data, names[i], names[i]),
                      0);
}

Test(storage, the_operator_removes_old_games_and_no_number_comes_again)
{
    struct server *server = server_start("--sync normal");
    struct stage *stage = stage_new(server);
    PLAY(stage, "game cy di\nmoves cy di a1 a2\ngame ann bob\nmoves ann bob a1 a2\nbob: resign");
    for (int i = 0; i < 120; i++) /* more than one step's worth */
        PLAY(stage, "eve: play bot=1\neve: resign");
    const char *prune = format("inarowd admin --data %s prune", server->data);
    expect_text(expect_status(run(NULL, "%s 1", prune), 0)->out, "pruned 0\n");
    expect_text(expect_status(run(NULL, "%s soon", prune), 1)->err, "...a number of days...");
    expect_text(expect_status(run(NULL, "%s 0", prune), 0)->out, "pruned 121\n");
    PLAY(
        stage,
        "cy: b1\nann: ping\nann> history\nann< ok history\nann: score bob -> ok score score=1-0-0\n"
        "server restarts\nann> play bot=1\nann<< start 123 ...");
}

Test(storage, a_lack_of_memory_is_not_called_a_wrong_password)
{
    if (getenv("TSAN_OPTIONS"))
        cr_skip_test("ThreadSanitizer needs memory of its own at any time");
    struct server *server = server_new("");
    server->wrapper = "env ASAN_OPTIONS=$ASAN_OPTIONS:allocator_may_return_null=1";
    server_launch(server);
    struct peer *peer = peer_connect(server);
    peer_ok(peer, "register ann correct-horse");
    peer_ok(peer, "logout");
    int pid = server->process->pid;
    long size_kib =
        strtol(strstr(read_file(format("/proc/%d/status", pid), NULL), "VmSize:") + 7, NULL, 10);
    expect_status(run(NULL, "prlimit --pid %d --as=%ld:", pid, (size_kib + 30000) * 1024), 0);
    peer_refused(peer, "rate", "login ann correct-horse");
    peer_refused(peer, "rate", "register bob correct-horse");
    server_await_log(server, "...too little memory...");
    expect_status(run(NULL, "prlimit --pid %d --as=unlimited:", pid), 0);
    peer_ok(peer, "login ann correct-horse");
}
