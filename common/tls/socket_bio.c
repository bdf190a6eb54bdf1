#include "common/tls/socket_bio.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "common/base/alloc.h"
#include "common/platform/tcp.h"

struct socket_state {
    int fd;
    bool has_ended;
    bool expects_more;
    size_t credit;
};

static BIO_METHOD *method;

static int send_bytes(BIO *bio, const char *bytes, int length)
{
    struct socket_state *state = BIO_get_data(bio);
    BIO_clear_retry_flags(bio);
    if (state->credit == 0) {
        BIO_set_retry_write(bio);
        return -1;
    }
    size_t allowed = (size_t)length < state->credit ? (size_t)length : state->credit;
    int flags = MSG_NOSIGNAL | (state->expects_more ? TCP_SEND_WITH_NEXT : 0);
    int sent = (int)send(state->fd, bytes, allowed, flags);
    if (sent >= 0)
        state->credit -= (size_t)sent;
    else if (BIO_sock_should_retry(sent))
        BIO_set_retry_write(bio);
    return sent;
}

static int receive_bytes(BIO *bio, char *bytes, int room)
{
    struct socket_state *state = BIO_get_data(bio);
    BIO_clear_retry_flags(bio);
    int received = (int)recv(state->fd, bytes, (size_t)room, 0);
    if (received == 0)
        state->has_ended = true;
    else if (received < 0 && BIO_sock_should_retry(received))
        BIO_set_retry_read(bio);
    return received;
}

/* Nothing is buffered, so a flush always succeeds. 0 declines any other request. */
static long control(BIO *bio, int request, long number, void *pointer)
{
    (void)number, (void)pointer;
    const struct socket_state *state = BIO_get_data(bio);
    return request == BIO_CTRL_EOF ? state->has_ended : request == BIO_CTRL_FLUSH;
}

static int destroy(BIO *bio)
{
    free(BIO_get_data(bio));
    return 1;
}

static void make_method(void)
{
    method = must_have(BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "socket"));
    BIO_meth_set_write(method, send_bytes);
    BIO_meth_set_read(method, receive_bytes);
    BIO_meth_set_ctrl(method, control);
    BIO_meth_set_destroy(method, destroy);
}

BIO *socket_bio_new(int fd)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_method);
    struct socket_state *state = xcalloc(1, sizeof *state);
    *state = (struct socket_state){.fd = fd, .credit = SIZE_MAX};
    BIO *bio = must_have(BIO_new(method));
    BIO_set_data(bio, state);
    BIO_set_init(bio, 1);
    return bio;
}

size_t socket_bio_credit(BIO *bio)
{
    const struct socket_state *state = BIO_get_data(bio);
    return state->credit;
}

void socket_bio_set_credit(BIO *bio, size_t credit)
{
    struct socket_state *state = BIO_get_data(bio);
    state->credit = credit;
}

void socket_bio_expect_more(BIO *bio, bool expects_more)
{
    struct socket_state *state = BIO_get_data(bio);
    state->expects_more = expects_more;
}
