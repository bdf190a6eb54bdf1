#include "tools/bench/subject.h"

#include <arpa/inet.h>
#include <err.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/files.h"
#include "common/base/monotonic.h"
#include "server/net/certificate.h"
#include "tools/bench/child.h"

#define CERT SELF_MADE_CERT_FILE
#define KEY SELF_MADE_KEY_FILE
#define EMPTY_FOLDER "fresh"
#define NGINX_CONFIG_FILE "nginx.conf"

const char *const SERVER_NAMES[SERVER_KINDS] = {"relay", "inarowd", "baseline", "redis", "nats",
                                                "plain", "wslay",   "nchan",    "ws"};

void subjects_prepare(void)
{
    struct certificate certificate;
    struct problem problem;
    if (!certificate_load(&(struct certificate_source){.data_folder = "."}, &certificate, &problem))
        errx(EXIT_FAILURE, "%s", problem.text);
    SSL_CTX_free(certificate.context);
}

struct sockaddr_in loopback_address(uint16_t port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

static bool bind_to_host(int fd, uint8_t host)
{
    struct sockaddr_in source = loopback_address(0);
    source.sin_addr.s_addr = htonl(INADDR_LOOPBACK - 1 + host);
    setsockopt(fd, IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, &(int){1}, sizeof(int));
    return bind(fd, (struct sockaddr *)&source, sizeof source) == 0;
}

int loopback_dial(uint16_t port, uint8_t host)
{
    struct sockaddr_in address = loopback_address(port);
    struct timeval patience = timeval_from_ms(PATIENCE_MS);
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0 || (host && !bind_to_host(fd, host)) ||
        connect(fd, (struct sockaddr *)&address, sizeof address) != 0)
        err(EXIT_FAILURE, "cannot connect to port %u", port);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    return fd;
}

static uint16_t free_port(void)
{
    struct sockaddr_in address = loopback_address(0);
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    if (fd < 0 || bind(fd, (struct sockaddr *)&address, sizeof address) != 0 ||
        getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address}) != 0)
        err(EXIT_FAILURE, "cannot find a free port");
    close(fd);
    return ntohs(address.sin_port);
}

const char *subject_folder(const struct subject *subject)
{
    return subject->data_folder ? subject->data_folder : EMPTY_FOLDER;
}

static char *log_of(const struct subject *subject)
{
    return xasprintf("%s.log",
                     subject->data_folder ? subject->data_folder : SERVER_NAMES[subject->kind]);
}

/* The number that follows the phrase in the server's log. */
static uint16_t await_port(const struct subject *subject, const char *log, const char *phrase)
{
    int64_t port;
    if (!child_await(subject->pid, log, phrase, &port))
        errx(EXIT_FAILURE, "%s did not start; see %s", SERVER_NAMES[subject->kind], log);
    return (uint16_t)port;
}

static void start_relay(struct subject *subject, const char *log)
{
    const char *mode = subject->kind == PLAIN_RELAY   ? "plain"
                       : subject->kind == WSLAY_RELAY ? "websocket"
                                                      : "tls";
    subject->pid =
        child_start((const char *[]){plan.programs[subject->kind], mode, CERT, KEY, NULL}, -1, log);
    subject->port = await_port(subject, log, "listening on 127.0.0.1:");
}

static void start_inarowd(struct subject *subject, const char *log)
{
    if (!subject->data_folder)
        child_run((const char *[]){"rm", "-rf", EMPTY_FOLDER, NULL});
    char grace[32];
    snprintf(grace, sizeof grace, "--grace=%.3f", subject->grace_ms / 1000.0);
    const char *argv[16] = {
        plan.programs[subject->kind],
        "--listen=127.0.0.1:0",
        "--cert=" CERT,
        "--key=" KEY,
        "--data",
        subject_folder(subject),
    };
    const char **extra = argv;
    while (*extra)
        extra++;
    if (!subject->has_limits) {
        *extra++ = "--max-per-ip=0";
        *extra++ = "--rate=0";
    }
    if (subject->grace_ms)
        *extra++ = grace;
    if (subject->has_metrics)
        *extra = "--metrics=127.0.0.1:0";

    subject->pid = child_start(argv, -1, log);
    subject->port = await_port(subject, log, "listening on 127.0.0.1:");
    if (subject->has_metrics)
        subject->metrics_port = await_port(subject, log, "metrics on http://127.0.0.1:");
}

/* Redis can't pick a port for itself. It stores nothing. */
static void start_redis(struct subject *subject, const char *log)
{
    char port[8];
    subject->port = free_port();
    snprintf(port, sizeof port, "%u", subject->port);
    subject->pid =
        child_start((const char *[]){plan.programs[REDIS], "--bind", "127.0.0.1", "--port", "0",
                                     "--tls-port", port, "--tls-cert-file", CERT, "--tls-key-file",
                                     KEY, "--tls-auth-clients", "no", "--save", "", NULL},
                    -1, log);
    await_port(subject, log, "Ready to accept connections");
}

static void start_nats(struct subject *subject, const char *log)
{
    subject->pid =
        child_start((const char *[]){plan.programs[NATS], "--addr", "127.0.0.1", "--port", "-1",
                                     "--tls", "--tlscert", CERT, "--tlskey", KEY, NULL},
                    -1, log);
    subject->port = await_port(subject, log, "client connections on 127.0.0.1:");
}

char *nchan_module(const char *nginx)
{
    return xasprintf("%.*s/../lib/nginx/modules/ngx_nchan_module.so",
                     (int)(strrchr(nginx, '/') - nginx), nginx);
}

/* One process that keeps no messages. Under root, nginx gives NCHAN_TEMP_FOLDER to the `user`. */
static void configure_nginx(uint16_t port)
{
    char *module = nchan_module(plan.programs[NCHAN]);
    struct text config = {0};
    text_addf(&config,
              "load_module \"%s\";\n"
              "user www-data;\n"
              "daemon off; master_process off; pid nginx.pid; error_log stderr notice;\n"
              "events { worker_connections %d; }\n"
              "http {\n"
              "  access_log off;\n"
              "  client_body_temp_path nginx; proxy_temp_path nginx; fastcgi_temp_path nginx;\n"
              "  uwsgi_temp_path nginx; scgi_temp_path nginx;\n"
              "  server {\n"
              "    listen 127.0.0.1:%u ssl; ssl_protocols TLSv1.3;\n"
              "    ssl_certificate " CERT "; ssl_certificate_key " KEY ";\n"
              "    location /ws {\n"
              "      nchan_pubsub websocket; nchan_channel_id $arg_room;\n"
              "      nchan_store_messages off;\n"
              "    }\n"
              "  }\n"
              "}\n",
              module, 3 * plan.sizes.seated_games + 100, port);
    struct problem problem;
    if (!replace_file(NGINX_CONFIG_FILE, config.bytes, config.length, 0600, &problem))
        errx(EXIT_FAILURE, "%s", problem.text);
    text_free(&config);
    free(module);
}

/* nginx logs its limits once it is listening. */
static void start_nchan(struct subject *subject, const char *log)
{
    subject->port = free_port();
    configure_nginx(subject->port);
    subject->pid = child_start((const char *[]){plan.programs[NCHAN], "-p", ".", "-c",
                                                NGINX_CONFIG_FILE, "-e", "stderr", NULL},
                               -1, log);
    await_port(subject, log, "getrlimit(");
}

/* Only Debian's own build of Node looks there by itself. */
static void start_ws(struct subject *subject, const char *log)
{
    static const char SEARCH_PATH[] = "NODE_PATH=" DEBIAN_NODE_MODULES;
    subject->pid = child_start((const char *[]){"env", SEARCH_PATH, plan.programs[NODE_WS],
                                                plan.ws_script, CERT, KEY, NULL},
                               -1, log);
    subject->port = await_port(subject, log, "listening on 127.0.0.1:");
}

void subject_start(struct subject *subject)
{
    static void (*const STARTS[SERVER_KINDS])(struct subject *, const char *) = {
        start_relay, start_inarowd, start_inarowd, start_redis, start_nats,
        start_relay, start_relay,   start_nchan,   start_ws};
    char *log = log_of(subject);
    STARTS[subject->kind](subject, log);
    free(log);
}

void subject_kill(struct subject *subject)
{
    kill(subject->pid, SIGKILL);
    child_finish(subject->pid);
}

/* The others have nothing to save, and say goodbye in ways of their own. */
void subject_stop(struct subject *subject)
{
    if (!is_inarowd(subject->kind))
        subject_kill(subject);
    else if (kill(subject->pid, SIGTERM) != 0 || !child_finish(subject->pid))
        errx(EXIT_FAILURE, "%s did not stop cleanly; see %s", SERVER_NAMES[subject->kind],
             log_of(subject));
}

void subject_read_metrics(const struct subject *subject, struct text *metrics)
{
    int fd = loopback_dial(subject->metrics_port, 0);
    dprintf(fd, "GET /metrics HTTP/1.0\r\n\r\n");
    read_to_end(fd, metrics);
    close(fd);
}
