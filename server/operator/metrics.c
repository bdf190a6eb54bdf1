#include "server/operator/metrics.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/http.h>
#include <event2/listener.h>
#include <inttypes.h>
#include <netinet/in.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "server/loop/loop.h"
#include "server/loop/stats.h"
#include "server/net/backoff.h"

enum { LAG_PROBE_MS = 250, REQUEST_TIMEOUT_S = 10, REQUEST_MAX_BYTES = 8192 };

struct metrics {
    const struct server *server;
    struct evhttp *http;
    struct timer lag_probe;
};

static void write_header(struct evbuffer *out, const char *name, const char *type, const char *help)
{
    evbuffer_add_printf(out, "# HELP inarow_%s %s\n# TYPE inarow_%s %s\n", name, help, name, type);
}

static void write_value(struct evbuffer *out, const char *name, const char *type, const char *help,
                        int64_t value)
{
    write_header(out, name, type, help);
    evbuffer_add_printf(out, "inarow_%s %" PRId64 "\n", name, value);
}

static void write_histogram(struct evbuffer *out, const char *name, const char *help,
                            const struct histogram *histogram)
{
    write_header(out, name, "histogram", help);
    for (int i = 0; i < HISTOGRAM_BUCKETS; i++)
        evbuffer_add_printf(out, "inarow_%s_bucket{le=\"%g\"} %" PRId64 "\n", name,
                            (double)HISTOGRAM_BOUNDS_US[i] / 1e6, histogram->at_most[i]);
    evbuffer_add_printf(out, "inarow_%s_bucket{le=\"+Inf\"} %" PRId64 "\n", name, histogram->count);
    evbuffer_add_printf(out, "inarow_%s_sum %.6f\n", name, (double)histogram->sum_us / 1e6);
    evbuffer_add_printf(out, "inarow_%s_count %" PRId64 "\n", name, histogram->count);
}

static void serve(struct evhttp_request *request, void *context)
{
    const struct metrics *metrics = context;
    struct evbuffer *out = evhttp_request_get_output_buffer(request);
    write_value(out, "connections", "gauge", "Open connections.", stats.connections);
    write_value(out, "connections_total", "counter", "Connections let in.",
                stats.connections_accepted);
    write_value(out, "connections_refused_total", "counter", "Connections over a limit.",
                stats.connections_refused);
    write_value(out, "games", "gauge", "Unfinished games.",
                HASH_COUNT(metrics->server->tables.running));
    write_value(out, "games_total", "counter", "Games started.", stats.games_started);
    write_value(out, "moves_total", "counter", "Moves committed.", stats.moves);
    write_header(out, "errors_total", "counter", "Commands refused, by error code.");
    for (enum error_code code = 0; code < ERROR_CODE_COUNT; code++)
        evbuffer_add_printf(out, "inarow_errors_total{code=\"%s\"} %" PRId64 "\n", error_name(code),
                            stats.errors[code]);
    write_value(out, "commit_failures_total", "counter", "Commits that failed.",
                stats.failed_commits);
    write_histogram(out, "commit_seconds", "Time to write and sync a commit.", &stats.commit_time);
    write_histogram(out, "loop_lag_seconds", "How late the loop runs a timer.", &stats.loop_lag);

    evhttp_add_header(evhttp_request_get_output_headers(request), "Content-Type",
                      "text/plain; version=0.0.4; charset=utf-8");
    evhttp_send_reply(request, HTTP_OK, "OK", NULL);
}

static void probe_lag(struct timer *timer)
{
    histogram_add(&stats.loop_lag, monotonic_us() - timer->due_ms * 1000);
    timer_set(timer, now_ms() + LAG_PROBE_MS);
}

static uint16_t port_of(int fd)
{
    struct sockaddr_in6 address = {0}; /* an IPv4 address has its port in the same place */
    getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    return ntohs(address.sin6_port);
}

struct metrics *metrics_open(const struct server *server, const struct address *address,
                             uint16_t *port, struct problem *problem)
{
    struct metrics *metrics = xcalloc(1, sizeof *metrics);
    *metrics = (struct metrics){server, must_have(evhttp_new(loop_base())), {.fire = probe_lag}};
    errno = EADDRNOTAVAIL; /* a name that doesn't resolve sets none */
    struct evhttp_bound_socket *socket =
        evhttp_bind_socket_with_handle(metrics->http, address->host, address->port);
    if (!socket) {
        problem_set(problem, "cannot serve metrics on %s: %s",
                    address_name(address->host, address->port).text, strerror(errno));
        metrics_close(metrics);
        return NULL;
    }
    *port = port_of(evhttp_bound_socket_get_fd(socket));
    back_off_on_errors(evhttp_bound_socket_get_listener(socket));
    evhttp_set_allowed_methods(metrics->http, EVHTTP_REQ_GET);
    evhttp_set_timeout(metrics->http, REQUEST_TIMEOUT_S);
    evhttp_set_max_headers_size(metrics->http, REQUEST_MAX_BYTES);
    evhttp_set_max_body_size(metrics->http, 0);
    evhttp_set_cb(metrics->http, "/metrics", serve, metrics);
    evhttp_set_cb(metrics->http, "/", serve, metrics);
    timer_set(&metrics->lag_probe, now_ms() + LAG_PROBE_MS);
    return metrics;
}

void metrics_close(struct metrics *metrics)
{
    timer_stop(&metrics->lag_probe);
    back_off_cancel();
    evhttp_free(metrics->http);
    free(metrics);
}
