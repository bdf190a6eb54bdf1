/* Unix sockets, in a folder whose path may be longer than a socket's address can hold. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* These return -1 with errno set on failure. The first is for its owner only, and doesn't block. */
int local_socket_listen(const char *folder, const char *name);
int local_socket_connect(const char *folder, const char *name);

/* Who is at the other end. */
bool local_socket_peer(int fd, uid_t *user);
