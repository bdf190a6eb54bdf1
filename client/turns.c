/*
 * It never signs in. That could replace another of the account's connections, and would count as
 * coming back to a live game and leaving it again. `mine token=` only looks.
 */
#include "client/turns.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/arguments.h"
#include "client/base/loop.h"
#include "client/model/fields.h"
#include "client/model/listing.h"
#include "client/net/link.h"
#include "client/saved/tokens.h"
#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/wire/unicode.h"

enum { EXIT_NO_TURNS = 3, DEFAULT_TIMEOUT_MS = 5000, LONGEST_TIMEOUT_MS = 600000 };

static const char HELP[] =
    "usage: inarow turns HOST[:PORT] [OPTION...]\n"
    "\n"
    "Prints a line for each game that waits for your move, the most urgent first. Sign in\n"
    "with 'inarow lobby' once before. It exits with 0 if there are any, 3 if there are none,\n"
    "and 1 if it can't tell. It asks nothing, and disturbs none of your other connections.\n"
    "\n"
    "  --timeout SEC    give up after this long; 5 by default\n" TRUST_HELP;

struct turns {
    struct link *link;
    char token[TOKEN_SIZE];
    struct listing games;
    bool is_done;
    struct problem failure; /* empty if there is none */
};

static void give_up(struct turns *turns, const char *why)
{
    if (!turns->is_done)
        copy_safely(turns->failure.text, sizeof turns->failure.text, why);
    turns->is_done = true;
}

static void on_line(void *context, char *string)
{
    struct turns *turns = context;
    struct line line;
    if (turns->is_done || !line_split_message(string, &line))
        return;
    const char *word = line_word(&line, 0);
    if (strcmp(line.verb, "hello") == 0 && strcmp(word, "inarow") == 0)
        link_send(turns->link, "mine token=%s", turns->token);
    else if (strcmp(line.verb, "item") == 0 && field_is_yes(&line, "turn"))
        listing_add(&turns->games, &line);
    else if (strcmp(line.verb, "ok") == 0)
        turns->is_done = true;
    else if (strcmp(line.verb, "err") == 0)
        give_up(turns, strcmp(word, "unknown-command") == 0 ? "that server has no slow games"
                       : strcmp(word, "denied") == 0
                           ? "your sign-in has lapsed; sign in again with 'inarow lobby'"
                           : line.text);
}

static void on_lost(void *context, const struct link_loss *loss)
{
    give_up(context, loss->why.text);
}

static void on_first_use(void *context, const struct pin *key)
{
    (void)key;
    give_up(context, "that server's key isn't known here; connect with 'inarow lobby' first");
}

static void on_timeout(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    give_up(context, "the server didn't answer in time");
}

static void fetch(struct turns *turns, const struct target *target, int64_t timeout_ms)
{
    static const struct link_handlers handlers = {
        .line = on_line, .lost = on_lost, .first_use = on_first_use};
    struct event_base *base = loop_new();
    struct event *timer = must_have(evtimer_new(base, on_timeout, turns));
    timer_set(timer, timeout_ms);
    turns->link = link_open(base, target, LINK_ONCE, &handlers, turns);
    while (!turns->is_done)
        event_base_loop(base, EVLOOP_ONCE);
    link_free(turns->link);
    event_free(timer);
    event_base_free(base);
}

static bool take_option(void *timeout_ms, int option, const char *value, struct problem *problem)
{
    (void)option;
    return (decimal_parse(value, 1000, LONGEST_TIMEOUT_MS, timeout_ms) &&
            *(int64_t *)timeout_ms > 0) ||
           problem_set(problem, "--timeout takes seconds, more than 0 and up to 600");
}

int turns_main(int argc, char **argv)
{
    static const struct option options[] = {
        {"timeout", required_argument, NULL, OPTION_OWN}, TRUST_OPTIONS, HELP_OPTION, {0}};
    static const struct syntax syntax = {"turns", HELP, options, take_option, .takes_host = true};
    struct arguments arguments;
    struct turns turns = {0};
    int64_t timeout_ms = DEFAULT_TIMEOUT_MS;
    int status;
    if (!arguments_parse(&syntax, argc, argv, &timeout_ms, &arguments, &status))
        return status;
    if (!saved_token_read_account(&arguments.target, turns.token, &turns.failure))
        return report_failure(turns.failure.text);
    if (!turns.token[0])
        return report_failure("you aren't signed in there; press s in 'inarow lobby'");

    fetch(&turns, &arguments.target, timeout_ms);
    int count = turns.games.count;
    for (int i = 0; i < count && !turns.failure.text[0]; i++)
        printf("%s: %s\n", turns.games.items[i].title, turns.games.items[i].detail);
    listing_clear(&turns.games);
    status = turns.failure.text[0] ? report_failure(turns.failure.text) : finish_output();
    return status == EXIT_SUCCESS && count == 0 ? EXIT_NO_TURNS : status;
}
