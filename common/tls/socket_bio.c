#include "common/tls/socket_bio.h"

#include <pthread.h>
#include <sys/socket.h>

#include "common/base/alloc.h"

static BIO_METHOD *method;

static int fd_of(BIO *bio)
{
    return (int)BIO_get_fd(bio, NULL);
}

static int send_bytes(BIO *bio, const char *bytes, int length)
{
    int sent = (int)send(fd_of(bio), bytes, (size_t)length, MSG_NOSIGNAL);
    BIO_clear_retry_flags(bio);
    if (sent < 0 && BIO_sock_should_retry(sent))
        BIO_set_retry_write(bio);
    return sent;
}

static int receive_bytes(BIO *bio, char *bytes, int room)
{
    int received = (int)recv(fd_of(bio), bytes, (size_t)room, 0);
    BIO_clear_retry_flags(bio);
    if (received == 0)
        BIO_set_flags(bio, BIO_FLAGS_IN_EOF);
    else if (received < 0 && BIO_sock_should_retry(received))
        BIO_set_retry_read(bio);
    return received;
}

static void make_method(void)
{
    const BIO_METHOD *stock = BIO_s_socket();
    method = must_have(BIO_meth_new(BIO_TYPE_SOCKET, "socket"));
    BIO_meth_set_create(method, BIO_meth_get_create(stock));
    BIO_meth_set_destroy(method, BIO_meth_get_destroy(stock));
    BIO_meth_set_ctrl(method, BIO_meth_get_ctrl(stock));
    BIO_meth_set_write(method, send_bytes);
    BIO_meth_set_read(method, receive_bytes);
}

BIO *socket_bio_new(int fd)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_method);
    BIO *bio = must_have(BIO_new(method));
    BIO_set_fd(bio, fd, BIO_NOCLOSE);
    return bio;
}
