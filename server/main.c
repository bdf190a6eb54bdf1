/* inarowd: starts the parts in order, runs the loop, and stops them again. */
#include <err.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/platform/slices.h"
#include "server/commands/reader.h"
#include "server/core/server.h"
#include "server/loop/loop.h"
#include "server/loop/turn.h"
#include "server/net/admission.h"
#include "server/net/certificate.h"
#include "server/net/forwarding.h"
#include "server/net/invitation.h"
#include "server/net/service.h"
#include "server/operator/admin.h"
#include "server/operator/admin_client.h"
#include "server/operator/metrics.h"
#include "server/options.h"
#include "server/store/folder.h"
#include "server/store/health.h"
#include "server/web/http.h"
#include "server/web/site.h"

enum { HOUSEKEEPING_MS = 60 * 1000, FAREWELL_MS = 2000 };

static const int SIGNALS[] = {SIGTERM, SIGINT, SIGHUP};

struct process {
    struct options options;
    char *folder;
    int folder_lock;
    struct certificate_source certificate_source;
    struct certificate certificate;
    struct address bound;
    struct service *service;
    struct forwarding *forwarding;
    struct address forwarded; /* its host is empty unless the router has agreed */
    struct site site;
    struct store_health health;
    char *link;
    struct db *db;
    struct server *server;
    struct admin *admin;
    struct metrics *metrics;
    struct event *signals[COUNT_OF(SIGNALS)];
    struct timer housekeeping;
    struct timer farewell;
    bool has_terminal;
    bool should_stop;
};

/* Connections that are open keep the certificate that they began with. */
static bool load_certificate(struct process *process, struct problem *problem)
{
    SSL_CTX *old = process->certificate.context;
    if (!certificate_load(&process->certificate_source, &process->certificate, problem))
        return false;
    SSL_CTX_free(old);
    service_set_tls(process->service, process->certificate.context);
    if (process->certificate.expires < wall_seconds())
        log_warning("the certificate has expired; clients that check its dates will refuse it");
    return true;
}

static void reload_certificate(struct process *process)
{
    struct problem problem;
    if (load_certificate(process, &problem))
        log_info("%s the certificate; pin %s",
                 process->certificate.renewed ? "renewed" : "reloaded",
                 process->certificate.pin.text);
    else
        log_error("keeping the old certificate: %s", problem.text);
}

static void on_signal(evutil_socket_t number, short what, void *context)
{
    (void)what;
    struct process *process = context;
    /* SIGHUP also comes when the terminal is closed, and then nobody is left to stop the server. */
    if (number == SIGHUP && process->has_terminal == isatty(STDOUT_FILENO))
        reload_certificate(process);
    else
        process->should_stop = true;
}

static void do_housekeeping(struct timer *timer)
{
    struct process *process = CONTAINER_OF(timer, struct process, housekeeping);
    log_new_minute();
    if (certificate_is_due(&process->certificate_source, &process->certificate))
        reload_certificate(process);
    timer_set(timer, now_ms() + HOUSEKEEPING_MS);
}

static bool open_server(struct process *process, struct problem *problem)
{
    char *path = xasprintf("%s/" DATABASE_FILE, process->folder);
    if (schema_prepare_file(path, &SCHEMA, problem))
        process->db = schema_open(path, &SCHEMA, process->options.durability, problem);
    free(path);
    process->server =
        process->db ? server_open(process->db, &process->options.server, problem) : NULL;
    service_set_handler(process->service, &SESSION_HANDLER, process->server);
    return process->server != NULL;
}

static bool open_metrics(struct process *process, struct problem *problem)
{
    const struct address *address = &process->options.metrics;
    uint16_t port;
    process->metrics = metrics_open(process->server, address, &port, problem);
    if (process->metrics)
        log_info("metrics on http://%s/metrics", address_name(address->host, port).text);
    return process->metrics != NULL;
}

static const char *host_or_null(const struct address *address)
{
    return address->host[0] ? address->host : NULL;
}

static bool can_store_moves(void *context)
{
    struct process *process = context;
    return store_health_check(&process->health, process->server->store);
}

/* The port comes first, so that the commonest failure leaves no files behind. */
static bool start(struct process *process, struct problem *problem)
{
    const struct options *options = &process->options;
    int64_t capacity = admission_capacity();
    process->site = (struct site){
        .files = EMBEDDED_FILES,
        .allows_http = options->allows_http,
        .advertised_host = host_or_null(&options->advertise),
        .is_healthy = can_store_moves,
        .context = process,
    };
    struct service_settings settings = {
        .host = host_or_null(&options->listen),
        .port = options->listen.port,
        .max_clients = options->max_clients == DEFAULT_LIMIT ? capacity : options->max_clients,
        .max_per_origin = options->max_per_origin,
        .proxies = options->proxies,
        .serve_http = options->serves_web ? http_serve : NULL,
        .http_context = &process->site,
    };
    process->service = service_open(&settings, &process->bound, problem);
    process->folder = process->service ? folder_path(options->data_folder, problem) : NULL;
    process->folder_lock = process->folder ? folder_lock(process->folder, problem) : -1;
    process->certificate_source = (struct certificate_source){
        process->folder, options->cert_file, options->key_file, host_or_null(&options->advertise)};
    if (process->folder_lock < 0 || !load_certificate(process, problem) ||
        !open_server(process, problem))
        return false;
    process->admin = admin_open(process->server, process->folder, problem);
    return process->admin && (!options->metrics.host[0] || open_metrics(process, problem));
}

static void invite(struct process *process)
{
    const struct options *options = &process->options;
    char *own_cert_file = xasprintf("%s/" SELF_MADE_CERT_FILE, process->folder);
    struct text text = {0};
    free(process->link);
    process->link = invitation_write(
        &text, &(struct invitation){
                   .listen_host = options->listen.host[0] ? process->bound.host : NULL,
                   .port = process->bound.port,
                   .advertised = options->advertise.host[0] ? &options->advertise : NULL,
                   .forwarded = process->forwarded.host[0] ? &process->forwarded : NULL,
                   .has_asked_router = options->forwards_port,
                   .certificate = &process->certificate,
                   .cert_file = options->cert_file ? options->cert_file : own_cert_file,
                   .has_page = options->serves_web,
                   .allows_http = options->allows_http,
                   .link = options->link,
                   .draws_qr = process->has_terminal,
               });
    process->site.link = process->link;
    fputs(text.bytes, stdout);
    fflush(stdout);
    text_free(&text);
    free(own_cert_file);
}

/* The first line is for programs too: `inarow host` waits for it. */
static void on_forwarding(void *context, const struct address *outer, const char *reason)
{
    struct process *process = context;
    process->forwarded = outer ? *outer : (struct address){0};
    if (outer)
        printf("forwarded %s\n", address_name(outer->host, outer->port).text);
    else
        printf("not forwarded: %s\n", reason);
    if (!process->options.advertise.host[0] && !process->options.cert_file) {
        process->certificate_source.advertised_host = host_or_null(&process->forwarded);
        if (outer)
            reload_certificate(process);
    }
    invite(process);
}

/* Where the router is asked, the invitation waits for its answer, and players needn't. */
static void announce(struct process *process)
{
    const struct options *options = &process->options;
    printf("listening on %s\npin %s\n", address_name(process->bound.host, process->bound.port).text,
           process->certificate.pin.text);
    if (options->forwards_port) {
        struct mapping_request request = {process->bound, options->advertise.port,
                                          options->lease_s};
        process->forwarding = forwarding_start(&request, on_forwarding, process);
    } else {
        invite(process);
    }
    fflush(stdout);
    if (process->certificate.renewed)
        log_info("made a certificate; pin %s", process->certificate.pin.text);
    log_info("started on %s, with %u adjourned games", process->folder,
             HASH_COUNT(process->server->tables.running));
}

static void drop_slow_readers(struct timer *timer)
{
    service_drop_all(CONTAINER_OF(timer, struct process, farewell)->service);
}

/* What was being committed is committed and announced; then everyone is told, and let go. */
static void wind_down(struct process *process)
{
    struct server *server = process->server;
    server_begin_stopping(server);
    while (!server_is_quiet(server) || later_is_pending())
        loop_turn();
    server_dismiss_all(
        server, "shutdown",
        "The server is stopping. Unfinished games are kept; resume yours when it is back.");
    timer_set(&process->farewell, now_ms() + FAREWELL_MS);
    while (service_has_clients(process->service) || later_is_pending())
        loop_turn();
    timer_stop(&process->farewell);
}

/* Also for a start that failed halfway, so each part may be missing. */
static void stop(struct process *process)
{
    timer_stop(&process->housekeeping);
    if (process->service)
        service_stop_accepting(process->service);
    if (process->metrics)
        metrics_close(process->metrics);
    if (process->admin)
        admin_stop(process->admin);
    if (process->server)
        wind_down(process);
    if (process->forwarding)
        forwarding_stop(process->forwarding);
    if (process->admin)
        admin_free(process->admin);
    if (process->server) {
        server_free(process->server);
        schema_close(process->db);
    } else if (process->db) {
        db_close(process->db);
    }
    service_free(process->service);
    SSL_CTX_free(process->certificate.context);
    if (process->folder_lock >= 0)
        close(process->folder_lock);
    free(process->link);
    free(process->folder);
}

static int serve(struct process *process)
{
    admission_reserve_descriptors();
    thread_use_short_slices(true);
    loop_open();
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        process->signals[i] = must_have(evsignal_new(loop_base(), SIGNALS[i], on_signal, process));
        evsignal_add(process->signals[i], NULL);
    }
    log_open(process->options.log_level);

    struct problem problem;
    bool started = start(process, &problem);
    if (started) {
        announce(process);
        timer_set(&process->housekeeping, now_ms() + HOUSEKEEPING_MS);
        while (!process->should_stop)
            loop_turn();
        log_new_minute();
        log_info("stopping, with %u games adjourned", HASH_COUNT(process->server->tables.running));
    } else {
        warnx("%s", problem.text);
    }
    stop(process);

    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        event_free(process->signals[i]);
    later_close();
    loop_close();
    return started ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    /* A vanished peer and a file that has hit its size limit are errors, not reasons to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    umask(077);
    log_mark_failures();
    if (argc > 1 && strcmp(argv[1], "admin") == 0)
        return admin_main(argc - 1, argv + 1);

    struct process process = {.housekeeping.fire = do_housekeeping,
                              .farewell.fire = drop_slow_readers};
    process.has_terminal = isatty(STDOUT_FILENO);
    options_parse(argc, argv, &process.options);
    if (sodium_init() < 0)
        errx(EXIT_FAILURE, "cannot start libsodium");
    return serve(&process);
}
