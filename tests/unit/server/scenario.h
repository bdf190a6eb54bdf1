/* Players who talk to the server of tests/fake/, on a clock that is moved by hand. */
#pragma once

#include "tests/fake/world.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"

enum { SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE };

extern struct server *server;

/* Set by begin(). */
extern struct conn *ann, *bob;
extern const char *ann_token, *bob_token;

/* The server has a minute's grace, no rate limit, and room for one deserted game. */
#define SCENARIO_SUITE(name) SUITE(name, .init = open_world, .fini = close_world)
void open_world(void);
void close_world(void);

/* Sends the lines, and lets the server do all that it can. */
void say(struct conn *conn, const char *lines);

/* The first unread line that matches, or NULL. */
const char *seek_line(struct conn *conn, const char *pattern);

/* The same, but there must be one. */
const char *hear(struct conn *conn, const char *pattern);

/* That line comes after exactly that long, and not a millisecond sooner. */
void hear_after(int64_t duration_ms, struct conn *conn, const char *pattern);

/* A new connection that says those lines. */
struct conn *arrive_from(const char *origin, const char *lines);
struct conn *arrive(const char *lines);

/* The guests ann and bob start a game of gomoku, and each makes one move. */
void begin(const char *terms);

/* Both drop their connections. */
void abandon(void);

/* The accounts ann and bob sign in, registering if need be, and ask for a rated game. */
void meet_rated(const char *terms);

/* Whichever of ann and bob has that side in the game that has just started. */
struct conn *side_of(const char *side);

/* Turns the default allowances on. */
void limit_as_usual(void);

/* How many unread lines match. */
int count_lines(struct conn *conn, const char *pattern);
