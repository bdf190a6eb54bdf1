/*
 * The whole server but for its sockets, threads, clocks and engine. The files of this folder are
 * linked in place of those, so a test decides what happens when, and a seed repeats it.
 */
#pragma once

#include "common/base/text.h"
#include "server/core/server.h"
#include "server/net/conn.h"

/* The test owns it, and frees it with fake_conn_free() whether or not it is still connected. */
struct conn {
    void *owner; /* NULL once either end has closed */
    struct inbox inbox;
    struct text output; /* what the server has sent, and the test has not taken */
    size_t output_taken;
    bool is_congested;
    bool is_only_a_little_behind; /* when it is congested */
    int32_t round_trip_ms;
    const char *origin;
};

/* The database is in memory, and lasts until world_close(). */
struct server *world_open(const struct server_settings *settings, uint64_t seed);
void world_close(void);

/*
 * From now on one open database serves every world, and is emptied after each. Making its tables
 * and preparing its statements costs far more than a short game does.
 */
void world_keep_database(void);

/* Stops as SIGTERM would, lets that much time pass, and starts again on the same database. */
struct server *world_restart(int64_t downtime_ms);

/* Runs the loop and the threads until there is nothing left to do at this instant. */
void world_settle(void);

/* Fires each timer at its time on the way, and settles after each. */
void world_advance(int64_t duration_ms);

/* While it is set, every commit fails. */
void world_set_disk_full(bool full);

/* Asks the database, as another process might. */
int64_t world_query(const char *sql);
struct db *world_database(void);

struct conn *fake_conn_open(struct server *server, const char *origin);
void fake_conn_write(struct conn *conn, const void *bytes, size_t length);
void fake_conn_end_input(struct conn *conn, enum input_end end);
void fake_conn_set_congested(struct conn *conn, bool congested);
void fake_conn_drop(struct conn *conn);
void fake_conn_free(struct conn *conn);

/* The next line from the server, without its LF, until the next call. NULL if there is none. */
char *fake_conn_read(struct conn *conn);

/*
 * Takes the oldest task that any thread has one step further: first its `run`, and at the next call
 * its `done`, so that the loop can turn in between as it really does. False if there is none.
 */
bool fake_worker_step(void);

/*
 * Moves the clock to the first timer due by then and fires it, or else to then and returns false.
 */
bool fake_timer_step(int64_t until_ms);

/* Moves the clock and fires nothing, so that the timers on the way will be late. */
void fake_timer_leap(int64_t duration_ms);

/* What every stopwatch reads. */
extern int64_t fake_slow_work_us;

/* How far the system's calendar has been set forward. */
extern int64_t fake_wall_offset_s;
