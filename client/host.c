#include "client/host.h"

#include <stdio.h>
#include <stdlib.h>

#include "client/base/loop.h"
#include "client/frontend.h"
#include "client/session/hosting_invitation.h"
#include "client/session/online.h"
#include "common/base/number.h"
#include "common/platform/libc.h"

static const char HELP[] =
    "usage: inarow host [RULE] [TERM=VALUE...] [OPTION...]\n"
    "\n"
    "Starts a server, shows a link and a command for a friend, and waits at the board. The\n"
    "server stops when you quit. For one that stays, run inarowd.\n"
    "\n" RULES_HELP "\n" BOARD_TERMS_HELP "  room=WORD        instead of a random room\n"
    "\n"
    "  --port N         the port (default: 7335, or any if that is in use)\n"
    "  --listen ADDR    the address to listen on (default: all)\n"
    "  --advertise HOST the address, and perhaps :PORT, that your friend should use\n"
    "  --forward-port   ask the router to let a friend in from the internet (UPnP)\n"
    "  --allow-http     a link with no certificate warning, unencrypted, for a local network\n"
    "  --data DIR       the server's key and games\n" NAME_HELP DISPLAY_HELP;

enum {
    OPTION_PORT = OPTION_OWN,
    OPTION_LISTEN,
    OPTION_ADVERTISE,
    OPTION_DATA,
    OPTION_ALLOW_HTTP,
    OPTION_FORWARD_PORT
};

enum { ROOM_LETTERS = 10 };

struct host {
    struct hosting hosting;
    struct session *session;
    struct hosting_invitation invitation;
};

/* 50 bits, from letters that can't be mistaken for each other. */
static bool make_room(char room[ROOM_SIZE], struct problem *problem)
{
    static const char letters[] = "abcdefghijkmnpqrstuvwxyz23456789";
    unsigned char noise[ROOM_LETTERS];
    if (getentropy(noise, sizeof noise) != 0)
        return problem_set(problem, "the system gives no random numbers");
    for (int i = 0; i < ROOM_LETTERS; i++)
        room[i] = letters[noise[i] % (sizeof letters - 1)];
    room[ROOM_LETTERS] = '\0';
    return true;
}

static bool open_host(struct host *host, struct event_base *base,
                      const struct hosting_options *options, struct game_request request,
                      const char *name, struct problem *problem)
{
    *host = (struct host){0};
    if (!request.asked.rule)
        request.asked.rule = &RULES[0];
    if ((!request.asked.room[0] && !make_room(request.asked.room, problem)) ||
        !hosting_start(&host->hosting, options, problem))
        return false;
    host->invitation = hosting_invitation_make(&host->hosting, options, request.asked.room);

    host->session = online_open(
        base, &host->hosting.target,
        &(struct online_options){.name = name, .is_own_server = true, .ends_if_refused = true});
    session_seek(host->session, &request);
    return true;
}

static void close_host(struct host *host)
{
    hosting_stop(&host->hosting);
    hosting_invitation_free(&host->invitation);
}

static void warn_of_other_games(struct text *out, void *context)
{
    const struct host *host = context;
    int others = hosting_count_games(&host->hosting) - model_is_playing(&host->session->model);
    if (others > 0)
        text_addf(out, "Quitting stops the server, and with it %d other game%s. ", others,
                  others == 1 ? "" : "s");
}

static struct game_screen_options screen_options(struct host *host)
{
    return (struct game_screen_options){
        .invitation = &host->invitation, .warn_of_quitting = warn_of_other_games, .context = host};
}

bool host_on_screen(struct event_base *base, const struct hosting_options *hosting,
                    const struct game_request *request, const char *name, struct problem *problem)
{
    struct host host;
    if (!open_host(&host, base, hosting, *request, name, problem))
        return false;
    struct game_screen_options options = screen_options(&host);
    if (online_await(host.session))
        game_screen_run(host.session, &options);
    bool went_well = host.session->model.connection != CONNECTION_ENDED;
    *problem = host.session->model.failure;
    session_free(host.session);
    close_host(&host);
    return went_well;
}

static bool take_option(void *context, int option, const char *value, struct problem *problem)
{
    struct hosting_options *options = context;
    if (option == OPTION_ALLOW_HTTP) {
        options->allows_http = true;
        return true;
    }
    if (option == OPTION_FORWARD_PORT) {
        options->forwards_port = true;
        return true;
    }
    const char **values[] = {&options->port, &options->listen, &options->advertise, &options->data};
    *values[option - OPTION_PORT] = value;
    if (option == OPTION_PORT)
        return number_parse(value, 0, UINT16_MAX, &(int64_t){0}) ||
               problem_set(problem, "--port takes a number from 0 to 65535");
    return option == OPTION_DATA || address_parse(value, 0, &(struct address){0}, problem);
}

int host_main(int argc, char **argv)
{
    static const struct option options[] = {
        {"port", required_argument, NULL, OPTION_PORT},
        {"listen", required_argument, NULL, OPTION_LISTEN},
        {"advertise", required_argument, NULL, OPTION_ADVERTISE},
        {"data", required_argument, NULL, OPTION_DATA},
        {"allow-http", no_argument, NULL, OPTION_ALLOW_HTTP},
        {"forward-port", no_argument, NULL, OPTION_FORWARD_PORT},
        NAME_OPTION,
        DISPLAY_OPTIONS,
        HELP_OPTION,
        {0},
    };
    static const struct syntax syntax = {"host", HELP, options, take_option, .takes_terms = true};
    struct hosting_options hosting = {0};
    struct arguments arguments;
    int status;
    if (!arguments_parse(&syntax, argc, argv, &hosting, &arguments, &status))
        return status;
    const struct game_request *request = &arguments.request;
    if (request->asked.bot_level || request->asked.rated || request->opponent[0])
        return report_usage(syntax.command, "bot=, vs= and rated= don't go with an invitation");

    struct event_base *base = loop_new();
    struct host host;
    struct problem problem;
    if (hosting.forwards_port)
        fputs("Asking the router to forward the port...\n", stderr);
    if (open_host(&host, base, &hosting, *request, arguments.name, &problem)) {
        printf("Send a friend this link, or this command. %s\n\n    %s\n\n    %s\n\n",
               host.invitation.advice.bytes, host.invitation.link.bytes,
               host.invitation.command.bytes);
        fflush(stdout);
        struct game_screen_options screen = screen_options(&host);
        status = frontend_run(host.session, &arguments.display, &screen);
        close_host(&host);
    } else {
        status = report_failure(problem.text);
    }
    event_base_free(base);
    return status;
}
