/*
 * A connection goes through the states of `enum link_state` in order. ASKING is the pause while a
 * person decides about a new key; nothing is sent before OPEN. Every failure ends in lose(), which
 * either backs off and dials again, or ends the link. One timer serves whichever state it is in.
 */
#include "client/net/link.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/base/loop.h"
#include "client/net/dial.h"
#include "client/net/trust.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/base/random.h"
#include "common/platform/tcp.h"
#include "common/tls/stream.h"
#include "common/wire/line.h"
#include "common/wire/unicode.h"

enum {
    HANDSHAKE_MS = 10000,
    GREETING_MS = 10000,
    ACK_CHECK_MS = 2500,
    MOST_UNSENT_BYTES = 256 * 1024, /* far more than an honest server ever leaves waiting */
    FIRST_RETRY_MS = 250,
    LONGEST_RETRY_MS = 5000, /* well inside a server's grace */
    STEADY_MS = 5000,        /* a connection that lasted this long starts the back-off afresh */
};

enum link_state { DIALLING, HANDSHAKING, ASKING, OPEN, BACKING_OFF, ENDED };

struct link {
    struct event_base *base;
    struct target target;
    enum link_kind kind;
    const struct link_handlers *handlers;
    void *context;
    SSL_CTX *tls;
    SSL_SESSION *ticket; /* the latest from a server that was trusted, or NULL */
    struct event *timer;
    enum link_state state;

    /* Of the present connection. */
    struct dial *dial;
    struct stream stream;
    struct event *readable;
    struct event *writable;
    struct trust trust;
    bool is_greeted;
    bool awaits_pong;
    bool is_clogged;         /* the server has stopped reading, and we have stopped sending */
    struct problem bye_text; /* the text of `bye`, if one came */

    bool may_retry;
    bool finishing;
    int64_t opened_ms;
    int64_t lost_ms;
    int64_t backoff_ms;
    struct random jitter;
};

static void hang_up(struct link *link)
{
    evtimer_del(link->timer);
    if (link->dial)
        dial_cancel(link->dial);
    link->dial = NULL;
    if (!link->readable)
        return;
    int fd = event_get_fd(link->readable);
    event_free(link->readable);
    event_free(link->writable);
    link->readable = link->writable = NULL;
    stream_close(&link->stream);
    close(fd);
}

static void lose(struct link *link, struct link_loss *loss)
{
    int64_t now_ms = monotonic_ms();
    if (link->state == OPEN) {
        link->lost_ms = now_ms;
        if (now_ms - link->opened_ms >= STEADY_MS)
            link->backoff_ms = FIRST_RETRY_MS;
    }
    hang_up(link);
    loss->down_ms = now_ms - link->lost_ms;
    loss->is_final = loss->is_final || !link->may_retry;
    link->state = loss->is_final ? ENDED : BACKING_OFF;
    if (!loss->is_final) {
        /* Spread out, so that a restarted server isn't met by all its clients at once. */
        loss->retry_ms = link->backoff_ms - random_below(&link->jitter, (int)link->backoff_ms / 4);
        link->backoff_ms = min64(2 * link->backoff_ms, LONGEST_RETRY_MS);
        timer_set(link->timer, loss->retry_ms);
    }
    link->handlers->lost(link->context, loss);
}

static void fail(struct link *link, const char *cause)
{
    struct link_loss loss = {0};
    const char *format = link->state == OPEN       ? "lost the connection to %s: %s"
                         : link->state == DIALLING ? "cannot reach %s: %s"
                                                   : "no TLS connection to %s: %s";
    problem_set(&loss.why, format, target_name(&link->target).text,
                link->bye_text.text[0] ? link->bye_text.text : cause);
    lose(link, &loss);
}

/* Only a server that is restarting or full is worth calling again. */
static void take_bye(struct link *link, const char *code)
{
    size_t length = strcspn(code, " ");
    struct text safe = {0};
    const char *text = code[length] ? code + length + 1 : code;
    text_add_safe(&safe, text, strlen(text));
    problem_set(&link->bye_text, "%s", text_string(&safe));
    text_free(&safe);
    if (strncmp(code, "shutdown", length) != 0 && strncmp(code, "busy", length) != 0)
        link->may_retry = false;
}

static void deliver(struct link *link, char *line)
{
    link->is_greeted = true;
    if (link->awaits_pong && strcmp(line, "ok ping") == 0) {
        link->awaits_pong = false;
        return;
    }
    if (strncmp(line, "bye ", 4) == 0)
        take_bye(link, line + 4);
    link->handlers->line(link->context, line);
}

static void receive(struct link *link)
{
    const char *failure = stream_fill(&link->stream) == STREAM_FAILED ? stream_failure() : NULL;
    char line[INBOX_BUFFER_SIZE(MESSAGE_MAX_BYTES)];
    size_t length;
    enum inbox_result result;
    while ((result = inbox_take(&link->stream.inbox, MESSAGE_MAX_BYTES, line, &length)) ==
               INBOX_LINE ||
           result == INBOX_TOO_LONG)
        if (result == INBOX_LINE)
            deliver(link, line);

    if (failure) {
        fail(link, failure);
    } else if (result == INBOX_ENDED) {
        struct link_loss loss = {.is_orderly = link->stream.inbox.end == INPUT_CLOSED};
        problem_set(&loss.why, "%s closed the connection%s%s", target_name(&link->target).text,
                    link->bye_text.text[0] ? ": " : "", link->bye_text.text);
        lose(link, &loss);
    } else if (link->is_greeted && link->kind == LINK_LASTING) {
        timer_set(link->timer, link->awaits_pong ? LINK_ANSWER_MS : LINK_QUIET_MS);
    } else if (link->is_greeted) {
        timer_set(link->timer, ACK_CHECK_MS);
    }
}

/* A failed write is left for the reading side to report, after the server's last words. */
static void transmit(struct link *link)
{
    enum stream_status status = stream_flush(&link->stream);
    if (status == STREAM_DONE && link->finishing)
        status = stream_end_output(&link->stream);
    if (status == STREAM_WANTS_WRITE)
        event_add(link->writable, NULL);
    else if (status == STREAM_DONE && link->handlers->drained)
        link->handlers->drained(link->context);
}

static void become_open(struct link *link)
{
    struct link_loss loss = {.is_final = true};
    if (!trust_remember(&link->target, &link->trust, &loss.why)) {
        /* Trust on first use is worth nothing if every use is the first. */
        if (link->trust.verdict == TRUST_FIRST_USE) {
            problem_set(&loss.why, "%s.\nTo connect without storing the key, add --pin %s",
                        loss.why.text, link->trust.key.text);
            lose(link, &loss);
            return;
        }
        if (!link->may_retry)
            fprintf(stderr, "inarow: %s\n", loss.why.text);
    }
    link->state = OPEN;
    link->opened_ms = monotonic_ms();
    link->may_retry = link->kind == LINK_LASTING;
    event_add(link->readable, NULL);
    timer_set(link->timer, GREETING_MS);
    /* The greeting may have come with the handshake, and be waiting inside OpenSSL. */
    event_active(link->readable, EV_READ, 0);
    if (link->handlers->opened)
        link->handlers->opened(link->context);
}

void link_answer(struct link *link, bool trusted)
{
    if (link->state != ASKING)
        return;
    if (trusted) {
        become_open(link);
        return;
    }
    struct link_loss loss = {.is_final = true};
    problem_set(&loss.why, "the key of %s was not accepted, so nothing was sent",
                target_name(&link->target).text);
    lose(link, &loss);
}

static void verify(struct link *link)
{
    struct pin earlier = link->trust.key;
    evtimer_del(link->timer);
    event_del(link->readable);
    link->state = ASKING;
    link->trust = trust_judge(&link->target, link->stream.ssl);

    if (link->trust.verdict == TRUST_GIVEN)
        become_open(link);
    else if (link->trust.verdict == TRUST_REFUSED)
        lose(link, &(struct link_loss){.is_final = true, .why = link->trust.why});
    else if (earlier.text[0]) /* known_hosts has lost its line in the middle of a game */
        link_answer(link, strcmp(earlier.text, link->trust.key.text) == 0);
    else if (link->handlers->first_use)
        link->handlers->first_use(link->context, &link->trust.key);
    else
        link_answer(link, trust_ask(&link->target, &link->trust.key));
}

static void continue_handshake(struct link *link)
{
    enum stream_status status = stream_handshake(&link->stream);
    if (status == STREAM_DONE)
        verify(link);
    else if (status == STREAM_WANTS_WRITE)
        event_add(link->writable, NULL);
    else if (status == STREAM_FAILED)
        fail(link, stream_failure());
}

static void on_socket(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    struct link *link = context;
    if (link->state == HANDSHAKING)
        continue_handshake(link);
    else if (link->state == OPEN && link->is_clogged)
        fail(link, "it doesn't read what is sent to it");
    else if (link->state == OPEN && what & EV_READ)
        receive(link);
    else if (link->state == OPEN)
        transmit(link);
}

/* OpenSSL spoils a session whose connection breaks, which is just when it is needed: so copy it. */
static int keep_ticket(SSL *ssl, SSL_SESSION *session)
{
    struct link *link = SSL_get_app_data(ssl);
    if (link->state == OPEN) {
        SSL_SESSION_free(link->ticket);
        link->ticket = SSL_SESSION_dup(session);
    }
    return 0;
}

/* A resumed session still has the certificate that it began with, and verify() judges that anew. */
static void offer_ticket(struct link *link)
{
    SSL_SESSION *copy = link->ticket ? SSL_SESSION_dup(link->ticket) : NULL;
    SSL_set_app_data(link->stream.ssl, link);
    if (copy)
        SSL_set_session(link->stream.ssl, copy);
    SSL_SESSION_free(copy);
}

static void on_dialled(void *context, int fd, const char *failure)
{
    struct link *link = context;
    link->dial = NULL;
    if (fd < 0) {
        fail(link, failure);
        return;
    }
    link->state = HANDSHAKING;
    stream_open(&link->stream, link->tls, fd);
    offer_ticket(link);
    if (!host_is_numeric(link->target.address.host))
        SSL_set_tlsext_host_name(link->stream.ssl, link->target.address.host);
    link->readable = must_have(event_new(link->base, fd, EV_READ | EV_PERSIST, on_socket, link));
    link->writable = must_have(event_new(link->base, fd, EV_WRITE, on_socket, link));
    event_add(link->readable, NULL);
    timer_set(link->timer, HANDSHAKE_MS);
    continue_handshake(link);
}

static void start(struct link *link)
{
    link->state = DIALLING;
    link->is_greeted = link->awaits_pong = link->is_clogged = false;
    link->bye_text.text[0] = '\0';
    link->dial = dial_start(link->base, &link->target.address, on_dialled, link);
}

static void on_timer(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct link *link = context;
    if (link->state == BACKING_OFF) {
        start(link);
    } else if (link->state == OPEN && !link->is_greeted) {
        fail(link, "it sends no greeting");
    } else if (link->state == OPEN && link->kind == LINK_ONCE) {
        if (tcp_unacknowledged_ms(event_get_fd(link->readable)) > LINK_QUIET_MS + LINK_ANSWER_MS)
            fail(link, "it doesn't answer");
        else
            timer_set(link->timer, ACK_CHECK_MS);
    } else if (link->state == OPEN && !link->awaits_pong) {
        link->awaits_pong = true;
        link_send(link, "ping");
        timer_set(link->timer, LINK_ANSWER_MS);
    } else {
        fail(link, "it doesn't answer");
    }
}

struct link *link_open(struct event_base *base, const struct target *target, enum link_kind kind,
                       const struct link_handlers *handlers, void *context)
{
    struct link *link = xcalloc(1, sizeof *link);
    *link = (struct link){
        .base = base,
        .target = *target,
        .kind = kind,
        .handlers = handlers,
        .context = context,
        .tls = must_have(SSL_CTX_new(TLS_client_method())),
        .timer = must_have(evtimer_new(base, on_timer, link)),
        .lost_ms = monotonic_ms(),
        .backoff_ms = FIRST_RETRY_MS,
        .jitter = {(uint64_t)monotonic_us()},
    };
    /* OpenSSL checks that the server holds its key; verify() decides if it is the right one. */
    stream_configure(link->tls);
    SSL_CTX_set_session_cache_mode(link->tls, SSL_SESS_CACHE_CLIENT | SSL_SESS_CACHE_NO_INTERNAL);
    SSL_CTX_sess_set_new_cb(link->tls, keep_ticket);
    start(link);
    return link;
}

void link_free(struct link *link)
{
    if (!link)
        return;
    if (link->state == OPEN && stream_flush(&link->stream) == STREAM_DONE)
        stream_end_output(&link->stream);
    hang_up(link);
    event_free(link->timer);
    SSL_SESSION_free(link->ticket);
    SSL_CTX_free(link->tls);
    free(link);
}

bool link_is_open(const struct link *link)
{
    return link->state == OPEN;
}

void link_send_bytes(struct link *link, const char *bytes, size_t length)
{
    if (link->state != OPEN || link->finishing)
        return;
    /* The caller may be a handler, so the link fails later, from the loop. */
    link->is_clogged |= stream_unsent(&link->stream) > MOST_UNSENT_BYTES;
    if (!link->is_clogged)
        stream_add(&link->stream, bytes, length);
    event_active(link->writable, EV_WRITE, 0);
}

void link_send(struct link *link, const char *format, ...)
{
    struct text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&line, format, arguments);
    va_end(arguments);
    text_add_char(&line, '\n');
    link_send_bytes(link, line.bytes, line.length);
    text_free(&line);
}

void link_finish(struct link *link)
{
    link->may_retry = false;
    link->finishing = true;
    if (link->state == OPEN)
        event_active(link->writable, EV_WRITE, 0);
}
