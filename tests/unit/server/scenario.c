#include "tests/unit/server/scenario.h"

#include <string.h>

#include "common/base/alloc.h"

struct server *server;
struct conn *ann, *bob;
const char *ann_token, *bob_token;

void open_world(void)
{
    server =
        world_open(&(struct server_settings){.games = {.grace_ms = MINUTE, .max_deserted = 1}}, 1);
}

void close_world(void)
{
    world_close();
    end_test();
}

void say(struct conn *conn, const char *lines)
{
    fake_conn_write(conn, lines, strlen(lines));
    fake_conn_write(conn, "\n", 1);
    world_settle();
}

const char *seek_line(struct conn *conn, const char *pattern)
{
    for (const char *line; (line = fake_conn_read(conn));)
        if (text_matches(line, pattern))
            return keep(xstrdup(line));
    return NULL;
}

const char *hear(struct conn *conn, const char *pattern)
{
    const char *line = seek_line(conn, pattern);
    if (!line)
        fail("no line like: %s", pattern);
    return line;
}

static void free_conn(void *conn)
{
    fake_conn_free(conn);
}

struct conn *arrive_from(const char *origin, const char *lines)
{
    struct conn *conn = fake_conn_open(server, origin);
    at_test_end(free_conn, conn);
    say(conn, lines);
    return conn;
}

struct conn *arrive(const char *lines)
{
    return arrive_from("192.0.2.1", lines);
}

void begin(const char *terms)
{
    ann = arrive(format("view none\nname ann\nplay gomoku %s", terms));
    bob = arrive(format("view none\nname bob\nplay gomoku %s", terms));
    ann_token = find_field(hear(ann, "start ..."), "token");
    bob_token = find_field(hear(bob, "start ..."), "token");
    say(ann, "h8");
    say(bob, "h9");
}

void hear_after(int64_t duration_ms, struct conn *conn, const char *pattern)
{
    world_advance(duration_ms - 1);
    CHECK(!seek_line(conn, pattern));
    world_advance(1);
    hear(conn, pattern);
}

void abandon(void)
{
    fake_conn_drop(ann);
    fake_conn_drop(bob);
    world_settle();
}

static struct conn *first_seat;

static struct conn *sign_in(const char *name)
{
    struct conn *conn = arrive(format("view none\nlogin %s correct-horse", name));
    if (!seek_line(conn, "ok login ..."))
        say(conn, format("register %s correct-horse", name));
    return conn;
}

void meet_rated(const char *terms)
{
    ann = sign_in("ann");
    bob = sign_in("bob");
    say(ann, format("play gomoku clock=30+0 rated=yes %s", terms));
    say(bob, format("play gomoku clock=30+0 rated=yes %s", terms));
    const char *start = hear(ann, "start ...");
    first_seat = text_matches(start, "... you=o ...") ? ann : bob;
    ann_token = find_field(start, "token");
    bob_token = find_field(hear(bob, "start ..."), "token");
}

struct conn *side_of(const char *side)
{
    return (side[0] == 'o') == (first_seat == ann) ? ann : bob;
}

void limit_as_usual(void)
{
    server->users.limits = (struct limits){.rate = 200, .bytes_a_day = 32000000};
}

int count_lines(struct conn *conn, const char *pattern)
{
    int count = 0;
    while (seek_line(conn, pattern))
        count++;
    return count;
}
