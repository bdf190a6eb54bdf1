/* inarowd: starts the parts in order, runs the loop, and stops them again. */
#include <err.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "server/commands/session.h"
#include "server/folder.h"
#include "server/loop/loop.h"
#include "server/net/admission.h"
#include "server/net/certificate.h"
#include "server/net/invitation.h"
#include "server/net/service.h"
#include "server/operator/admin.h"
#include "server/operator/metrics.h"
#include "server/options.h"

enum { CHORES_MS = 60 * 1000, FAREWELL_MS = 2000 };

static const int SIGNALS[] = {SIGTERM, SIGINT, SIGHUP};

struct server {
    struct options options;
    char *folder;
    int folder_lock;
    struct certificate_source certificate_source;
    struct certificate certificate;
    struct address bound;
    struct service *service;
    struct hall *hall;
    struct admin *admin;
    struct metrics *metrics;
    struct event *signals[COUNT_OF(SIGNALS)];
    struct timer chores;
    struct timer farewell;
    bool has_terminal;
    bool should_stop;
};

/* Connections that are open keep the certificate that they began with. */
static bool load_certificate(struct server *server, struct problem *problem)
{
    SSL_CTX *old = server->certificate.context;
    if (!certificate_load(&server->certificate_source, &server->certificate, problem))
        return false;
    SSL_CTX_free(old);
    service_set_tls(server->service, server->certificate.context);
    if (server->certificate.expires < wall_seconds())
        log_warning("the certificate has expired; clients that check its dates will refuse it");
    return true;
}

static void reload_certificate(struct server *server)
{
    struct problem problem;
    if (load_certificate(server, &problem))
        log_info("%s the certificate; pin %s", server->certificate.renewed ? "renewed" : "reloaded",
                 server->certificate.pin.text);
    else
        log_error("keeping the old certificate: %s", problem.text);
}

static void on_signal(evutil_socket_t number, short what, void *context)
{
    (void)what;
    struct server *server = context;
    /* SIGHUP also comes when the terminal is closed, and then nobody is left to stop the server. */
    if (number == SIGHUP && server->has_terminal == isatty(STDOUT_FILENO))
        reload_certificate(server);
    else
        server->should_stop = true;
}

static void do_chores(struct timer *timer)
{
    struct server *server = CONTAINER_OF(timer, struct server, chores);
    log_new_minute();
    if (certificate_is_due(&server->certificate_source, &server->certificate))
        reload_certificate(server);
    timer_set(timer, now_ms() + CHORES_MS);
}

static bool open_hall(struct server *server, struct problem *problem)
{
    char *path = xasprintf("%s/" DATABASE_FILE, server->folder);
    struct db *db = schema_open(path, &SCHEMA, server->options.durability, problem);
    free(path);
    server->hall = db ? hall_open(db, &server->options.hall, problem) : NULL;
    service_set_handler(server->service, &SESSION_HANDLER, server->hall);
    return server->hall != NULL;
}

static bool open_metrics(struct server *server, struct problem *problem)
{
    const struct address *address = &server->options.metrics;
    uint16_t port;
    server->metrics = metrics_open(server->hall, address, &port, problem);
    if (server->metrics)
        log_info("metrics on http://%s/metrics", address_name(address->host, port).text);
    return server->metrics != NULL;
}

static const char *host_or_null(const struct address *address)
{
    return address->host[0] ? address->host : NULL;
}

/* The port comes first, so that the commonest failure leaves no files behind. */
static bool start(struct server *server, struct problem *problem)
{
    const struct options *options = &server->options;
    int64_t capacity = admission_capacity();
    struct service_settings settings = {
        .host = host_or_null(&options->listen),
        .port = options->listen.port,
        .max_clients = options->max_clients == DEFAULT_LIMIT ? capacity : options->max_clients,
        .max_per_origin = options->max_per_origin,
    };
    server->service = service_open(&settings, &server->bound, problem);
    server->folder = server->service ? folder_path(options->data_folder, problem) : NULL;
    server->folder_lock = server->folder ? folder_lock(server->folder, problem) : -1;
    server->certificate_source = (struct certificate_source){
        server->folder, options->cert_file, options->key_file, host_or_null(&options->advertise)};
    if (server->folder_lock < 0 || !load_certificate(server, problem) ||
        !open_hall(server, problem))
        return false;
    server->admin = admin_open(server->hall, server->folder, problem);
    return server->admin && (!options->metrics.host[0] || open_metrics(server, problem));
}

static void announce(const struct server *server)
{
    const struct options *options = &server->options;
    char *own_cert_file = xasprintf("%s/" SELF_MADE_CERT_FILE, server->folder);
    struct text text = {0};
    text_addf(&text, "listening on %s\npin %s\n",
              address_name(server->bound.host, server->bound.port).text,
              server->certificate.pin.text);
    invitation_write(&text,
                     &(struct invitation){
                         .listen_host = options->listen.host[0] ? server->bound.host : NULL,
                         .port = server->bound.port,
                         .advertised = options->advertise.host[0] ? &options->advertise : NULL,
                         .certificate = &server->certificate,
                         .cert_file = options->cert_file ? options->cert_file : own_cert_file,
                     });
    fputs(text.bytes, stdout);
    fflush(stdout);
    text_free(&text);
    free(own_cert_file);
    if (server->certificate.renewed)
        log_info("made a certificate; pin %s", server->certificate.pin.text);
    log_info("started on %s, with %u adjourned games", server->folder,
             HASH_COUNT(server->hall->tables));
}

static void cut_farewells_short(struct timer *timer)
{
    service_drop_all(CONTAINER_OF(timer, struct server, farewell)->service);
}

/* What was being committed is committed and announced; then everyone is told, and let go. */
static void wind_down(struct server *server)
{
    struct hall *hall = server->hall;
    hall_begin_closing(hall);
    while (!hall_is_quiet(hall) || later_is_pending())
        loop_turn();
    while (hall->players)
        session_end(
            session_of(hall->players), "shutdown",
            "The server is stopping. Unfinished games are kept; resume yours when it is back.");
    timer_set(&server->farewell, now_ms() + FAREWELL_MS);
    while (service_has_clients(server->service) || later_is_pending())
        loop_turn();
    timer_stop(&server->farewell);
}

/* Bears a server that has only partly started. */
static void stop(struct server *server)
{
    timer_stop(&server->chores);
    if (server->service)
        service_stop_accepting(server->service);
    if (server->metrics)
        metrics_close(server->metrics);
    if (server->admin)
        admin_stop(server->admin);
    if (server->hall)
        wind_down(server);
    if (server->admin)
        admin_free(server->admin);
    if (server->hall)
        hall_free(server->hall);
    service_free(server->service);
    SSL_CTX_free(server->certificate.context);
    if (server->folder_lock >= 0)
        close(server->folder_lock);
    free(server->folder);
}

static int serve(struct server *server)
{
    loop_open();
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        server->signals[i] = must_have(evsignal_new(loop_base(), SIGNALS[i], on_signal, server));
        evsignal_add(server->signals[i], NULL);
    }
    log_open(server->options.log_level);

    struct problem problem;
    bool started = start(server, &problem);
    if (started) {
        announce(server);
        timer_set(&server->chores, now_ms() + CHORES_MS);
        while (!server->should_stop)
            loop_turn();
        log_new_minute();
        log_info("stopping, with %u games adjourned", HASH_COUNT(server->hall->tables));
    } else {
        warnx("%s", problem.text);
    }
    stop(server);

    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        event_free(server->signals[i]);
    loop_close();
    return started ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    /* A vanished peer and a file that has hit its size limit are errors, not reasons to die. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    umask(077);
    if (argc > 1 && strcmp(argv[1], "admin") == 0)
        return admin_main(argc - 1, argv + 1);

    struct server server = {.chores.fire = do_chores, .farewell.fire = cut_farewells_short};
    server.has_terminal = isatty(STDOUT_FILENO);
    options_parse(argc, argv, &server.options);
    if (sodium_init() < 0)
        errx(EXIT_FAILURE, "cannot start libsodium");
    return serve(&server);
}
