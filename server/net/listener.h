/* The sockets that clients connect to. */
#pragma once

#include <sys/socket.h>

#include "common/base/problem.h"
#include "common/wire/address.h"

struct listener;

/* Takes over the new socket, which doesn't block. */
typedef void accept_callback(int fd, const struct sockaddr_storage *peer, void *context);

/*
 * A NULL host is every address, IPv4 and IPv6. *bound gets the numeric address and real port. On
 * failure errno says why, as well as *problem.
 */
struct listener *listener_open(const char *host, uint16_t port, accept_callback *accepted,
                               void *context, struct address *bound, struct problem *problem);

/* Takes over a socket that is listening, and doesn't block. */
struct listener *listener_adopt(int fd, accept_callback *accepted, void *context);

/* Accepts nobody while it is held. The callback may call this. */
void listener_hold(struct listener *listener, bool is_held);

void listener_close(struct listener *listener);
