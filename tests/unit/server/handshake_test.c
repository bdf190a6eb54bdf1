#include "server/net/handshake.h"

#include <sys/socket.h>
#include <unistd.h>

#include "server/loop/stats.h"
#include "tests/fake/world.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"

SUITE(handshake);

/* One who comes with a plain request, and so needs just one step. */
struct visitor {
    int ends[2];
    struct stream stream;
    struct handshake *handshake;
    bool is_through;
};

static void on_step(void *context, enum stream_status status, const char *failure)
{
    (void)failure;
    struct visitor *visitor = context;
    visitor->is_through = status == STREAM_DONE && !visitor->stream.ssl;
}

static void arrive(struct visitor *visitor, struct handshaker *handshaker)
{
    *visitor = (struct visitor){0};
    CHECK(socketpair(AF_UNIX, SOCK_STREAM, 0, visitor->ends) == 0);
    CHECK(write(visitor->ends[1], "GET", 3) == 3);
    SSL_CTX *tls = SSL_CTX_new(TLS_server_method());
    stream_open(&visitor->stream, tls, visitor->ends[0]);
    SSL_CTX_free(tls);
    visitor->handshake =
        handshake_new(handshaker, &visitor->stream, visitor->ends[0], on_step, visitor);
}

/* Returns whether that took the thread. */
static bool pass_through(struct visitor *visitor)
{
    bool took_thread = handshake_step(visitor->handshake);
    CHECK(visitor->is_through != took_thread);
    CHECK(handshake_is_on_thread(visitor->handshake) == took_thread);
    world_settle();
    CHECK(visitor->is_through && !handshake_is_on_thread(visitor->handshake));
    handshake_free(visitor->handshake);
    stream_close(&visitor->stream);
    close(visitor->ends[0]);
    close(visitor->ends[1]);
    return took_thread;
}

Test(handshake, a_first_step_leaves_the_loop_unless_it_is_alone_and_nobody_is_moving)
{
    struct handshaker *handshaker = handshaker_new(true);
    struct visitor ann, bob;
    arrive(&ann, handshaker);
    arrive(&bob, handshaker);
    CHECK(pass_through(&ann));
    CHECK(!pass_through(&bob));

    stats.moves++;
    arrive(&ann, handshaker);
    CHECK(pass_through(&ann));
    world_advance(999);
    arrive(&ann, handshaker);
    CHECK(pass_through(&ann));
    world_advance(1);
    arrive(&ann, handshaker);
    CHECK(!pass_through(&ann));
    handshaker_free(handshaker);
}

Test(handshake, later_steps_of_a_crowd_leave_the_loop_only_while_games_move)
{
    struct handshaker *handshaker = handshaker_new(true);
    struct visitor crowd[3];
    for (size_t i = 0; i < COUNT_OF(crowd); i++) {
        arrive(&crowd[i], handshaker);
        CHECK(BIO_write(crowd[i].stream.socket, "answer", 6) == 6);
    }
    CHECK(!pass_through(&crowd[0]));
    stats.moves++;
    CHECK(pass_through(&crowd[1]));
    world_advance(1000);
    CHECK(!pass_through(&crowd[2]));
    handshaker_free(handshaker);
}
