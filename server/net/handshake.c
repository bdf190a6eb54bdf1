#include "server/net/handshake.h"

#include <stdlib.h>
#include <sys/socket.h>

#include "common/base/alloc.h"
#include "common/base/macros.h"
#include "common/tls/socket_bio.h"
#include "server/loop/stats.h"
#include "server/loop/timer.h"
#include "server/loop/worker.h"

/* Handshakes yield to moves, but still get a quarter of a core that the loop would fill. */
enum { NICENESS = 5 };

enum { IDLE_AFTER_MS = 1000 };

struct handshaker {
    struct worker *worker;
    bool takes_http;
    int64_t under_way;
    int64_t moves_seen;
    int64_t idle_from_ms; /* unless there is another move */
};

struct handshake {
    struct task step;
    struct handshaker *handshaker;
    struct stream *stream;
    int fd;
    bool may_be_plain; /* until its first byte has been seen */
    bool is_on_thread;
    enum stream_status status;
    const char *failure;
    handshake_callback *stepped;
    void *context;
};

struct handshaker *handshaker_new(bool takes_http)
{
    struct handshaker *handshaker = xcalloc(1, sizeof *handshaker);
    handshaker->worker = worker_new("handshakes", NICENESS);
    handshaker->takes_http = takes_http;
    return handshaker;
}

void handshaker_free(struct handshaker *handshaker)
{
    worker_free(handshaker->worker);
    free(handshaker);
}

/* Every HTTP method begins with a capital letter, and no TLS record does. */
static bool starts_with_request(int fd)
{
    char first = 0;
    return recv(fd, &first, 1, MSG_PEEK) == 1 && first >= 'A' && first <= 'Z';
}

static void run_step(struct task *task)
{
    struct handshake *handshake = CONTAINER_OF(task, struct handshake, step);
    if (handshake->may_be_plain && starts_with_request(handshake->fd)) {
        stream_skip_tls(handshake->stream);
        handshake->status = STREAM_DONE;
        return;
    }
    handshake->may_be_plain = false;
    /* All that follows our Finished is a ticket, which can leave with the first words. */
    struct stream *stream = handshake->stream;
    socket_bio_expect_more(stream->socket, SSL_get_finished(stream->ssl, &(char){0}, 0) > 0);
    handshake->status = stream_handshake(stream);
    handshake->failure = stream_failure();
    socket_bio_expect_more(stream->socket, false);
}

static void finish_step(struct task *task)
{
    struct handshake *handshake = CONTAINER_OF(task, struct handshake, step);
    handshake->is_on_thread = false;
    handshake->stepped(handshake->context, handshake->status, handshake->failure);
}

struct handshake *handshake_new(struct handshaker *handshaker, struct stream *stream, int fd,
                                handshake_callback *stepped, void *context)
{
    struct handshake *handshake = xcalloc(1, sizeof *handshake);
    *handshake = (struct handshake){.step = {.run = run_step, .done = finish_step},
                                    .handshaker = handshaker,
                                    .stream = stream,
                                    .fd = fd,
                                    .may_be_plain = handshaker->takes_http,
                                    .stepped = stepped,
                                    .context = context};
    handshaker->under_way++;
    return handshake;
}

void handshake_free(struct handshake *handshake)
{
    if (handshake)
        handshake->handshaker->under_way--;
    free(handshake);
}

static bool are_games_moving(struct handshaker *handshaker)
{
    int64_t now = now_ms();
    if (handshaker->moves_seen != stats.moves)
        handshaker->idle_from_ms = now + IDLE_AFTER_MS;
    handshaker->moves_seen = stats.moves;
    return now < handshaker->idle_from_ms;
}

/*
 * A handshake costs as much as twenty moves, and mustn't hold one up. But the thread adds a sixth
 * to that cost. So while nobody moves, as after a restart, it only shares the work of a crowd, by
 * taking their first steps.
 */
static bool needs_thread(const struct handshake *handshake)
{
    bool is_first_step = BIO_number_written(handshake->stream->socket) == 0;
    return are_games_moving(handshake->handshaker) ||
           (is_first_step && handshake->handshaker->under_way > 1);
}

bool handshake_step(struct handshake *handshake)
{
    if (needs_thread(handshake)) {
        handshake->is_on_thread = true;
        worker_submit(handshake->handshaker->worker, &handshake->step);
        return true;
    }
    run_step(&handshake->step);
    finish_step(&handshake->step);
    return false;
}

bool handshake_is_on_thread(const struct handshake *handshake)
{
    return handshake && handshake->is_on_thread;
}
