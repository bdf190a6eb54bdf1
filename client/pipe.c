#include "client/pipe.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/arguments.h"
#include "client/base/loop.h"
#include "client/net/link.h"
#include "common/base/alloc.h"
#include "common/base/keyword.h"
#include "common/base/utf8.h"
#include "common/wire/unicode.h"

static const char HELP[] =
    "usage: inarow pipe HOST[:PORT] [OPTION...]\n"
    "\n"
    "Sends standard input to the server, and prints the server's lines until it closes.\n"
    "After watch or follow, it stays until what it watches is over.\n"
    "\n"
    "  --strict         stop at the first error, with exit status 1\n" TRUST_HELP;

struct pipe {
    struct event_base *base;
    struct link *link;
    struct event *input;
    bool strict;
    bool input_ended;
    bool to_terminal;
    bool hides_reply; /* to the `strict` that the script didn't send */
    char verb[16];    /* of the input's current line, so far */
    size_t verb_length;
    bool is_past_verb;
    bool has_watched;
    int64_t unanswered; /* of the script's commands */
    bool has_waited;    /* for what it watches, by a command whose reply is hidden */
    int status;
};

static void stop(struct pipe *pipe, int status)
{
    if (status != EXIT_SUCCESS)
        pipe->status = status;
    event_base_loopbreak(pipe->base);
}

static void end_input_line(struct pipe *pipe)
{
    pipe->verb[pipe->verb_length] = '\0';
    pipe->unanswered += pipe->verb[0] && pipe->verb[0] != '#';
    pipe->has_watched |= keyword_is(pipe->verb, "watch") || keyword_is(pipe->verb, "follow");
    pipe->verb_length = 0;
    pipe->is_past_verb = false;
}

static void note_verbs(struct pipe *pipe, const char *bytes, size_t length)
{
    for (const char *at = bytes; at < bytes + length; at++) {
        if (*at == '\n')
            end_input_line(pipe);
        else if (*at == ' ' || *at == '\t' || *at == '\r')
            pipe->is_past_verb = pipe->verb_length > 0;
        else if (!pipe->is_past_verb && pipe->verb_length < sizeof pipe->verb - 1)
            pipe->verb[pipe->verb_length++] = *at;
        if (pipe->verb_length == strlen(BYTE_ORDER_MARK) && utf8_mark_length(pipe->verb))
            pipe->verb_length = 0;
    }
}

/* The server closes once it has run every command, so a watcher needs one more to hold it. */
static void end_input(struct pipe *pipe)
{
    end_input_line(pipe);
    pipe->input_ended = true;
    pipe->has_waited = pipe->has_watched;
    if (pipe->has_watched)
        link_send_bytes(pipe->link, "\nwait all\n", strlen("\nwait all\n"));
    link_finish(pipe->link);
}

/* Reads again only once the last block has left, so a slow server slows the writer. */
static void on_input(evutil_socket_t fd, short what, void *context)
{
    (void)what;
    struct pipe *pipe = context;
    char block[16384];
    ssize_t length = read(fd, block, sizeof block);
    if (length > 0) {
        note_verbs(pipe, block, (size_t)length);
        link_send_bytes(pipe->link, block, (size_t)length);
    } else if (length == 0) {
        end_input(pipe);
    } else if (errno == EINTR || errno == EAGAIN) {
        event_add(pipe->input, NULL);
    } else {
        fprintf(stderr, "inarow: cannot read standard input: %s\n", strerror(errno));
        stop(pipe, EXIT_FAILURE);
    }
}

static void on_drained(void *context)
{
    struct pipe *pipe = context;
    if (!pipe->input_ended)
        event_add(pipe->input, NULL);
}

static void on_opened(void *context)
{
    struct pipe *pipe = context;
    if (pipe->strict)
        link_send(pipe->link, "strict");
    pipe->hides_reply = pipe->strict;
    event_add(pipe->input, NULL);
}

static void on_line(void *context, char *line)
{
    struct pipe *pipe = context;
    if (ferror(stdout))
        return;
    if (pipe->hides_reply && strcmp(line, "ok strict") == 0) {
        pipe->hides_reply = false;
        return;
    }
    bool is_reply = strncmp(line, "ok ", 3) == 0 || strncmp(line, "err ", 4) == 0;
    if (is_reply && pipe->unanswered-- == 0 && pipe->has_waited)
        return;
    if (pipe->strict && strncmp(line, "err ", 4) == 0)
        pipe->status = EXIT_FAILURE;

    struct text safe = {0};
    if (pipe->to_terminal)
        text_add_safe(&safe, line, strlen(line));
    puts(pipe->to_terminal ? text_string(&safe) : line);
    text_free(&safe);
    if (finish_output() != EXIT_SUCCESS)
        stop(pipe, EXIT_FAILURE);
}

static void on_lost(void *context, const struct link_loss *loss)
{
    stop(context, loss->is_orderly ? EXIT_SUCCESS : report_failure(loss->why.text));
}

static bool take_strict(void *context, int option, const char *value, struct problem *problem)
{
    (void)option, (void)value, (void)problem;
    struct pipe *pipe = context;
    pipe->strict = true;
    return true;
}

int pipe_main(int argc, char **argv)
{
    static const struct option options[] = {
        {"strict", no_argument, NULL, OPTION_OWN}, TRUST_OPTIONS, HELP_OPTION, {0}};
    static const struct syntax syntax = {.command = "pipe",
                                         .help = HELP,
                                         .options = options,
                                         .take_option = take_strict,
                                         .takes_host = true};
    static const struct link_handlers handlers = {
        .opened = on_opened, .line = on_line, .lost = on_lost, .drained = on_drained};

    struct pipe pipe = {.to_terminal = isatty(STDOUT_FILENO)};
    struct arguments arguments;
    if (!arguments_parse(&syntax, argc, argv, &pipe, &arguments, &pipe.status))
        return pipe.status;

    pipe.base = loop_new();
    pipe.input = must_have(event_new(pipe.base, STDIN_FILENO, EV_READ, on_input, &pipe));
    pipe.link = link_open(pipe.base, &arguments.target, LINK_ONCE, &handlers, &pipe);
    event_base_dispatch(pipe.base);
    link_free(pipe.link);
    event_free(pipe.input);
    event_base_free(pipe.base);
    return pipe.status;
}
