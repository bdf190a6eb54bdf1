/* `inarow host`: a server, an invitation for a friend, and a seat at the board. */
#pragma once

#include "client/model/request.h"
#include "client/session/hosting.h"
#include "common/base/problem.h"

struct event_base;

/* argv[0] is the subcommand. Returns the exit status. */
int host_main(int argc, char **argv);

/* For the menu, with the screen already open. */
bool host_on_screen(struct event_base *base, const struct hosting_options *hosting,
                    const struct game_request *request, const char *name, struct problem *problem);
