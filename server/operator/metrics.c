#include "server/operator/metrics.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "server/loop/stats.h"
#include "server/net/callers.h"
#include "server/web/response.h"

enum { LAG_PROBE_MS = 250 };

struct metrics {
    const struct server *server;
    struct callers *callers;
    struct timer lag_probe;
    int64_t probe_due_us;
};

static void write_header(struct text *out, const char *name, const char *type, const char *help)
{
    text_addf(out, "# HELP inarow_%s %s\n# TYPE inarow_%s %s\n", name, help, name, type);
}

static void write_value(struct text *out, const char *name, const char *type, const char *help,
                        int64_t value)
{
    write_header(out, name, type, help);
    text_addf(out, "inarow_%s %" PRId64 "\n", name, value);
}

/* The old names stay, but OpenMetrics forbids their gauge `x` beside a counter `x_total`. */
static void write_renamed(struct text *out, const char *name, const char *old_name,
                          const char *type, const char *help, int64_t value)
{
    write_value(out, name, type, help, value);
    write_value(out, old_name, type, help, value);
}

static void write_histogram(struct text *out, const char *name, const char *help,
                            const struct histogram *histogram)
{
    write_header(out, name, "histogram", help);
    for (int i = 0; i < HISTOGRAM_BUCKETS; i++)
        text_addf(out, "inarow_%s_bucket{le=\"%g\"} %" PRId64 "\n", name,
                  (double)HISTOGRAM_BOUNDS_US[i] / 1e6, histogram->at_most[i]);
    text_addf(out, "inarow_%s_bucket{le=\"+Inf\"} %" PRId64 "\n", name, histogram->count);
    text_addf(out, "inarow_%s_sum %.6f\n", name, (double)histogram->sum_us / 1e6);
    text_addf(out, "inarow_%s_count %" PRId64 "\n", name, histogram->count);
}

static void write_all(struct text *out, const struct server *server)
{
    write_renamed(out, "open_connections", "connections", "gauge", "Open connections.",
                  stats.connections);
    write_renamed(out, "connections_accepted_total", "connections_total", "counter",
                  "Connections let in.", stats.connections_accepted);
    write_value(out, "connections_refused_total", "counter", "Connections over a limit.",
                stats.connections_refused);
    write_value(out, "connections_resumed_total", "counter", "Connections with a TLS ticket.",
                stats.connections_resumed);
    write_renamed(out, "unfinished_games", "games", "gauge", "Unfinished games.",
                  HASH_COUNT(server->tables.running));
    write_renamed(out, "games_started_total", "games_total", "counter", "Games started.",
                  stats.games_started);
    write_value(out, "moves_total", "counter", "Moves committed.", stats.moves);
    write_header(out, "errors_total", "counter", "Commands refused, by error code.");
    for (enum error_code code = 0; code < ERROR_CODE_COUNT; code++)
        text_addf(out, "inarow_errors_total{code=\"%s\"} %" PRId64 "\n", error_name(code),
                  stats.errors[code]);
    write_value(out, "commit_failures_total", "counter", "Commits that failed.",
                stats.failed_commits);
    write_histogram(out, "commit_seconds", "Time to write and sync a commit.", &stats.commit_time);
    write_histogram(out, "loop_lag_seconds", "How late the loop runs a timer.", &stats.loop_lag);
}

static void respond(const struct metrics *metrics, const struct http_request *request,
                    struct response *response)
{
    response->omits_body = request->method == METHOD_HEAD;
    if (strcmp(request->path, "/metrics") != 0 && strcmp(request->path, "/") != 0) {
        response_say(response, STATUS_NOT_FOUND, "The metrics are at /metrics.");
        return;
    }
    response->status = STATUS_OK;
    response->type = "text/plain; version=0.0.4; charset=utf-8";
    write_all(&response->text, metrics->server);
}

/* It reads a copy from the start each time, so that a caller needs no reader of its own. */
static bool take_request(struct caller *caller, struct evbuffer *input, void *metrics)
{
    struct backlog copy = {0};
    backlog_add(&copy, evbuffer_pullup(input, -1), evbuffer_get_length(input));
    struct request_reader *reader = request_reader_new();
    struct http_request request;
    enum request_result result = request_read(reader, &copy, &request);
    if (result >= REQUEST_READY) {
        struct response response = {.closes = true};
        struct text whole = {0};
        if (result == REQUEST_READY)
            respond(metrics, &request, &response);
        else
            response_refuse(&response, result);
        response_write(&response, &whole);
        caller_answer(caller, whole.bytes);
        text_free(&whole);
        response_free(&response);
    }
    request_reader_free(reader);
    backlog_free(&copy);
    return result >= REQUEST_READY;
}

static void probe_lag(struct timer *timer)
{
    /* On the real clock, which shows a stall that now_ms() leaves out. */
    struct metrics *metrics = CONTAINER_OF(timer, struct metrics, lag_probe);
    int64_t now_us = monotonic_us();
    if (metrics->probe_due_us)
        histogram_add(&stats.loop_lag,
                      now_us > metrics->probe_due_us ? now_us - metrics->probe_due_us : 0);
    metrics->probe_due_us = (now_us / 1000 + LAG_PROBE_MS) * 1000;
    timer_set(timer, now_ms() + LAG_PROBE_MS);
}

struct metrics *metrics_open(const struct server *server, const struct address *address,
                             uint16_t *port, struct problem *problem)
{
    static const struct callers_handler handler = {.take_request = take_request};
    struct metrics *metrics = xcalloc(1, sizeof *metrics);
    *metrics =
        (struct metrics){server, callers_new(&handler, metrics), .lag_probe.fire = probe_lag};
    struct address bound;
    struct listener *listener = listener_open(address->host, address->port, callers_accept,
                                              metrics->callers, &bound, problem);
    if (!listener) {
        problem_set(problem, "cannot serve metrics on %s: %s",
                    address_name(address->host, address->port).text, strerror(errno));
        metrics_close(metrics);
        return NULL;
    }
    callers_set_listener(metrics->callers, listener);
    *port = bound.port;
    timer_set(&metrics->lag_probe, now_ms() + LAG_PROBE_MS);
    return metrics;
}

void metrics_close(struct metrics *metrics)
{
    timer_stop(&metrics->lag_probe);
    callers_free(metrics->callers);
    free(metrics);
}
