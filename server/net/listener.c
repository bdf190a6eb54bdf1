#include "server/net/listener.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/platform/descriptors.h"
#include "common/platform/tcp.h"
#include "server/loop/log.h"
#include "server/loop/loop.h"
#include "server/loop/timer.h"

enum { MAX_SOCKETS = 4, ACCEPTS_A_TURN = 8, PAUSE_MS = 100 };

/*
 * A dead link is given up after UNANSWERED_MS. If the server sends something just before that, the
 * count starts again, so the worst case is twice as long: within the promised 30 seconds.
 */
enum { KEEPALIVE_IDLE_S = 7, KEEPALIVE_INTERVAL_S = 2, KEEPALIVE_PROBES = 3 };
enum { UNANSWERED_MS = (KEEPALIVE_IDLE_S + KEEPALIVE_PROBES * KEEPALIVE_INTERVAL_S) * 1000 };

/* So that a peer that floods us, or never reads, can't make the kernel hold megabytes for it. */
enum { KERNEL_UNSENT_BYTES = 16 * 1024, KERNEL_UNREAD_BYTES = 16 * 1024 };

struct listener {
    accept_callback *accepted;
    void *context;
    struct timer resume;
    bool is_held;
    int socket_count;
    struct event *sockets[MAX_SOCKETS];
};

static bool is_accepting(const struct listener *listener)
{
    return !listener->is_held && !listener->resume.handle;
}

static void update_events(const struct listener *listener)
{
    for (int i = 0; i < listener->socket_count; i++) {
        if (is_accepting(listener))
            event_add(listener->sockets[i], NULL);
        else
            event_del(listener->sockets[i]);
    }
}

static void on_resume(struct timer *timer)
{
    update_events(CONTAINER_OF(timer, struct listener, resume));
}

/* With no descriptor to accept into, the socket would stay readable and the loop would spin. */
static void pause_accepting(struct listener *listener)
{
    log_warning("cannot accept connections for now: %s", strerror(errno));
    timer_set(&listener->resume, now_ms() + PAUSE_MS);
    update_events(listener);
}

static void on_connection(evutil_socket_t fd, short what, void *context)
{
    (void)what;
    struct listener *listener = context;
    for (int i = 0; i < ACCEPTS_A_TURN && is_accepting(listener); i++) {
        struct sockaddr_storage peer = {0};
        int client = socket_accept(fd, &peer);
        if (client < 0) {
            if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM)
                pause_accepting(listener);
            return;
        }
        listener->accepted(client, &peer, listener->context);
    }
}

static struct listener *listener_new(accept_callback *accepted, void *context)
{
    struct listener *listener = xcalloc(1, sizeof *listener);
    *listener =
        (struct listener){.accepted = accepted, .context = context, .resume.fire = on_resume};
    return listener;
}

static void watch_socket(struct listener *listener, int fd)
{
    listener->sockets[listener->socket_count++] =
        must_have(event_new(loop_base(), fd, EV_READ | EV_PERSIST, on_connection, listener));
    update_events(listener);
}

/* The accepted sockets inherit these. */
static void configure(int fd)
{
    evutil_make_listen_socket_reuseable(fd);
    tcp_keep_alive(fd, KEEPALIVE_IDLE_S, KEEPALIVE_INTERVAL_S, KEEPALIVE_PROBES);
    tcp_set_link_timeout(fd, UNANSWERED_MS);
    tcp_limit_buffers(fd, KERNEL_UNSENT_BYTES, KERNEL_UNREAD_BYTES);
}

/* Returns -1 with errno set on failure. */
static int open_socket(const struct addrinfo *address)
{
    int fd = socket_open(address->ai_family);
    if (fd < 0)
        return -1;
    if (address->ai_family == AF_INET6)
        setsockopt(fd, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    configure(fd);
    if (bind(fd, address->ai_addr, address->ai_addrlen) == 0 && listen(fd, SOMAXCONN) == 0)
        return fd;
    int error = errno;
    close(fd);
    errno = error;
    return -1;
}

static in_port_t *port_in(struct sockaddr *address)
{
    return address->sa_family == AF_INET6 ? &((struct sockaddr_in6 *)(void *)address)->sin6_port
                                          : &((struct sockaddr_in *)(void *)address)->sin_port;
}

/* Binds to bound->port, and then sets it, so that a name's addresses all share one free port. */
static bool add_socket(struct listener *listener, struct addrinfo *address, struct address *bound)
{
    *port_in(address->ai_addr) = htons(bound->port);
    int fd = open_socket(address);
    if (fd < 0)
        return false;
    getsockname(fd, address->ai_addr, &address->ai_addrlen);
    bound->port = ntohs(*port_in(address->ai_addr));
    if (listener->socket_count == 0 || address->ai_family == AF_INET)
        getnameinfo(address->ai_addr, address->ai_addrlen, bound->host, sizeof bound->host, NULL, 0,
                    NI_NUMERICHOST);
    watch_socket(listener, fd);
    return true;
}

static bool is_repeat(const struct addrinfo *first, const struct addrinfo *address)
{
    for (; first != address; first = first->ai_next) {
        *port_in(address->ai_addr) = *port_in(first->ai_addr);
        if (first->ai_addrlen == address->ai_addrlen &&
            memcmp(first->ai_addr, address->ai_addr, first->ai_addrlen) == 0)
            return true;
    }
    return false;
}

static bool listen_on(struct listener *listener, const char *host, struct address *bound,
                      struct problem *problem)
{
    struct addrinfo *addresses;
    int failure =
        getaddrinfo(host, NULL, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses);
    if (failure) {
        errno = EADDRNOTAVAIL;
        return problem_set(problem, "cannot listen on %s: %s", host, gai_strerror(failure));
    }

    int error = 0;
    for (struct addrinfo *address = addresses;
         address && listener->socket_count < MAX_SOCKETS && error != EADDRINUSE;
         address = address->ai_next)
        if (!is_repeat(addresses, address) && !add_socket(listener, address, bound))
            error = errno;
    freeaddrinfo(addresses);

    errno = error;
    if (error == EADDRINUSE)
        return problem_set(problem,
                           "port %u is already in use; stop what uses it, or pick another "
                           "with --port",
                           bound->port);
    return listener->socket_count > 0 ||
           problem_set(problem, "cannot listen on %s: %s", address_name(host, bound->port).text,
                       strerror(error));
}

struct listener *listener_open(const char *host, uint16_t port, accept_callback *accepted,
                               void *context, struct address *bound, struct problem *problem)
{
    struct listener *listener = listener_new(accepted, context);
    *bound = (struct address){.port = port};

    /* One IPv6 socket takes IPv4 clients too, where the machine has IPv6 at all. */
    if (listen_on(listener, host ? host : "::", bound, problem) ||
        (!host && errno != EADDRINUSE && listen_on(listener, "0.0.0.0", bound, problem)))
        return listener;
    int error = errno;
    listener_close(listener);
    errno = error;
    return NULL;
}

struct listener *listener_adopt(int fd, accept_callback *accepted, void *context)
{
    struct listener *listener = listener_new(accepted, context);
    watch_socket(listener, fd);
    return listener;
}

void listener_hold(struct listener *listener, bool is_held)
{
    listener->is_held = is_held;
    update_events(listener);
}

void listener_close(struct listener *listener)
{
    for (int i = 0; i < listener->socket_count; i++) {
        int fd = event_get_fd(listener->sockets[i]);
        event_free(listener->sockets[i]);
        close(fd);
    }
    timer_stop(&listener->resume);
    free(listener);
}
