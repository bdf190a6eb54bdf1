#include "server/net/callers.h"

#include <event2/bufferevent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utlist.h>

#include "common/base/alloc.h"
#include "server/loop/loop.h"
#include "server/loop/timer.h"

/* The time for a request, which is short while others may be waiting to get in. */
enum { REQUEST_MS = 10000, CROWDED_REQUEST_MS = 250, ANSWER_S = 10 };

struct callers {
    const struct callers_handler *handler;
    void *context;
    struct listener *listener;
    struct caller *list; /* the oldest first */
    int count;
    struct timer timer;
};

struct caller {
    struct callers *callers;
    struct bufferevent *channel;
    int64_t since_ms;
    bool has_asked;
    struct caller *prev, *next;
};

static struct caller *oldest_silent(const struct callers *callers)
{
    struct caller *caller = callers->list;
    while (caller && caller->has_asked)
        caller = caller->next;
    return caller;
}

/* While it is full, newcomers wait in the kernel's queue, which takes no descriptor. */
static void review(struct callers *callers)
{
    bool is_full = callers->count >= MAX_CALLERS;
    if (callers->listener)
        listener_hold(callers->listener, is_full);
    const struct caller *silent = oldest_silent(callers);
    if (silent)
        timer_set(&callers->timer, silent->since_ms + (is_full ? CROWDED_REQUEST_MS : REQUEST_MS));
    else
        timer_stop(&callers->timer);
}

static void close_caller(struct caller *caller)
{
    struct callers *callers = caller->callers;
    DL_DELETE(callers->list, caller);
    callers->count--;
    bufferevent_free(caller->channel);
    free(caller);
    review(callers);
}

static void on_timeout(struct timer *timer)
{
    close_caller(oldest_silent(CONTAINER_OF(timer, struct callers, timer)));
}

static void on_written(struct bufferevent *channel, void *caller)
{
    (void)channel;
    close_caller(caller);
}

static void on_end(struct bufferevent *channel, short what, void *caller)
{
    (void)channel, (void)what;
    close_caller(caller);
}

static void on_input(struct bufferevent *channel, void *context)
{
    struct caller *caller = context;
    struct callers *callers = caller->callers;
    if (!callers->handler->take_request(caller, bufferevent_get_input(channel), callers->context))
        return;
    caller->has_asked = true;
    bufferevent_disable(channel, EV_READ);
    review(callers);
}

struct callers *callers_new(const struct callers_handler *handler, void *context)
{
    struct callers *callers = xcalloc(1, sizeof *callers);
    *callers = (struct callers){.handler = handler, .context = context, .timer.fire = on_timeout};
    return callers;
}

void callers_accept(int fd, const struct sockaddr_storage *peer, void *context)
{
    (void)peer;
    struct callers *callers = context;
    if (callers->handler->admits && !callers->handler->admits(fd)) {
        close(fd);
        return;
    }
    struct caller *caller = xcalloc(1, sizeof *caller);
    *caller = (struct caller){
        .callers = callers,
        .channel = must_have(bufferevent_socket_new(loop_base(), fd, BEV_OPT_CLOSE_ON_FREE)),
        .since_ms = now_ms(),
    };
    bufferevent_set_timeouts(caller->channel, NULL, &(struct timeval){.tv_sec = ANSWER_S});
    bufferevent_setcb(caller->channel, on_input, NULL, on_end, caller);
    bufferevent_enable(caller->channel, EV_READ);
    DL_APPEND(callers->list, caller);
    callers->count++;
    review(callers);
}

void callers_set_listener(struct callers *callers, struct listener *listener)
{
    callers->listener = listener;
}

void caller_answer(struct caller *caller, const char *text)
{
    bufferevent_setcb(caller->channel, NULL, on_written, on_end, caller);
    bufferevent_write(caller->channel, text, strlen(text));
}

void callers_stop(struct callers *callers)
{
    if (callers->listener)
        listener_close(callers->listener);
    callers->listener = NULL;
}

void callers_free(struct callers *callers)
{
    callers_stop(callers);
    struct caller *caller, *next;
    DL_FOREACH_SAFE (callers->list, caller, next)
        close_caller(caller);
    free(callers);
}
