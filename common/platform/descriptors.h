/* Pipes and sockets. All are closed on exec, and a failure leaves its cause in errno. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/socket.h>

bool pipe_open(int ends[2]);

/* Stream sockets that don't block; -1 on failure. */
int socket_open(int family);
int socket_accept(int listener, struct sockaddr_storage *peer);

/* So that a program that we start doesn't get what our own parent left open. */
void close_inherited_on_exec(void);

/* Closes all but this one, between fork() and exec(). */
void close_all_but(int kept);

/* Raises the limit on open files as far as it goes, and returns it. */
int64_t raise_descriptor_limit(void);
